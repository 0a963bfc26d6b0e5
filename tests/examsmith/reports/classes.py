"""Exams and simulated classes for the report's tests."""

import io
from fractions import Fraction
from functools import cache
from math import exp
from pathlib import Path
from random import Random

import openpyxl
import yaml

from examsmith.banks.reading import BankReader
from examsmith.exams.blueprint import Blueprint
from examsmith.exams.dealing import Dealer
from examsmith.exams.exam import Exam, Paper, Seat
from examsmith.exams.style import Style
from examsmith.grading.results import PartResult, QuestionResult, Result
from generator.registry import find_kind

SMALL = """
title: {en: Quiz, zh: 测验}
objectives:
  1: {title: {en: Recall, zh: 识记}, target: 0.7}
  2: {en: Compute, zh: 计算}
questions:
  - {id: choice, kind: concept, marks: 2, objectives: 1, options: {topic: games, type: single}}
  - {id: pool, kind: pooling, level: easy, marks: 8, objectives: {1: 1, 2: 3}}
  - {id: conv, kind: convolution, level: hard, marks: 10, objectives: 2, topic: {en: Filters, zh: 滤波}}
  - {id: own, kind: pooling, marks: 5, given: {input: [[1, 2], [3, 4]], window: 2}}
"""


@cache
def dealt(source=SMALL, codes=("A", "B"), language="en"):
    blueprint = Blueprint.read(yaml.safe_load(source))
    dealer = Dealer(blueprint, BankReader(Path()), "seed")
    papers = [Paper.of(code, dealer.paper(code)) for code in codes]
    seats = [Seat(student=code, paper=code) for code in codes]
    return Style(blueprint, language), Exam(language=language, papers=papers, students=seats)


def own_codes(count):
    return tuple(f"P{number:03}" for number in range(1, count + 1))


def on_paper(student, scores, maxima=(2, 8, 10, 5), group="", paper="A"):
    """None is a mark in review, and no scores an absence."""
    questions = {
        name: QuestionResult(None if score is None else Fraction(score), Fraction(most), {}, int(score is None))
        for name, score, most in zip(("choice", "pool", "conv", "own"), scores, maxima, strict=False)
    }
    return Result(str(student), f"Student {student}", group, paper, questions)


def simulated(exam, count, seed=1, groups=("1", "2", "3"), handicap=lambda paper, problem: 0):
    """Abler students get more parts right. `handicap` makes a problem harder, in logits."""
    rng, results = Random(seed), []
    ease = {name: rng.uniform(0.3, 2.2) for name in exam.questions()}
    for number in range(count):
        paper, ability, questions = exam.papers[number % len(exam.papers)], rng.gauss(0, 1.1), {}
        for problem in paper.problems:
            chance = 1 / (1 + exp(handicap(paper, problem) - ability - ease[problem["question"]]))
            mistakes, parts = [mistake.name for mistake in find_kind(problem["kind"]).mistakes[:2]], {}
            for name, most in problem["parts"].items():
                most = Fraction(str(most))
                if rng.random() < chance:
                    parts[name] = PartResult("1", "correct", most, most)
                else:
                    parts[name] = PartResult("2", "wrong", Fraction(0), most, mistake=rng.choice([None, *mistakes]))
            score, most = (sum(getattr(part, name) for part in parts.values()) for name in ("score", "max"))
            questions[problem["question"]] = QuestionResult(score, most, parts)
        results.append(
            Result(f"{number:07}", f"S{number}", groups[number * len(groups) // count], paper.code, questions)
        )
    return results


def sheets(data):
    """Each sheet's rows, without their empty cells."""
    return {
        sheet.title: [[cell for cell in row if cell is not None] for row in sheet.values]
        for sheet in openpyxl.load_workbook(io.BytesIO(data))
    }

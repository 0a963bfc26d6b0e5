"""Lets the marks that are stored stand, even where today's graders would give others.

A mark stands for as long as its problem and its answers are the same, or until the teacher asks to mark again.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from hashlib import sha256

from examsmith.exams.exam import Exam
from examsmith.grading.entries import Script
from examsmith.grading.record import Record
from examsmith.grading.results import ACCEPTED, PartResult, Result
from generator.errors import InputError, brief
from graders.verdict import PartVerdict, Verdict


class Bases:
    """Digests all that the program's marks for one student's question rest on."""

    def __init__(self, exam: Exam) -> None:
        self._papers = {paper.code: paper for paper in exam.papers}
        self._problem = cache(self._digest_problem)

    def _digest_problem(self, code: str, question: str) -> tuple[str, list[str]]:
        problem = self._papers[code].problem(question)
        text = json.dumps([problem["kind"], problem["given"]], sort_keys=True)
        return sha256(text.encode()).hexdigest()[:8], list(problem["parts"])

    def has(self, code: str, question: str) -> bool:
        return code in self._papers and any(one["question"] == question for one in self._papers[code].problems)

    def of(self, code: str, question: str, script: Script) -> str:
        problem, parts = self._problem(code, question)
        columns = [f"{question}.{part}" for part in parts]
        written = [(column, script.answers.get(column), column in script.doubts) for column in columns]
        return problem + sha256(json.dumps(written).encode()).hexdigest()[:12]

    def is_outdated(self, code: str, question: str, basis: str) -> bool:
        """Whether the problem has changed since it was marked, which only a corrected key does."""
        return bool(basis) and self.has(code, question) and not basis.startswith(self._problem(code, question)[0])


def marked_by_old_keys(exam: Exam, results: Iterable[Result]) -> list[tuple[Result, str]]:
    """Find each result and question whose key has been corrected since it was marked."""
    bases = Bases(exam)
    return [
        (result, question)
        for result in results
        for question, marked in result.questions.items()
        if bases.is_outdated(result.paper, question, marked.basis)
    ]


def check_is_current(exam: Exam, results: Iterable[Result]) -> None:
    if questions := dict.fromkeys(question for _, question in marked_by_old_keys(exam, results)):
        raise InputError(
            f"the key of {brief(', '.join(questions), 200)} has been corrected; grade the exam again first"
        )


def _is_the_programs(part: PartResult) -> bool:
    return not (part.by or part.suspicion.en or part.feedback == ACCEPTED or part.status == "blank")


def remember_marks(exam: Exam, record: Record) -> None:
    """Note the program's marks among the stored results. Scoring forgets each again that it agrees with."""
    bases = Bases(exam)
    for result in record.results:
        for question, marked in result.questions.items():
            parts = {name: part for name, part in marked.parts.items() if _is_the_programs(part)}
            basis = marked.basis
            # Format 1 stored no basis.
            if parts and not basis and result.student in record.scripts and bases.has(result.paper, question):
                basis = bases.of(result.paper, question, record.script_as_read(result.student, result.paper))
            if parts and basis:
                record.earlier_marks[basis] = parts | record.earlier_marks.get(basis, {})


def _share(part: PartResult | PartVerdict) -> Fraction | None:
    return None if part.score is None else part.score / part.max


def with_earlier_marks(verdict: Verdict, basis: str, record: Record) -> Verdict:
    """Put the stored mark in place of any that differs from it."""
    earlier, parts = record.earlier_marks.pop(basis, {}), dict(verdict.parts)
    for name, old in earlier.items():
        new = parts[name]
        if (old.score, old.max) != (new.score, new.max) and (share := _share(old)) != _share(new):
            score = None if share is None else share * new.max
            parts[name] = replace(new, status=old.status, score=score, feedback=old.feedback, mistake=old.mistake)
            record.earlier_marks.setdefault(basis, {})[name] = old
    return Verdict(parts)

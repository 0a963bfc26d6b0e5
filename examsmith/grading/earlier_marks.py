"""Keeps a student's stored marks, even where the graders of a newer examsmith would give others.

Each question's result has a *basis*: a digest of the problem and of the student's answers. The program's mark stands
for as long as its basis is the same, or until the teacher asks to mark again. Before a scoring, `remember_marks` notes
the stored marks by basis. During it, `with_earlier_marks` puts them back wherever the new marks differ.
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
from examsmith.grading.results import ACCEPTED, PartResult, Result, questions_in
from generator.errors import InputError, brief
from generator.steps import rescaled
from generator.text import Text
from graders.verdict import PartVerdict, Verdict


class BasisDigests:
    """Works out the basis of a question's marks: the digest of the problem, followed by that of the answers."""

    def __init__(self, exam: Exam) -> None:
        self._papers = {paper.code: paper for paper in exam.papers}
        self.problem_and_parts = cache(self._digest_problem)

    def _digest_problem(self, code: str, question: str) -> tuple[str, list[str]]:
        """Return the digest of a problem, and the names of its parts."""
        problem = self._papers[code].problem(question)
        text = json.dumps([problem["kind"], problem["given"]], sort_keys=True)
        return sha256(text.encode()).hexdigest()[:8], list(problem["parts"])

    def has_question(self, code: str, question: str) -> bool:
        """Tell whether the exam still has this paper, with this question on it."""
        return code in self._papers and any(stored["question"] == question for stored in self._papers[code].problems)

    def digest(self, code: str, question: str, script: Script) -> str:
        problem_digest, parts = self.problem_and_parts(code, question)
        columns = [f"{question}.{part}" for part in parts]
        answers = [(column, script.answers.get(column), column in script.doubts) for column in columns]
        return problem_digest + sha256(json.dumps(answers).encode()).hexdigest()[:12]


def marked_by_old_keys(exam: Exam, results: Iterable[Result]) -> list[tuple[Result, str]]:
    """Find each result and question whose key has been corrected since it was marked."""
    bases = BasisDigests(exam)
    outdated = []
    for result in results:
        for column, marked in result.questions.items():
            # A group's basis has those of its questions, joined as their ids are.
            for question, basis in zip(questions_in(column), questions_in(marked.basis), strict=False):
                if basis and bases.has_question(result.paper, question):
                    # Once an exam is graded, only a corrected key can change a problem.
                    problem_digest, _ = bases.problem_and_parts(result.paper, question)
                    if not basis.startswith(problem_digest):
                        outdated.append((result, question))
    return outdated


def check_is_current(exam: Exam, results: Iterable[Result]) -> None:
    """Raise an InputError if a key has been corrected since these results were worked out."""
    questions = dict.fromkeys(question for _, question in marked_by_old_keys(exam, results))
    if questions:
        listed = brief(", ".join(questions), 200)
        raise InputError(
            Text(
                f"the key of {listed} has been corrected; grade the exam again first",
                f"{listed} 的答案已经更正，请先重新阅卷",
            )
        )


def _is_automatic(part: PartResult) -> bool:
    """Tell whether the result is just what a grader said of an answer."""
    return not (part.by or part.suspicion.en or part.feedback == ACCEPTED or part.status == "blank")


def remember_marks(exam: Exam, record: Record) -> None:
    """Copy the program's marks from the stored results into `record.earlier_marks`."""
    bases = BasisDigests(exam)
    for result in record.results:
        for question, marked in result.questions.items():
            parts = {name: part for name, part in marked.parts.items() if _is_automatic(part)}
            if not parts:
                continue
            basis = marked.basis
            # Format 1 of the record stored no basis.
            if not basis and result.student in record.scripts and bases.has_question(result.paper, question):
                basis = bases.digest(result.paper, question, record.script_as_read(result.student, result.paper))
            if basis:
                record.earlier_marks[basis] = parts | record.earlier_marks.get(basis, {})


def _out_of(worth: Fraction, part: PartResult | PartVerdict, step: Fraction) -> Fraction | None:
    return None if part.score is None else rescaled(part.score, part.max, worth, step)


def with_earlier_marks(verdict: Verdict, basis: str, record: Record, step: Fraction) -> Verdict:
    """Return the verdict with the earlier mark in place of each one that differs from it.

    Only those marks stay in `record.earlier_marks`: the ones that today's graders agree with are forgotten.
    """
    parts = dict(verdict.parts)
    for name, old in record.earlier_marks.pop(basis, {}).items():
        new = parts[name]
        if (old.score, old.max) == (new.score, new.max):
            continue
        # A regrade may have changed the question's worth, and the stored mark with it.
        if old.score != _out_of(old.max, new, step):
            score = _out_of(new.max, old, step)
            parts[name] = replace(new, status=old.status, score=score, feedback=old.feedback, mistake=old.mistake)
            record.earlier_marks.setdefault(basis, {})[name] = old
    return Verdict(parts)

"""From a class's responses to its gradebook."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from examsmith.exams.exam import Exam, Seat, read_exam
from examsmith.exams.spreadsheets import csv_bytes
from examsmith.files import naming, write_together
from examsmith.grading.responses import Part, read_responses
from examsmith.progress import Progress
from generator.errors import InputError
from generator.text import Language
from graders.marking import mark
from graders.verdict import Verdict, shown

_ABSENT = ("", "absent", "缺考", "缓考")
_FEEDBACK = ("student", "name", "question", "part", "answer", "status", "score", "max", "mistake", "feedback")


@dataclass(frozen=True)
class Script:
    """One student's marked answers. An absent student has none."""

    seat: Seat
    answers: dict[Part, str]
    verdicts: dict[str, Verdict]

    def gradebook_row(self, questions: list[str]) -> dict[str, Any]:
        verdicts = self.verdicts
        to_review = sum(verdict.to_review for verdict in verdicts.values())
        settled = {name: verdict.score for name, verdict in verdicts.items() if verdict.to_review < len(verdict.parts)}
        return {
            "student": self.seat.student,
            "name": self.seat.name,
            **{name: shown(settled[name], 2) if name in settled else None for name in questions},
            "total": shown(sum(settled.values(), Fraction(0)), 2) if settled else None,
            "to_review": to_review,
            "status": "provisional" if to_review else "final" if verdicts else "absent",
        }

    def feedback_rows(self, language: Language) -> Iterator[list[object]]:
        for question, verdict in self.verdicts.items():
            for part, marked in verdict.parts.items():
                answer = self.answers.get((question, part), "")
                yield [self.seat.student, self.seat.name, question, part, answer, *marked.data(language).values()]


@dataclass(frozen=True)
class Graded:
    gradebook: list[dict[str, Any]]
    warnings: list[str]


def _scripts(exam: Exam, answers: dict[str, dict[Part, str]]) -> Iterator[Script]:
    papers = {paper.code: paper for paper in exam.papers}
    for seat in exam.students:
        written = answers.get(seat.student, {})
        absent = all(text.strip().casefold() in _ABSENT for text in written.values())
        problems = {} if absent else papers[seat.paper].posed()
        verdicts = {
            question: mark(problem, {part: written.get((question, part), "") for part in problem.marks})
            for question, problem in problems.items()
        }
        yield Script(seat, written, verdicts)


def grade_exam(folder: Path, responses_path: Path, language: Language | None, progress: Progress) -> Graded:
    exam = read_exam(folder)
    responses = read_responses(responses_path, exam)
    book, notes = folder / "gradebook.csv", folder / "feedback.csv"
    if responses_path.resolve() in (book.resolve(), notes.resolve()):
        raise InputError("grading writes this file; copy it to another name first", place=str(responses_path))
    questions = list(dict.fromkeys(question for question, _ in exam.parts()))
    rows: list[dict[str, Any]] = []
    feedback: list[list[object]] = [list(_FEEDBACK)]
    with naming(folder / "exam.json"):
        for script in _scripts(exam, responses.answers):
            rows.append(script.gradebook_row(questions))
            feedback += script.feedback_rows(language or exam.language)
            progress(len(rows), len(exam.students))
    header = ["student", "name", *questions, "total", "to_review", "status"]
    write_together({book: csv_bytes([header, *(list(row.values()) for row in rows)]), notes: csv_bytes(feedback)})
    return Graded(rows, responses.warnings)

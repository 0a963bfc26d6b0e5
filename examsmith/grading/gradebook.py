"""The record as tables: the gradebook, the feedback, the log, and the rows that are nobody's."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from fractions import Fraction
from typing import Any

from examsmith.exams.exam import Exam
from examsmith.exams.spreadsheets import Cells, csv_bytes, table_bytes
from examsmith.grading.record import Change, Record
from examsmith.grading.results import Result
from generator.text import Language
from graders.verdict import shown

NAMES = ("gradebook.csv", "gradebook.xlsx", "feedback.csv", "changes.csv", "unmatched.csv")
_FEEDBACK = ("student", "name", "question", "part", "answer", "status", "score", "max", "mistake", "feedback", "by")


def rounded(marks: Fraction | None, places: int = 2) -> int | float | str | None:
    return None if marks is None else shown(marks, places)


def gradebook_rows(results: list[Result], questions: list[str]) -> list[dict[str, Any]]:
    return [
        {
            "student": result.student,
            "name": result.name,
            **dict.fromkeys(questions),
            **{name: rounded(question.score) for name, question in result.questions.items() if question.max},
            "total": rounded(result.total),
            "to_review": result.to_review,
            "status": result.status,
        }
        for result in results
    ]


def difference_rows(pairs: Iterable[tuple[Result, Result]]) -> list[dict[str, Any]]:
    """Whose result a regrade changes, from the greatest gain to the greatest loss."""
    rows: list[dict[str, Any]] = [
        {
            "student": new.student,
            "name": new.name,
            "before": rounded(old.total),
            "after": rounded(new.total),
            "change": rounded((new.total or Fraction(0)) - (old.total or 0)),
            "max_before": rounded(old.max),
            "max_after": rounded(new.max),
            "to_review": new.to_review,
        }
        for old, new in pairs
        if (old.total, old.max, old.to_review) != (new.total, new.max, new.to_review)
    ]
    return sorted(rows, key=lambda row: -row["change"])


def _feedback(results: list[Result], language: Language) -> Iterator[Cells]:
    yield _FEEDBACK
    for result in results:
        for question, marked in result.questions.items():
            whose = result.student, result.name, question
            for name, part in marked.parts.items():
                marks = rounded(part.score, 4), rounded(part.max, 4)
                yield *whose, name, part.answer, part.status, *marks, part.mistake, part.feedback[language], part.by
            if not marked.parts:
                status, marks = "review" * marked.to_review, (rounded(marked.score, 4), rounded(marked.max, 4))
                yield *whose, "", "", status, *marks, "", marked.remark[language], marked.by


def tables(exam: Exam, record: Record, language: Language) -> dict[str, bytes | None]:
    """None for a file that has nothing to hold."""
    rows = gradebook_rows(record.results, exam.questions())
    book: list[Cells] = [list(rows[0]), *(list(row.values()) for row in rows)]
    # Excel drops the zeros before an id in a CSV file, but not in a workbook.
    by_class = [
        [*row[:2], group, *row[2:]]
        for row, group in zip(book, ["class", *(one.group for one in record.results)], strict=True)
    ]
    strays = [[stray.source, stray.row, stray.cause, *stray.cells] for stray in record.strays]
    contents = (
        csv_bytes(book),
        table_bytes("gradebook", by_class, fixed_columns=2),
        csv_bytes(_feedback(record.results, language)),
        csv_bytes([[field.name for field in fields(Change)], *(vars(change).values() for change in record.log)]),
        csv_bytes([["file", "row", "cause", "cells"], *strays]) if strays else None,
    )
    return dict(zip(NAMES, contents, strict=True))

"""The record as tables: the gradebook, the feedback, the log, and the rows that are nobody's."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from fractions import Fraction
from typing import Any

from examsmith.exams.exam import Exam
from examsmith.grading.entries import Change, Entry
from examsmith.grading.record import Record
from examsmith.grading.results import PASS_PERCENT, STATUS_NAMES, Result
from examsmith.tables.writing import Cells, csv_bytes, table_bytes
from generator.text import Language
from graders.verdict import shown

LOG = "changes.csv"
NAMES = ("gradebook.csv", "gradebook.xlsx", "feedback.csv", LOG, "unmatched.csv")
_FEEDBACK = ("student", "name", "question", "part", "answer", "status", "score", "max", "mistake", "feedback", "by")


def rounded(marks: Fraction | None, places: int = 2) -> int | float | str | None:
    return None if marks is None else shown(marks, places)


def gradebook_rows(results: list[Result], questions: list[str]) -> list[dict[str, Any]]:
    """Make a row for each student. Where totals are out of different marks, only percentages can be compared."""
    are_unequal = len({result.max for result in results if result.questions}) > 1
    has_remarks = any(result.remark not in ("", result.status, STATUS_NAMES[result.status].zh) for result in results)
    rows = []
    for result in results:
        row: dict[str, Any] = {"student": result.student, "name": result.name, **dict.fromkeys(questions)}
        row |= {name: rounded(question.score) for name, question in result.questions.items() if question.max}
        row |= {"total": rounded(result.total), "to_review": result.to_review, "status": result.status}
        if are_unequal:
            row |= {"out of": rounded(result.max or None), "total %": rounded(result.percent)}
        if has_remarks:
            row["remarks" if "remarks" not in questions else "her remarks"] = result.remark
        rows.append(row)
    return rows


def _crossing(old: Result, new: Result) -> str:
    passed, passes = ((result.percent or 0) >= PASS_PERCENT for result in (old, new))
    if passed == passes or new.percent is None:
        return ""
    return "now passes" if passes else "now fails"


def difference_rows(before: Iterable[Result], after: Iterable[Result]) -> list[dict[str, Any]]:
    """List whose result changes, from the greatest gain in per cent to the greatest loss."""
    earlier, later = ({result.student: result for result in results} for results in (before, after))
    rows: list[dict[str, Any]] = []
    for student, either in (earlier | later).items():
        unlisted = Result(student, either.name, either.group, either.paper, {})
        old, new = earlier.get(student, unlisted), later.get(student, unlisted)
        if (old.total, old.max, old.to_review, old.status) == (new.total, new.max, new.to_review, new.status):
            continue
        rows.append(
            {
                "student": student,
                "name": new.name,
                "before": rounded(old.total),
                "after": rounded(new.total),
                "change": rounded((new.total or Fraction(0)) - (old.total or 0)),
                "max_before": rounded(old.max),
                "max_after": rounded(new.max),
                "percent_before": rounded(old.percent, 1),
                "percent_after": rounded(new.percent, 1),
                "percent_change": rounded((new.percent or Fraction(0)) - (old.percent or 0), 1),
                "pass_line": _crossing(old, new),
                "status_before": old.status,
                "status": new.status,
                "to_review": new.to_review,
            }
        )
    return sorted(rows, key=lambda row: -row["percent_change"])


def _state(entry: Entry, imports: list[Entry]) -> str:
    if not entry.taken_back:
        return "in force"
    return "replaced" if any(entry.number in one.replaces and not one.taken_back for one in imports) else "taken back"


def import_rows(record: Record) -> list[dict[str, Any]]:
    """List the imports, with how much each holds."""
    imports = record.imports()
    return [
        {
            "number": entry.number,
            "when": entry.when,
            "who": entry.who,
            "file": entry.source,
            "students": len({*entry.scripts, *entry.marks, *entry.rulings, *entry.remarks}),
            "answers": sum(len(script.answers) for script in entry.scripts.values()),
            "marks": sum(len(marks) for marks in (entry.marks or entry.rulings).values()),
            "state": _state(entry, imports),
            "copies": entry.copies,
        }
        for entry in imports
    ]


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


def gradebook_files(exam: Exam, record: Record, language: Language) -> dict[str, bytes | None]:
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

"""Lays out an exam's record as tables: the gradebook, the feedback on each part, the change log and the stray rows.

The `..._rows` functions give plain data, which the Python API returns and the command line and web app show.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from fractions import Fraction
from typing import Any, get_args

from examsmith.exams.exam import Exam
from examsmith.grading.entries import Change
from examsmith.grading.log_wording import word_change
from examsmith.grading.record import Record
from examsmith.grading.results import PASS_PERCENT, STATUS_NAMES, Result, is_group
from examsmith.grading.sections import Section, marked_columns, section_at, short_name
from examsmith.tables.writing import Cells, csv_bytes, table_bytes
from generator.text import Language, Text
from graders.verdict import round_marks

LOG = "changes.csv"
NAMES = ("gradebook.csv", "gradebook.xlsx", "feedback.csv", LOG, "unmatched.csv")
"""The files that `gradebook_files` makes."""

# What the workbook has for the CSV file's headings. A question's column keeps its id.
_IN_CHINESE = {
    "student": "学号",
    "name": "姓名",
    "class": "班级",
    "total": "总分",
    "to_review": "待评阅数",
    "status": "状态",
    "out of": "满分",
    "total %": "百分制",
    "remarks": "备注",
    "her remarks": "备注",
}


def is_gradebook(headings: Sequence[str]) -> bool:
    return "to_review" in headings or _IN_CHINESE["to_review"] in headings


def _rounded(marks: Fraction | None, places: int = 2) -> int | float | str | None:
    return None if marks is None else round_marks(marks, places)


def gradebook_rows(results: list[Result], questions: list[str]) -> list[dict[str, Any]]:
    """Return the gradebook: a row for each student, with the mark for each question and the total.

    Questions that were marked together have one column, named by their numbers: "1–10".
    """
    names = {column: short_name(column, questions) for column in marked_columns(results, questions)}
    # Where totals are out of different marks, only percentages can be compared.
    needs_percentages = len({result.max for result in results if result.questions}) > 1
    # A remark that merely states the status needs no column.
    has_remarks = any(result.remark not in ("", result.status, STATUS_NAMES[result.status].zh) for result in results)
    remarks_heading = "her remarks" if "remarks" in questions else "remarks"
    rows = []
    for result in results:
        row: dict[str, Any] = {"student": result.student, "name": result.name, **dict.fromkeys(names.values(), None)}
        for question, marked in result.questions.items():
            if marked.max:  # A void question stays empty.
                row[names.get(question, question)] = _rounded(marked.score)
        row |= {"total": _rounded(result.total), "to_review": result.to_review, "status": result.status}
        if needs_percentages:
            row |= {"out of": _rounded(result.max or None), "total %": _rounded(result.percent)}
        if has_remarks:
            row[remarks_heading] = result.remark
        rows.append(row)
    return rows


def _pass_line_change(old: Result, new: Result) -> str:
    """Return "now passes" or "now fails" if the student has crossed the pass line, or else an empty text."""
    if new.percent is None:
        return ""
    passed = (old.percent or 0) >= PASS_PERCENT
    passes = new.percent >= PASS_PERCENT
    if passed == passes:
        return ""
    return "now passes" if passes else "now fails"


def difference_rows(before: Iterable[Result], after: Iterable[Result]) -> list[dict[str, Any]]:
    """List the students whose result changes, from the greatest gain in per cent to the greatest loss."""
    old_results = {result.student: result for result in before}
    new_results = {result.student: result for result in after}
    rows: list[dict[str, Any]] = []
    for student, result in (old_results | new_results).items():
        # A student who is in only one of the two lists counts as absent in the other.
        absent = Result(student, result.name, result.group, result.paper, {})
        old, new = old_results.get(student, absent), new_results.get(student, absent)
        if (old.total, old.max, old.to_review, old.status) == (new.total, new.max, new.to_review, new.status):
            continue
        rows.append(
            {
                "student": student,
                "name": new.name,
                "before": _rounded(old.total),
                "after": _rounded(new.total),
                "change": _rounded((new.total or Fraction(0)) - (old.total or 0)),
                "max_before": _rounded(old.max),
                "max_after": _rounded(new.max),
                "percent_before": _rounded(old.percent, 1),
                "percent_after": _rounded(new.percent, 1),
                "percent_change": _rounded((new.percent or Fraction(0)) - (old.percent or 0), 1),
                "pass_line": _pass_line_change(old, new),
                "status_before": old.status,
                "status": new.status,
                "to_review": new.to_review,
            }
        )
    return sorted(rows, key=lambda row: -row["percent_change"])


def import_rows(record: Record) -> list[dict[str, Any]]:
    """List the imports, with how much each holds and whether it is in force."""
    imports = record.imports()
    replaced = {number for entry in imports if not entry.taken_back for number in entry.replaces}
    rows = []
    for entry in imports:
        state = "in force"
        if entry.taken_back:
            state = "replaced" if entry.number in replaced else "taken back"
        scanned = [part for script in entry.scanned.values() if script for part in script.parts.values()]
        rows.append(
            {
                "number": entry.number,
                "when": entry.when,
                "who": entry.who,
                "file": entry.source,
                "students": len({*entry.scripts, *entry.scanned, *entry.marks, *entry.rulings, *entry.remarks}),
                "answers": sum(len(script.answers) for script in entry.scripts.values())
                + sum(bool(part.answer) for part in scanned),
                "marks": sum(len(marks) for marks in (entry.marks or entry.rulings).values()),
                "state": state,
                "copies": entry.copies,
            }
        )
    return rows


def _feedback_table(results: list[Result], questions: list[str], language: Language) -> Iterator[Cells]:
    """Yield a header, and then a row for each part, or for each question that was marked as a whole."""
    yield "student", "name", "question", "part", "answer", "status", "score", "max", "mistake", "feedback", "by"
    for result in results:
        for question, marked in result.questions.items():
            labels = result.student, result.name, short_name(question, questions)
            for name, part in marked.parts.items():
                marks = _rounded(part.score, 4), _rounded(part.max, 4)
                yield *labels, name, part.answer, part.status, *marks, part.mistake, part.feedback[language], part.by
            if not marked.parts:
                status = "review" if marked.to_review else ""
                marks = _rounded(marked.score, 4), _rounded(marked.max, 4)
                yield *labels, "", "", status, *marks, "", marked.remark[language], marked.by


def _log_bytes(record: Record, language: Language) -> bytes:
    lines = [vars(word_change(change, language)).values() for change in record.log]
    return csv_bytes([[field.name for field in fields(Change)], *lines])


def has_logged(record: Record, log: bytes) -> bool:
    """Tell whether the record has every line of this log file, which may be in either language."""
    return any(_log_bytes(record, language).startswith(log) for language in get_args(Language))


def _workbook(exam: Exam, results: list[Result], sections: Sequence[Section], language: Language) -> bytes:
    """Return the gradebook for a person to read: with each student's class, and in her language."""
    questions = exam.questions()
    headings = {}
    if language == "zh":
        headings = {name: heading for name, heading in _IN_CHINESE.items() if name not in questions}
    columns = marked_columns(results, questions)
    if any(map(is_group, columns)):
        for column in columns:
            if section := section_at(column, sections):
                headings[short_name(column, questions)] = section.heading[language]
    rows = []
    for result, row in zip(results, gradebook_rows(results, questions), strict=True):
        labels = {"student": result.student, "name": result.name, "class": result.group}
        rows.append(labels | row | {"status": STATUS_NAMES[result.status][language]})
    table: list[Cells] = [[headings.get(name, name) for name in rows[0]], *(list(row.values()) for row in rows)]
    return table_bytes(Text("gradebook", "成绩册")[language], table, fixed_columns=2)


def gradebook_files(
    exam: Exam, record: Record, sections: Sequence[Section], language: Language
) -> dict[str, bytes | None]:
    """Return the content of each file in `NAMES`, or None for one that has nothing to hold."""
    rows = gradebook_rows(record.results, exam.questions())
    gradebook: list[Cells] = [list(rows[0]), *(list(row.values()) for row in rows)]

    strays = [[stray.source, stray.row, stray.cause, *stray.cells] for stray in record.strays]
    return {
        "gradebook.csv": csv_bytes(gradebook),
        # Excel drops the zeros before an id in a CSV file, but not in a workbook.
        "gradebook.xlsx": _workbook(exam, record.results, sections, language),
        "feedback.csv": csv_bytes(_feedback_table(record.results, exam.questions(), language)),
        LOG: _log_bytes(record, language),
        "unmatched.csv": csv_bytes([["file", "row", "cause", "cells"], *strays]) if strays else None,
    }

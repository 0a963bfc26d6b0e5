"""Chooses the rows of a report's tables: the questions, or the sections and ranges that marks were entered for."""

from collections.abc import Sequence
from dataclasses import dataclass

from examsmith.exams.blueprint import Blueprint
from examsmith.exams.exam import Exam
from examsmith.grading.results import Column, Result, questions_in
from examsmith.grading.sections import marked_columns, printed_numbers, score_headings, section_at, sections_of
from examsmith.reports.topics import title_of
from generator.text import Text, comma_separated


@dataclass(frozen=True)
class Row:
    column: Column
    numbers: tuple[int, ...]
    label: Text
    title: Text


def report_rows(blueprint: Blueprint, exam: Exam, results: Sequence[Result]) -> list[Row]:
    """List a row for each question or group that some student has a mark for, and for those that await one."""
    questions, sections = exam.questions(), sections_of(blueprint)
    problems = zip(blueprint.slots(), exam.papers[0].problems, strict=True)
    titles = {slot.id: title_of(slot.question, problem) for slot, problem in problems}
    counted = [result for result in results if not result.standing]
    with_marks = {name for result in counted for name, marked in result.questions.items() if marked.score is not None}
    covered = {question for column in with_marks for question in questions_in(column)}
    columns = [
        column
        for column in marked_columns(counted, questions)
        if column in with_marks or not covered.issuperset(questions_in(column))
    ]
    rows = []
    for column, label in score_headings(columns, blueprint).items():
        title = comma_separated(dict.fromkeys(titles[question] for question in questions_in(column)))
        section = section_at(column, sections)
        if section and section.title.en and label == section.numeral:
            title = section.title
        rows.append(Row(column, tuple(printed_numbers(column, questions)), label, title))
    return rows

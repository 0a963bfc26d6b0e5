"""The sections (大题) of a paper, and the names of the groups of questions that a marker gives one mark for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from examsmith.exams.blueprint import BLUEPRINT_FILE, Blueprint, read_blueprint
from examsmith.exams.exam import Exam
from examsmith.exams.sheets import numeral
from examsmith.files.disk import ReadablePath
from examsmith.grading.results import Column, Result, group_of, is_group, questions_in
from generator.errors import InputError
from generator.text import Text, as_text


@dataclass(frozen=True)
class Section:
    number: int
    title: Text
    questions: tuple[str, ...]

    @property
    def column(self) -> Column:
        return group_of(self.questions)

    @property
    def numeral(self) -> Text:
        return Text(numeral(self.number, "en"), numeral(self.number, "zh"))

    @property
    def heading(self) -> Text:
        """The numeral and the title, as in 一、单项选择题."""
        return self.numeral + Text(". ", "、") + self.title if self.title.en else self.numeral


def sections_of(blueprint: Blueprint | None) -> list[Section]:
    """List the blueprint's sections. One that only lists questions has none."""
    if blueprint is None:
        return []

    slots = blueprint.slots()
    return [
        Section(index + 1, section.title, tuple(slot.id for slot in slots if slot.section == index))
        for index, section in enumerate(blueprint.sections)
    ]


def stored_blueprint(folder: ReadablePath, exam: Exam) -> Blueprint | None:
    """Read an exam folder's blueprint. Return None if it does not fit the exam, since grading can do without it."""
    try:
        blueprint, _ = read_blueprint(folder / BLUEPRINT_FILE)
    except InputError:
        return None
    return blueprint if [slot.id for slot in blueprint.slots()] == exam.questions() else None


def widest_groups(columns: Iterable[Column]) -> list[set[str]]:
    """Join the columns that have a question in common, and return the questions of each that results."""
    spans: list[set[str]] = []
    for column in columns:
        span = set(questions_in(column))
        apart = [other for other in spans if span.isdisjoint(other)]
        spans = [*apart, span.union(*(other for other in spans if not span.isdisjoint(other)))]
    return spans


def printed_numbers(column: Column, questions: Sequence[str]) -> list[int]:
    """Return the number of each question in a group."""
    members = questions_in(column)
    return [number for number, question in enumerate(questions, start=1) if question in members]


def short_name(column: Column, questions: Sequence[str]) -> str:
    """Name a group by its printed numbers, as "1–10" or "1–2,4–10". Any other column keeps its name."""
    if not is_group(column):
        return column
    numbers = printed_numbers(column, questions)
    starts = [number for number in numbers if number - 1 not in numbers]
    ends = [number for number in numbers if number + 1 not in numbers]
    # Unlike a hyphen, this dash is in no question's id, and a spreadsheet makes no date of it.
    return ",".join(str(start) if start == end else f"{start}–{end}" for start, end in zip(starts, ends, strict=True))


def typed_name(column: Column, questions: Sequence[str]) -> str:
    """Name a group as a teacher types it in a regrade: "1-10"."""
    return short_name(column, questions).replace("–", "-")


def long_name(column: Column, questions: Sequence[str], sections: Sequence[Section]) -> Text:
    """Name a group in a sentence: by its section's heading, or else by its numbers. A question keeps its id."""
    if not is_group(column):
        return Text(column, column)
    if section := section_at(column, sections):
        return Text("section {heading}", "“{heading}”").format(heading=section.heading)
    return Text("questions {numbers}", "第 {numbers} 题").format(numbers=short_name(column, questions))


def section_at(column: Column, sections: Sequence[Section]) -> Section | None:
    """Return the section that has just these questions, if there is one."""
    return next((section for section in sections if section.column == column), None)


def score_headings(columns: Sequence[Column], blueprint: Blueprint) -> dict[Column, Text]:
    """Head each column as a score table does: with its numbers or, where marks go by section, with a numeral."""
    questions = [slot.id for slot in blueprint.slots()]
    sections = sections_of(blueprint)
    goes_by_section = any(is_group(column) and section_at(column, sections) for column in columns)
    headings = {}
    for column in columns:
        if goes_by_section and (section := section_at(column, sections)):
            headings[column] = section.numeral
        elif is_group(column):
            headings[column] = as_text(short_name(column, questions))
        elif column in questions:
            headings[column] = as_text(str(questions.index(column) + 1))
    return headings


def marked_columns(results: Sequence[Result], questions: Sequence[str]) -> list[Column]:
    """List the columns that a table of these results needs, in the paper's order and a group before its questions.

    A question that only ever has its mark as one of a group needs none.
    """
    found = {column for result in results for column in result.questions}
    covered = {question for column in found for question in questions_in(column)}
    place = {question: index for index, question in enumerate(questions)}
    columns = [column for column in found | (place.keys() - covered) if place.keys() >= set(questions_in(column))]
    return sorted(columns, key=lambda name: (place[questions_in(name)[0]], -len(questions_in(name)), name))

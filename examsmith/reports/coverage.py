"""The coverage table (双向细目表): an exam's marks by question, topic, level, cognitive level and course objective.

A department uses it to check, before the exam is sat, that the paper covers the syllabus.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from examsmith.exams.blueprint import Blueprint, Question, Slot
from examsmith.exams.exam import Exam, Paper, Stored, marks_of
from examsmith.exams.style import Style
from examsmith.reports.blocks import Cell, Document, Paragraph, Section, Table, heading_line, marks, percent
from examsmith.reports.overlap import overlap_section
from examsmith.reports.topics import is_bank_item, level_of, objective_shares, title_of, topic_of
from examsmith.reports.words import (
    MARKS,
    NUMBERS,
    OBJECTIVE,
    QUESTION,
    SHARE,
    TOTAL,
    number_ranges,
    numbered_title,
    objective_label,
    objective_with_title,
)
from examsmith.reports.workbook import xlsx_bytes
from generator.items import Item
from generator.registry import find_kind
from generator.text import Text, comma_separated

NAME = "coverage.xlsx"

_LEVELS = {"easy": Text("Easy", "易"), "medium": Text("Medium", "中"), "hard": Text("Hard", "难")}
_COGNITION = {
    "recall": Text("Recall", "识记"),
    "understand": Text("Understand", "理解"),
    "apply": Text("Apply", "应用"),
}
_TOPIC = Text("Topic", "知识点")
_MOST_NAMES_LISTED = 3

Key = TypeVar("Key")


@dataclass(frozen=True)
class _Entry:
    """The marks that one question gives to one topic, level and cognitive level, as a mean over the papers."""

    question: str
    topic: Text
    level: str
    cognition: str
    marks: Fraction


def _cognition_of(question: Question, problem: Stored) -> str:
    """Return what a problem asks of a student: as the blueprint says, or as its bank does. To compute is to apply."""
    if question.cognition:
        return question.cognition
    return Item.read(problem["given"]).cognitive_level() if is_bank_item(problem) else "apply"


def _entries(slots: Sequence[Slot], papers: Sequence[Paper]) -> list[_Entry]:
    """Return the entries of all questions. One whose topic or level differs from paper to paper has several."""
    entries = []
    for index, slot in enumerate(slots):
        question, kind = slot.question, find_kind(slot.question.kind)
        problems = [paper.problems[index] for paper in papers]
        counts = Counter(
            (
                topic_of(kind, problem["given"], question.topic),
                level_of(question, problem),
                _cognition_of(question, problem),
                marks_of(problem),
            )
            for problem in problems
        )
        for (topic, level, cognition, worth), count in counts.items():
            entries.append(_Entry(slot.id, topic, level, cognition, worth * count / len(papers)))
    return entries


def _total(entries: Iterable[_Entry]) -> Fraction:
    return sum((entry.marks for entry in entries), Fraction(0))


def _group_by(entries: Iterable[_Entry], key: Callable[[_Entry], Key]) -> dict[Key, list[_Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups


def _level_name(level: str) -> Text:
    return _LEVELS.get(level, Text(level or "Not set", level or "未设定"))


def _list_or_count(names: Iterable[Text]) -> Text:
    """List the different names, or only say how many there are if the list would be long."""
    distinct = list(dict.fromkeys(names))
    if len(distinct) > _MOST_NAMES_LISTED:
        return Text("one of {n}, by paper", "随卷而异（共 {n} 个）").format(n=len(distinct))
    return comma_separated(distinct)


def _table_by_topic(
    title: Text,
    slots: Sequence[Slot],
    entries: list[_Entry],
    columns: dict[str, Text],
    column_of: Callable[[_Entry], str],
) -> Table:
    """Return the marks with a row for each topic, and with these columns, which are given by their headings."""
    number_of = {slot.id: slot.number for slot in slots}
    total = _total(entries)

    def by_column_and_in_all(group: list[_Entry]) -> list[Fraction]:
        by_column = [_total(entry for entry in group if column_of(entry) == column) for column in columns]
        return [*by_column, _total(group)]

    rows: list[list[Cell]] = []
    for topic, group in _group_by(entries, lambda entry: entry.topic).items():
        numbers = number_ranges(sorted({number_of[entry.question] for entry in group}))
        cells: list[Cell] = [marks(worth) if worth else "" for worth in by_column_and_in_all(group)]
        rows.append([topic, numbers, *cells, percent(_total(group) / total)])
    column_totals = by_column_and_in_all(entries)
    rows.append([TOTAL, "", *map(marks, column_totals), percent(1)])
    rows.append([SHARE, "", *(percent(worth / total) for worth in column_totals), ""])
    header = [_TOPIC, NUMBERS, *columns.values(), TOTAL, SHARE]
    return Table(title, header, rows)


def _marks_by_objective(blueprint: Blueprint, entries: list[_Entry]) -> dict[str, Fraction]:
    by_question = _group_by(entries, lambda entry: entry.question)
    worth = dict.fromkeys(blueprint.objectives, Fraction(0))
    for slot in blueprint.slots():
        for name, share in objective_shares(slot.question).items():
            worth[name] += share * _total(by_question[slot.id])
    return worth


def _table_by_question(blueprint: Blueprint, paper: Paper, entries: list[_Entry]) -> Table:
    by_question = _group_by(entries, lambda entry: entry.question)
    total = _total(entries)
    rows: list[list[Cell]] = []
    for slot, problem in zip(blueprint.slots(), paper.problems, strict=True):
        group = by_question[slot.id]
        worth, shares = _total(group), objective_shares(slot.question)
        row: list[Cell] = [
            numbered_title(slot.number, title_of(slot.question, problem)),
            _list_or_count(entry.topic for entry in group),
            _list_or_count(_level_name(entry.level) for entry in group),
            _list_or_count(_COGNITION[entry.cognition] for entry in group),
            marks(worth),
            percent(worth / total),
        ]
        row += [marks(worth * shares[name]) if name in shares else "" for name in blueprint.objectives]
        rows.append(row)
    by_objective = _marks_by_objective(blueprint, entries)
    rows.append([TOTAL, "", "", "", marks(total), percent(1), *map(marks, by_objective.values())])
    header = [QUESTION, _TOPIC, Text("Level", "难度"), Text("Cognitive level", "认知层次"), MARKS, SHARE]
    header += map(objective_label, blueprint.objectives)
    return Table(Text("Marks by question", "各题分值分布"), header, rows, has_total=True)


def _table_by_objective(blueprint: Blueprint, entries: list[_Entry]) -> Table:
    worth, total, slots = _marks_by_objective(blueprint, entries), _total(entries), blueprint.slots()
    lines = []
    for name, objective in blueprint.objectives.items():
        numbers = [slot.number for slot in slots if name in slot.question.objectives]
        lines.append((objective_with_title(name, objective.title), numbers, worth[name]))
    without_objective = [slot.number for slot in slots if not slot.question.objectives]
    if without_objective:
        lines.append((Text("No objective", "未对应课程目标"), without_objective, total - sum(worth.values())))
    lines.append((TOTAL, [], total))
    rows: list[list[Cell]] = [
        [label, number_ranges(numbers), marks(value), percent(value / total)] for label, numbers, value in lines
    ]
    header = [OBJECTIVE, NUMBERS, MARKS, SHARE]
    return Table(Text("Marks by course objective", "课程目标分值分布"), header, rows, has_total=True)


def _coverage_section(title: Text, blueprint: Blueprint, papers: Sequence[Paper]) -> Section:
    """Return the tables for one paper, or for the mean of several."""
    slots = blueprint.slots()
    entries = _entries(slots, papers)
    levels = {level: _level_name(level) for level in [*_LEVELS, *(entry.level for entry in entries)]}
    by_level = Text("Marks by topic and level", "知识点 × 难度分值分布")
    by_cognition = Text("Marks by topic and cognitive level", "知识点 × 认知层次分值分布")
    of_the_mean = Text("Marks are the mean over the {n} papers.", "表中分值为 {n} 份试卷的平均值。")
    blocks: list[Paragraph | Table] = [
        Paragraph(of_the_mean.format(n=len(papers)) if len(papers) > 1 else title),
        _table_by_topic(by_cognition, slots, entries, _COGNITION, lambda entry: entry.cognition),
        _table_by_topic(by_level, slots, entries, levels, lambda entry: entry.level),
        _table_by_question(blueprint, papers[0], entries),
    ]
    if blueprint.objectives:
        blocks.append(_table_by_objective(blueprint, entries))
    return Section(title, blocks)


def coverage_files(style: Style, exam: Exam) -> dict[str, bytes]:
    """Return the coverage workbook, by its file's name.

    Papers that students share, such as A and B, get a sheet each. Where every student has a paper of their own, one
    sheet gives the mean.
    """
    blueprint = style.blueprint
    if exam.is_shared and len(exam.papers) > 1:
        name = Text("Paper {code}", "{code} 卷")
        sections = [_coverage_section(name.format(code=paper.code), blueprint, [paper]) for paper in exam.papers]
        sections.append(overlap_section(exam.papers))
    else:
        sections = [_coverage_section(Text("Coverage", "双向细目表"), blueprint, exam.papers)]
    title = Text("{title}: coverage table", "{title}\u3000双向细目表").format(title=blueprint.title)
    subtitle = heading_line(blueprint.school, blueprint.term, blueprint.course)
    return {NAME: xlsx_bytes(Document(title, subtitle, style.language, sections))}

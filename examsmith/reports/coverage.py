"""The coverage table (双向细目表): an exam's marks by question, topic, level and course objective."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from examsmith.exams.blueprint import Blueprint, Slot
from examsmith.exams.exam import Exam, Paper, marks_of
from examsmith.exams.style import Style
from examsmith.reports.blocks import Cell, Document, Paragraph, Section, Table, joined, marks, percent
from examsmith.reports.overlap import overlap
from examsmith.reports.topics import level_of, shares_of, title_of, topic_of
from examsmith.reports.words import (
    MARKS,
    NUMBERS,
    OBJECTIVE,
    QUESTION,
    SHARE,
    TOTAL,
    numbered,
    objective_label,
    ranges,
    titled,
)
from examsmith.reports.workbook import xlsx_bytes
from generator.registry import find_kind
from generator.text import Text, comma_separated

NAME = "coverage.xlsx"

_LEVELS = {"easy": Text("Easy", "易"), "medium": Text("Medium", "中"), "hard": Text("Hard", "难")}
_TOPIC = Text("Topic", "知识点")
_TOPICS_LISTED = 3

K = TypeVar("K")


@dataclass(frozen=True)
class _Entry:
    """The marks that one question gives to one topic and level, as a mean over the papers."""

    question: str
    topic: Text
    level: str
    marks: Fraction


def _entries(slots: Sequence[Slot], papers: Sequence[Paper]) -> list[_Entry]:
    entries: list[_Entry] = []
    for index, slot in enumerate(slots):
        question, kind = slot.question, find_kind(slot.question.kind)
        found = Counter(
            (topic_of(kind, problem["given"], question.topic), level_of(question, problem), marks_of(problem))
            for problem in (paper.problems[index] for paper in papers)
        )
        entries += [
            _Entry(slot.id, topic, level, worth * n / len(papers)) for (topic, level, worth), n in found.items()
        ]
    return entries


def _total(entries: Iterable[_Entry]) -> Fraction:
    return sum((entry.marks for entry in entries), Fraction(0))


def _grouped(entries: Iterable[_Entry], key: Callable[[_Entry], K]) -> dict[K, list[_Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups


def _level_name(level: str) -> Text:
    return _LEVELS.get(level, Text(level or "Not set", level or "未设定"))


def _some(names: Iterable[Text]) -> Text:
    distinct = list(dict.fromkeys(names))
    if len(distinct) > _TOPICS_LISTED:
        return Text("one of {n}, by paper", "随卷而异（共 {n} 个）").format(n=len(distinct))
    return comma_separated(distinct)


def _by_topic(entries: list[_Entry], numbers: dict[str, int]) -> Table:
    levels, total = list(dict.fromkeys([*_LEVELS, *(entry.level for entry in entries)])), _total(entries)

    def split(some: list[_Entry]) -> list[Fraction]:
        return [*(_total(entry for entry in some if entry.level == level) for level in levels), _total(some)]

    rows: list[list[Cell]] = [
        [
            topic,
            ranges(sorted({numbers[entry.question] for entry in some})),
            *(marks(worth) if worth else "" for worth in split(some)),
            percent(_total(some) / total),
        ]
        for topic, some in _grouped(entries, lambda entry: entry.topic).items()
    ]
    rows.append([TOTAL, "", *map(marks, split(entries)), percent(1)])
    rows.append([SHARE, "", *(percent(worth / total) for worth in split(entries)), ""])
    header = [_TOPIC, NUMBERS, *map(_level_name, levels), TOTAL, SHARE]
    return Table(Text("Marks by topic and level", "知识点 × 难度分值分布"), header, rows)


def _by_question(blueprint: Blueprint, paper: Paper, entries: list[_Entry]) -> Table:
    groups, total = _grouped(entries, lambda entry: entry.question), _total(entries)
    rows: list[list[Cell]] = []
    for slot, problem in zip(blueprint.slots(), paper.problems, strict=True):
        some, shares = groups[slot.id], shares_of(slot.question)
        rows.append(
            [
                numbered(slot.number, title_of(slot.question, problem)),
                _some(entry.topic for entry in some),
                _some(_level_name(entry.level) for entry in some),
                marks(_total(some)),
                percent(_total(some) / total),
                *(marks(_total(some) * shares[name]) if name in shares else "" for name in blueprint.objectives),
            ]
        )
    worth = _objective_marks(blueprint, entries)
    rows.append([TOTAL, "", "", marks(total), percent(1), *map(marks, worth.values())])
    header = [QUESTION, _TOPIC, Text("Level", "难度"), MARKS, SHARE, *map(objective_label, blueprint.objectives)]
    return Table(Text("Marks by question", "各题分值分布"), header, rows, has_total=True)


def _objective_marks(blueprint: Blueprint, entries: list[_Entry]) -> dict[str, Fraction]:
    groups, worth = _grouped(entries, lambda entry: entry.question), dict.fromkeys(blueprint.objectives, Fraction(0))
    for slot in blueprint.slots():
        for name, share in shares_of(slot.question).items():
            worth[name] += share * _total(groups[slot.id])
    return worth


def _by_objective(blueprint: Blueprint, entries: list[_Entry]) -> Table:
    worth, total, slots = _objective_marks(blueprint, entries), _total(entries), blueprint.slots()

    def row(title: Cell, some: Iterable[Slot], value: Fraction) -> list[Cell]:
        return [title, ranges([slot.number for slot in some]), marks(value), percent(value / total)]

    rows = [
        row(titled(name, objective.title), (slot for slot in slots if name in slot.question.objectives), worth[name])
        for name, objective in blueprint.objectives.items()
    ]
    if loose := [slot for slot in slots if not slot.question.objectives]:
        rows.append(row(Text("No objective", "未对应课程目标"), loose, total - sum(worth.values())))
    header = [OBJECTIVE, NUMBERS, MARKS, SHARE]
    title = Text("Marks by course objective", "课程目标分值分布")
    return Table(title, header, [*rows, row(TOTAL, (), total)], has_total=True)


def _coverage(title: Text, blueprint: Blueprint, papers: Sequence[Paper]) -> Section:
    slots = blueprint.slots()
    entries = _entries(slots, papers)
    mean = Text("Marks are the mean over the {n} papers.", "表中分值为 {n} 份试卷的平均值。").format(n=len(papers))
    blocks: list[Paragraph | Table] = [Paragraph(mean if len(papers) > 1 else title)]
    blocks += [
        _by_topic(entries, {slot.id: slot.number for slot in slots}),
        _by_question(blueprint, papers[0], entries),
    ]
    return Section(title, blocks + ([_by_objective(blueprint, entries)] if blueprint.objectives else []))


def coverage_files(style: Style, exam: Exam) -> dict[str, bytes]:
    blueprint = style.blueprint
    if exam.is_shared and len(exam.papers) > 1:
        name = Text("Paper {code}", "{code} 卷")
        sections = [_coverage(name.format(code=paper.code), blueprint, [paper]) for paper in exam.papers]
        sections.append(overlap(exam.papers))
    else:
        sections = [_coverage(Text("Coverage", "双向细目表"), blueprint, exam.papers)]
    title = Text("{title}: coverage table", "{title}\u3000双向细目表").format(title=blueprint.title)
    subtitle = joined(blueprint.school, blueprint.term, blueprint.course)
    return {NAME: xlsx_bytes(Document(title, subtitle, style.language, sections))}

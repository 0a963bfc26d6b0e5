"""Lays a paper's problems out as its editions: the paper, the answer sheet, the key and the solutions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from examsmith.documents import pages
from examsmith.documents.pages import WORDS, Edition, Layout, Page, Question, in_brackets, marks_text, paper_name
from examsmith.exams.exam import Problems, Seat
from examsmith.exams.style import Style
from generator.problem import Problem
from generator.real import short
from generator.text import Language, Text

_COURSE = Text("Course: {}", "课程名称：{}")
_DURATION = Text("Time allowed: {}", "考试时长：{}")
_MINUTES = Text("{} minutes", "{} 分钟")
_FULL_MARKS = Text("Total: {}", "满分：{}")
_IN_ALL = Text("{marks}", "共 {marks}")
_ON_THE_SHEET = Text(
    "Write every answer on the answer sheet. Nothing written on this paper is marked.",
    "所有答案均须写在答题纸上，写在试卷上无效。",
)
_EACH = Text("{} each", "每题 {}")
_NOTES = Text("Instructions: ", "注意事项：")
_SHORT_ABREAST = 8
_DIGITS = "零一二三四五六七八九"
_ROMAN = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def numeral(number: int, language: Language) -> str:
    """A section's number: 一, 二, 三 or I, II, III."""
    if language == "zh":
        hundreds, tens, ones = number // 100, number // 10 % 10, number % 10
        text = f"{_DIGITS[hundreds]}百" * bool(hundreds) + f"{_DIGITS[tens]}十" * bool(tens)
        text += "零" * bool(hundreds and ones and not tens) + _DIGITS[ones] * bool(ones)
        return text[1:] if 10 <= number < 20 else text
    text = ""
    for letters, value in _ROMAN.items():
        times, number = divmod(number, value)
        text += letters * times
    return text


def _total(problems: Iterable[Problem]) -> Fraction:
    return sum((problem.total for problem in problems), Fraction(0))


def _section_totals(style: Style, problems: Problems) -> list[Fraction]:
    totals = [Fraction(0)] * len(style.blueprint.all_sections)
    for slot in style.blueprint.slots():
        totals[slot.section] += problems[slot.id].total
    return totals


def section_titles(style: Style, problems: Problems) -> list[str]:
    blueprint, language = style.blueprint, style.language
    titles = [section.title[language] for section in blueprint.all_sections]
    if blueprint.layout == "plain" or not blueprint.sections:
        return titles
    return [
        f"{numeral(number, language)}{Text('. ', '、')[language]}{title}"
        + in_brackets(_IN_ALL.format(marks=marks_text(total, language))[language], language)
        for number, (title, total) in enumerate(zip(titles, _section_totals(style, problems), strict=True), start=1)
    ]


def _scores(style: Style, problems: Problems) -> tuple[tuple[str, str], ...]:
    if style.blueprint.sections:
        totals = enumerate(_section_totals(style, problems), start=1)
        columns = [(numeral(number, style.language), total) for number, total in totals]
    else:
        columns = [(str(slot.number), problems[slot.id].total) for slot in style.blueprint.slots()]
    columns.append((WORDS["total"][style.language], _total(problems.values())))
    return tuple((name, short(marks, 2)) for name, marks in columns)


def _facts(style: Style) -> tuple[str, ...]:
    language = style.language
    course, duration = style.blueprint.course[language], style.blueprint.duration[language]
    duration = _MINUTES[language].format(duration) if duration.isdecimal() else duration
    return tuple(label[language].format(text) for label, text in ((_COURSE, course), (_DURATION, duration)) if text)


def _questions(style: Style, problems: Problems, edition: Edition, scored: bool) -> list[list[Question]]:
    """By section."""
    blueprint = style.blueprint
    found: list[list[Question]] = [[] for _ in blueprint.all_sections]
    for slot in blueprint.slots():
        problem, whole = problems[slot.id], "papers" if edition == "answer-sheets" else edition
        one = pages.lay_out_question(
            problem, style.heading(slot, problem), slot.question.space, whole, style.language, style.own
        )
        if edition == "answer-sheets":
            one = replace(one, statement=None)
        elif edition == "papers" and blueprint.answer_sheet:
            one = replace(one, space=0, boxes=(), asks=tuple(box.label for box in one.boxes if len(one.boxes) > 1))
        found[slot.section].append(replace(one, scored=True) if scored else one)
    return [list(_gathered(within, style.language)) for within in found] if edition == "answer-sheets" else found


def _gathered(questions: list[Question], language: Language) -> Iterator[Question]:
    """On an answer sheet, a run of like questions with a word or letter for an answer is one row of boxes."""

    def likeness(one: Question) -> object:
        is_short = len(one.boxes) == 1 and not (one.space or one.scored or one.boxes[0].wide or one.boxes[0].lines > 1)
        return (one.heading.partition(". ")[2], one.boxes) if is_short else one

    for _, like in groupby(questions, likeness):
        first, *others = run = list(like)
        numbers = [one.heading.partition(". ")[0] for one in run]
        title, _, marks = first.heading.partition(". ")[2].rpartition(Text(" (", "（")[language])
        if others:
            each = in_brackets(_EACH[language].format(marks[:-1]), language)
            boxes = tuple(replace(first.boxes[0], label=number) for number in numbers)
            heading, asks = f"{numbers[0]}–{numbers[-1]}. {title}{each}", (first.boxes[0].label,)
            yield replace(first, heading=heading, boxes=boxes, asks=asks, abreast=_SHORT_ABREAST)
        else:
            yield first


def fields(seat: Seat, language: Language, to_fill_in: bool) -> dict[str, str]:
    who = {"name": seat.name, "student": "" if seat.is_nameless else seat.student, "class": seat.group}
    return {WORDS[field][language]: value for field, value in who.items() if value or to_fill_in}


def named_on(code: str, sitters: Sequence[Seat]) -> Seat:
    """Whose name a paper bears: nobody's, unless it is one student's alone."""
    return sitters[0] if len(sitters) == 1 else Seat(student=code, paper=code)


def edition_page(style: Style, seat: Seat, problems: Problems, edition: Edition) -> Page:
    blueprint, language = style.blueprint, style.language
    handed_out, university = edition in ("papers", "answer-sheets"), blueprint.layout == "university"
    scored = edition == "answer-sheets" or (edition == "papers" and university and not blueprint.answer_sheet)
    by_section = bool(blueprint.sections) and (university or all(one.title[language] for one in blueprint.sections))
    sections = tuple(
        pages.Section(
            title, section.instructions[language] * (edition == "papers"), tuple(within), scored and by_section
        )
        for section, title, within in zip(
            blueprint.all_sections,
            section_titles(style, problems),
            _questions(style, problems, edition, scored and not by_section),
            strict=True,
        )
    )
    title, name, marks = (
        blueprint.title[language],
        paper_name(seat.paper, language),
        marks_text(_total(problems.values()), language),
    )
    about, facts = [WORDS[edition][language], name, marks], _facts(style) * handed_out
    if university and handed_out:
        title, about, facts = (
            title + in_brackets(name, language),
            about[:1],
            (*facts, _FULL_MARKS[language].format(marks)),
        )
    notes = f"{blueprint.instructions[language].strip()}\n{_ON_THE_SHEET[language] * blueprint.answer_sheet}".strip()
    layout = Layout(
        blueprint.size if handed_out else "A4",
        university and handed_out,
        "\u2003".join(filter(None, (blueprint.school[language], blueprint.term[language]))),
        facts,
        _scores(style, problems) if scored and university else (),
    )
    return Page(
        edition,
        language,
        title,
        seat.paper,
        " · ".join(filter(None, about)),
        fields(seat, language, handed_out),
        _NOTES[language] * university + notes if notes and edition == "papers" else "",
        sections,
        blueprint.fonts,
        style.own.overlay,
        layout=layout,
        reference=style.own.reference,
    )

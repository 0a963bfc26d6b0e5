"""Lays out a paper's problems as a page, in each edition: the paper, the answer sheet, the key and the solutions.

A `Page` is plain data. The writers in `examsmith.documents` turn it into a PDF, a Word file or another format.
"""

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
_INSTRUCTIONS = Text("Instructions: ", "注意事项：")
_AFTER_NUMERAL = Text(". ", "、")
_BEFORE_MARKS = Text(" (", "（")
_WIDE_SPACE = "\u2003"
_SHORT_BOXES_A_ROW = 8
_CHINESE_DIGITS = "零一二三四五六七八九"
_ROMAN = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def numeral(number: int, language: Language) -> str:
    """Write a section's number as 一, 二, 三 or as I, II, III."""
    text = ""
    if language == "en":
        for letters, value in _ROMAN.items():
            times, number = divmod(number, value)
            text += letters * times
        return text
    hundreds, tens, ones = number // 100, number // 10 % 10, number % 10
    if hundreds:
        text += f"{_CHINESE_DIGITS[hundreds]}百"
    if tens == 1 and not hundreds:
        text += "十"
    elif tens:
        text += f"{_CHINESE_DIGITS[tens]}十"
    elif hundreds and ones:
        text += "零"
    if ones:
        text += _CHINESE_DIGITS[ones]
    return text


def _total(problems: Iterable[Problem]) -> Fraction:
    return sum((problem.total for problem in problems), Fraction(0))


def _section_totals(style: Style, problems: Problems) -> list[Fraction]:
    totals = [Fraction(0)] * len(style.blueprint.all_sections)
    for slot in style.blueprint.slots():
        totals[slot.section] += problems[slot.id].total
    return totals


def section_titles(style: Style, problems: Problems) -> list[str]:
    """Return each section's title. The university layout adds its number and its marks."""
    blueprint, language = style.blueprint, style.language
    titles = [section.title[language] for section in blueprint.all_sections]
    if blueprint.layout == "plain" or not blueprint.sections:
        return titles
    numbered = []
    for number, (title, total) in enumerate(zip(titles, _section_totals(style, problems), strict=True), start=1):
        marks = _IN_ALL.format(marks=marks_text(total, language))[language]
        numbered.append(f"{numeral(number, language)}{_AFTER_NUMERAL[language]}{title}{in_brackets(marks, language)}")
    return numbered


def _score_table(style: Style, problems: Problems) -> tuple[tuple[str, str], ...]:
    """Return the columns of the table that a marker fills in: each section or question, with its full marks."""
    if style.blueprint.sections:
        totals = enumerate(_section_totals(style, problems), start=1)
        columns = [(numeral(number, style.language), total) for number, total in totals]
    else:
        columns = [(str(slot.number), problems[slot.id].total) for slot in style.blueprint.slots()]
    columns.append((WORDS["total"][style.language], _total(problems.values())))
    return tuple((name, short(marks, 2)) for name, marks in columns)


def _course_and_duration(style: Style) -> list[str]:
    language, facts = style.language, []
    course, duration = style.blueprint.course[language], style.blueprint.duration[language]
    if course:
        facts.append(_COURSE[language].format(course))
    if duration.isdecimal():
        duration = _MINUTES[language].format(duration)
    if duration:
        facts.append(_DURATION[language].format(duration))
    return facts


def _questions_by_section(
    style: Style, problems: Problems, edition: Edition, with_score_boxes: bool
) -> list[list[Question]]:
    blueprint = style.blueprint
    sections: list[list[Question]] = [[] for _ in blueprint.all_sections]
    # An answer sheet is the paper without its statements.
    laid_out_as = "papers" if edition == "answer-sheets" else edition
    for slot in blueprint.slots():
        problem = problems[slot.id]
        heading = style.heading(slot, problem)
        question = pages.lay_out_question(problem, heading, slot.question.space, laid_out_as, style.language, style.own)
        if edition == "answer-sheets":
            question = replace(question, statement=None)
        elif edition == "papers" and blueprint.answer_sheet:
            asks = tuple(box.label for box in question.boxes) if len(question.boxes) > 1 else ()
            question = replace(question, space=0, boxes=(), asks=asks)
        if with_score_boxes:
            question = replace(question, scored=True)
        sections[slot.section].append(question)
    if edition == "answer-sheets":
        return [list(_join_short_questions(questions, style.language)) for questions in sections]
    return sections


def _join_short_questions(questions: list[Question], language: Language) -> Iterator[Question]:
    """Turn each run of like questions that a word or a letter answers into one row of boxes, for an answer sheet."""

    def likeness(question: Question) -> object:
        if len(question.boxes) != 1 or question.space or question.scored:
            return question
        if question.boxes[0].wide or question.boxes[0].lines > 1:
            return question
        return question.heading.partition(". ")[2], question.boxes

    for _, group in groupby(questions, likeness):
        run = list(group)
        first = run[0]
        if len(run) == 1:
            yield first
            continue
        # A heading reads "3. Single choice (2 marks)".
        numbers = [question.heading.partition(". ")[0] for question in run]
        title, _, marks = first.heading.partition(". ")[2].rpartition(_BEFORE_MARKS[language])
        marks_each = in_brackets(_EACH[language].format(marks[:-1]), language)
        yield replace(
            first,
            heading=f"{numbers[0]}–{numbers[-1]}. {title}{marks_each}",
            boxes=tuple(replace(first.boxes[0], label=number) for number in numbers),
            asks=(first.boxes[0].label,),
            abreast=_SHORT_BOXES_A_ROW,
        )


def name_fields(seat: Seat, language: Language, to_fill_in: bool) -> dict[str, str]:
    """Return the name, id and class to print, by their labels. Empty ones are kept only if they are `to_fill_in`."""
    values = {"name": seat.name, "student": "" if seat.is_nameless else seat.student, "class": seat.group}
    return {WORDS[field][language]: value for field, value in values.items() if value or to_fill_in}


def seat_to_print(code: str, seats: Sequence[Seat]) -> Seat:
    """Return the seat whose name is printed on a paper. It is a nameless one unless one student alone sits it."""
    return seats[0] if len(seats) == 1 else Seat(student=code, paper=code)


def _sections(style: Style, problems: Problems, edition: Edition, has_score_boxes: bool) -> tuple[pages.Section, ...]:
    blueprint, language = style.blueprint, style.language
    # A marker writes a score beside each section if sections have headings, and otherwise beside each question.
    all_have_titles = all(section.title[language] for section in blueprint.sections)
    by_section = bool(blueprint.sections) and (blueprint.layout == "university" or all_have_titles)
    titles = section_titles(style, problems)
    questions = _questions_by_section(style, problems, edition, has_score_boxes and not by_section)
    sections = []
    for section, title, within in zip(blueprint.all_sections, titles, questions, strict=True):
        instructions = section.instructions[language] if edition == "papers" else ""
        sections.append(pages.Section(title, instructions, tuple(within), has_score_boxes and by_section))
    return tuple(sections)


def _instructions(style: Style) -> str:
    blueprint, language = style.blueprint, style.language
    text = blueprint.instructions[language].strip()
    if blueprint.answer_sheet:
        text = f"{text}\n{_ON_THE_SHEET[language]}".strip()
    if text and blueprint.layout == "university":
        return _INSTRUCTIONS[language] + text
    return text


def edition_page(style: Style, seat: Seat, problems: Problems, edition: Edition) -> Page:
    """Lay out one edition of the paper that this seat has."""
    blueprint, language = style.blueprint, style.language
    is_handed_out = edition in ("papers", "answer-sheets")
    is_university_handout = is_handed_out and blueprint.layout == "university"
    has_score_boxes = edition == "answer-sheets" or (is_university_handout and not blueprint.answer_sheet)
    title, name = blueprint.title[language], paper_name(seat.paper, language)
    marks = marks_text(_total(problems.values()), language)
    subtitle = [WORDS[edition][language]]
    facts = _course_and_duration(style) if is_handed_out else []
    if is_university_handout:
        title += in_brackets(name, language)
        facts.append(_FULL_MARKS[language].format(marks))
    else:
        subtitle += [name, marks]
    layout = Layout(
        blueprint.size if is_handed_out else "A4",
        is_university_handout,
        _WIDE_SPACE.join(filter(None, (blueprint.school[language], blueprint.term[language]))),
        tuple(facts),
        _score_table(style, problems) if has_score_boxes and is_university_handout else (),
    )
    return Page(
        edition,
        language,
        title,
        seat.paper,
        " · ".join(filter(None, subtitle)),
        name_fields(seat, language, is_handed_out),
        _instructions(style) if edition == "papers" else "",
        _sections(style, problems, edition, has_score_boxes),
        blueprint.fonts,
        style.own.overlay,
        layout=layout,
        reference=style.own.reference,
    )

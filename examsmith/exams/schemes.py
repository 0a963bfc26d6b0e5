"""The marking scheme of one paper: for each part its key, how to mark it, and what the usual wrong answers earn."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from examsmith.documents.pages import WORDS, Page, Question, Section, in_brackets, marks_text
from examsmith.exams.blueprint import Slot
from examsmith.exams.exam import Problems
from examsmith.exams.marker_pages import MeasuredQuestion, key_cell, marker_page, rows_of, run_heading, table
from examsmith.exams.slips import Slip, slips
from examsmith.exams.style import Style
from generator import wording
from generator.answers.answer import Answer
from generator.kind import Mistake, seen_by_grader
from generator.problem import Problem
from generator.text import Language, Text, literal
from generator.wording import Passage
from graders.facets.key_cells import as_printed
from graders.facets.rules import write_marks
from graders.marking import FOLLOW_THROUGH_RULE
from graders.registry import type_of

_RULES = Text("General rules", "评分总则")
_SLIP_HEADER = (
    Text("Part", "小题"),
    Text("Wrong answer", "常见错误答案"),
    Text("Earns", "得分"),
    Text("Cause", "错因"),
)
_KEY = Text("Key", "答案")
_RUN_HEADER = (WORDS["number"], _KEY, Text("Marks", "分值"), Text("How to mark", "评分说明"))
_SLIPS = Text(
    "Wrong answers are listed with what they earn when the same mistake is made all through the question.",
    "“常见错误答案”的得分，是整道题都犯同一错误时该小题的得分。",
)
_CARRIED = Text("Carried: ", "承前给分：")
_OR = Text("; or: ", "；或：")
_UNDECIDED = Text("judge", "酌情")
_LOOK_FOR = Text("Check: ", "注意检查：")
# Where the first clause of a sentence ends.
_CLAUSE_END = re.compile(r"[;:] |(?<!\.)\. |\.$|, (?:but|which|so) |[；：。]|，[但而]")
_SENTENCE_END = re.compile(r"(?<=\.) |(?<=。)")

_WIDE_SPACE = "\xa0" * 3


def gist(mistake: Mistake, language: Language) -> str:
    """Return the first clause of a mistake's advice, which says what went wrong or what rule was broken."""
    return _CLAUSE_END.split(mistake.advice[language], maxsplit=1)[0]


def _slip_rows(label: str, slip: Slip, key: Answer, language: Language) -> list[tuple[str, ...]]:
    """Make the rows for one wrong answer: its part, the answer, what it earns and its cause."""
    wrong_cell = type_of(key).wrong_cell
    cell = wrong_cell(slip.answer, key, language) if wrong_cell else as_printed(slip.answer, language)
    earns = _UNDECIDED[language] if slip.score is None else write_marks(slip.score).removeprefix("≈")
    causes = _OR[language].join(dict.fromkeys(gist(mistake, language) for mistake in slip.mistakes))
    if slip.status == "carried":
        causes = _CARRIED[language] + causes
    return rows_of([label], cell.lines, [earns], [literal(causes)])


def _parts_with_follow_through(problem: Problem) -> list[str]:
    """List the parts that may be worked on from an earlier one."""
    return [part for part, answer in problem.answers.items() if answer.follows][1:]


def _part_text(problem: Problem, part: str, label: str, language: Language) -> str:
    """Write a part's marking rule and its key, in Markdown."""
    key, marks = problem.answers[part], problem.marks[part]
    rule = literal(type_of(key).marking_rule(key, marks).note[language])
    if label:
        rule = label + in_brackets(marks_text(marks, language), language) + Text(". ", "：")[language] + rule
    lead, lines = f"**{_KEY[language]}**", key_cell(key, language).lines
    # A matrix is printed as a formula on lines of its own.
    if key.has_key() and key.markdown(language).startswith("$$"):
        return f"{rule}\n\n{key.markdown(language)}"
    if len(lines) > 1:
        return "\\\n".join([rule, lead, *lines])
    return rule + "\\\n" + _WIDE_SPACE.join([lead, *lines])


def _question(problem: Problem, heading: str, style: Style) -> Question:
    """Lay out one question: each part's rule and key, a table of wrong answers, and what else to check."""
    language, several = style.language, len(problem.marks) > 1
    following, wrong = _parts_with_follow_through(problem), slips(problem)
    paragraphs, rows = [], []
    for number, (part, ask) in enumerate(wording.asks(problem, language, style.own.overlay).items(), start=1):
        dagger = "†" if part in following else ""
        paragraphs.append(_part_text(problem, part, f"({number}){dagger} {ask}" if several else "", language))
        for index, slip in enumerate(wrong[part]):
            rows += _slip_rows("" if index else f"**({number})**", slip, problem.answers[part], language)
    if rows:
        # With one part there is no column of parts.
        skip = 0 if several else 1
        paragraphs.append(table([word[language] for word in _SLIP_HEADER[skip:]], (row[skip:] for row in rows)))
    # Some mistakes, such as a bad step in a proof, give no one answer to list.
    if to_check := [mistake.advice[language] for mistake in problem.kind.mistakes if mistake.solve is seen_by_grader]:
        checks = (_SENTENCE_END.split(advice)[0] for advice in to_check)
        paragraphs.append(literal(_LOOK_FOR[language] + Text(" ", "")[language].join(checks)))
    heading += in_brackets(marks_text(problem.total, language), language)
    return MeasuredQuestion(heading, Passage("\n\n".join(paragraphs), {}), None, 0, ())


def _is_short(problem: Problem, language: Language) -> bool:
    """Tell whether a question fits into one row of a table: one short key, and no mistakes to list."""
    answer, *more = problem.answers.values()
    return not (more or problem.kind.mistakes) and answer.has_key() and key_cell(answer, language).wraps


def _table_of_short_questions(slots: list[Slot], problems: Problems, language: Language) -> Question:
    """Put a run of short questions, such as choices and blanks, into one table."""
    rows = []
    for slot in slots:
        (key,), marks = problems[slot.id].answers.values(), problems[slot.id].total
        note = literal(type_of(key).marking_rule(key, marks).note[language])
        rows += rows_of([str(slot.number)], key_cell(key, language).lines, [write_marks(marks)], [note])
    total = marks_text(sum((problems[slot.id].total for slot in slots), Fraction(0)), language)
    markdown = table([word[language] for word in _RUN_HEADER], rows)
    return MeasuredQuestion(
        run_heading(slots, language) + in_brackets(total, language), Passage(markdown, {}), None, 0, ()
    )


def _questions(slots: list[Slot], problems: Problems, style: Style) -> Iterator[Question]:
    """Lay out a section's questions. A run of short ones shares one table."""
    for short, group in groupby(slots, lambda slot: _is_short(problems[slot.id], style.language)):
        run = list(group)
        if short and len(run) > 1:
            yield _table_of_short_questions(run, problems, style.language)
        else:
            yield from (_question(problems[slot.id], style.heading(slot, problems[slot.id]), style) for slot in run)


def _general_rules(problems: Problems, language: Language) -> Question:
    """Gather the rules that are said once for the whole paper."""
    rules = [_SLIPS]
    if any(map(_parts_with_follow_through, problems.values())):
        rules.append(FOLLOW_THROUGH_RULE)
    for problem in problems.values():
        rules += [
            type_of(answer).marking_rule(answer, problem.marks[part]).general
            for part, answer in problem.answers.items()
        ]
    items = (f"- {literal(rule[language])}" for rule in dict.fromkeys(rules) if rule.en)
    return Question(_RULES[language], Passage("\n".join(items), {}), None, 0, ())


def scheme_page(style: Style, code: str, problems: Problems) -> Page:
    """Lay out the marking scheme of the paper with this code."""
    blueprint, language = style.blueprint, style.language
    sections = [Section("", "", (_general_rules(problems, language),))]
    for index, slots in groupby(blueprint.slots(), lambda slot: slot.section):
        questions = tuple(_questions(list(slots), problems, style))
        sections.append(Section(blueprint.all_sections[index].title[language], "", questions))
    total = sum((problem.total for problem in problems.values()), Fraction(0))
    subtitle = f"{WORDS['schemes'][language]} · {style.paper_name(code)} · {marks_text(total, language)}"
    return marker_page(style, "schemes", code, subtitle, sections)

"""The marking scheme of one paper: for each part its key, how to mark it, and what the usual wrong answers earn."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import groupby

from examsmith.documents.pages import WORDS, Page, Question, Section, in_brackets, marks_text
from examsmith.exams.blueprint import Slot
from examsmith.exams.exam import Problems
from examsmith.exams.general_rules import SLIPS, general_rules, limit_on_invented_work, parts_with_follow_through
from examsmith.exams.item_runs import ItemRun, marks_of_run, runs_of
from examsmith.exams.marker_pages import MeasuredQuestion, key_cell, marker_page, rows_of, run_heading, table
from examsmith.exams.method_marks import method_marks
from examsmith.exams.sheets import is_one_run, section_titles
from examsmith.exams.style import Style
from generator import wording
from generator.answers.answer import Answer
from generator.kind import Mistake
from generator.problem import Problem
from generator.text import Language, Text, literal
from generator.wording import Passage
from graders.facets.key_cells import as_printed
from graders.facets.scales import write_marks
from graders.registry import type_of
from graders.slips import Slip, Slips, slips

_RULES = Text("General rules", "评分总则")
_SLIP_HEADER = (
    Text("Part", "小问"),
    Text("Wrong answer", "常见错误答案"),
    Text("Earns", "得分"),
    Text("Cause", "错因"),
)
_KEY = Text("Key", "答案")
_HOW = Text("Marking", "评分")
_RUN_HEADER = (WORDS["number"], _KEY, Text("Marks", "分值"), Text("How to mark", "评分说明"))
_CARRIED = Text("Carried: ", "沿用前面的错误结果：")
_METHOD = Text("Method, {marks}: {working}.", "步骤分 {marks} 分：{working}。")
_OR = Text("; or: ", "；或：")
_UNDECIDED = Text("judge", "酌情")
# Where the first clause of a sentence ends.
_CLAUSE_END = re.compile(r"[;:] |(?<!\.)\. |\.$|, (?:but|which|so) |[；：。]|，[但而]")

_WIDE_SPACE = "\xa0" * 3


def gist(mistake: Mistake, language: Language) -> str:
    """Return a mistake's title. One with none, as a plug-in's may be, gives the first clause of its advice."""
    if mistake.title:
        return mistake.title[language]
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


def _part_text(problem: Problem, part: str, label: str, language: Language) -> str:
    """Write a part's key, and under it the rule and the method marks, in Markdown."""
    key, marks = problem.answers[part], problem.marks[part]
    rule = type_of(key).rule(key, marks, problem.step)
    how_to_mark = [rule.note, *rule.rows]
    if method := method_marks(problem, part):
        how_to_mark.append(_METHOD.format(marks=write_marks(method.marks), working=method.working))
    under = [literal(line[language]) for line in how_to_mark]
    under[0] = f"**{_HOW[language]}**{_WIDE_SPACE}{under[0]}"
    above = [label + in_brackets(marks_text(marks, language), language)] if label else []
    lead = f"**{_KEY[language]}**"
    # A matrix is printed as a formula on lines of its own.
    if key.has_key() and key.markdown(language).startswith("$$"):
        return "\n\n".join(["\\\n".join([*above, lead]), key.markdown(language), "\\\n".join(under)])
    lines = key_cell(key, language).lines
    keys = [lead, *lines] if len(lines) > 1 else [_WIDE_SPACE.join([lead, *lines])]
    return "\\\n".join([*above, *keys, *under])


def _question(problem: Problem, wrong: Slips, heading: str, style: Style) -> Question:
    """Lay out one question: each part's rule and key, a table of wrong answers, and any limit on its marks."""
    language, several = style.language, len(problem.marks) > 1
    following = parts_with_follow_through(problem)
    paragraphs, rows = [], []
    for number, (part, ask) in enumerate(wording.asks(problem, language, style.own.overlay).items(), start=1):
        dagger = "†" if part in following else ""
        paragraphs.append(_part_text(problem, part, f"({number}){dagger} {ask}" if several else "", language))
        for index, slip in enumerate(wrong[part]):
            rows += _slip_rows("" if index else f"**({number})**", slip, problem.answers[part], language)
    if limit := limit_on_invented_work(problem):
        paragraphs.append(literal(limit[language]))
    if rows:
        # With one part there is no column of parts.
        skip = 0 if several else 1
        paragraphs.append(table([word[language] for word in _SLIP_HEADER[skip:]], (row[skip:] for row in rows)))
    heading += in_brackets(marks_text(problem.total, language), language)
    return MeasuredQuestion(heading, Passage("\n\n".join(paragraphs), {}), None, 0, ())


def _is_short(problem: Problem, language: Language) -> bool:
    """Tell whether a question fits into one row of a table: one short key, and no mistakes to list."""
    answer, *more = problem.answers.values()
    return not (more or problem.kind.mistakes) and answer.has_key() and key_cell(answer, language).wraps


def _note(problem: Problem, language: Language) -> str:
    """Write the rule of a question that has one part, in Markdown."""
    (key,) = problem.answers.values()
    return literal(type_of(key).rule(key, problem.total, problem.step).note[language])


def _short_questions(slots: list[Slot], problems: Problems, style: Style, has_heading: bool) -> Question:
    """Put a run of short questions, such as choices and blanks, into one table. A rule that all share is said once."""
    language = style.language
    notes = [_note(problems[slot.id], language) for slot in slots]
    are_narrow = not any(key.wide for slot in slots for key in problems[slot.id].answers.values())
    if are_narrow and len(set(notes)) == len(runs_of(slots, problems)) == 1:
        keys = [question.statement for question in ItemRun(style, slots, problems, False).questions("keys")]
        paragraphs = [key.markdown for key in keys if key]
        markdown = "\n\n".join([*paragraphs, f"**{_HOW[language]}**{_WIDE_SPACE}{notes[0]}"])
    else:
        rows = []
        for slot, note in zip(slots, notes, strict=True):
            (key,), marks = problems[slot.id].answers.values(), problems[slot.id].total
            rows += rows_of([str(slot.number)], key_cell(key, language).lines, [write_marks(marks)], [note])
        markdown = table([word[language] for word in _RUN_HEADER], rows)
    worth = marks_of_run([problems[slot.id] for slot in slots])[language]
    heading = run_heading(slots, language) + in_brackets(worth, language) if has_heading else ""
    return MeasuredQuestion(heading, Passage(markdown, {}), None, 0, ())


def _questions(slots: list[Slot], problems: Problems, wrong: Mapping[str, Slips], style: Style) -> Iterator[Question]:
    """Lay out a section's questions. A run of short ones shares one table."""
    # The section's title then says the questions' type and their marks.
    title_says_all = is_one_run(style, slots, problems)
    for short, group in groupby(slots, lambda slot: _is_short(problems[slot.id], style.language)):
        run = list(group)
        if short and len(run) > 1:
            yield _short_questions(run, problems, style, has_heading=not title_says_all)
        else:
            for slot in run:
                problem = problems[slot.id]
                heading = run_heading([slot], style.language) if title_says_all else style.heading(slot, problem)
                yield _question(problem, wrong[slot.id], heading, style)


def _general_rules(problems: Problems, lists_slips: bool, language: Language) -> tuple[Question, ...]:
    """Gather the rules that are said once for the whole paper."""
    rules = general_rules(problems.values())
    if lists_slips:
        rules.append(SLIPS)
    items = (f"- {literal(rule[language])}" for rule in rules)
    return (Question(_RULES[language], Passage("\n".join(items), {}), None, 0, ()),) if rules else ()


def scheme_page(style: Style, code: str, problems: Problems) -> Page:
    """Lay out the marking scheme of the paper with this code."""
    blueprint, language = style.blueprint, style.language
    wrong = {name: slips(problem) for name, problem in problems.items()}
    lists_slips = any(any(by_part.values()) for by_part in wrong.values())
    rules = _general_rules(problems, lists_slips, language)
    sections = [Section("", "", rules)] if rules else []
    titles = section_titles(style, problems)
    for index, slots in groupby(blueprint.slots(), lambda slot: slot.section):
        questions = tuple(_questions(list(slots), problems, wrong, style))
        sections.append(Section(titles[index], "", questions))
    total = sum((problem.total for problem in problems.values()), Fraction(0))
    subtitle = f"{WORDS['schemes'][language]} · {style.paper_name(code)} · {marks_text(total, language)}"
    return marker_page(style, "schemes", code, subtitle, sections)

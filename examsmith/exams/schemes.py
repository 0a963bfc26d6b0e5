"""The marking scheme of one paper, for a marker with a red pen."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from examsmith.documents.pages import WORDS, Page, Question, Section, in_brackets, marks_text, paper_name
from examsmith.exams.blueprint import Slot
from examsmith.exams.exam import Problems
from examsmith.exams.keys_by_question import KeysByQuestion
from examsmith.exams.marker_pages import Measured, answer_cell, key_cell, marker_page, rows_of, run_heading, table
from examsmith.exams.marking_rules import FOLLOW_THROUGH, amount, rule_for
from examsmith.exams.slips import Slip, slips
from examsmith.exams.style import Style
from generator import wording
from generator.answers.answer import Answer
from generator.answers.logic import Claim, Clauses
from generator.answers.numeric import Numbers
from generator.kind import Mistake, seen_by_grader
from generator.problem import Problem
from generator.text import Language, Text, literal
from generator.wording import Passage

__all__ = ["KeysByQuestion", "scheme_page"]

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
_WITH = Text("has {lines}", "写成 {lines}")
_WITHOUT = Text("lacks {numbers}", "缺 {numbers}")
_CLAUSE_END = re.compile(r"[;:] |(?<!\.)\. |\.$|, (?:but|which|so) |[；：。]|，[但而]")
_SENTENCE_END = re.compile(r"(?<=\.) |(?<=。)")
_NUMBERED = re.compile(r"\(\d+\) ")


def gist(mistake: Mistake, language: Language) -> str:
    """A piece of advice begins with what went wrong, or with the rule that was broken."""
    return _CLAUSE_END.split(mistake.advice[language], maxsplit=1)[0]


def _wrong_lines(wrong: Answer, key: Answer, language: Language) -> tuple[str, ...]:
    """A clause set is long and mostly right, so only its difference is shown; of a formula's forms, the first."""
    if isinstance(wrong, Claim):
        return (literal(wrong.key(language)),)
    if not isinstance(key, Clauses):
        return answer_cell(wrong, language).lines
    ours, theirs = ([_NUMBERED.sub("", line, 1) for line in one.key(language).splitlines()] for one in (key, wrong))
    extra = "; ".join(line for line in theirs if line not in ours)
    missing = "".join(f"({number})" for number, line in enumerate(ours, start=1) if line not in theirs)
    said = [_WITHOUT.format(numbers=missing)] * bool(missing) + [_WITH.format(lines=extra)] * bool(extra)
    return (literal(Text(", ", "，")[language].join(text[language] for text in said)),)


def _slip_rows(label: str, slip: Slip, key: Answer, language: Language) -> list[tuple[str, ...]]:
    score, carried = slip.score, slip.status == "carried"
    causes = _OR[language].join(dict.fromkeys(gist(mistake, language) for mistake in slip.mistakes))
    return rows_of(
        [label],
        _wrong_lines(slip.answer, key, language),
        [_UNDECIDED[language] if score is None else amount(score).removeprefix("≈")],
        [literal(_CARRIED[language] * carried + causes)],
    )


def _following(problem: Problem) -> list[str]:
    """The parts that may be worked on from an earlier one."""
    return [part for part, answer in problem.answers.items() if answer.follows][1:]


def _part(problem: Problem, part: str, label: str, language: Language) -> str:
    key, marks = problem.answers[part], problem.marks[part]
    said = literal(rule_for(key, marks).note[language])
    if label:
        said = label + in_brackets(marks_text(marks, language), language) + Text(". ", "：")[language] + said
    lead, lines = f"**{_KEY[language]}**", key_cell(key, language).lines
    if isinstance(key, Numbers) and len(key.cells) > 1:
        return f"{said}\n\n{key.markdown(language)}"
    return "\\\n".join([said, lead, *lines] if len(lines) > 1 else [said, "\xa0\xa0\xa0".join([lead, *lines])])


def _question(problem: Problem, heading: str, style: Style) -> Question:
    language, several, following = style.language, len(problem.marks) > 1, _following(problem)
    said, rows, wrong = [], [], slips(problem)
    for number, (part, ask) in enumerate(wording.asks(problem, language, style.own.overlay).items(), start=1):
        said.append(_part(problem, part, f"({number}){'†' * (part in following)} {ask}" * several, language))
        for index, slip in enumerate(wrong[part]):
            rows += _slip_rows(f"**({number})**" * (index == 0), slip, problem.answers[part], language)
    if rows:
        skip = 0 if several else 1
        said.append(table([word[language] for word in _SLIP_HEADER[skip:]], (row[skip:] for row in rows)))
    if seen := [mistake.advice[language] for mistake in problem.kind.mistakes if mistake.solve is seen_by_grader]:
        checks = (_SENTENCE_END.split(advice)[0] for advice in seen)
        said.append(literal(_LOOK_FOR[language] + Text(" ", "")[language].join(checks)))
    heading += in_brackets(marks_text(problem.total, language), language)
    return Measured(heading, Passage("\n\n".join(said), {}), None, 0, ())


def _is_short(problem: Problem, language: Language) -> bool:
    answer, *more = problem.answers.values()
    return not (more or problem.kind.mistakes) and answer.has_key() and key_cell(answer, language).wraps


def _run(slots: list[Slot], problems: Problems, language: Language) -> Question:
    """Choices and blanks in a row share one table."""
    rows = []
    for slot in slots:
        (key,), marks = problems[slot.id].answers.values(), problems[slot.id].total
        note = literal(rule_for(key, marks).note[language])
        rows += rows_of([str(slot.number)], key_cell(key, language).lines, [amount(marks)], [note])
    total = marks_text(sum((problems[slot.id].total for slot in slots), Fraction(0)), language)
    markdown = table([word[language] for word in _RUN_HEADER], rows)
    return Measured(run_heading(slots, language) + in_brackets(total, language), Passage(markdown, {}), None, 0, ())


def _questions(slots: list[Slot], problems: Problems, style: Style) -> Iterator[Question]:
    for short, group in groupby(slots, lambda slot: _is_short(problems[slot.id], style.language)):
        run = list(group)
        if short and len(run) > 1:
            yield _run(run, problems, style.language)
        else:
            yield from (_question(problems[slot.id], style.heading(slot, problems[slot.id]), style) for slot in run)


def _general_rules(problems: Problems, language: Language) -> Question:
    rules = [_SLIPS] + [FOLLOW_THROUGH] * any(map(_following, problems.values()))
    for problem in problems.values():
        rules += [rule_for(answer, problem.marks[part]).general for part, answer in problem.answers.items()]
    items = (f"- {literal(rule[language])}" for rule in dict.fromkeys(rules) if rule.en)
    return Question(_RULES[language], Passage("\n".join(items), {}), None, 0, ())


def scheme_page(style: Style, code: str, problems: Problems) -> Page:
    blueprint, language = style.blueprint, style.language
    sections = [Section("", "", (_general_rules(problems, language),))]
    for index, slots in groupby(blueprint.slots(), lambda slot: slot.section):
        questions = tuple(_questions(list(slots), problems, style))
        sections.append(Section(blueprint.all_sections[index].title[language], "", questions))
    total = sum((problem.total for problem in problems.values()), Fraction(0))
    subtitle = f"{WORDS['schemes'][language]} · {paper_name(code, language)} · {marks_text(total, language)}"
    return marker_page(style, "schemes", code, subtitle, sections)

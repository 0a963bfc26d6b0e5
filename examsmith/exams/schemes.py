"""The marking scheme of one paper, for a marker with a red pen."""

import re
from collections.abc import Iterator
from fractions import Fraction

from examsmith.documents.pages import WORDS, Page, Question, Section, in_brackets, marks_text, paper_name
from examsmith.exams.exam import Problems
from examsmith.exams.keys_by_question import KeysByQuestion
from examsmith.exams.marker_pages import Measured, answer_cell, key_cell, marker_page, rows_of, table
from examsmith.exams.marking_rules import FOLLOW_THROUGH, amount, rule_for
from examsmith.exams.slips import Slip, slips
from examsmith.exams.style import Style
from generator import wording
from generator.answers import Answer
from generator.kind import Mistake, seen_by_grader
from generator.logic.answers import Clauses
from generator.problem import Problem
from generator.text import Language, Text, literal
from generator.wording import Passage

__all__ = ["KeysByQuestion", "scheme_page"]

_RULES = Text("General rules", "评分总则")
_HEADER = (Text("Part", "小题"), Text("Answer", "答案"), Text("Marks", "得分"), Text("How to mark", "评分说明"))
_SLIPS = Text(
    "A row marked × is what a usual mistake gives, and what it earns if the mistake is made all through the question.",
    "标 × 的行是常见错误的结果，以及整道题都犯该错误时本小题的得分。",
)
_CARRIED = Text("Carried: ", "承前给分：")
_OR = Text("; or: ", "；或：")
_UNDECIDED = Text("judge", "酌情")
_LOOK_FOR = Text("Check: ", "注意检查：")
_WITH = Text("has {lines}", "写成 {lines}")
_WITHOUT = Text("lacks {numbers}", "缺 {numbers}")
_CLAUSE_END = re.compile(r"; |(?<!\.)\. |\.$|, (?:but|which|so) |[；。]|，(?:但|而)")
_NUMBERED = re.compile(r"\(\d+\) ")


def gist(mistake: Mistake, language: Language) -> str:
    """A piece of advice begins with what went wrong, or with the rule that was broken."""
    return _CLAUSE_END.split(mistake.advice[language], maxsplit=1)[0]


def _wrong_lines(wrong: Answer, key: Answer, language: Language) -> tuple[str, ...]:
    """A clause set is long and mostly right, so only its difference from the key is shown."""
    if not isinstance(key, Clauses):
        return answer_cell(wrong, language).lines
    ours, theirs = ([_NUMBERED.sub("", line, 1) for line in one.key(language).splitlines()] for one in (key, wrong))
    extra = "; ".join(line for line in theirs if line not in ours)
    missing = "".join(f"({number})" for number, line in enumerate(ours, start=1) if line not in theirs)
    said = [_WITHOUT.format(numbers=missing)] * bool(missing) + [_WITH.format(lines=extra)] * bool(extra)
    return (literal(Text(", ", "，")[language].join(text[language] for text in said)),)


def _slip_rows(slip: Slip, key: Answer, language: Language) -> list[tuple[str, ...]]:
    score, carried = slip.score, slip.status == "carried"
    causes = _OR[language].join(dict.fromkeys(gist(mistake, language) for mistake in slip.mistakes))
    return rows_of(
        ["×"],
        _wrong_lines(slip.answer, key, language),
        [_UNDECIDED[language] if score is None else amount(score).removeprefix("≈")],
        [literal(_CARRIED[language] * carried + causes)],
    )


def _following(problem: Problem) -> list[str]:
    """The parts that may be worked on from an earlier one."""
    return [part for part, answer in problem.answers.items() if answer.follows][1:]


def _rows(problem: Problem, style: Style) -> Iterator[tuple[str, ...]]:
    language, wrong, following = style.language, slips(problem), _following(problem)
    for number, (part, ask) in enumerate(wording.asks(problem, language, style.own.overlay).items(), start=1):
        key, marks, several = problem.answers[part], problem.marks[part], len(problem.marks) > 1
        label = f"**({number})**" + "†" * (part in following) if several else ""
        note = f"{' '.join(ask.splitlines())}{Text(': ', '：')[language]}" * (several and bool(ask))
        note += literal(rule_for(key, marks).note[language])
        yield from rows_of([label], key_cell(key, language).lines, [f"**{amount(marks)}**"], [note])
        for slip in wrong[part]:
            yield from _slip_rows(slip, key, language)


def _question(problem: Problem, heading: str, style: Style) -> Question:
    language = style.language
    markdown = table([word[language] for word in _HEADER], _rows(problem, style))
    if seen := [gist(mistake, language) for mistake in problem.kind.mistakes if mistake.solve is seen_by_grader]:
        stop = Text(". ", "。")[language]
        markdown += "\n\n" + literal(_LOOK_FOR[language] + stop.join(seen) + stop).strip()
    heading += in_brackets(marks_text(problem.total, language), language)
    return Measured(heading, Passage(markdown, {}), None, 0, ())


def _general_rules(problems: Problems, language: Language) -> Question:
    rules = [_SLIPS] + [FOLLOW_THROUGH] * any(map(_following, problems.values()))
    for problem in problems.values():
        rules += [rule_for(answer, problem.marks[part]).general for part, answer in problem.answers.items()]
    items = (f"- {literal(rule[language])}" for rule in dict.fromkeys(rules) if rule.en)
    return Question(_RULES[language], Passage("\n".join(items), {}), None, 0, ())


def scheme_page(style: Style, code: str, problems: Problems) -> Page:
    blueprint, language = style.blueprint, style.language
    questions: list[list[Question]] = [[] for _ in blueprint.all_sections]
    for slot in blueprint.slots():
        problem = problems[slot.id]
        questions[slot.section].append(_question(problem, style.heading(slot, problem), style))
    sections = [Section("", "", (_general_rules(problems, language),))]
    for section, within in zip(blueprint.all_sections, questions, strict=True):
        sections.append(Section(section.title[language], "", tuple(within)))
    total = sum((problem.total for problem in problems.values()), Fraction(0))
    subtitle = f"{WORDS['schemes'][language]} · {paper_name(code, language)} · {marks_text(total, language)}"
    return marker_page(style, "schemes", code, subtitle, sections)

"""One student's feedback sheet."""

import re
from dataclasses import replace
from fractions import Fraction
from math import ceil

from examsmith.documents.pages import WORDS, Box, Page, Question, Section, in_brackets, paper_name
from examsmith.exams.exam import Problems
from examsmith.exams.marker_pages import Measured, marker_page, table
from examsmith.exams.style import Style
from examsmith.grading.results import STATUS_NAMES, PartResult, QuestionResult, Result
from generator import wording
from generator.problem import Problem
from generator.real import short
from generator.text import Language, Text, literal
from generator.wording import Passage

MOST_CHARACTERS, _MOST_LINES = 2000, 40
_MARKS_ABREAST = 7
# No format breaks a line within a word. Chinese has no need.
_LONG_WORD = re.compile(r"([^\s\u3000-\u9fff]{45})(?=[^\s\u3000-\u9fff]{15})")

_CUT = Text("(The rest is not shown.)", "（其余从略）")
_YOURS = Text("Your answer:", "你的答案：")
_COMMENT = Text("Comment:", "评语：")
_BY = Text("Marked by {who}.", "评卷人：{who}")
_KEY = Text("Key", "参考答案")
_VOID = Text("not counted", "不计分")
_TOTAL = Text("Total: {marks}", "总分：{marks}")
_PROVISIONAL = Text(
    "The total is provisional: answers marked * still await a teacher, and are not yet counted.",
    "总分为暂定：标 * 的题目中尚有答案待教师评阅，暂未计入。",
)


def _out_of(score: Fraction | None, most: Fraction) -> str:
    return f"{'?' if score is None else short(score, 2)}\xa0/\xa0{short(most, 2)}"


def _marks(earned: QuestionResult, language: Language) -> str:
    return _out_of(earned.score, earned.max) + "*" * bool(earned.to_review) if earned.max else _VOID[language]


def _verbatim(label: Text, text: str, language: Language) -> str:
    """A paragraph that keeps the text's lines and spaces. Each line is indented, so that none starts a list."""
    text = text.strip()
    lines = text[:MOST_CHARACTERS].expandtabs(4).splitlines()
    is_cut = len(text) > MOST_CHARACTERS or len(lines) > _MOST_LINES
    shown = [_LONG_WORD.sub(r"\1 ", line.rstrip()) for line in lines[:_MOST_LINES]] + [_CUT[language]] * is_cut
    shown = [literal(re.sub(r"^ | (?= )", "\xa0", line)) for line in shown]
    joint = "\\\n" + "\xa0" * 4 if len(shown) > 1 else " "
    return joint.join([literal(label[language]), *shown])


def _comment(remark: Text, by: str, language: Language) -> list[str]:
    said = " ".join(filter(None, [remark[language].strip(), _BY.format(who=by)[language] * bool(by)]))
    return [_verbatim(_COMMENT, said, language)] if said else []


def _part(label: str, part: PartResult, counts: bool, language: Language) -> str:
    verdict = STATUS_NAMES[part.status][language] + in_brackets(_out_of(part.score, part.max), language) * counts
    lines = [f"{label} — " * bool(label) + f"**{verdict}**"]
    lines += [_verbatim(_YOURS, part.answer, language)] * bool(part.answer.strip())
    return "\\\n".join(lines + _comment(part.feedback, part.by, language))


def _question(style: Style, heading: str, problem: Problem, earned: QuestionResult) -> Question:
    language, own = style.language, style.own
    asks, several = wording.asks(problem, language, own.overlay), len(problem.marks) > 1
    labels = {part: f"({number}) {ask}" if several else "" for number, (part, ask) in enumerate(asks.items(), start=1)}
    statement = own.with_pictures(wording.statement(problem, language, own.overlay))
    said = [statement.markdown]
    said += [_part(labels.get(name, ""), part, earned.max > 0, language) for name, part in earned.parts.items()]
    said += _comment(earned.remark, earned.by, language)
    # Full marks that were carried, or given to the whole class, leave something to learn.
    right = all(part.status == "correct" for part in earned.parts.values()) and not earned.remark[language]
    is_done = right and earned.score == earned.max > 0
    said += [f"**{_KEY[language]}**"] * (is_done and several)
    boxes = (
        Box(labels[part] or _KEY[language] * is_done or asks[part], 1, key.wide, Passage(key.markdown(language), {}))
        for part, key in problem.answers.items()
    )
    return Measured(
        heading + in_brackets(_marks(earned, language), language),
        Passage("\n\n".join(said), statement.figures),
        None if is_done else own.with_pictures(wording.solution(problem, language, own.overlay)),
        0,
        tuple(boxes),
    )


def _summary(result: Result, marks: dict[int, str], language: Language) -> Question:
    numbers, said = list(marks), [literal(_PROVISIONAL[language])] * bool(result.to_review)
    abreast = ceil(len(numbers) / ceil(len(numbers) / _MARKS_ABREAST)) if numbers else 1
    for start in range(0, len(numbers), abreast):
        some = numbers[start : start + abreast]
        row = [WORDS["score"][language], *(literal(marks[number].replace("\xa0", "")) for number in some)]
        said.append(table([WORDS["number"][language], *map(str, some)], [row]))
    heading = _TOTAL.format(marks=_out_of(result.total, result.max))[language]
    heading += in_brackets(STATUS_NAMES["provisional"][language], language) * bool(result.to_review)
    return Measured(heading, Passage("\n\n".join(said), {}), None, 0, ())


def feedback_page(style: Style, problems: Problems, result: Result) -> Page:
    """`problems` are those of the paper that she sat."""
    blueprint, language = style.blueprint, style.language
    questions: list[list[Question]] = [[] for _ in blueprint.all_sections]
    marks = {}
    for slot in blueprint.slots():
        if earned := result.questions.get(slot.id):
            problem, marks[slot.number] = problems[slot.id], _marks(earned, language)
            questions[slot.section].append(_question(style, style.heading(slot, problem), problem, earned))
    sections = [Section("", "", (_summary(result, marks, language),))]
    for section, within in zip(blueprint.all_sections, questions, strict=True):
        sections.append(Section(section.title[language], "", tuple(within)))
    who = {"name": result.name, "student": result.student, "class": result.group}
    subtitle = f"{WORDS['feedback'][language]} · {paper_name(result.paper, language)}"
    page = marker_page(style, "feedback", result.student, subtitle, sections)
    return replace(page, fields={WORDS[field][language]: value for field, value in who.items() if value})

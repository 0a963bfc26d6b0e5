"""Lays out one student's feedback sheet: the total, and then each question with the answers, marks and keys.

A question that was not fully right also has its worked solution. The text is Markdown, which `documents` prints.
"""

import re
from dataclasses import replace
from fractions import Fraction
from math import ceil

from examsmith.documents.pages import WORDS, Box, Page, Question, Section, in_brackets
from examsmith.exams.exam import Problems
from examsmith.exams.item_runs import is_item
from examsmith.exams.marker_pages import MeasuredQuestion, marker_page, table
from examsmith.exams.style import Style
from examsmith.grading.results import STATUS_NAMES, PartResult, QuestionResult, Result, is_group, questions_in
from examsmith.grading.sections import score_headings, sections_of, short_name
from generator import wording
from generator.problem import Problem
from generator.real import short
from generator.text import Language, Text, literal
from generator.wording import Passage

MAX_ANSWER_LENGTH = 2000
_MAX_ANSWER_LINES = 40
_MAX_MARKS_PER_ROW = 7

_LINE_BREAK = "\\\n"
_NO_BREAK_SPACE = "\xa0"
# 45 characters of a word that goes on for 15 more. No format breaks a line within a word, but for Chinese.
_LONG_WORD = re.compile(r"([^\s\u3000-\u9fff]{45})(?=[^\s\u3000-\u9fff]{15})")
# A space that Markdown would drop: at the start of a line, or before another.
_EXTRA_SPACE = re.compile(r"^ | (?= )")

_REST_NOT_SHOWN = Text("(The rest is not shown.)", "（其余从略）")
_YOUR_ANSWER = Text("Your answer:", "你的答案：")
_COMMENT = Text("Comment:", "评语：")
_MARKED_BY = Text("Marked by {who}.", "评卷人：{who}")
_KEY = Text("Key", "参考答案")
_VOID = Text("not counted", "不计分")
_MARKED_TOGETHER = Text("Questions {numbers}, marked together", "第 {numbers} 题合计")
_TOTAL = Text("Total: {marks}", "总分：{marks}")
_PROVISIONAL = Text(
    "The total is provisional: answers marked * still await a teacher, and are not yet counted.",
    "总分为暂定：标 * 的题目中尚有答案待教师评阅，暂未计入。",
)


def _out_of(score: Fraction | None, max_marks: Fraction) -> str:
    """Write a mark as "3 / 4", or as "? / 4" while it awaits review."""
    score_text = "?" if score is None else short(score, 2)
    return f"{score_text}{_NO_BREAK_SPACE}/{_NO_BREAK_SPACE}{short(max_marks, 2)}"


def _question_marks(earned: QuestionResult, language: Language) -> str:
    """Write a question's marks, with a star if some of its answers await review."""
    if earned.max == 0:
        return _VOID[language]
    star = "*" if earned.to_review else ""
    return _out_of(earned.score, earned.max) + star


def _quote(label: Text, text: str, language: Language) -> str:
    """Write a label and a person's text as one paragraph, which keeps the text's lines and spaces."""
    text = text.strip()
    all_lines = text[:MAX_ANSWER_LENGTH].expandtabs(4).splitlines()
    lines = [_LONG_WORD.sub(r"\1 ", line.rstrip()) for line in all_lines[:_MAX_ANSWER_LINES]]
    if len(text) > MAX_ANSWER_LENGTH or len(all_lines) > _MAX_ANSWER_LINES:
        lines.append(_REST_NOT_SHOWN[language])
    lines = [literal(_EXTRA_SPACE.sub(_NO_BREAK_SPACE, line)) for line in lines]
    # Several lines are each indented, so that none of them starts a list.
    separator = _LINE_BREAK + _NO_BREAK_SPACE * 4 if len(lines) > 1 else " "
    return separator.join([literal(label[language]), *lines])


def _comment_paragraphs(remark: Text, marker: str, language: Language) -> list[str]:
    """Return a paragraph with the remark and the marker's name, or none if both are empty."""
    comment = remark[language].strip()
    signature = _MARKED_BY.format(who=marker)[language] if marker else ""
    if comment:
        return [_quote(_COMMENT, f"{comment} {signature}", language)]
    return [literal(signature)] if signature else []


def _part_paragraph(label: str, part: PartResult, is_void: bool, language: Language) -> str:
    """Write a part's verdict, the student's answer and the comment on it."""
    verdict = STATUS_NAMES[part.status][language]
    if not is_void:
        verdict += in_brackets(_out_of(part.score, part.max), language)
    lines = [f"{label} — **{verdict}**" if label else f"**{verdict}**"]
    if part.answer.strip():
        lines.append(_quote(_YOUR_ANSWER, part.answer, language))
    lines += _comment_paragraphs(part.feedback, part.by, language)
    return _LINE_BREAK.join(lines)


def _group_feedback(numbers: str, earned: QuestionResult, language: Language) -> Question:
    """Lay out the one mark that several questions have, to stand before the first of them."""
    heading = _MARKED_TOGETHER.format(numbers=numbers)[language]
    heading += in_brackets(_question_marks(earned, language), language)
    comment = "\n\n".join(_comment_paragraphs(earned.remark, earned.by, language))
    return MeasuredQuestion(heading, Passage(comment, {}), None, 0, ())


def _question_feedback(
    style: Style, heading: str, problem: Problem, earned: QuestionResult, has_own_mark: bool
) -> Question:
    """Lay out one question: its statement, the marked parts, the keys and, if it is needed, the solution.

    If it has no mark of its own, `earned` is its group's.
    """
    language, overlay = style.language, style.own.overlay
    prompts = wording.asks(problem, language, overlay)
    has_several_parts = len(problem.marks) > 1
    labels = {}
    if has_several_parts:
        labels = {part: f"({number}) {prompt}" for number, (part, prompt) in enumerate(prompts.items(), start=1)}
    # Full marks that were carried, or given to the whole class, still leave something to learn from the solution.
    is_all_right = (
        all(part.status == "correct" for part in earned.parts.values())
        and not earned.remark[language]
        and earned.score == earned.max > 0
    )

    statement = style.own.with_pictures(wording.statement(problem, language, overlay))
    paragraphs = [statement.markdown]
    for name, part in earned.parts.items():
        paragraphs.append(_part_paragraph(labels.get(name, ""), part, earned.max == 0, language))
    if has_own_mark:
        paragraphs += _comment_paragraphs(earned.remark, earned.by, language)
        heading += in_brackets(_question_marks(earned, language), language)
    # With no solution before them, the keys need a heading.
    if is_all_right and has_several_parts:
        paragraphs.append(f"**{_KEY[language]}**")

    boxes = []
    for name, key in problem.answers.items():
        # "Choose one option" is no label for a key.
        lone_label = "" if is_item(problem) else prompts[name]
        if is_all_right:
            lone_label = _KEY[language]
        boxes.append(Box(labels.get(name, lone_label), 1, key.wide, Passage(key.markdown(language), {})))
    solution = None if is_all_right else style.own.with_pictures(wording.solution(problem, language, overlay))
    return MeasuredQuestion(heading, Passage("\n\n".join(paragraphs), statement.figures), solution, 0, tuple(boxes))


def _summary(result: Result, marks: dict[str, str], language: Language) -> Question:
    """Lay out the total, over a table of the `marks`, which go by their headings in it."""
    heading = _TOTAL.format(marks=_out_of(result.total, result.max))[language]
    paragraphs = []
    if result.to_review:
        heading += in_brackets(STATUS_NAMES["provisional"][language], language)
        paragraphs.append(literal(_PROVISIONAL[language]))
    # Many questions are spread evenly over several tables.
    numbers = list(marks)
    table_count = ceil(len(numbers) / _MAX_MARKS_PER_ROW)
    per_table = ceil(len(numbers) / table_count) if numbers else 1
    for start in range(0, len(numbers), per_table):
        in_table = numbers[start : start + per_table]
        scores = [literal(marks[number].replace(_NO_BREAK_SPACE, "")) for number in in_table]
        header = [WORDS["number"][language], *in_table]
        paragraphs.append(table(header, [[WORDS["score"][language], *scores]]))
    return MeasuredQuestion(heading, Passage("\n\n".join(paragraphs), {}), None, 0, ())


def feedback_page(style: Style, problems: Problems, result: Result) -> Page:
    """Return a student's feedback sheet. `problems` are those of the paper that the student sat."""
    blueprint, language = style.blueprint, style.language
    by_section: list[list[Question]] = [[] for _ in blueprint.all_sections]
    slots = blueprint.slots()
    for slot in slots:
        column = result.column_of(slot.id)
        if earned := result.questions.get(column):
            problem, within = problems[slot.id], by_section[slot.section]
            if is_group(column) and questions_in(column)[0] == slot.id:
                within.append(_group_feedback(short_name(column, [each.id for each in slots]), earned, language))
            within.append(_question_feedback(style, style.heading(slot, problem), problem, earned, column == slot.id))
    headings = score_headings(list(result.questions), blueprint)
    marks = {headings[column][language]: _question_marks(result.questions[column], language) for column in headings}
    sections = [Section("", "", (_summary(result, marks, language),))]
    titles = [section.title for section in blueprint.all_sections]
    if blueprint.sections and blueprint.layout == "university":
        titles = [section.heading for section in sections_of(blueprint)]
    for title, questions in zip(titles, by_section, strict=True):
        sections.append(Section(title[language], "", tuple(questions)))
    subtitle = f"{WORDS['feedback'][language]} · {style.paper_name(result.paper)}"
    page = marker_page(style, "feedback", result.student, subtitle, sections)
    student = {"name": result.name, "student": result.student, "class": result.group}
    return replace(page, fields={WORDS[field][language]: value for field, value in student.items() if value})

"""Writes a variant's text and worked solution as HTML. QTI 1.2 and QTI 2.1 share this."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import count

from examsmith.documents import pages
from examsmith.exams.exam import Exam
from examsmith.exams.style import Style
from examsmith.lms import text_answers
from examsmith.lms.choosing_variants import papers_to_export
from examsmith.lms.pools import Target, Variant, pools, variant
from examsmith.lms.qti_package import PackageWriter, tag
from generator.errors import InputError
from generator.text import Text
from graders.facets.forms import Field, Form

_TOKEN = Text("Question code: {}", "题目编号：{}")
_KEY = Text("Answer", "答案")
_NOT_ASKED = "—"

Blank = Callable[[str, Field], str]
"""Writes the field with this name."""


@dataclass(frozen=True)
class Item:
    """A variant, with all the text that a QTI item shows."""

    variant: Variant
    title: str
    instructions: str
    """The instructions of its section."""
    question: pages.Question
    unasked: bool
    """Whether a part of the paper's problem is left out."""

    @property
    def fields(self) -> dict[str, dict[str, Field]]:
        """The fields by part, and then by name. They are named b1, b2, ... through the whole item."""
        numbers, forms = count(1), self.variant.forms or {}
        return {part: {f"b{next(numbers)}": field for field in form.fields} for part, form in forms.items()}

    @property
    def boxes(self) -> dict[str, pages.Box]:
        """Each part's answer box as the paper has it, with its wording and its key."""
        return dict(zip(self.variant.problem.marks, self.question.boxes, strict=True))


def groups(exam: Exam, style: Style, target: Target) -> Iterator[list[Item]]:
    """Yield each question's variants."""
    papers, language = papers_to_export(exam), style.language
    for slot in style.blueprint.slots():
        instructions, items = style.blueprint.all_sections[slot.section].instructions[language], []
        for paper in papers[slot.id]:
            asked = variant(slot.id, paper, target, language)
            title = style.heading(slot, asked.problem)
            question = pages.lay_out_question(asked.problem, title, 0, "solutions", language, style.own)
            unasked = len(asked.problem.marks) < len(paper.marks(slot.id))
            items.append(Item(asked, title, instructions, question, unasked))
        if len({round(item.variant.problem.total, 2) for item in items}) > 1:
            raise InputError(
                Text(
                    "its variants are worth different marks, but an LMS gives them all the same",
                    "这道题各个变式的分值不同，而教学平台只能给它们相同的分值",
                ),
                slot.id,
            )
        yield items


def identifier(exam: Exam) -> str:
    """Make the identifier of an exam. An LMS may replace a quiz that has the same one, so each exam has its own."""
    tokens = [token for pool in pools(exam).values() for token in pool]
    return "examsmith_" + sha256(ascii((exam.title, tokens)).encode()).hexdigest()[:20]


def _blanks(form: Form, names: Iterator[str], blank: Blank, write: PackageWriter) -> str:
    """Write one part's fields, as a table if there are several. `names` yields their names in order."""

    def cell(field: Field | None) -> str:
        return f"{write.text(field.label)} {blank(next(names), field)}".strip() if field else _NOT_ASKED

    rows = [list(map(cell, row)) for row in form.rows]
    if len(rows) == len(rows[0]) == 1:
        return tag("div", rows[0][0]) if rows[0][0] else ""
    return tag("table", tag("tbody", *(tag("tr", *(tag("td", html) for html in row)) for row in rows)))


def body(item: Item, write: PackageWriter, blank: Blank) -> str:
    """Write the question's text with its blanks. The token comes first, since a download may cut the text short."""
    problem, forms, language = item.variant.problem, item.variant.forms, write.language
    blocks = [write.paragraph(_TOKEN[language].format(item.variant.token) + " ")]
    if item.instructions:
        blocks.append(write.paragraph(write.lines(item.instructions)))
    if item.question.statement:
        blocks.append(write.passage(item.question.statement))
    if forms:
        for (part, box), fields in zip(item.boxes.items(), item.fields.values(), strict=True):
            if not forms[part].replaces_ask:
                blocks.append(write.paragraph(write.phrase(box.label)))
            if forms[part].note:
                blocks.append(write.paragraph(tag("em", write.text(forms[part].note))))
            blocks.append(_blanks(forms[part], iter(fields), blank, write))
    elif len(problem.marks) == 1:
        blocks.append(write.paragraph(write.phrase(item.question.boxes[0].label)))
    else:
        for part, box in item.boxes.items():
            heading = tag("code", write.text(text_answers.heading(part)))
            blocks.append(write.paragraph(f"{write.phrase(box.label)} → {heading}"))
        how = text_answers.HOW[language].format(first=text_answers.heading(next(iter(problem.marks))))
        blocks.append(write.paragraph(write.text(how)))
    return "".join(blocks)


def solution(item: Item, write: PackageWriter) -> str:
    """Write the worked solution, and then the key to each part."""
    blocks = [write.passage(item.question.solution)] if item.question.solution else []
    blocks.append(write.paragraph(tag("strong", _KEY[write.language])))
    for box in item.question.boxes:
        if len(item.question.boxes) > 1:
            blocks.append(write.paragraph(write.phrase(box.label)))
        if box.key:
            blocks.append(write.passage(box.key))
    return "".join(blocks)


def pool_notes(items: list[Item]) -> list[Text]:
    """List what the teacher should know about a pool in either QTI."""
    graded = [item.variant.problem for item in items if item.variant.forms]
    remarks = {
        Text("no follow-through", "不承前给分"): any(
            sum(key.follows for key in problem.answers.values()) > 1 for problem in graded
        ),
        Text("size is not asked", "不考查尺寸"): any(item.unasked for item in items),
    }
    return [remark for remark, holds in remarks.items() if holds]

"""A variant's text and worked solution, for either QTI."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import count

from examsmith.documents import pages
from examsmith.exams.exam import Exam
from examsmith.exams.style import Style
from examsmith.lms import text_answers
from examsmith.lms.choosing_variants import papers_to_export
from examsmith.lms.forms import Field, Form
from examsmith.lms.pools import Target, Variant, pools, variant
from examsmith.lms.qti_package import PackageWriter, tag
from generator.answers.bank import Blanks
from generator.errors import InputError
from generator.text import Text

_TOKEN = Text("Question code: {}", "题目编号：{}")
_KEY = Text("Answer", "答案")
_NOT_ASKED = "—"

Blank = Callable[[str, Field], str]
"""Writes the field with this name."""


@dataclass(frozen=True)
class Item:
    variant: Variant
    title: str
    instructions: str
    """Those of its section."""
    question: pages.Question
    unasked: bool
    """Whether a part of the paper's problem is left out."""

    @property
    def fields(self) -> dict[str, dict[str, Field]]:
        """By part and name: b1, b2, ..."""
        numbers, forms = count(1), self.variant.forms or {}
        return {part: {f"b{next(numbers)}": field for field in form.fields} for part, form in forms.items()}

    @property
    def boxes(self) -> dict[str, pages.Box]:
        return dict(zip(self.variant.problem.marks, self.question.boxes, strict=True))


def groups(exam: Exam, style: Style, target: Target) -> Iterator[list[Item]]:
    """Each question's variants."""
    papers, language = papers_to_export(exam), style.language
    for slot in style.blueprint.slots():
        instructions, items = style.blueprint.all_sections[slot.section].instructions[language], []
        for paper in papers[slot.id]:
            one = variant(slot.id, paper, target, language)
            title = style.heading(slot, one.problem)
            question = pages.lay_out_question(one.problem, title, 0, "solutions", language, style.own)
            unasked = len(one.problem.marks) < len(paper.marks(slot.id))
            items.append(Item(one, title, instructions, question, unasked))
        if len({round(item.variant.problem.total, 2) for item in items}) > 1:
            raise InputError("its variants are worth different marks, but an LMS gives them all the same", slot.id)
        yield items


def identifier(exam: Exam) -> str:
    """An LMS may replace a quiz by one with the same identifier, so another exam has another."""
    tokens = [token for pool in pools(exam).values() for token in pool]
    return "examsmith_" + sha256(ascii((exam.title, tokens)).encode()).hexdigest()[:20]


def _blanks(form: Form, names: Iterator[str], blank: Blank, write: PackageWriter) -> str:
    def cell(field: Field | None) -> str:
        return f"{write.text(field.label)} {blank(next(names), field)}".strip() if field else _NOT_ASKED

    rows = [list(map(cell, row)) for row in form.rows]
    if len(rows) == len(rows[0]) == 1:
        return rows[0][0] and tag("div", rows[0][0])
    return tag("table", tag("tbody", *(tag("tr", *(tag("td", one) for one in row)) for row in rows)))


def body(item: Item, write: PackageWriter, blank: Blank) -> str:
    """The token comes first, where a download that cuts the text short still has it."""
    problem, forms, language = item.variant.problem, item.variant.forms, write.language
    blocks = [write.paragraph(_TOKEN[language].format(item.variant.token) + " ")]
    blocks += [write.paragraph(write.lines(item.instructions))] * bool(item.instructions)
    blocks += [write.passage(item.question.statement)] if item.question.statement else []
    if forms is None:
        several = len(problem.marks) > 1
        for part, box in item.boxes.items():
            heading = " → " + tag("code", write.text(text_answers.heading(part)))
            blocks.append(write.paragraph(write.phrase(box.label) + heading * several))
        how = text_answers.HOW[language].format(first=text_answers.heading(next(iter(problem.marks))))
        return "".join(blocks) + write.paragraph(write.text(how)) * several
    for (part, box), fields in zip(item.boxes.items(), item.fields.values(), strict=True):
        # On paper these go into one box, and the label says how.
        if not isinstance(problem.answers[part], Blanks):
            blocks.append(write.paragraph(write.phrase(box.label)))
        blocks += [write.paragraph(tag("em", write.text(forms[part].note)))] * bool(forms[part].note)
        blocks.append(_blanks(forms[part], iter(fields), blank, write))
    return "".join(blocks)


def solution(item: Item, write: PackageWriter) -> str:
    blocks = [write.passage(item.question.solution)] if item.question.solution else []
    blocks.append(write.paragraph(tag("strong", _KEY[write.language])))
    for box in item.question.boxes:
        blocks += [write.paragraph(write.phrase(box.label))] * (len(item.question.boxes) > 1)
        blocks += [write.passage(box.key)] if box.key else []
    return "".join(blocks)


def pool_notes(items: list[Item]) -> list[str]:
    """Those that hold for either QTI."""
    graded = [item.variant.problem for item in items if item.variant.forms]
    remarks = {
        "no follow-through": any(sum(key.follows for key in one.answers.values()) > 1 for one in graded),
        "size is not asked": any(item.unasked for item in items),
    }
    return [remark for remark, holds in remarks.items() if holds]

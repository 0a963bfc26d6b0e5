"""Marks a student's scanned pages in red, from her result. Whatever finds no clear paper goes into notes at the end."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from examsmith.grading.results import Result
from examsmith.pile.pictures import page_picture
from examsmith.pile.pile import Pile
from examsmith.pile.problems import script_pages
from examsmith.returning.pages import ReturnedPage, SheetPage, extra_page, notice_page
from examsmith.returning.red_pen import TOTAL, RedPen, out_of
from generator.text import Language, Text

_MISSING = Text("Page {page} of this script has not been scanned.", "本答卷的第 {page} 页尚未扫描。")
_PROVISIONAL = Text(
    "The total is provisional: where a mark has a *, something still awaits a teacher and is not yet counted.",
    "总分为暂定：标 * 的分数中尚有内容待教师评阅，暂未计入。",
)
_PAGE_AWAITS = Text(
    "The total is provisional: a teacher has yet to look at one of this script's pages.",
    "总分为暂定：本答卷还有一页待教师核对。",
)
_WITHHELD = Text(
    "Others may still be asked question(s) {numbers}, so those marks are shown later. They count in the total.",
    "第 {numbers} 题其他人还可能遇到，得分稍后显示。总分已包含在内。",
)
_QUESTION = Text("Question {number}", "第 {number} 题")
_EXTRA = Text("Extra sheet for question {number}", "第 {number} 题的加页")


class Note(NamedTuple):
    heading: str
    lines: list[str]


@dataclass(frozen=True)
class MarkedScript:
    pages: list[ReturnedPage]
    total: str
    notices: list[str]
    """What must be known of the whole script, such as that a page is missing."""
    notes: list[Note]
    """What did not fit on the pages, by question."""


def mark_script(pile: Pile, result: Result, language: Language, withheld: Collection[str] = ()) -> MarkedScript | None:
    """Return a student's script with her result written on it, or None if she has no result or no scanned page.

    Nothing is written of the `withheld` questions, though they count in the total.
    """
    scanned = script_pages(pile, result.student)
    used = [page for page in scanned if page.state == "used"]
    if not (used and result.questions):
        return None
    sheets = [SheetPage(page.id, page_picture(pile, page), pile.layouts[page.layout], page.number) for page in used]
    pen, by_number = RedPen(pile, result, language, sheets), {sheet.number: sheet.returned for sheet in sheets}
    numbers = {question: number for number, question in enumerate(pile.exam.questions(), start=1)}
    notices = []
    for missing in sorted({box.page for box in sheets[0].layout.boxes} - by_number.keys()):
        notices.append(_MISSING.format(page=missing)[language])
        by_number[missing] = notice_page(notices[-1])
    total = out_of(result.total, result.max)
    if result.status == "provisional":
        notices.append((_PROVISIONAL if result.to_review else _PAGE_AWAITS)[language])
        total = out_of(result.total, result.max, True)
    if hidden := [str(numbers[question]) for question in numbers if question in withheld]:
        notices.append(_WITHHELD.format(numbers=", ".join(hidden))[language])
    is_headed = pen.head(total, notices)
    pen.mark_all(withheld)

    pages = [by_number[number] for number in sorted(by_number)]
    for page in scanned[len(used) :]:
        heading = _EXTRA.format(number=numbers.get(page.question, "?"))[language]
        pages.append(extra_page(page.id, page_picture(pile, page), page.question, heading))
    notes = [
        Note(_QUESTION.format(number=number)[language], pen.left_over[question])
        for question, number in numbers.items()
        if pen.left_over[question]
    ]
    total = TOTAL.format(marks=total)[language]
    return MarkedScript(pages, total, notices, notes if is_headed else [Note(total, notices), *notes])

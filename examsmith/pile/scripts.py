"""Puts together each student's script as the record is to have it, from her pages that are in use."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlalchemy import select

from examsmith.exams.answer_sheets.codes import redrawn_questions
from examsmith.grading.entries import ScannedPart, ScannedScript
from examsmith.grading.record import Record
from examsmith.pile.deciding import answer_in, decide, main_paper, pages_of
from examsmith.pile.marks import WAITS, Mark, mark_of, why_it_waits
from examsmith.pile.pile import Pile
from examsmith.pile.problems import PROBLEM_STATES
from examsmith.running.notices import warn_of
from examsmith.store.tables import Reading, ScannedPage, WrittenPart
from generator.text import Language, Text

_HANDWRITTEN = Text("(handwritten)", "（手写作答）")
_MISSING = Text("Its page has not been scanned.", "此问所在的一页尚未扫描。")
_NOTHING_WRITTEN = Text(
    "nothing is written on these students' sheets, so they count as absent; a regrade can give them 0",
    "以下学生的答题纸上没有任何作答，按缺考处理；如需记零分，请通过重评给分",
)


def _follow_exam(pile: Pile, record: Record, student: str, used: Sequence[ScannedPage]) -> None:
    """Decide a script again if one of its questions has been redrawn, or the record says that she sat another paper."""
    swap, has_changed = record.swaps.get(student), False
    for page in used:
        facts = sorted(redrawn_questions(pile.layouts[page.layout], pile.exam)), swap.paper if swap else ""
        if (page.redrawn, page.ruled_paper) != facts:
            page.redrawn, page.ruled_paper = facts
            has_changed = True
    if has_changed:
        decide(pile, student)


def _word_for_handwriting(record: Record, language: Language) -> str:
    """Return what stands for a written area's answer. It never changes, since a ruling lapses if its answer does."""
    answers = (part.answer for script in record.scanned.values() for part in script.parts.values())
    return next((answer for answer in answers if answer in (_HANDWRITTEN.en, _HANDWRITTEN.zh)), _HANDWRITTEN[language])


def _confirmers(pile: Pile, page_ids: Sequence[int]) -> defaultdict[int, list[str]]:
    """Return those who have confirmed boxes on these pages, by the part's id."""
    boxes = select(Reading.part_id, Reading.confirmed_by).join(WrittenPart).where(WrittenPart.page_id.in_(page_ids))
    confirmers = defaultdict(list)
    for part_id, who in sorted(pile.db.execute(boxes.where(Reading.confirmed_by != "").distinct()).all()):
        confirmers[part_id].append(who)
    return confirmers


def _scanned_part(part: WrittenPart, handwritten: str, confirmers: Sequence[str]) -> ScannedPart:
    mark, number = mark_of(part) or Mark(), part.page.file.scan.number or 0
    answer = "" if part.question in part.page.redrawn else answer_in(part)
    scanned = ScannedPart(number, answer, comment=mark.comment, mistake=mark.mistake, by=part.marked_by)
    scanned = replace(scanned, read_by=part.marked_by if part.formula else ", ".join(confirmers))
    # What has no text is kept from the grader, even once it has a mark.
    if not answer and part.is_written and part.waits != "unconfirmed":
        scanned = replace(scanned, answer=handwritten, doubt=WAITS["handwriting"])
    if part.waits:
        return replace(scanned, doubt=why_it_waits(part), awaits="screen")
    return replace(scanned, share=mark.share, method_share=mark.method_share)


def _scanned_script(
    pile: Pile, student: str, pages: Sequence[ScannedPage], used: list[ScannedPage], handwritten: str
) -> ScannedScript:
    """Return all that the pile has of a student, with a doubt for each part of her paper that is on none of it."""
    papers = pile.papers
    sheet_paper = main_paper(used) if main_paper(used) in papers else pile.seat(student).paper
    page_ids = [page.id for page in used]
    on_pages, confirmers = select(WrittenPart).where(WrittenPart.page_id.in_(page_ids)), _confirmers(pile, page_ids)
    # Of a part that is on two pages, the last that is written counts, since it has the doubt.
    in_order = pile.db.scalars(on_pages.order_by(WrittenPart.is_written, WrittenPart.part_number, WrittenPart.id))
    found = {(part.question, part.part): part for part in in_order}
    first_scan, parts = min(page.file.scan.number or 0 for page in used), {}
    for question, name in papers.get(used[0].ruled_paper, papers[sheet_paper]).parts():
        if part := found.get((question, name)):
            parts[f"{question}.{name}"] = _scanned_part(part, handwritten, confirmers[part.id])
        else:
            doubt = WAITS["redrawn"] if any(question in page.redrawn for page in used) else _MISSING
            parts[f"{question}.{name}"] = ScannedPart(first_scan, doubt=doubt, awaits="page")
    return ScannedScript(sheet_paper, parts, has_open_pages=any(page.state in PROBLEM_STATES for page in pages))


def scanned_scripts(pile: Pile, record: Record) -> Iterator[tuple[str, ScannedScript]]:
    """Yield each student who has a script in the pile, with that script."""
    students = select(ScannedPage.student).filter_by(exam_id=pile.exam_id).distinct()
    have_pages, with_nothing = set(pile.db.scalars(students)), []
    handwritten = _word_for_handwriting(record, pile.exam.language)
    for student in pile.seats:
        pages = pages_of(pile, student) if student in have_pages else []
        read = [page for page in pages if page.file.scan.is_read]
        # A student whose only pages are unreadable was not absent: all her parts are missing.
        unreadable = [page for page in read if page.state == "unreadable"]
        if used := [page for page in read if page.state == "used"] or unreadable:
            _follow_exam(pile, record, student, used)
            script = _scanned_script(pile, student, pages, used, handwritten)
            # The unused sheet of a student who was absent is often fed through with the rest.
            if script.has_open_pages or any(part.answer or part.doubt or part.by for part in script.parts.values()):
                yield student, script
            elif student not in record.scripts:
                with_nothing.append(student)
    warn_of(with_nothing, _NOTHING_WRITTEN)

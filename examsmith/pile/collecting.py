"""Collects the pile into the exam's record, from where the ordinary scoring takes it to the gradebook.

Only what differs from the last collection is entered. So whatever has been typed, regraded or put on a marks sheet
since then stands, for as long as that part of the pile does not change.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import select, update

from examsmith.exams.answer_sheets.codes import redrawn_questions
from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Entry, ScannedPart, ScannedScript
from examsmith.grading.import_notices import warn_of_losses
from examsmith.grading.record import Record
from examsmith.grading.results import Column
from examsmith.pile.deciding import answer_in, decide, main_paper, pages_of
from examsmith.pile.marks import WAITS, Mark, mark_of, why_it_waits
from examsmith.pile.pile import Pile
from examsmith.pile.placing import settle
from examsmith.pile.problems import PROBLEM_STATES
from examsmith.running.notices import warn, warn_of
from examsmith.store.tables import Scan, ScanFile, ScannedPage, WrittenPart
from generator.errors import brief
from generator.text import Language, Text
from graders.judgement import sentences

_HANDWRITTEN = Text("(handwritten)", "（手写作答）")
_MISSING = Text("Its page has not been scanned.", "此问所在的一页尚未扫描。")
_STOPPED = Text(
    "a scan was stopped before its end, and does not count yet; scan the same files again to go on with it",
    "有一次扫描中途停止了，尚未计入成绩；再次扫描同样的文件即可继续",
)
_NOTHING_WRITTEN = Text(
    "nothing is written on these students' sheets, so they count as absent; a regrade can give them 0",
    "以下学生的答题卡上没有任何作答，按缺考处理；如需记零分，请通过重评给分",
)
_OVERRULED = Text(
    "these were marked on screen, but a mark from a regrade, a review or a marks sheet stands above that",
    "以下各问已在屏幕上评阅，但重评、人工评阅表或登分表中的分数优先",
)


def _source(pile: Pile, scan: Scan) -> str:
    names = pile.db.scalars(select(ScanFile.name).filter_by(scan_id=scan.id).order_by(ScanFile.id)).all()
    return brief(", ".join(names), 200) if len(names) <= 3 else f"{names[0]} … {names[-1]} ({len(names)})"


def _follow_imports(pile: Pile, editor: RecordEditor) -> list[Entry]:
    """Take back and put back scans as the record says. Return an import for each scan that the record lacks."""
    entries = {entry.scan: entry for entry in editor.record.imports() if entry.scan}
    new: list[Entry] = []
    for scan in pile.db.scalars(pile.select(Scan).order_by(Scan.id)).all():
        if not scan.is_read:
            warn(_STOPPED)
            continue
        if scan.key not in entries:
            number = editor.next_number() + len(new)
            entries[scan.key] = Entry(number=number, source=_source(pile, scan), sorts=["scans"], scan=scan.key)
            new.append(entries[scan.key])
        scan.number = entries[scan.key].number
        if scan.taken_back != entries[scan.key].taken_back:
            scan.taken_back = entries[scan.key].taken_back
            settle(pile, pile.db.scalars(select(ScannedPage).join(ScanFile).where(ScanFile.scan_id == scan.id)).all())
    return new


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


def _scanned_part(part: WrittenPart, language: Language) -> ScannedPart:
    mark, number = mark_of(part) or Mark(), part.page.file.scan.number or 0
    answer = "" if part.question in part.page.redrawn else answer_in(part)
    scanned = ScannedPart(number, answer, comment=mark.comment, mistake=mark.mistake, by=part.marked_by)
    # What has no text is kept from the grader, even once it has a mark.
    if not answer and part.is_written and part.waits != "unconfirmed":
        scanned = replace(scanned, answer=_HANDWRITTEN[language], doubt=WAITS["handwriting"])
    if part.waits:
        return replace(scanned, doubt=why_it_waits(part), awaits="screen")
    return replace(scanned, share=mark.share, method_share=mark.method_share)


def _scanned_script(pile: Pile, student: str, pages: Sequence[ScannedPage], used: list[ScannedPage]) -> ScannedScript:
    """Return all that the pile has of a student, with a doubt for each part of her paper that is on none of it."""
    papers = pile.papers
    sheet_paper = main_paper(used) if main_paper(used) in papers else pile.seat(student).paper
    on_pages = select(WrittenPart).where(WrittenPart.page_id.in_([page.id for page in used]))
    # Of a part that is on two pages, the last that is written counts, since it has the doubt.
    in_order = pile.db.scalars(on_pages.order_by(WrittenPart.is_written, WrittenPart.part_number, WrittenPart.id))
    found = {(part.question, part.part): part for part in in_order}
    first_scan, parts = min(page.file.scan.number or 0 for page in used), {}
    for question, name in papers.get(used[0].ruled_paper, papers[sheet_paper]).parts():
        if part := found.get((question, name)):
            parts[f"{question}.{name}"] = _scanned_part(part, pile.exam.language)
        else:
            doubt = WAITS["redrawn"] if any(question in page.redrawn for page in used) else _MISSING
            parts[f"{question}.{name}"] = ScannedPart(first_scan, doubt=doubt, awaits="page")
    return ScannedScript(sheet_paper, parts, has_open_pages=any(page.state in PROBLEM_STATES for page in pages))


def _scripts(pile: Pile, record: Record) -> Iterator[tuple[str, ScannedScript]]:
    students = select(ScannedPage.student).filter_by(exam_id=pile.exam_id, state="used").distinct()
    have_pages, with_nothing = set(pile.db.scalars(students)), []
    for student in pile.seats:
        pages = pages_of(pile, student) if student in have_pages else []
        if used := [page for page in pages if page.state == "used" and page.file.scan.is_read]:
            _follow_exam(pile, record, student, used)
            script = _scanned_script(pile, student, pages, used)
            # The unused sheet of a student who was absent is often fed through with the rest.
            if script.has_open_pages or any(part.answer or part.doubt or part.by for part in script.parts.values()):
                yield student, script
            elif student not in record.scripts:
                with_nothing.append(student)
    warn_of(with_nothing, _NOTHING_WRITTEN)


def _changes(pile: Pile, record: Record) -> dict[str, ScannedScript | None]:
    """Return what the pile has that the record does not. None is for a student who has no script any more."""
    # What came from a scan that the pile has lost, as when its database was deleted, stays as it was collected.
    keys = set(pile.db.scalars(select(Scan.key).filter_by(exam_id=pile.exam_id)))
    lost = {entry.number for entry in record.imports() if entry.scan and entry.scan not in keys}
    from_lost = {
        (student, column)
        for student, script in record.scanned.items()
        for column, part in script.parts.items()
        if part.scan in lost
    }
    stay = {student for student, _ in from_lost}
    changes: dict[str, ScannedScript | None] = {student: None for student in record.scanned if student not in stay}
    for student, script in _scripts(pile, record):
        old = record.scanned.get(student)
        parts = {
            column: part
            for column, part in script.parts.items()
            if not (old and old.parts.get(column) == part)
            and not (part.awaits == "page" and (student, column) in from_lost)
        }
        if old and not parts and (old.paper, old.has_open_pages) == (script.paper, script.has_open_pages):
            changes.pop(student, None)
        else:
            changes[student] = replace(script, parts=parts)
    return changes


def _warn_of_overruled(editor: RecordEditor, changes: Mapping[str, ScannedScript | None]) -> None:
    record, overruled = editor.record, []
    for student, script in changes.items():
        for column, part in script.parts.items() if script else ():
            ruling = record.ruling(student, editor.paper_of(student), column)
            if part.by and (ruling or record.whole_mark(student, column.partition(".")[0])):
                overruled.append(f"{student} ({column})")
    warn_of(overruled, _OVERRULED)


class Collector:
    """Collects a pile for one run. `collect` before each scoring, and `finish` once the record is saved."""

    def __init__(self, pile: Pile, dry_run: bool = False) -> None:
        self.pile, self.dry_run = pile, dry_run
        self._changes_seen: dict[int, int] = {}

    def collect(self, editor: RecordEditor) -> None:
        """Enter in the record each new scan as an import, and whatever has changed in the pile."""
        pile = self.pile
        with pile.changing(counts=False, keep=not self.dry_run):
            imports = _follow_imports(pile, editor)
            changes = _changes(pile, editor.record)
            self._changes_seen = {scan.id: scan.changes for scan in pile.db.scalars(pile.select(Scan))}
        entries = imports or ([Entry(why="from the scanned scripts")] if changes else [])
        start = len(editor.differences)
        for entry in entries:
            if entry is entries[-1]:
                entry.scanned = changes
            editor.enter(entry)
        if imports:
            warn_of_losses(editor.differences[start:], Text("the scan changes what was there", "扫描改动了已有内容"))
        _warn_of_overruled(editor, changes)

    def finish(self, record: Record) -> None:
        """Note in the pile that it is collected, and which of its parts the grader has sent to a person."""
        reviews: dict[tuple[str | None, Column], dict[str, str]] = {}
        for result in record.results:
            for question, marked in result.questions.items():
                for name, part in marked.parts.items():
                    column = f"{question}.{name}"
                    is_in_review = part.status == "review" and record.scanned_part(result.student, column)
                    if is_in_review and not record.awaits_screen(result.student, column):
                        why = sentences(part.suspicion, part.feedback)
                        reviews[result.student, column] = {"en": why.en, "zh": why.zh}
        pile, db = self.pile, self.pile.db
        columns = WrittenPart.id, ScannedPage.student, WrittenPart.question, WrittenPart.part, WrittenPart.review
        parts = select(*columns).join(ScannedPage).where(WrittenPart.exam_id == pile.exam_id)
        with pile.changing(counts=False):
            for row in db.execute(parts.where(ScannedPage.state == "used", WrittenPart.share == "")).all():
                if (review := reviews.get((row.student, f"{row.question}.{row.part}"))) != row.review:
                    db.execute(update(WrittenPart).filter_by(id=row.id).values(review=review))
            for scan_id, changes in self._changes_seen.items():
                db.execute(update(Scan).filter_by(id=scan_id).values(changes_collected=changes))

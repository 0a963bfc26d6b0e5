"""Collects the pile into the exam's record, from where the ordinary scoring takes it to the gradebook.

Only what differs from the last collection is entered. So whatever has been typed, regraded or put on a marks sheet
since then stands, for as long as that part of the pile does not change.
"""

from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import select, update

from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Entry, ScannedScript
from examsmith.grading.import_notices import warn_of_losses
from examsmith.grading.record import Record
from examsmith.grading.results import Column
from examsmith.pile.deciding import pages_of
from examsmith.pile.pile import Pile
from examsmith.pile.placing import settle, settle_page
from examsmith.pile.scripts import scanned_scripts
from examsmith.running.notices import warn, warn_of
from examsmith.store.tables import Scan, ScanFile, ScannedPage, WrittenPart
from generator.errors import brief
from generator.text import Text
from graders.judgement import sentences

_STOPPED = Text(
    "a scan is not read yet, and does not count; if it was stopped before its end, scan the same files again",
    "有一次扫描尚未识别完，暂不计入成绩；如果它已中途停止，再次扫描同样的文件即可继续",
)
_LEFT_THE_ROSTER = Text(
    "these are no longer on the roster, so their scanned pages are nameless until you say whose they are",
    "以下学生已不在名单中，其扫描页现为无主页面，请重新指定学生",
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


def _release_pages_of_nobody(pile: Pile) -> None:
    """Make nameless again the pages of anyone who has left the roster, as when a mistyped id is corrected."""
    students = pile.db.scalars(select(ScannedPage.student).filter_by(exam_id=pile.exam_id).distinct()).all()
    gone = [student for student in students if student is not None and student not in pile.seats]
    for student in gone:
        for page in pages_of(pile, student):
            page.student = None
            if page.sort == "extra":
                page.sort = "unreadable"
            settle_page(page)
    warn_of(gone, _LEFT_THE_ROSTER)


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
    for student, script in scanned_scripts(pile, record):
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
            _release_pages_of_nobody(pile)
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

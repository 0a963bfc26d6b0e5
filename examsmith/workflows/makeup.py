"""Makes the make-up exam (补考) in an exam folder of its own.

An exam that is generated with --ab keeps paper B back. The make-up gives it to those who missed or failed paper A.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from examsmith.exams.blueprint import BLUEPRINT_FILE, read_blueprint
from examsmith.exams.destinations import FolderDestination
from examsmith.exams.exam import EXAM_FILE, Exam, read_exam
from examsmith.exams.folder import EARLIER, building, is_in_use, locked, renewing
from examsmith.exams.roster import Student
from examsmith.exams.seating import seat_students
from examsmith.exams.sources import FirstSitting, paper_digest, path_from, read_sources
from examsmith.exams.style import stored_style
from examsmith.grading.record import read_record, read_results
from examsmith.running.notices import warn
from examsmith.workflows.filled_forms import filled_forms
from examsmith.workflows.makeup_students import check_none_is_barred, owed_a_makeup
from examsmith.workflows.publishing import PrintOrder, publish
from examsmith.workflows.staleness import warn_if_stale
from generator.errors import InputError


def _sitters(first: Path, exam: Exam, roster: Sequence[Student], below: object) -> Sequence[Student]:
    """Return who sits the make-up: those on the roster or, with none, those who are owed it."""
    if not roster:
        owed = owed_a_makeup(exam, read_results(first), below)
        if not owed:
            raise InputError("nobody was absent, deferred or below the mark; give --below or a --roster")
        return owed
    check_none_is_barred(roster, read_record(first).results)
    # The roster may be a bare list of ids.
    seats, students = {seat.student: seat for seat in exam.students}, []
    for student in roster:
        seat = seats.get(student.id)
        students.append(
            Student(student.id, student.name or seat.name, student.group or seat.group) if seat else student
        )
    return students


def _check_can_be_made_again(folder: Path, origin: Exam) -> None:
    """Refuse a folder that is not this exam's make-up, or whose make-up seems to have been sat."""
    old = read_exam(folder)
    if old.seed != origin.seed or [paper.code for paper in old.papers] != [origin.makeup]:
        raise InputError("it already holds another exam; choose a new name", place=str(folder))
    if any(result.questions for result in read_record(folder).results):
        raise InputError("this make-up has been graded, and stays as it is; choose a new name", place=str(folder))
    if filled := filled_forms(folder, old):
        cause = "it has been typed into; if the make-up was sat, grade it, and if not, move this file away first"
        raise InputError(cause, place=str(filled[0]))


@contextmanager
def _draft_of(folder: Path, origin: Exam) -> Iterator[Path]:
    """Give a draft of a new folder, or one that replaces the make-up that is there if nobody has sat that yet."""
    if not is_in_use(folder):
        with building(folder, replace=False) as draft:
            yield draft
        return
    if not (folder / EXAM_FILE).is_file():
        raise InputError("this already exists and is not an exam folder; choose a new name", place=str(folder))
    with locked(folder):
        _check_can_be_made_again(folder, origin)
        with renewing(folder) as draft:
            yield draft
    warn(f"the make-up in {folder} has been made again; print it again. The old one is in {folder / EARLIER}")


def makeup_exam(first: Path, folder: Path, students: Sequence[Student], below: object, order: PrintOrder) -> Exam:
    """Make the folder for these students; with none, for those who missed the `first` sitting or are `below` a mark."""
    with locked(first):
        origin, origin_sources = read_exam(first), read_sources(first)
        if not origin.makeup:
            cause = f"no paper was kept (--ab keeps one); make a new exam with generate --avoid {first}"
            raise InputError(cause, place=str(first))
        if folder.resolve() == first.resolve():
            raise InputError("the make-up needs a folder of its own; choose a new name", place=str(folder))
        seats = seat_students(_sitters(first, origin, students, below), [origin.makeup])
        style = stored_style(first, origin)
        _, source = read_blueprint(first / BLUEPRINT_FILE)
        kept = next(paper for paper in origin.papers if paper.code == origin.makeup)
        # A redraw of the make-up must not bring back a problem of the first sitting.
        avoided = set(origin.avoided)
        for paper in origin.papers:
            if paper is not kept:
                avoided.update(paper.imprints().values())
        changes = {"papers": [], "students": seats, "makeup": "", "is_makeup": True, "avoided": sorted(avoided)}
        outline = origin.model_copy(update=changes)
        sources = origin_sources.as_seen_from(first, folder)
        sources.first = FirstSitting(
            folder=path_from(folder, first),
            paper=paper_digest(kept),
            by_roster=bool(students),
            below=None if below is None else str(below),
        )
        with _draft_of(folder, origin) as draft:
            dealt = [(kept.code, kept.posed())]
            exam = publish(FolderDestination(draft), style, source, outline, dealt, order.completed_from(first))
            sources.write(draft)
        origin_sources.makeups = sorted({*origin_sources.makeups, path_from(first, folder)})
        origin_sources.write(first)
        warn_if_stale(first)
    return exam

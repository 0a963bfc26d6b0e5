"""The make-up sitting (补考): paper B, in an exam folder of its own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from examsmith.exams.blueprint import read_blueprint
from examsmith.exams.exam import Exam, Seat, read_exam
from examsmith.exams.folder import EARLIER, building, is_in_use, locked, renewing
from examsmith.exams.roster import Student
from examsmith.exams.seating import seat
from examsmith.exams.sources import FirstSitting, paper_digest, path_from, read_sources
from examsmith.exams.style import stored_style
from examsmith.grading.record import read_record, read_results
from examsmith.running.notices import warn
from examsmith.workflows.filled_forms import filled_forms
from examsmith.workflows.makeup_students import check_none_is_barred, owed_a_makeup
from examsmith.workflows.publishing import Order, publish
from examsmith.workflows.staleness import warn_if_stale
from generator.errors import InputError


def _completed(student: Student, known: Seat | None) -> Student:
    """A make-up's roster may be a bare list of ids."""
    return Student(student.id, student.name or known.name, student.group or known.group) if known else student


def _sitters(first: Path, exam: Exam, students: Sequence[Student], below: object) -> Sequence[Student]:
    if students:
        check_none_is_barred(students, read_record(first).results)
        known = {one.student: one for one in exam.students}
        return [_completed(student, known.get(student.id)) for student in students]
    if not (owed := owed_a_makeup(exam, read_results(first), below)):
        raise InputError("nobody was absent, deferred or below the mark; give --below or a --roster")
    return owed


def _check_can_be_made_again(folder: Path, origin: Exam) -> None:
    old = read_exam(folder)
    if old.seed != origin.seed or [paper.code for paper in old.papers] != [origin.makeup]:
        raise InputError("it already holds another exam; choose a new name", place=str(folder))
    if any(result.questions for result in read_record(folder).results):
        raise InputError("this make-up has been graded, and stays as it is; choose a new name", place=str(folder))
    for filled in filled_forms(folder, old):
        cause = "it has been typed into; if the make-up was sat, grade it, and if not, move this file away first"
        raise InputError(cause, place=str(filled))


@contextmanager
def _draft_of(folder: Path, origin: Exam) -> Iterator[Path]:
    """A draft of a new folder, or of the make-up that is there, if nobody has sat that yet."""
    if not is_in_use(folder):
        with building(folder, replace=False) as draft:
            yield draft
        return
    if not (folder / "exam.json").is_file():
        raise InputError("this already exists and is not an exam folder; choose a new name", place=str(folder))
    with locked(folder):
        _check_can_be_made_again(folder, origin)
        with renewing(folder) as draft:
            yield draft
    warn(f"the make-up in {folder} has been made again; print it again. The old one is in {folder / EARLIER}")


def makeup_exam(first: Path, folder: Path, students: Sequence[Student], below: object, order: Order) -> Exam:
    """Make the folder for these students; with none, for those who missed the `first` sitting or are `below` a mark."""
    with locked(first):
        old, known = read_exam(first), read_sources(first)
        if not old.makeup:
            cause = f"no paper was kept (--ab keeps one); make a new exam with generate --avoid {first}"
            raise InputError(cause, place=str(first))
        if folder.resolve() == first.resolve():
            raise InputError("the make-up needs a folder of its own; choose a new name", place=str(folder))
        seats = seat(_sitters(first, old, students, below), [old.makeup])
        style, (_, source) = stored_style(first, old), read_blueprint(first / "blueprint.yaml")
        kept = next(paper for paper in old.papers if paper.code == old.makeup)
        seen = {one for paper in old.papers if paper is not kept for one in paper.imprints().values()}
        outline = old.model_copy(update={"students": seats, "makeup": "", "avoided": sorted({*old.avoided, *seen})})
        sources = known.moved(first, folder)
        sources.first = FirstSitting(
            folder=path_from(folder, first),
            paper=paper_digest(kept),
            by_roster=bool(students),
            below=None if below is None else str(below),
        )
        with _draft_of(folder, old) as draft:
            exam = publish(draft, style, source, outline, [(kept.code, kept.posed())], order.like(first))
            sources.write(draft)
        known.makeups = sorted({*known.makeups, path_from(first, folder)})
        known.write(first)
        warn_if_stale(first)
    return exam

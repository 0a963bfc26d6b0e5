"""Tells the teacher when a bank, a roster or the first sitting has changed since an exam folder was made."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from examsmith.banks.reading import BankReader
from examsmith.exams.blueprint import Slot, read_blueprint
from examsmith.exams.correcting import Found, corrections, keys_for
from examsmith.exams.exam import Exam, read_exam
from examsmith.exams.roster import Student, loose_id, read_roster
from examsmith.exams.sources import Sources, bank_paths, entry_digests, paper_digest, read_sources
from examsmith.grading.record import read_results
from examsmith.running.notices import collect_notices, warn
from examsmith.workflows.makeup_students import owed_a_makeup
from generator.errors import InputError, brief


def _shown(folder: Path, path: str) -> Path:
    return (folder / path).resolve()


def _reworded(exam: Exam, found: Found) -> str:
    return (
        f"the bank no longer has {found.listed(exam.language)} in the words that were printed, so the exam keeps "
        "the old wording and key; --redraw replaces a question before the exam, and regrade voids it afterwards"
    )


def _slots(folder: Path, exam: Exam, sources: Sources) -> list[Slot]:
    """The folder's questions. One that is typed into the blueprint is taken from the original, if that is there."""
    slots = {slot.id: slot for slot in read_blueprint(folder / "blueprint.yaml")[0].slots()}
    if sources.blueprint:
        with suppress(InputError):
            original = read_blueprint(folder / sources.blueprint)[0].slots()
            typed = {name for name, slot in slots.items() if slot.question.given}
            slots |= {slot.id: slot for slot in original if slot.question.given and slot.id in typed}
    return [slots[name] for name in exam.questions() if name in slots]


def _bank_changes(folder: Path, exam: Exam, sources: Sources) -> Iterator[str]:
    # A folder that was printed before sources.json existed most likely stands beside its banks.
    if not (sources.banks or (folder / "papers").is_dir()):
        return
    home, slots = _shown(folder, sources.banks or ".."), _slots(folder, exam, sources)
    missing = {path for slot in slots for path in bank_paths(slot, home) if not path.is_file()}
    if missing and sources.banks:
        yield (
            f"{', '.join(map(str, sorted(missing)))} is no longer there, so corrections to it would go unnoticed; "
            f"if it has moved, run: examsmith generate BLUEPRINT -o {folder} --update"
        )
    slots = [slot for slot in slots if missing.isdisjoint(bank_paths(slot, home))]
    found = corrections(exam.papers, keys_for(slots, BankReader(home)))
    if found.corrected:
        blueprint = _shown(folder, sources.blueprint) if sources.blueprint else "" if sources.banks else "BLUEPRINT"
        yield (
            f"the key of {found.corrected.listed(exam.language)} has been corrected since the exam was made, and the "
            f"exam still has the old one; run: examsmith generate {blueprint} -o {folder} --update, and then grade"
        )
    if found.reworded:
        yield _reworded(exam, found.reworded)
    for question, now in entry_digests(slots, home).items():
        if changed := [name for name, then in sources.entries.get(question, {}).items() if now.get(name) != then]:
            yield (
                f"{brief(', '.join(changed), 100)} has changed in the bank since {question} was drawn, and the exam "
                f"keeps the old problems and keys; use --redraw {question} before the exam, and regrade afterwards"
            )


def _roster_changes(folder: Path, exam: Exam, sources: Sources) -> Iterator[str]:
    listed: dict[str, tuple[Student, str]] = {}
    for roster in sources.rosters:
        # A roster that has gone, or has become something else, says nothing about the exam.
        with suppress(InputError):
            listed |= {loose_id(student.id): (student, roster) for student in read_roster(folder / roster)}
    changes: dict[str, list[str]] = {}
    for seat in exam.students:
        student, roster = listed.get(loose_id(seat.student), (Student(seat.student), ""))
        for old, new in ((seat.name, student.name), (seat.group, student.group)):
            if new and new != old:
                changes.setdefault(roster, []).append(f"{seat.student}: {old or 'nothing'} is now {new}")
    for roster, lines in changes.items():
        path = _shown(folder, roster)
        # The whole class's roster would seat everyone for the make-up.
        whole = _shown(folder, sources.first.folder) if sources.first else folder
        mend = f"examsmith generate -o {whole} --update --roster {path}"
        yield f"{path} has changed since the exam was made ({brief('; '.join(lines), 300)}); run: {mend}"


def first_sitting(folder: Path, exam: Exam, sources: Sources) -> tuple[Path, Exam] | None:
    """Find the exam that this make-up was made from, if it is one and that is still there."""
    if not sources.first or not (folder / sources.first.folder / "exam.json").is_file():
        return None
    first = _shown(folder, sources.first.folder)
    origin = read_exam(first)
    return (first, origin) if origin.seed == exam.seed and origin.makeup else None


def _makeup_changes(folder: Path, exam: Exam, sources: Sources) -> Iterator[str]:
    if not (sources.first and (found := first_sitting(folder, exam, sources))):
        return
    first, origin = found
    below = f" --below {sources.first.below}" if sources.first.below else ""
    again = f"examsmith makeup {first} -o {folder}{' --roster FILE' if sources.first.by_roster else below}"
    kept = next(paper for paper in origin.papers if paper.code == origin.makeup)
    if paper_digest(kept) not in (sources.first.paper, paper_digest(exam.papers[0])):
        yield (
            f"paper {kept.code} has changed in {first} since the make-up folder {folder} was made, which still has "
            f"the old one; unless the old one has been sat, run: {again}"
        )
    pairs = zip(exam.students, with_names_of(origin, exam).students, strict=True)
    if renamed := [seat.student for seat, current in pairs if seat != current]:
        roster = " --roster FILE" if sources.first.by_roster else ""
        yield (
            f"the make-up folder {folder} and {first} differ in the name or class of {brief(', '.join(renamed), 200)}; "
            f"to correct the make-up, run: examsmith generate -o {folder} --update{roster}"
        )
    if not sources.first.by_roster:
        with suppress(InputError):
            owed = {student.id for student in owed_a_makeup(origin, read_results(first), sources.first.below)}
            if differ := sorted(owed ^ {seat.student for seat in exam.students}):
                yield (
                    f"the results in {first} have changed who is owed the make-up in {folder} "
                    f"({brief(', '.join(differ), 200)}); unless it has been sat, run: {again}"
                )


def _changes(folder: Path, exam: Exam, sources: Sources) -> Iterator[str]:
    for check in (_bank_changes, _roster_changes, _makeup_changes):
        try:
            yield from check(folder, exam, sources)
        except InputError as error:
            yield f"the exam could not be checked against what it was made from: {brief(error, 400)}"


def _makeups_changes(folder: Path, exam: Exam, makeups: Sequence[str]) -> Iterator[str]:
    for makeup in (_shown(folder, name) for name in makeups):
        with suppress(InputError):
            own, sources = read_exam(makeup), read_sources(makeup)
            if own.seed == exam.seed:
                yield from _makeup_changes(makeup, own, sources)


def with_names_of(origin: Exam, makeup: Exam) -> Exam:
    """Give the make-up's students the names and classes that they have in the first sitting."""
    known, seats = {seat.student: seat for seat in origin.students}, []
    for seat in makeup.students:
        there = known.get(seat.student, seat)
        seats.append(seat.model_copy(update={"name": there.name or seat.name, "group": there.group or seat.group}))
    return makeup.model_copy(update={"students": seats})


def warn_if_stale(folder: Path) -> None:
    """Warn of all that this folder, or a make-up of it, has not caught up with. Nothing is changed."""
    exam, sources = read_exam(folder), read_sources(folder)
    # What the readers have to say of those files was said when they were used.
    with collect_notices():
        changes = [*_changes(folder, exam, sources), *_makeups_changes(folder, exam, sources.makeups)]
    for change in changes:
        warn(change)

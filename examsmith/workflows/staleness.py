"""Warns the teacher when an exam folder has fallen behind what it was made from.

A bank's key may have been corrected, or a name on the roster. For a make-up, the first sitting may have changed.
Each warning says which command brings the folder up to date.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from examsmith.banks.reading import BankReader
from examsmith.exams.blueprint import BLUEPRINT_FILE, Slot, read_blueprint
from examsmith.exams.correcting import describe_items, find_corrections, read_current_keys
from examsmith.exams.exam import EXAM_FILE, Exam, read_exam
from examsmith.exams.roster import Student, loose_id, read_roster
from examsmith.exams.sources import Sources, bank_paths, entry_digests, paper_digest, read_sources
from examsmith.grading.record import read_results
from examsmith.running.notices import collect_notices, warn
from examsmith.workflows.makeup_students import owed_a_makeup
from generator.errors import InputError, brief


def _current_slots(folder: Path, exam: Exam, sources: Sources) -> list[Slot]:
    """Return the exam's questions. One that is typed into the blueprint is read from the original, if that is there."""
    slots = {slot.id: slot for slot in read_blueprint(folder / BLUEPRINT_FILE)[0].slots()}
    if sources.blueprint:
        with suppress(InputError):
            original = read_blueprint(folder / sources.blueprint)[0].slots()
            typed_in = {name for name, slot in slots.items() if slot.question.given}
            slots |= {slot.id: slot for slot in original if slot.question.given and slot.id in typed_in}
    return [slots[name] for name in exam.questions() if name in slots]


def _bank_changes(folder: Path, exam: Exam, sources: Sources) -> Iterator[str]:
    # A folder that was printed before sources.json existed most likely stands beside its banks.
    if not (sources.banks or (folder / "papers").is_dir()):
        return
    banks_folder = (folder / (sources.banks or "..")).resolve()
    slots, missing = [], set[str]()
    for slot in _current_slots(folder, exam, sources):
        lacking = [str(path) for path in bank_paths(slot, banks_folder) if not path.is_file()]
        missing.update(lacking)
        if not lacking:
            slots.append(slot)
    if missing and sources.banks:
        yield (
            f"{', '.join(sorted(missing))} is no longer there, so corrections to it would go unnoticed; "
            f"if it has moved, run: examsmith generate BLUEPRINT -o {folder} --update"
        )
    found = find_corrections(exam.papers, read_current_keys(slots, BankReader(banks_folder)))
    if found.corrected:
        blueprint = "" if sources.banks else "BLUEPRINT"
        if sources.blueprint:
            blueprint = str((folder / sources.blueprint).resolve())
        yield (
            f"the key of {describe_items(found.corrected, exam.language)} has been corrected since the exam was made, "
            "and the exam still has the old one; "
            f"run: examsmith generate {blueprint} -o {folder} --update, and then grade"
        )
    if found.reworded:
        yield (
            f"the bank no longer has {describe_items(found.reworded, exam.language)} in the words that were printed, "
            "so the exam keeps the old wording and key; "
            "--redraw replaces a question before the exam, and regrade voids it afterwards"
        )
    for question, current in entry_digests(slots, banks_folder).items():
        when_drawn = sources.entries.get(question, {})
        if changed := [name for name, digest in when_drawn.items() if current.get(name) != digest]:
            yield (
                f"{brief(', '.join(changed), 100)} has changed in the bank since {question} was drawn, and the exam "
                f"keeps the old problems and keys; use --redraw {question} before the exam, and regrade afterwards"
            )


def _roster_changes(folder: Path, exam: Exam, sources: Sources) -> Iterator[str]:
    # By id, the student as the latest roster has them, and that roster.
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
        path = (folder / roster).resolve()
        # A make-up is corrected through its first sitting, since the whole class's roster would seat everyone for it.
        to_update = (folder / sources.first.folder).resolve() if sources.first else folder
        command = f"examsmith generate -o {to_update} --update --roster {path}"
        yield f"{path} has changed since the exam was made ({brief('; '.join(lines), 300)}); run: {command}"


def first_sitting(folder: Path, exam: Exam, sources: Sources) -> tuple[Path, Exam] | None:
    """Find the exam that this make-up was made from, if it is one and that is still there."""
    if not sources.first or not (folder / sources.first.folder / EXAM_FILE).is_file():
        return None
    first = (folder / sources.first.folder).resolve()
    origin = read_exam(first)
    return (first, origin) if origin.seed == exam.seed and origin.makeup else None


def _makeup_changes(folder: Path, exam: Exam, sources: Sources) -> Iterator[str]:
    """Say how a make-up has fallen behind its first sitting: in its paper, its students' names, or who is owed it."""
    found = first_sitting(folder, exam, sources)
    if not (sources.first and found):
        return
    first, origin = found
    again = f"examsmith makeup {first} -o {folder}"
    if sources.first.by_roster:
        again += " --roster FILE"
    elif sources.first.below:
        again += f" --below {sources.first.below}"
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


def with_names_of(origin: Exam, makeup: Exam) -> Exam:
    """Give the make-up's students the names and classes that they have in the first sitting."""
    first_seats, seats = {seat.student: seat for seat in origin.students}, []
    for seat in makeup.students:
        first = first_seats.get(seat.student, seat)
        seats.append(seat.model_copy(update={"name": first.name or seat.name, "group": first.group or seat.group}))
    return makeup.model_copy(update={"students": seats})


def warn_if_stale(folder: Path) -> None:
    """Warn of all that this folder, or a make-up of it, has not caught up with. Nothing is changed."""
    exam, sources = read_exam(folder), read_sources(folder)
    changes: list[str] = []
    # Any warning about the banks and rosters themselves was given when they were first used.
    with collect_notices():
        for find_changes in (_bank_changes, _roster_changes, _makeup_changes):
            try:
                changes += find_changes(folder, exam, sources)
            except InputError as error:
                changes.append(f"the exam could not be checked against what it was made from: {brief(error, 400)}")
        for name in sources.makeups:
            makeup_folder = (folder / name).resolve()
            with suppress(InputError):
                makeup = read_exam(makeup_folder)
                if makeup.seed == exam.seed:
                    changes += _makeup_changes(makeup_folder, makeup, read_sources(makeup_folder))
    for change in changes:
        warn(change)

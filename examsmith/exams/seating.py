"""Who sits which paper."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import cycle
from string import ascii_uppercase

from examsmith.exams.exam import Exam, Seat
from examsmith.exams.roster import MAX_STUDENTS, Student, loose_id
from examsmith.running.notices import warn
from generator.errors import InputError, brief


def _code(index: int) -> str:
    return f"P{index + 1:03}"


def _seat(student: Student, paper: str) -> Seat:
    return Seat(student=student.id, name=student.name, group=student.group, paper=paper)


def _nameless(codes: Sequence[str]) -> list[Seat]:
    return [Seat(student=code, paper=code) for code in codes]


def numbered(count: int) -> list[str]:
    if not 0 < count <= MAX_STUDENTS:
        raise InputError(f"an exam has from 1 to {MAX_STUDENTS:,} papers, not {count:,}")
    return list(map(_code, range(count)))


def lettered(count: int) -> list[str]:
    if not 0 < count <= len(ascii_uppercase):
        raise InputError(f"a class can share from 1 to {len(ascii_uppercase)} papers, not {count}")
    return list(ascii_uppercase[:count])


def seat(students: Sequence[Student], codes: Sequence[str]) -> list[Seat]:
    """The papers go round in roster order. With no students, each has one whose id is its code."""
    return list(map(_seat, students, cycle(codes))) or _nameless(codes)


def _with_corrected_ids(
    named: dict[str, Seat], students: Sequence[Student], graded: Collection[str]
) -> dict[str, Seat]:
    """On a whole roster, a new id with the name of a student whose id has gone is hers.

    So is her id with the zeros before it that it had lost.
    """
    listed, known = {loose_id(student.id) for student in students}, set(map(loose_id, named))
    gone = [one for one in named.values() if loose_id(one.student) not in listed]
    names, ids = Counter(one.name for one in gone), dict[str, str]()
    exact = {student.id for student in students}
    for student in students if len(gone) < len(named) / 2 else ():
        if student.name and names[student.name] == 1 and loose_id(student.id) not in known:
            old = next(one.student for one in gone if one.name == student.name)
            if old in graded:
                raise InputError(
                    f"{brief(student.name)} has been graded as {old}, and this roster has her as {student.id}. To "
                    "correct the id, take her marks back with grade --undo, update, and grade them again under the "
                    f"new id. If they are two students, keep {old} on the roster"
                )
            if ids.setdefault(old, student.id) == student.id:
                warn(f"the id of {brief(student.name)} is corrected from {old} to {student.id}")
    for student in students:
        bare = named.get(student.id.lstrip("0"))
        if bare and student.id not in named and bare.name == student.name and bare.student not in exact:
            if bare.student in graded:
                warn(f"{bare.student} has been graded under that id, so it does not become {student.id}")
            else:
                ids[bare.student] = student.id
                warn(f"the id of {brief(student.name)} is corrected from {bare.student} to {student.id}")
    return {(new := ids.get(old, old)): one.model_copy(update={"student": new}) for old, one in named.items()}


def newcomers(before: Sequence[Seat], after: Sequence[Seat]) -> list[Seat]:
    """Return the students whom an update has added. One whose id has only been corrected is not new."""
    old_ids = {seat.student for seat in before}
    new_ids = {seat.student for seat in after}
    corrected = {(seat.name, seat.paper) for seat in before if seat.name and seat.student not in new_ids}
    return [seat for seat in after if seat.student not in old_ids and (seat.name, seat.paper) not in corrected]


def reseat(exam: Exam, students: Sequence[Student], versions: int | None, graded: Collection[str]) -> list[Seat]:
    """Everyone keeps her paper, and nobody is dropped. A newcomer gets a nameless one if there is any."""
    codes = [paper.code for paper in exam.papers if paper.code != exam.makeup]
    if versions and (exam.is_shared or versions < len(codes)):
        raise InputError(f"the exam has {len(codes)} paper(s), and --versions can only add to numbered ones")
    if not students:
        return exam.students + _nameless(numbered(versions or len(codes))[len(codes) :])
    named = {one.student: one for one in exam.students if not one.is_nameless}
    spare = [one.paper for one in exam.students if one.student not in named and not exam.is_shared]
    named = _with_corrected_ids(named, students, graded)
    # A spreadsheet may have dropped the zeros before an id since the first run.
    alike = {(loose_id(one.student), one.name): one for one in named.values()}
    load, seats = Counter(one.paper for one in named.values()), dict[str, Seat]()
    for student in students:
        if old := named.get(student.id) or alike.get((loose_id(student.id), student.name)):
            seats[old.student] = _seat(
                Student(old.student, student.name or old.name, student.group or old.group), old.paper
            )
            continue
        if exam.is_shared:
            code = min(codes, key=load.__getitem__)
        elif spare:
            code = spare.pop(0)
        else:
            codes.append(code := _code(len(codes)))
        load[code] += 1
        seats[student.id] = _seat(student, code)
    left = [name for name in named if name not in seats]
    if left and len(left) < len(named):
        warn(f"no longer on the roster, but still in the exam: {brief(', '.join(left), 400)}")
    seats = named | seats if left else seats
    numbered(len(seats))
    return [*seats.values(), *_nameless(spare)]

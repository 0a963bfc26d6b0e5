"""Decides which student sits which paper. A `Seat` pairs one student with one paper's code.

Papers are numbered (P001, P002, ...) when each student has one alone, and lettered (A, B, ...) when they are shared.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import cycle
from string import ascii_uppercase

from examsmith.exams.exam import Exam, Seat
from examsmith.exams.roster import MAX_STUDENTS, Student, loose_id
from examsmith.running.notices import warn, warn_of
from generator.errors import InputError, brief
from generator.text import Text

_ID_IS_CORRECTED = Text("the id of {name} is corrected from {old} to {new}", "{name}的学号已由 {old} 更正为 {new}")
_GRADED_UNDER_OLD_ID = Text(
    "{name} has been graded as {old}, and this roster has her as {new}. To correct the id, take her marks back with "
    "grade --undo, update, and grade them again under the new id. If they are two students, keep {old} on the roster",
    "{name}已按学号 {old} 登分，而这份名单上的学号是 {new}。要更正学号，请先用“grade --undo”撤回该生的成绩，"
    "更新考试后再按新学号登分。如果是两名同名的学生，请在名单中保留 {old}",
)


def paper_code(number: int) -> str:
    """Return the code of a numbered paper, such as P001."""
    return f"P{number:03}"


def _seat(student: Student, paper: str) -> Seat:
    return Seat(student=student.id, name=student.name, group=student.group, paper=paper)


def _nameless_seats(codes: Sequence[str]) -> list[Seat]:
    return [Seat(student=code, paper=code) for code in codes]


def numbered_codes(count: int) -> list[str]:
    if not 0 < count <= MAX_STUDENTS:
        raise InputError(
            Text(
                f"an exam has from 1 to {MAX_STUDENTS:,} papers, not {count:,}",
                f"试卷份数应在 1 到 {MAX_STUDENTS:,} 之间，现在是 {count:,}",
            )
        )
    return [paper_code(number) for number in range(1, count + 1)]


def lettered_codes(count: int) -> list[str]:
    if not 0 < count <= len(ascii_uppercase):
        raise InputError(
            Text(
                f"a class can share from 1 to {len(ascii_uppercase)} papers, not {count}",
                f"全班共用的试卷应为 1 到 {len(ascii_uppercase)} 套，现在是 {count} 套",
            )
        )
    return list(ascii_uppercase[:count])


def seat_students(students: Sequence[Student], codes: Sequence[str]) -> list[Seat]:
    """Hand the papers round in the roster's order. With no students, each paper gets a nameless seat."""
    return list(map(_seat, students, cycle(codes))) or _nameless_seats(codes)


def _mistyped_ids(seats: dict[str, Seat], students: Sequence[Student], graded: Collection[str]) -> dict[str, str]:
    """Find the ids that a new roster corrects, and return the new id for each old one.

    An id is taken for corrected if it has gone from the roster, and a new id stands there under the same name.
    """
    listed, seated = {loose_id(student.id) for student in students}, set(map(loose_id, seats))
    gone = [seat for seat in seats.values() if loose_id(seat.student) not in listed]
    # A roster that lacks half the class is only a list of latecomers.
    if len(gone) >= len(seats) / 2:
        return {}
    gone_names, new_ids = Counter(seat.name for seat in gone), dict[str, str]()
    for student in students:
        if student.name and gone_names[student.name] == 1 and loose_id(student.id) not in seated:
            old_id = next(seat.student for seat in gone if seat.name == student.name)
            if old_id in graded:
                raise InputError(_GRADED_UNDER_OLD_ID.format(name=brief(student.name), old=old_id, new=student.id))
            if old_id not in new_ids:
                new_ids[old_id] = student.id
                warn(_ID_IS_CORRECTED.format(name=brief(student.name), old=old_id, new=student.id))
    return new_ids


def _ids_that_lost_zeros(
    seats: dict[str, Seat], students: Sequence[Student], graded: Collection[str]
) -> dict[str, str]:
    """Find the ids whose leading zeros a new roster puts back, and return the new id for each old one."""
    listed, new_ids = {student.id for student in students}, {}
    for student in students:
        seat = seats.get(student.id.lstrip("0"))
        if seat and student.id not in seats and seat.name == student.name and seat.student not in listed:
            if seat.student in graded:
                warn(
                    Text(
                        f"{seat.student} has been graded under that id, so it does not become {student.id}",
                        f"学号 {seat.student} 已有成绩，因此不改为 {student.id}",
                    )
                )
            else:
                new_ids[seat.student] = student.id
                warn(_ID_IS_CORRECTED.format(name=brief(student.name), old=seat.student, new=student.id))
    return new_ids


def newcomers(before: Sequence[Seat], after: Sequence[Seat]) -> list[Seat]:
    """Return the students whom an update has added. One whose id has only been corrected is not new."""
    old_ids = {seat.student for seat in before}
    new_ids = {seat.student for seat in after}
    corrected = {(seat.name, seat.paper) for seat in before if seat.name and seat.student not in new_ids}
    return [seat for seat in after if seat.student not in old_ids and (seat.name, seat.paper) not in corrected]


def reseat(exam: Exam, students: Sequence[Student], versions: int | None, graded: Collection[str]) -> list[Seat]:
    """Return the exam's seats for a new roster, or for more versions. `graded` holds the ids that have marks.

    Every student keeps the same paper, and nobody is dropped. A newcomer gets a nameless seat's paper if there is one.
    """
    codes = [paper.code for paper in exam.papers if paper.code != exam.makeup]
    if versions and (exam.is_shared or versions < len(codes)):
        raise InputError(
            Text(
                f"the exam has {len(codes)} paper(s), and --versions can only add to numbered ones",
                f"这场考试已有 {len(codes)} 份试卷；--versions 只能增加按数字编号的试卷",
            )
        )
    if not students:
        return exam.students + _nameless_seats(numbered_codes(versions or len(codes))[len(codes) :])
    named = {seat.student: seat for seat in exam.students if not seat.is_nameless}
    spare_codes = [] if exam.is_shared else [seat.paper for seat in exam.students if seat.student not in named]
    new_ids = _mistyped_ids(named, students, graded) | _ids_that_lost_zeros(named, students, graded)
    corrected = [seat.model_copy(update={"student": new_ids.get(old, old)}) for old, seat in named.items()]
    old_seats = {seat.student: seat for seat in corrected}
    # A spreadsheet may have dropped the zeros before an id since the first run.
    by_loose_id = {(loose_id(seat.student), seat.name): seat for seat in old_seats.values()}
    sitter_counts, seats = Counter(seat.paper for seat in old_seats.values()), dict[str, Seat]()
    for student in students:
        old = old_seats.get(student.id) or by_loose_id.get((loose_id(student.id), student.name))
        if old:
            updated = Student(old.student, student.name or old.name, student.group or old.group)
            seats[old.student] = _seat(updated, old.paper)
            continue
        if exam.is_shared:
            code = min(codes, key=sitter_counts.__getitem__)
        elif spare_codes:
            code = spare_codes.pop(0)
        else:
            code = paper_code(len(codes) + 1)
            codes.append(code)
        sitter_counts[code] += 1
        seats[student.id] = _seat(student, code)
    unlisted = [student_id for student_id in old_seats if student_id not in seats]
    if unlisted and len(unlisted) < len(old_seats):
        warn_of(
            unlisted, Text("no longer on the roster, but still in the exam", "以下学生已不在名单上，但仍保留在考试中")
        )
    if unlisted:
        seats = old_seats | seats
    # This refuses more students than an exam may have.
    numbered_codes(len(seats))
    return [*seats.values(), *_nameless_seats(spare_codes)]

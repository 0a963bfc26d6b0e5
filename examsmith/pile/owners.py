"""Works out whose a page is: for certain by its code, or as a suggestion by the id that is written on it."""

import re
from collections import defaultdict

from examsmith.exams.answer_sheets.codes import copy_code
from examsmith.exams.answer_sheets.geometry import PageCode
from examsmith.exams.exam import Exam, Seat

_MOST_WRONG_DIGITS = 2


def _wrong_digits(written: str, student: str) -> int:
    """Count the digits that differ between a written id and a student's. Letters are not read, and do not count."""
    digits = re.sub(r"\D", "", student)
    # An id with letters in it has a guessed digit in each of their cells.
    if len(written) == len(student):
        return sum(own.isdigit() and own != seen for own, seen in zip(student, written, strict=True))
    from_the_left = sum(own == seen for own, seen in zip(digits, written, strict=False))
    from_the_right = sum(own == seen for own, seen in zip(digits[::-1], written[::-1], strict=False))
    return max(len(digits), len(written)) - max(from_the_left, from_the_right)


class Owners:
    def __init__(self, exam: Exam) -> None:
        self._exam = exam
        self._by_copy = {copy_code(exam, seat.student): seat.student for seat in exam.students}
        self._by_paper: defaultdict[str, list[Seat]] = defaultdict(list)
        for seat in exam.students:
            self._by_paper[seat.paper].append(seat)

    def certain(self, code: PageCode) -> str | None:
        """Return the student whom the code names. With no roster, that is the paper's code."""
        if code.copy:
            return self._by_copy.get(code.copy)
        return next((seat.student for seat in self._by_paper[code.paper] if seat.is_nameless), None)

    def likely(self, paper: str, written_id: str) -> str | None:
        """Return the one student whose id is nearest to the written one, or else the only one who has this paper."""
        sitters = [seat.student for seat in self._by_paper[paper]]
        if written_id:
            distances = {
                seat.student: (_wrong_digits(written_id, seat.student), seat.paper != paper)
                for seat in self._exam.students
            }
            least = min(distances.values(), default=None)
            nearest = [student for student, distance in distances.items() if distance == least]
            if least and len(nearest) == 1 and least[0] <= min(_MOST_WRONG_DIGITS, len(written_id) // 2):
                return nearest[0]
        return sitters[0] if len(sitters) == 1 else None

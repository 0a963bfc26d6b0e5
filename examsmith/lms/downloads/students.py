"""Finds which student a row of a download is about: one on the roster, one from an earlier download, or a new one.

An LMS gives several ids for each account, and any of them may be the one that the roster uses.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from examsmith.exams.exam import Exam
from examsmith.exams.roster import ROUNDED_ID, loose_id
from examsmith.grading.entries import Lms, Sitter
from examsmith.lms.downloads.attempts import Attempt


def usable_ids(attempt: Attempt) -> dict[str, str]:
    """Return an attempt's ids, less those that are empty or that a spreadsheet has rounded."""
    return {
        heading: id_ for heading, id_ in attempt.ids.items() if id_ not in ("", "-") and not ROUNDED_ID.fullmatch(id_)
    }


def _account(lms: Lms, ids: Mapping[str, str]) -> tuple[str, ...]:
    """Identify an account by its last id, the LMS's own. An ID number may be missing, or given to two accounts."""
    if not ids:
        return (lms,)
    heading = list(ids)[-1]
    return lms, heading, ids[heading]


def _letters(name: str) -> list[str]:
    """Return a name's letters, sorted, so that the order of its words does not matter."""
    return sorted(filter(str.isalpha, name.casefold()))


class StudentMatcher:
    """Gives each of an LMS's accounts a student id, and no two accounts the same one."""

    def __init__(self, exam: Exam, earlier: Mapping[str, Sitter]) -> None:
        self.roster = {seat.student: seat for seat in exam.students if not seat.is_nameless}
        self._by_loose_id: defaultdict[str, list[str]] = defaultdict(list)
        for student in self.roster:
            self._by_loose_id[loose_id(student)].append(student)
        self._student_of = {_account(sitter.lms, sitter.ids): student for student, sitter in earlier.items()}
        self._earlier, self._taken = earlier, set[str]()

    def _is_free(self, student: str, lms: Lms, heading: str, name: str) -> bool:
        """Tell whether an account that is new to us may be this student.

        A student who sat before may come back from the other LMS, or with a new email address. Otherwise, two people
        share one id.
        """
        if student in self._taken:
            return False
        before = self._earlier.get(student)
        return not before or _letters(before.name) == _letters(name) or (before.lms != lms and heading != "ID")

    def _on_roster(self, heading: str, id_: str, name: str) -> str | None:
        """Return the one student on the roster who has this id, however it is written, if there is one."""
        found = [id_] if id_ in self.roster else self._by_loose_id.get(loose_id(id_), [])
        if len(found) != 1:
            return None
        # Canvas's own number may be another student's id by chance.
        listed = self.roster[found[0]].name
        return None if heading == "ID" and listed and _letters(listed) != _letters(name) else found[0]

    def _candidates(self, ids: dict[str, str], name: str) -> Iterator[tuple[str, str]]:
        """Yield who an account may be, the likeliest first, each with the heading of the id that says so."""
        for heading, id_ in ids.items():
            if listed := self._on_roster(heading, id_, name):
                yield heading, listed
        yield from ((heading, id_) for heading, id_ in ids.items() if id_ not in self.roster)

    def student(self, lms: Lms, ids: dict[str, str], name: str) -> str:
        """Return an account's student id. If none of its ids will do, one is made from the LMS's own."""
        account = _account(lms, ids)
        if account not in self._student_of:
            free = (
                student
                for heading, student in self._candidates(ids, name)
                if self._is_free(student, lms, heading, name)
            )
            self._student_of[account] = next(free, f"{lms}-{account[-1]}")
        self._taken.add(self._student_of[account])
        return self._student_of[account]

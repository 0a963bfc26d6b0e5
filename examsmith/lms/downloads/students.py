"""Finds the student whom a download's row is about: on the roster, in an earlier download, or new."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from examsmith.exams.exam import Exam
from examsmith.exams.roster import ROUNDED_ID, loose_id
from examsmith.grading.entries import Lms, Sitter
from examsmith.lms.downloads.attempts import Attempt


def usable_ids(attempt: Attempt) -> dict[str, str]:
    return {name: one for name, one in attempt.ids.items() if one not in ("", "-") and not ROUNDED_ID.fullmatch(one)}


def identity(lms: Lms, ids: Mapping[str, str]) -> tuple[str, ...]:
    """An ID number may be missing or given twice; the last id, the LMS's own, is neither."""
    return lms, *(one for pair in list(ids.items())[-1:] for one in pair)


def _letters(name: str) -> list[str]:
    """The same in whatever order a name's words come."""
    return sorted(filter(str.isalpha, name.casefold()))


class People:
    def __init__(self, exam: Exam, earlier: Mapping[str, Sitter]) -> None:
        self.roster = {seat.student: seat for seat in exam.students if not seat.is_nameless}
        self._loosely: defaultdict[str, list[str]] = defaultdict(list)
        for student in self.roster:
            self._loosely[loose_id(student)].append(student)
        self._known = {identity(one.lms, one.ids): student for student, one in earlier.items()}
        self._earlier, self._taken = earlier, set[str]()

    def _is_free(self, student: str, lms: Lms, heading: str, name: str) -> bool:
        """Tell whether an account that is new to us may be this student.

        One who sat before may come from the other LMS, or with a new email address. Else two people share one id.
        """
        if student in self._taken:
            return False
        before = self._earlier.get(student)
        return not before or _letters(before.name) == _letters(name) or (before.lms != lms and heading != "ID")

    def _on_roster(self, heading: str, id_: str, name: str) -> str | None:
        found = [id_] if id_ in self.roster else self._loosely.get(loose_id(id_), [])
        if len(found) != 1:
            return None
        # Canvas's own number may be another student's id by chance.
        listed = self.roster[found[0]].name
        return None if heading == "ID" and listed and _letters(listed) != _letters(name) else found[0]

    def _candidates(self, ids: dict[str, str], name: str) -> Iterator[tuple[str, str]]:
        """List who she may be, the likeliest first, each with the heading of the id that says so."""
        for heading, id_ in ids.items():
            if listed := self._on_roster(heading, id_, name):
                yield heading, listed
        yield from ((heading, id_) for heading, id_ in ids.items() if id_ not in self.roster)

    def student(self, lms: Lms, ids: dict[str, str], name: str) -> str:
        own = identity(lms, ids)
        if own not in self._known:
            free = (one for heading, one in self._candidates(ids, name) if self._is_free(one, lms, heading, name))
            self._known[own] = next(free, f"{lms}-{own[-1]}")
        self._taken.add(self._known[own])
        return self._known[own]

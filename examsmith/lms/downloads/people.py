"""Finds the student whom a download's row is about: on the roster, in an earlier download, or new."""

from collections import defaultdict
from collections.abc import Mapping

from examsmith.exams.exam import Exam
from examsmith.exams.roster import ROUNDED_ID, loose_id
from examsmith.grading.record import Lms, Sitter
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
        self._taken = set(earlier)

    def _on_roster(self, heading: str, id_: str, name: str) -> str | None:
        found = [id_] if id_ in self.roster else self._loosely.get(loose_id(id_), [])
        if len(found) != 1 or found[0] in self._taken:
            return None
        # Canvas's own number may be another student's id by chance.
        listed = self.roster[found[0]].name
        return None if heading == "ID" and listed and _letters(listed) != _letters(name) else found[0]

    def student(self, lms: Lms, ids: dict[str, str], name: str) -> str:
        own = identity(lms, ids)
        if own not in self._known:
            listed = [found for heading, one in ids.items() if (found := self._on_roster(heading, one, name))]
            free = [one for one in ids.values() if one not in self._taken and one not in self.roster]
            self._known[own] = (*listed, *free, f"{lms}-{own[-1]}")[0]
            self._taken.add(self._known[own])
        return self._known[own]

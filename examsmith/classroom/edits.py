"""Saves what a student types during an exam in the browser, without ever losing an answer.

The page sends each change as an `Edit`. Edits may come from several devices, out of order, and more than once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy.orm import Session

from examsmith.classroom import answering
from examsmith.classroom.merging_edits import Merger
from examsmith.store.tables import LastEdit, StoredSeat
from graders.reading.parsing import MAX_LENGTH


class Edit(BaseModel, strict=True, frozen=True):
    """What has been typed into one part of one page since the server last confirmed it."""

    writer: str = Field(pattern="^[0-9a-z]{1,32}$")
    """A name that the page takes each time that it is opened."""
    part: str
    base: str
    """What the page showed before."""
    text: str
    first: int = Field(ge=1, le=10**9)
    last: int = Field(ge=1, le=10**9)
    """A page counts its keystrokes. These two begin and end the edit."""


@dataclass(frozen=True)
class Outcome:
    """What became of an edit. A clash is when another device has changed the same cell."""

    result: Literal["saved", "clash", "late", "too-long"]
    saved: str = ""
    """After a clash, the answer as it stands: a cell that is saved already is never overwritten unseen."""
    hers: str = ""
    """After a clash, the answer as it would be with this edit's cells. The page reads it by this name."""


def _merge_edit(db: Session, seat: StoredSeat, edit: Edit, saved: str, merge: Merger) -> tuple[str, Outcome]:
    """Return the `saved` answer with this edit in it, as far as it can be, and what to tell the page."""
    if len(edit.text) > MAX_LENGTH:
        return saved, Outcome("too-long")
    previous = db.get(LastEdit, (seat.id, edit.writer, edit.part))
    base = edit.base
    if previous is None or previous.number < edit.last:
        # The start of this edit may be in already, if the reply to it was slow or lost.
        if previous is not None and previous.number >= edit.first:
            base = previous.text
        if not answering.is_over(seat):
            saved = merge(base, saved, edit.text)
            db.merge(LastEdit(seat_id=seat.id, writer=edit.writer, part=edit.part, number=edit.last, text=edit.text))
        elif merge(base, edit.text, saved) != saved:
            return saved, Outcome("late")
    if_edit_wins = merge(edit.base, edit.text, merge(base, edit.text, saved))
    if if_edit_wins == saved:
        return saved, Outcome("saved")
    return saved, Outcome("clash", saved, if_edit_wins)


def take_edits(
    db: Session, seat: StoredSeat, edits: Sequence[Edit], mergers: Mapping[str, Merger], hand_in: bool
) -> list[Outcome]:
    """Merge each edit into the student's answers, and return what became of it. One that fails holds up no other.

    The paper is handed in only if all of them are saved.
    """
    answering.lock(db, seat)
    before = answering.answers_of(db, seat)
    answers, outcomes = dict(before), []
    for edit in edits:
        answers[edit.part], outcome = _merge_edit(db, seat, edit, answers.get(edit.part, ""), mergers[edit.part])
        outcomes.append(outcome)
    if not answering.is_over(seat):
        changed = {part: text for part, text in answers.items() if text != before.get(part, "")}
        answering.write(db, seat, changed, hand_in and all(outcome.result == "saved" for outcome in outcomes))
    db.commit()
    return outcomes

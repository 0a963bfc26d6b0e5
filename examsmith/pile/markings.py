"""Saves what markers choose, and re-marks the scripts that have an item when that item is changed."""

from collections.abc import Sequence
from dataclasses import dataclass

from examsmith.grading.review_queue import digest
from examsmith.pile.choices import Choice, mark_from, marks_from, verdict_on
from examsmith.pile.claims import refuse_if_claimed
from examsmith.pile.marks import mark_of, save_marks, why_it_waits
from examsmith.pile.masking import extra_sheets
from examsmith.pile.pile import Pile
from examsmith.pile.rubrics import rewrite_item, rubric_for
from examsmith.pile.schemes import Scheme, question_of, scheme_of
from examsmith.store.tables import Marking, WrittenPart
from generator.errors import InputError
from generator.text import Text
from graders.judgement import sentences

_CHANGED = Text(
    "this script has changed since you were shown it, or someone else has marked it; look at it again",
    "这份答卷在你看过之后有了变动，或已由他人评阅；请重新查看",
)
_GIVE_A_MARK = Text("Choose an item, or give a mark.", "请选择评分项，或直接给分。")
_NOT_YOURS_TO_CHECK = Text(
    "this script is not yours to mark a second time; load the page again", "这份答卷不由你复评；请刷新页面"
)


@dataclass(frozen=True)
class Saving:
    """A choice for a part that the marker was shown with this ticket. None takes her mark back."""

    part_id: int
    ticket: str
    choice: Choice | None


def marking_row(pile: Pile, part: WrittenPart, is_second: bool = False) -> Marking | None:
    return pile.db.scalar(pile.select(Marking).filter_by(part_id=part.id, is_second=is_second))


def choice_of(pile: Pile, part: WrittenPart, is_second: bool = False) -> Choice | None:
    """Return what has been chosen for a part in its first marking, or in its second."""
    row, mark = marking_row(pile, part, is_second), mark_of(part)
    if is_second:
        return Choice.kept_in(row) if row and row.marker else None
    if mark is None:
        return None
    if row and row.version == part.version:
        return Choice.kept_in(row)
    return Choice((), mark.share, mark.method_share, mark.formula, mark.comment)


def ticket_of(pile: Pile, part: WrittenPart, scheme: Scheme, is_second: bool = False) -> str:
    """Return a digest of what a marker is shown, so that her save is refused if any of it has changed since."""
    second = marking_row(pile, part, True) if is_second else None
    extras = [sheet.id for sheet in extra_sheets(pile, part)]
    return digest(second.version if second else part.version, part.page.state, scheme.stored, extras)


def may_check(part: WrittenPart, second: Marking | None, who: str) -> bool:
    """Tell whether this person may give a part its second marking. Its first marker may not."""
    return bool(second and second.marker in ("", who) and not second.is_settled and part.marked_by != who)


def _check_settles(pile: Pile, part: WrittenPart, scheme: Scheme, choice: Choice) -> None:
    """Refuse a choice that would leave the part with no mark, and say why."""
    mark, question = mark_from(choice, rubric_for(pile, part, scheme), scheme), question_of(pile, part)
    if marks_from(mark, part, question, scheme) is None:
        verdict = verdict_on(part, question, scheme, choice.formula)
        why = verdict.doubt if verdict and verdict.score is None else why_it_waits(part)
        raise InputError(sentences(why, _GIVE_A_MARK))


def _save_first(pile: Pile, part: WrittenPart, scheme: Scheme, choice: Choice | None, who: str) -> None:
    mark = mark_from(choice, rubric_for(pile, part, scheme), scheme) if choice else None
    save_marks(pile, {part.id: mark}, who)
    row = marking_row(pile, part) or Marking(exam_id=pile.exam_id, part_id=part.id, is_second=False)
    (choice or Choice()).keep_in(row)
    row.marker, row.version = who, part.version
    pile.db.add(row)


def _save_second(pile: Pile, part: WrittenPart, choice: Choice | None, who: str) -> None:
    row = marking_row(pile, part, True)
    if row is None or not may_check(part, row, who):
        raise InputError(_NOT_YOURS_TO_CHECK)
    (choice or Choice()).keep_in(row)
    row.marker, row.version = who if choice else "", row.version + 1


def save_choices(pile: Pile, savings: Sequence[Saving], who: str, is_second: bool = False) -> dict[int, str]:
    """Save all these choices or none, and return each part's new ticket. A second marking changes no mark."""
    tickets = {}
    with pile.changing(counts=not is_second):
        for saving in savings:
            part = pile.get(WrittenPart, saving.part_id)
            scheme = scheme_of(pile, part)
            if saving.ticket != ticket_of(pile, part, scheme, is_second) or part.page.state != "used":
                raise InputError(_CHANGED)
            refuse_if_claimed(pile, part, who)
            if saving.choice:
                _check_settles(pile, part, scheme, saving.choice)
            if is_second:
                _save_second(pile, part, saving.choice, who)
            else:
                _save_first(pile, part, scheme, saving.choice, who)
            tickets[part.id] = ticket_of(pile, part, scheme, is_second)
    return tickets


def change_item(pile: Pile, shown: WrittenPart, name: str, label: str | None, marks: str | None) -> int:
    """Change an item of the part that is shown, re-mark every script that has it, and return how many that changed."""
    with pile.changing():
        rewrite_item(pile, shown, scheme_of(pile, shown), name, label, marks)
        rows = pile.select(Marking).join(WrittenPart).where(~Marking.is_second, Marking.version == WrittenPart.version)
        same_part = rows.where(WrittenPart.question == shown.question, WrittenPart.part == shown.part)
        return sum(_mark_again(pile, row) for row in pile.db.scalars(same_part).all() if name in row.items)


def _mark_again(pile: Pile, row: Marking) -> bool:
    """Work a part's mark out again from its items, and say whether a script in use has changed by that."""
    part = row.part
    scheme = scheme_of(pile, part)
    rubric = rubric_for(pile, part, scheme)
    if not rubric.keys() >= set(row.items):
        return False
    mark = mark_from(Choice.kept_in(row), rubric, scheme)
    has_changed = mark != mark_of(part)
    # Nobody has looked at the script anew, so its marker, its time and its version stay as they are.
    part.share, part.comment, part.mistake = str(mark.share), mark.comment, mark.mistake
    return has_changed and part.page.state == "used"

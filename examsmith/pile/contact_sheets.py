"""Chooses the boxes for a contact sheet, and says how far each one's reading can be trusted. No key comes into it."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from examsmith.pile.pile import Pile
from examsmith.pile.readings import list_boxes
from examsmith.scanning.support import Evidence
from examsmith.store.tables import Reading

_POOL = 300
"""How many boxes the least certain are chosen from."""
_MOST_OTHER_READINGS = 2
_WORTH_OFFERING = 0.02


def _chances(box: Reading) -> dict[str, float]:
    """Return each number that a reader has found in a box, with the readers' mean probability for it."""
    evidence, chances = Evidence.read(box.evidence), defaultdict[str, float](float)
    readers = [evidence.shipped] if evidence.second is None else [evidence.shipped, evidence.second]
    for reader in readers:
        for number, chance in reader.items():
            chances[number.removesuffix(".")] += chance / len(readers)
    return chances


def is_open(box: Reading) -> bool:
    """Say whether a box has no reading that could be confirmed at a glance, so that a person must give it one."""
    if box.status != "to-confirm":
        return False
    return box.type != "number" or not box.guess or box.ink not in ("written", "outside")


def suggestions(box: Reading) -> list[str]:
    """List what the readers find likely in a number's cell, beginning with their guess."""
    chances = _chances(box)
    others = [number for number, chance in chances.items() if number != box.guess and chance >= _WORTH_OFFERING]
    others.sort(key=lambda number: -chances[number])
    return [number for number in (box.guess, *others[:_MOST_OTHER_READINGS]) if number]


def least_certain_first(boxes: Iterable[Reading]) -> list[Reading]:
    def certainty(box: Reading) -> tuple[bool, float]:
        return not is_open(box), _chances(box).get(box.guess, 0) * (1 - Evidence.read(box.evidence).doubt)

    return sorted(boxes, key=certainty)


def next_to_confirm(
    pile: Pile, questions: Collection[str] | None, count: int, apart_from: Collection[int] = ()
) -> list[Reading]:
    """Choose the least certain boxes that await a person, `apart_from` those with these ids.

    A box is held back while an earlier part of its question is unconfirmed, since it may then be accepted by itself.
    """
    first_parts: dict[tuple[str | None, str], int] = {}
    ready = []
    for box in list_boxes(pile, questions=questions, limit=_POOL):
        part = box.part
        first_part = first_parts.setdefault((part.page.student, part.question), part.part_number)
        if part.part_number == first_part and box.id not in apart_from:
            ready.append(box)
    return least_certain_first(ready)[:count]

"""Says which of a paper's questions give each other away, going by their tags.

A question *tests* some facts and may *reveal* others, whether it is from a bank or is the teacher's own. A bank's
question may also be *revealed by* a computed problem: by its kind, or by a function whose formula it prints.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from examsmith.exams.blueprint import Slot
from generator.errors import InputError
from generator.fields import Model
from generator.items import PRINTED_FUNCTIONS, Item
from generator.text import Text

_GIVES_AWAY = Text(
    "question '{one}' gives away question '{other}', going by the tag '{tag}'; change one of them, or remove the tag",
    "按标签“{tag}”，题目“{one}”会提示题目“{other}”的答案；请更换其中一题，或去掉这个标签",
)


@dataclass(frozen=True)
class Tags:
    """What one of a paper's questions tests and shows."""

    slot: Slot
    facts: frozenset[str]
    ids: frozenset[str]
    """The names by which another question may reveal it."""
    reveals: frozenset[str]
    prints: frozenset[str]
    """Its kind, and the functions whose formulas it prints."""
    revealed_by: frozenset[str]


def _functions_in(data: object) -> Iterator[str]:
    """Yield the activation functions that a problem's data or options name."""
    if isinstance(data, dict):
        data = list(data.values())
    if isinstance(data, list):
        for value in data:
            yield from _functions_in(value)
    elif isinstance(data, str) and data in PRINTED_FUNCTIONS:
        yield data


def tags_of(slot: Slot, given_or_options: Model) -> Tags:
    """Gather a question's tags: those in the blueprint, and those of its bank question if that is settled."""
    question = slot.question
    facts, ids, reveals = set(question.facts), {slot.id}, set(question.reveals)
    prints, revealed_by = {question.kind}, set[str]()
    if isinstance(given_or_options, Item):
        item = given_or_options
        facts.update(item.facts or ())
        ids.update([item.id] if item.id else [])
        reveals.update(item.reveals or ())
        revealed_by.update(item.revealed_by or ())
    else:
        prints.update(_functions_in(given_or_options.data()))
    return Tags(slot, *map(frozenset, (facts, ids, reveals, prints, revealed_by)))


@dataclass(frozen=True)
class Beside:
    """What all the settled questions of a paper test and show, for choosing the rest."""

    tested: frozenset[str]
    given_away: frozenset[str]
    prints: frozenset[str]

    @classmethod
    def of(cls, questions: Sequence[Tags]) -> "Beside":
        return cls(
            tested=frozenset(name for tags in questions for name in tags.facts | tags.ids),
            given_away=frozenset(name for tags in questions for name in tags.facts | tags.reveals),
            prints=frozenset(name for tags in questions for name in tags.prints),
        )

    def clashes_with(self, given: Model) -> bool:
        """Tell whether a bank's question would give away one of these questions, or be given away by one."""
        if not isinstance(given, Item):
            return False
        is_given_away = given.id in self.given_away or not self.given_away.isdisjoint(given.facts or ())
        return is_given_away or not self.tested.isdisjoint(given.reveals or ())


def give_aways(questions: Sequence[Tags]) -> Iterator[InputError]:
    """Yield an error for each question that another gives away. No draw can mend these, as both are settled."""
    for one, other in permutations(questions, 2):
        # The questions of one entry with a `count` have the same tags.
        if one.slot.path == other.slot.path:
            continue
        shared = one.reveals & (other.facts | other.ids) | one.prints & other.revealed_by
        if one.slot.number < other.slot.number:
            shared |= one.facts & other.facts
        if shared:
            cause = _GIVES_AWAY.format(one=one.slot.id, other=other.slot.id, tag=min(shared))
            yield InputError(cause, *other.slot.path)

"""Finds the problems that lettered papers, such as A and B, have in common, and refuses more than a blueprint allows.

Students who sit paper B have often heard what paper A asked.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from examsmith.exams.blueprint import Blueprint
from examsmith.exams.exam import Paper, Problems
from examsmith.running.notices import collect_notices, warn
from generator.errors import InputError
from generator.text import Text, comma_separated

_MOST_LISTED = 60
_MOST_PAPERS_TRIED = 40

Dealt = list[tuple[str, Problems]]
"""Each paper's code and problems."""


@dataclass(frozen=True)
class Repeats:
    """The questions of the `second` paper whose problems are somewhere on the `first`."""

    first: str
    second: str
    questions: list[str]
    share: Fraction
    """What they are worth, as a share of the second paper's marks."""


def find_repeats(papers: Sequence[Paper]) -> list[Repeats]:
    """Return the repeats of each pair of papers that has some."""
    imprints, found = {paper.code: paper.imprints() for paper in papers}, []
    for first, second in combinations(papers, 2):
        on_first, worth = set(imprints[first.code].values()), second.worth()
        questions = [question for question, imprint in imprints[second.code].items() if imprint in on_first]
        if questions:
            share = sum((worth[question] for question in questions), Fraction(0)) / sum(worth.values())
            found.append(Repeats(first.code, second.code, questions, share))
    return found


def _describe(repeats: Repeats, blueprint: Blueprint) -> Text:
    """Say which problems two papers share, and what the teacher can do about each."""
    own, from_a_bank = list[Text](), list[Text]()
    for slot in blueprint.slots():
        if slot.id in repeats.questions:
            name = Text(f"{slot.number} ({slot.id})", f"第 {slot.number} 题（{slot.id}）")
            is_own = slot.question.on(repeats.second).given is not None
            (own if is_own else from_a_bank).append(name)
    first, second, percent = repeats.first, repeats.second, f"{float(repeats.share):.0%}"
    message = Text(
        f"papers {first} and {second} would share problems worth {percent} of the marks.",
        f"{first} 卷与 {second} 卷有相同的试题，占总分的 {percent}。",
    )
    if own:
        entry = f"papers: {{{second}: {{given: ...}}}}"
        message += Text("\nYour own problems: ", "\n自拟的题：") + comma_separated(own[:_MOST_LISTED])
        message += Text(f". Give each another with '{entry}'.", f"。请在各题中用“{entry}”为 {second} 卷另拟一题。")
    if from_a_bank:
        message += Text("\nFrom a bank that has too few: ", "\n题库中可选的题不够：")
        message += comma_separated(from_a_bank[:_MOST_LISTED])
        message += Text(". Widen the choice, or add questions.", "。请放宽选题范围，或扩充题库。")
    return message + Text(
        "\nTo allow it, write 'allow_overlap: true' at the top of the blueprint, or a limit: 'allow_overlap: 20%'.",
        "\n如果允许重复，请在组卷方案开头写上“allow_overlap: true”，或写明重复率上限，如“allow_overlap: 20%”。",
    )


def _too_many(blueprint: Blueprint, dealt: Dealt, accepted: Collection[str]) -> list[Repeats]:
    """Return the repeats that the blueprint does not allow, the largest first. Those of `accepted` questions pass."""
    found = find_repeats([Paper.of(code, problems) for code, problems in dealt])
    found = [repeats for repeats in found if not set(repeats.questions) <= set(accepted)]
    too_many = [repeats for repeats in found if repeats.share > blueprint.allow_overlap]
    return sorted(too_many, key=lambda repeats: -repeats.share)


def _has_a_drawn_question(repeats: Repeats, blueprint: Blueprint) -> bool:
    slots = (slot for slot in blueprint.slots() if slot.id in repeats.questions)
    return any(slot.question.on(repeats.second).given is None for slot in slots)


def deal_with_fewest_repeats(
    blueprint: Blueprint, deal: Callable[[int], Iterable[tuple[str, Problems]]], accepted: Collection[str] = ()
) -> tuple[Dealt, Text | None]:
    """Return lettered papers, and a message if they share more than the blueprint allows.

    `deal` draws all the papers, for an attempt's number. It is tried again, because the first paper may by chance take
    a bank's only question of some type, which the next paper then has to repeat.
    """
    best = list(deal(0))
    too_many = _too_many(blueprint, best, accepted)
    for attempt in range(1, _MOST_PAPERS_TRIED // len(best)):
        if not any(_has_a_drawn_question(repeats, blueprint) for repeats in too_many):
            break
        # The first attempt has given the same notices.
        with collect_notices():
            dealt = list(deal(attempt))
        found = _too_many(blueprint, dealt, accepted)
        if sum(repeats.share for repeats in found) < sum(repeats.share for repeats in too_many):
            best, too_many = dealt, found
    return best, _describe(too_many[0], blueprint) if too_many else None


def without_repeats(
    blueprint: Blueprint, deal: Callable[[int], Iterable[tuple[str, Problems]]], accepted: Collection[str] = ()
) -> Iterator[tuple[str, Problems]]:
    """Yield lettered papers' codes and problems, or refuse them if they share more than the blueprint allows.

    Few banks can fill three papers or more, so these get only a warning, unless the blueprint has `allow_overlap`.
    """
    dealt, fault = deal_with_fewest_repeats(blueprint, deal, accepted)
    if fault and (len(dealt) == 2 or "allow_overlap" in blueprint.model_fields_set):
        raise InputError(fault)
    if fault:
        warn(fault)
    yield from dealt

"""Finds the problems that lettered papers, such as A and B, have in common, and refuses more than a blueprint allows.

Students who sit paper B have often heard what paper A asked.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from examsmith.exams.blueprint import Blueprint
from examsmith.exams.exam import Paper, Problems
from generator.errors import InputError
from generator.text import Text, comma_separated

_MOST_LISTED = 60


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


def check_repeats(blueprint: Blueprint, papers: Sequence[Paper], accepted: Collection[str] = ()) -> None:
    """Refuse papers that share more than the blueprint allows, unless they share only the `accepted` questions."""
    too_many = [
        repeats
        for repeats in find_repeats(papers)
        if repeats.share > blueprint.allow_overlap and not set(repeats.questions) <= set(accepted)
    ]
    if too_many:
        raise InputError(_describe(max(too_many, key=lambda repeats: repeats.share), blueprint))


def without_repeats(
    blueprint: Blueprint, dealt: Iterable[tuple[str, Problems]], accepted: Collection[str] = ()
) -> Iterator[tuple[str, Problems]]:
    """Yield lettered papers' codes and problems, once all of them are drawn and have passed `check_repeats`."""
    papers = list(dealt)
    check_repeats(blueprint, [Paper.of(code, problems) for code, problems in papers], accepted)
    yield from papers

"""Marks in steps: a person gives halves or whole marks, and not 0.86. A step of 0 leaves every share exact."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import ceil

from generator.errors import InputError, brief
from generator.fields import read_number
from generator.text import Text

EXACT, HALVES = Fraction(0), Fraction(1, 2)
# How far a part may be moved from its exact share to make its entries' marks round.
_LEAST_OF_SHARE, _MOST_OF_SHARE = Fraction(3, 5), Fraction(8, 5)


def read_mark_step(value: object) -> Fraction:
    """Return the step that a teacher typed, if it is one of those allowed."""
    step = Fraction(read_number(value).value)
    if step not in (EXACT, HALVES, 1):
        raise InputError(
            Text(
                f"should be 0.5, 1, or 0 for exact shares, but is {brief(value)}",
                f"应为 0.5、1 或 0（0 表示按比例给分，不取整），现在是 {brief(value)}",
            )
        )
    return step


def down_to_step(marks: Fraction, step: Fraction) -> Fraction:
    """Round marks down to a multiple of the step."""
    return marks - marks % step if step else marks


def up_to_step(marks: Fraction, step: Fraction) -> Fraction:
    """Round marks up to a multiple of the step."""
    return ceil(marks / step) * step if step else marks


def nearest_step(marks: Fraction, step: Fraction) -> Fraction:
    """Round marks to the nearest multiple of the step. A tie goes down."""
    return up_to_step(marks - step / 2, step)


def can_be_shared(total: Fraction, count: int, step: Fraction) -> bool:
    """Tell whether so many things can each have whole steps of the total. With no step, none can."""
    return bool(step) and total % step == 0 and total >= step * count


@lru_cache(maxsize=1024)
def share_out_marks(total: Fraction, weights: tuple[Fraction, ...], step: Fraction = EXACT) -> tuple[Fraction, ...]:
    """Share out marks in proportion to the weights: in steps or halves if every part can have one, else more finely."""
    exact = tuple(total * weight / sum(weights) for weight in weights)
    for unit in (step, HALVES, Fraction(1, 10), Fraction(1, 100)):
        if can_be_shared(total, len(weights), unit):
            # Every part gets one unit. Each further unit goes to the part that is furthest below its exact share.
            shares = [unit] * len(weights)
            for _ in range(int(total / unit) - len(weights)):
                _, neediest = max((exact[index] - share, index) for index, share in enumerate(shares))
                shares[neediest] += unit
            return tuple(shares)
    return exact


@lru_cache(maxsize=1024)
def share_out_by_entries(
    total: Fraction, weights: tuple[Fraction, ...], entries: tuple[int, ...], step: Fraction
) -> tuple[Fraction, ...] | None:
    """Share out marks so that each of a part's entries gets whole steps, as nearly in proportion as that allows.

    Return None if no such shares are near enough.
    """
    # For each sum of the shares so far: how far they are from the exact ones, and the shares themselves.
    best: dict[Fraction, tuple[Fraction, tuple[Fraction, ...]]] = {Fraction(0): (Fraction(0), ())}
    for weight, count in zip(weights, entries, strict=True):
        exact, unit = total * weight / sum(weights), step * count
        nearby = (down_to_step(exact, unit) + unit * more for more in (-1, 0, 1, 2))
        choices = [share for share in nearby if _LEAST_OF_SHARE <= share / exact <= _MOST_OF_SHARE]
        before, best = best, {}
        for (so_far, (distance, shares)), share in product(before.items(), choices):
            candidate = distance + (share - exact) ** 2 / exact, (*shares, share)
            best[so_far + share] = min(candidate, best.get(so_far + share, candidate))
    return best[total][1] if total in best else None


def rescaled(score: Fraction, worth: Fraction, new_worth: Fraction, step: Fraction) -> Fraction:
    """Return the score that has the same share of the new worth, to the nearest step.

    A tie goes up, in the student's favour, but only full marks become full marks.
    """
    exact = score * new_worth / worth
    if not step or new_worth % step or score == worth or new_worth == worth:
        return exact
    return min(down_to_step(exact + step / 2, step), new_worth - step)

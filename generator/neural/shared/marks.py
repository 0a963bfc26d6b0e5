"""What a part is worth, so that a marker can give each of its entries a round number of marks."""

from math import ceil

# Past this many entries, half a mark each would outweigh the rest of the problem.
_MOST_ENTRIES = 12


def halves_each(marks: float, entries: int) -> float:
    """Round a part's marks up until each entry is worth a multiple of half a mark: 2 becomes 3 for three entries."""
    half_a_mark_each = min(entries, _MOST_ENTRIES) / 2
    return ceil(marks / half_a_mark_each) * half_a_mark_each

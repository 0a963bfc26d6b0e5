"""Decides whether the readers support an expected number. It needs none of the scanning libraries.

The readers never learn what is expected. Choosing the likeliest of a key and its rivals would take most answers with
one wrong digit for the key, so each reader must give the number enough probability among all that could be written.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Self

# Set on the `thresholds` group of writers with benchmarks/reading.py.
SHIPPED_ALONE = 0.98
SHIPPED_WITH_SECOND = 0.8
SECOND = 0.05
MOST_DOUBT = 0.01

_WORTH_KEEPING = 0.001


@dataclass(frozen=True)
class Evidence:
    """The probability that each reader gives to each number that it finds at all likely in a cell."""

    shipped: Mapping[str, float] = field(default_factory=dict)
    second: Mapping[str, float] | None = None
    doubt: float = 0
    """The probability that the writing is struck out, or is more than one number."""

    @classmethod
    def read(cls, stored: bytes) -> Self:
        """Return what `stored` has written. A box that was not read has no bytes."""
        return cls(**json.loads(stored or b"{}"))

    def stored(self) -> bytes:
        """Return it as a few dozen bytes of JSON."""
        second = None if self.second is None else _shortened(self.second)
        short = Evidence(_shortened(self.shipped), second, round(self.doubt, 4))
        return json.dumps(asdict(short), separators=(",", ":")).encode()

    def supports(self, number: str) -> bool:
        if self.doubt > MOST_DOUBT:
            return False
        if self.second is None:
            return self.shipped.get(number, 0) >= SHIPPED_ALONE
        return self.shipped.get(number, 0) >= SHIPPED_WITH_SECOND and self.second.get(number, 0) >= SECOND


def is_supported(evidence: bytes, spellings: Sequence[str]) -> str | None:
    """Return the spelling, such as "-0.5", that every reader independently supports, or None if there is none."""
    found = Evidence.read(evidence)
    return next((spelling for spelling in spellings if found.supports(spelling.replace("−", "-"))), None)


def _shortened(chances: Mapping[str, float]) -> dict[str, float]:
    return {text: round(chance, 4) for text, chance in chances.items() if text and chance >= _WORTH_KEEPING}

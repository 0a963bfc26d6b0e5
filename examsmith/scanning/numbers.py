"""Reads the handwritten numbers in the cells of an aligned page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import digits

from examsmith.exams.answer_sheets.geometry import Region
from examsmith.scanning.cutting import cut_writing
from examsmith.scanning.decoding import Chances
from examsmith.scanning.pictures import Picture
from examsmith.scanning.second_reader import SecondReader, fetch_second_reader
from examsmith.scanning.shipped_reader import Opinion, ShippedReader
from examsmith.scanning.support import Evidence

_UNUSUAL = re.compile(r"-?0\d.*|.*\.|.*/.*|-0")
"""What people seldom write, and a reader gives when it has lost a point or taken a 1 for a stroke."""


@dataclass(frozen=True)
class NumberReading:
    guess: str
    """The likeliest number, for a person to confirm, or "" if there is none. It does not depend on any key."""
    is_struck_out: bool
    """Whether some of the writing is. The guess is then of what stands beside that."""
    evidence: bytes
    """For `support.is_supported`."""


class Readers:
    """The shipped reader and, if it can be had, the second one.

    The second comes from the folder `model`, or else from the hub, with a notice if that fails. With no folder and
    `download=False` the shipped reader works alone, without a notice.
    """

    def __init__(self, model: Path | None = None, download: bool = True) -> None:
        self._shipped = ShippedReader()
        self._second = SecondReader(model) if model else fetch_second_reader() if download else None

    @property
    def has_second(self) -> bool:
        return self._second is not None

    @property
    def model(self) -> Path | None:
        """The second reader's folder. Another process gets the same readers from `Readers(model, download=False)`."""
        return self._second.folder if self._second else None

    def read(self, page: Picture, boxes: Sequence[Region]) -> list[NumberReading]:
        """Read the number in each of these cells."""
        return [_reading(*self._opinions(page, box)) for box in boxes]

    def read_digits(self, page: Picture, cells: Sequence[Region]) -> str:
        """Read one digit from each cell that is not empty, with "?" for anything else."""
        text = ""
        for cell in cells:
            shipped, second = self._opinions(page, cell)
            if shipped is not _NOTHING_WRITTEN:
                text += _likeliest(list(digits), shipped.numbers, second) or "?"
        return text

    def _opinions(self, page: Picture, cell: Region) -> tuple[Opinion, Chances | None]:
        writing = cut_writing(page, cell)
        if writing is None:
            return _NOTHING_WRITTEN, None
        return self._shipped.read(writing), self._second.read(writing) if self._second else None


_NOTHING_WRITTEN = Opinion({}, struck_out=0, not_one_line=0)


def _reading(shipped: Opinion, second: Chances | None) -> NumberReading:
    evidence = Evidence(shipped.numbers, second, max(shipped.struck_out, shipped.not_one_line))
    is_struck_out = shipped.struck_out > 0.5
    if is_struck_out:
        # The second reader reads straight through a crossing-out.
        guess = _likeliest(list(shipped.numbers), shipped.numbers, None)
    else:
        guess = _likeliest([text for text in [*shipped.numbers, *(second or ())] if text], shipped.numbers, second)
    return NumberReading(guess.removesuffix("."), is_struck_out, evidence.stored())


def _likeliest(texts: Sequence[str], shipped: Chances, second: Chances | None) -> str:
    """Return the text that the readers together find likeliest, or "" if neither finds any of them likely."""
    second = second or {}

    def score(text: str) -> float:
        # The small terms keep one reader from ruling out what the other is sure of.
        together = (shipped.get(text, 0) + 1e-4) * (second.get(text, 0) + 1e-3)
        return together * (0.03 if _UNUSUAL.fullmatch(text) else 1)

    possible = [text for text in texts if max(shipped.get(text, 0), second.get(text, 0)) > 1e-3]
    return max(possible, key=score, default="")

"""Turns a network's output, a probability for each symbol at each step along the line, into likely numbers."""

import re
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

SYMBOLS = "_0123456789-./?"
"""The columns of a reader's output. `_` is "no new symbol here", `.` is also a comma, and `?` is anything else."""

Chances = dict[str, float]
"""The probability that a reader gives to each text. They are not scaled to add up to 1: the rest is "no number"."""

_NUMBER = re.compile(r"(-?(\d+\.?\d*|\.\d+|\d+/\d+))?")
_START_OF_A_NUMBER = re.compile(r"-?(\d*\.?\d*|\d+/\d*)")
_TEXTS_KEPT = 12
_UNLIKELY = 1e-4


def likely_numbers(steps: NDArray[np.float32]) -> Chances:
    """Return the likeliest numbers, and perhaps the empty text. This is the prefix beam search of CTC."""
    # Each text has two probabilities: that its last step was `_`, and that it was the text's last symbol.
    texts = {"": [1.0, 0.0]}
    for pause, *chances in steps[:, :-1].tolist():
        least = _UNLIKELY * max(pause, *chances)
        symbols = [(symbol, chance) for symbol, chance in zip(SYMBOLS[1:-1], chances, strict=True) if chance > least]
        longer: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for text, (paused, running) in texts.items():
            longer[text][0] += (paused + running) * pause
            for symbol, chance in symbols:
                if text.endswith(symbol):
                    longer[text][1] += running * chance
                if _START_OF_A_NUMBER.fullmatch(text + symbol):
                    longer[text + symbol][1] += (paused if text.endswith(symbol) else paused + running) * chance
        texts = dict(sorted(longer.items(), key=lambda item: -sum(item[1]))[:_TEXTS_KEPT])
    return {text: sum(both) for text, both in texts.items() if any(both) and _NUMBER.fullmatch(text)}

"""Writers whose glyphs are real, with the interface of the synthetic `Hand`. docs/handwriting.md describes the data."""

import hashlib
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from examsmith.scanning.pictures import PIXELS_A_MM
from examsmith.scanning.simulation.glyphs import Glyph, Hand

DEFAULT_FOLDER = Path("../shared/handwriting")
DATA_SETS = ("mnist", "unipen")
# Of every ten writers. Nothing is trained on UNIPEN, whose licence is unconfirmed.
_GROUPS = {"mnist": ["train"] * 6 + ["thresholds"] * 2 + ["test"] * 2, "unipen": ["thresholds"] * 5 + ["test"] * 5}


def group_of(data_set: str, writer: object) -> str:
    """Return the one group that a writer belongs to: "train", "thresholds" or "test"."""
    return _GROUPS[data_set][int(hashlib.sha256(str(writer).encode()).hexdigest(), 16) % 10]


class RealHand(Hand):
    """A writer from a data set. A character that she never wrote is another's of her group, or else synthetic."""

    def __init__(self, rng: np.random.Generator, own: dict[str, list], group: dict[str, list]) -> None:
        super().__init__(rng, height=5.6, pen=0.4)
        self.samples = group | own

    def sample(self, character: str):
        samples = self.samples[character]
        return samples[self.rng.integers(len(samples))]


class MnistHand(RealHand):
    """Writes digits that were scanned from paper forms. Her signs and points are synthetic."""

    def glyph(self, character: str) -> Glyph:
        if character not in self.samples:
            return super().glyph(character)
        image = self.sample(character)
        x, y, width, height = cv2.boundingRect((image > 30).astype(np.uint8))
        scale = self.height * PIXELS_A_MM / max(width, height) * self.rng.uniform(0.93, 1.07)
        ink = cv2.resize(image[y : y + height, x : x + width], None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
        return Glyph(255 - ink, round((self.height * PIXELS_A_MM - len(ink)) / 2))


class UnipenHand(RealHand):
    """Writes traces from a pen tablet. They have lost their size and place, so a sign or point is given those."""

    def strokes(self, character: str) -> list[np.ndarray]:
        if character not in self.samples:
            return super().strokes(character)
        uniform = self.rng.uniform
        side, middle = {
            "-": (uniform(3.5, 6.5), uniform(4.3, 6)),
            ".": (uniform(0.3, 1.3), uniform(8.9, 9.9)),
            ",": (uniform(2.3, 3.8), uniform(9.8, 10.8)),
        }.get(character, (uniform(9.3, 10.7), 5))
        strokes = self.sample(character)
        low, high = np.concatenate(strokes).min(axis=0), np.concatenate(strokes).max(axis=0)
        scale = side / max(1, *(high - low))
        # The first point is repeated, so that a stroke of one point leaves a dot.
        return [(np.vstack([stroke[:1], stroke]) - (low + high) / 2) * scale + (0, middle) for stroke in strokes]


def real_hands(folder: Path, data_set: str, group: str, rng: np.random.Generator) -> list[RealHand]:
    """Return a hand for each writer of a data set ("mnist" or "unipen") in this group who wrote some digits."""
    writers, everyone = defaultdict(lambda: defaultdict(list)), defaultdict(list)
    for writer, label, sample in _mnist(folder) if data_set == "mnist" else _unipen(folder):
        if group_of(data_set, writer) == group:
            writers[writer][str(label)].append(sample)
            everyone[str(label)].append(sample)
    hand = MnistHand if data_set == "mnist" else UnipenHand
    return [hand(rng, dict(own), dict(everyone)) for own in writers.values() if any(map(str.isdigit, own))]


def _mnist(folder: Path):
    data = np.load(folder / "mnist.npz")
    return zip(data["writer"], data["label"], data["image"], strict=True)


def _unipen(folder: Path):
    data = np.load(folder / "unipen-glyphs.npz")
    strokes, starts = np.split(data["points"].astype(float), data["stroke_start"][1:-1]), data["item_start"]
    traces = [strokes[starts[item] : starts[item + 1]] for item in range(len(starts) - 1)]
    return zip(data["writer"], data["label"], traces, strict=True)

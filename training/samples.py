"""Makes up cells to learn from: something is written in a printed box, scanned badly, and cut out as in real use."""

from dataclasses import dataclass

import cv2
import numpy as np

from examsmith.scanning.cutting import MARGIN, writing_in
from examsmith.scanning.pictures import PIXELS_A_MM, Picture
from examsmith.scanning.shipped_reader import as_input
from examsmith.scanning.simulation.crossings_out import WAYS, crossed_out
from examsmith.scanning.simulation.glyphs import Hand, overlaid
from training.hands import RoughHand, ScannedHand

# Letters such as O, l, S and g are left out, since people write digits just like them.
_NO_DIGITS = "eeeexxX++==(())AEFHKMNPRVWacdfhkmnprtuvwy<>≤≥×^%√∞π~?*→∀字字"
# A single line is the hardest crossing-out to see.
_WAYS = [*WAYS, "line", "line", "line", "slash", "slash", "slash", "cross"]
_SHARE_SCANNED = 0.4


@dataclass(frozen=True)
class Sample:
    line: np.ndarray
    text: str | None
    """In the reader's symbols, or None if it is not one line."""
    is_struck_out: bool


def make_sample(rng: np.random.Generator, digits: dict[str, list[np.ndarray]]) -> Sample:
    """Return a new sample, in a synthetic hand or with these scanned digits."""
    while True:
        hand = ScannedHand(rng, digits) if rng.random() < _SHARE_SCANNED else RoughHand(rng)
        picture, text, is_struck_out = _written(hand)
        writing = writing_in(_scanned(_in_a_cell(picture, hand), rng))
        if writing is not None:
            return Sample(as_input(writing), text, is_struck_out)


def _number(rng: np.random.Generator, lengths: tuple[int, ...] = (1, 1, 1, 2, 2, 2, 3, 3, 4, 5)) -> str:
    """Return random digits with perhaps a sign and a point anywhere, so that the reader can assume nothing."""
    text = "".join(map(str, rng.integers(0, 10, rng.choice(lengths))))
    if rng.random() < (0.45 if len(text) > 1 else 0.12):
        place = rng.integers(0 if len(text) == 1 or rng.random() < 0.2 else 1, len(text))
        text = text[:place] + ("," if rng.random() < 0.2 else ".") + text[place:]
    return "-" + text if rng.random() < 0.3 else text


def _written(hand: Hand) -> tuple[Picture, str | None, bool]:
    """Write something. Return its picture, what it should be read as, and whether any of it is struck out."""
    rng, size = hand.rng, hand.height * PIXELS_A_MM
    text, short, luck = _number(rng), _number(rng, (1, 1, 2)), rng.random()
    if luck < 0.14:
        return _struck(hand, text if rng.random() < 0.6 else short), "", True
    if luck < 0.17:
        old, new = _struck(hand, short), hand.write(text)
        gap = round(rng.uniform(0.05, 0.7) * size)
        x = old.shape[1] + gap if rng.random() < 0.75 else -new.shape[1] - gap
        return overlaid([(old, 0, 0), (new, x, round(rng.normal(0, 0.1) * size))]), _label(text), True
    if luck < 0.21:
        return _two_runs(hand, text, short), None, False
    if luck < 0.255:
        place = rng.integers(len(short) + 1)
        text = short[:place] + "".join(rng.choice(list(_NO_DIGITS), rng.integers(1, 3))) + short[place:]
        text = text if rng.random() < 0.85 else rng.choice(list(_NO_DIGITS))
    elif luck < 0.27:
        text = f"{rng.integers(-4, rng.choice([10, 30]))}/{rng.integers(2, rng.choice([10, 10, 100]))}"
    elif luck < 0.28:
        text = short + rng.choice([".", "-", f"-{rng.integers(10)}"])
    return hand.write(text), _label(text), False


def _label(text: str) -> str:
    return "".join(character if character in "0123456789-./" else "?" for character in text.replace(",", "."))


def _struck(hand: Hand, text: str) -> Picture:
    return crossed_out(hand.write(text), hand.rng, hand.rng.choice(_WAYS), hand.pen * hand.rng.uniform(0.7, 1.3))


def _two_runs(hand: Hand, text: str, other: str) -> Picture:
    """Write two numbers: far apart, one over the other, or the second small and raised or squeezed in."""
    rng, size = hand.rng, hand.height * PIXELS_A_MM
    first, luck = hand.write(text), rng.random()
    height, width = first.shape
    if luck < 0.3:
        return overlaid([(first, 0, 0), (hand.write(other), width + round(rng.uniform(1.1, 2) * size), 0)])
    hand.height *= rng.uniform(0.4, 0.6) if luck < 0.8 else 1
    second = hand.write(other)
    if luck < 0.55:
        y = rng.uniform(-0.35, 0) * size if rng.random() < 0.8 else rng.uniform(0.75, 0.9) * size
        return overlaid([(first, 0, 0), (second, width + round(rng.uniform(0, 0.4) * size), round(y))])
    y = -len(second) - rng.integers(-3, 8) if rng.random() < 0.6 else height + rng.integers(-3, 8)
    placed = [(first, 0, 0), (second, round(rng.uniform(-0.1, 0.7) * width), y)]
    if rng.random() < 0.3:
        placed.append((np.zeros((3, max(width, second.shape[1])), np.uint8), 0, -3 if y < 0 else height))
    return overlaid(placed)


def _in_a_cell(picture: Picture, hand: Hand) -> Picture:
    """Return the writing anywhere in a printed cell, with the cell's margin and perhaps a neighbour's ink."""
    rng, margin = hand.rng, MARGIN * PIXELS_A_MM
    if rng.random() < 0.3:
        turn = cv2.getRotationMatrix2D((picture.shape[1] / 2, len(picture) / 2), rng.normal(0, 2.5), 1)
        picture = cv2.copyMakeBorder(picture, 6, 6, 2, 2, cv2.BORDER_CONSTANT, value=255)
        picture = cv2.warpAffine(picture, turn, picture.shape[::-1], borderValue=255)
    height, width = max(80, len(picture) + 4), max(80, picture.shape[1] + int(rng.integers(6, 50)))
    cell = np.full((height + 2 * margin, width + 2 * margin), 255, np.uint8)
    over = 9 if rng.random() < 0.2 else -2
    y = margin + rng.integers(-over, height - len(picture) + over + 1)
    x = margin + rng.integers(-over // 2, width - picture.shape[1] + over // 2 + 1)
    cell[y : y + len(picture), x : x + picture.shape[1]] = picture
    if rng.random() < 0.1:
        other = hand.write(str(rng.integers(10)))[: len(cell) - 30, -int(rng.integers(6, margin + 3)) :]
        room = cell[30 : 30 + len(other), : other.shape[1]]
        np.minimum(room, other, out=room)
    strength = 1 if rng.random() < 0.4 else rng.uniform(0.4, 1)
    cell = 255 - ((255 - cell) * np.float32(strength)).astype(np.uint8)
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)]) + margin + rng.normal(0, 1.3, 2)
    corners = ((corners + rng.normal(0, 0.3, (4, 2))) * 16).astype(np.int32)
    cv2.polylines(cell, [corners], True, int(rng.uniform(0, 110)), int(rng.choice([1, 1, 2])), cv2.LINE_AA, 4)
    # Dust is smaller than any point.
    for _ in range(rng.poisson(3) if rng.random() < 0.2 else 0):
        x, y = rng.integers(cell.shape[1]), rng.integers(len(cell))
        cell[y : y + rng.integers(1, 3), x : x + 1] = rng.integers(0, 150)
    return cell


def _scanned(cell: Picture, rng: np.random.Generator) -> Picture:
    """Return the cell blurred, shrunk, grainy, in black and white or compressed, and then enlarged again."""
    size, grey = cell.shape[::-1], cell.astype(np.float32)
    if rng.random() < 0.7:
        grey = cv2.GaussianBlur(grey, (0, 0), rng.uniform(0.3, 1.3))
    if rng.random() < 0.7:
        scale = rng.uniform(0.5, 1)
        grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)
    if rng.random() < 0.5:
        grey += rng.standard_normal(grey.shape, np.float32) * rng.uniform(0, 8) - rng.uniform(0, 25)
    if rng.random() < 0.28:
        darkest = np.sort(grey[len(grey) // 4 : -len(grey) // 4, len(grey.T) // 4 : -len(grey.T) // 4], axis=None)[12]
        grey = 255.0 * (grey > darkest + (min(225, grey.max()) - darkest) * rng.uniform(0.45, 0.8))
    cell = np.clip(grey, 0, 255).astype(np.uint8)
    if rng.random() < 0.45:
        _, jpeg = cv2.imencode(".jpg", cell, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(15, 80))])
        cell = cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE)
    return cv2.resize(cell, size, interpolation=cv2.INTER_LINEAR)

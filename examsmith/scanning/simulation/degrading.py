"""Spoils a clean page as a copier, a phone or rough handling would."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from examsmith.scanning.pictures import PIXELS_A_MM, Picture, Points, transformed

Rng = np.random.Generator


@dataclass
class Scan:
    """A page on its way to being a scan, which remembers how it has been moved."""

    picture: Picture
    moves_back: list[Callable[[Points], Points]] = field(default_factory=list)

    @property
    def size(self) -> tuple[int, int]:
        return self.picture.shape[1], self.picture.shape[0]

    def origin_of(self, points: Points) -> Points:
        """Return the pixels of the clean page that have ended up at these pixels."""
        for move_back in reversed(self.moves_back):
            points = move_back(points)
        return points

    def move(self, matrix: NDArray[np.generic], size: tuple[int, int], background: int) -> None:
        """Move the page by an affine or perspective matrix, into a picture of this size."""
        square = np.vstack([matrix, [0, 0, 1]])[:3]
        self.picture = np.asarray(cv2.warpPerspective(self.picture, square, size, borderValue=(background,)), np.uint8)
        self.moves_back.append(lambda points: transformed(points, np.linalg.inv(square)))


def _skew(scan: Scan, rng: Rng, degrees: float = 3) -> None:
    width, height = scan.size
    # No corner of the page moves further than it does on A4, since the feeder's guides hold a wide page straighter.
    angle = rng.uniform(-degrees, degrees) * min(1, height / width)
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), angle, 1)
    matrix = matrix + np.c_[np.zeros((2, 2)), rng.uniform(-2, 2, 2) * PIXELS_A_MM]
    scan.move(matrix, scan.size, int(rng.choice([255, 255, 30])))


def _turn(scan: Scan, rng: Rng) -> None:
    for _ in range(rng.integers(1, 4)):
        back = np.array([[0, -1, scan.size[0] - 1], [1, 0, 0], [0, 0, 1]], float)
        scan.picture = np.asarray(cv2.rotate(scan.picture, cv2.ROTATE_90_COUNTERCLOCKWISE), np.uint8)
        scan.moves_back.append(partial(transformed, matrix=back))


def _shrink(scan: Scan, rng: Rng) -> None:
    """Shrink the page as far as A3 to A4, and leave a white margin."""
    width, height = scan.size
    scale = rng.choice([0.707, 0.94, rng.uniform(0.75, 0.97)])
    scan.picture = np.asarray(cv2.GaussianBlur(scan.picture, (3, 3), 0.5), np.uint8)
    left, top = rng.uniform(0, 10, 2) * PIXELS_A_MM
    size = round(width * scale + 2 * left), round(height * scale + 2 * top)
    scan.move(np.array([[scale, 0, left], [0, scale, top]]), size, 255)


def _bend(scan: Scan, shift_at: Callable[[Points], Points]) -> None:
    """Give each pixel the grey of the one that lies `shift_at` it away."""
    width, height = scan.size
    columns, rows = ((np.arange(100) + 0.5) * side / 100 - 0.5 for side in scan.size)
    coarse = shift_at(np.stack(np.meshgrid(columns, rows), axis=-1)).astype(np.float32)
    shifts = np.asarray(cv2.resize(coarse, scan.size), np.float32)
    across = shifts[..., 0] + np.arange(width, dtype=np.float32)
    down = shifts[..., 1] + np.arange(height, dtype=np.float32)[:, None]
    scan.picture = np.asarray(cv2.remap(scan.picture, across, down, cv2.INTER_LINEAR, borderValue=(255,)), np.uint8)
    scan.moves_back.append(lambda points: points + shift_at(points))


def _stretch(scan: Scan, rng: Rng) -> None:
    """Let the feeder slip by up to 3 mm, within a few centimetres of the page."""
    axis = rng.integers(2)
    middle, length = rng.uniform(0.2, 0.8) * scan.size[axis], rng.uniform(20, 60) * PIXELS_A_MM
    slip = np.eye(2)[axis] * rng.uniform(-3, 3) * PIXELS_A_MM
    _bend(scan, lambda points: np.tanh((points[..., axis, None] - middle) / length) * slip / 2)


def _curl(scan: Scan, rng: Rng) -> None:
    """Bow the page, so that its middle seems up to 2 mm out of place in each direction."""
    size, bows = np.array(scan.size), rng.uniform(-1, 1, (2, 2)) * PIXELS_A_MM
    _bend(scan, lambda points: np.sin(np.pi * points / size) @ bows)


def _tear(scan: Scan, rng: Rng) -> None:
    """Tear off a corner, for 15 to 50 mm along each edge."""
    across, down = rng.uniform(15, 50, 2) * PIXELS_A_MM
    edge = np.linspace([across, 0], [0, down], 12) + rng.normal(0, PIXELS_A_MM, (12, 2))
    outline = np.vstack([[across, 0], edge, [0, down], [0, 0]])
    outline = np.where(rng.random(2) < 0.5, outline, np.array(scan.size) - outline)
    scan.picture = scan.picture.copy()
    cv2.fillPoly(scan.picture, [outline.astype(np.int32)], (int(rng.choice([255, 235, 30])),))


def _photograph(scan: Scan, rng: Rng) -> None:
    """Lay the page on a desk, and look at it from an angle in uneven light, with a shadow across it."""
    width, height = scan.size
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    inward = rng.uniform(0.01, 0.12, (4, 2)) * [[1, 1], [-1, 1], [-1, -1], [1, -1]] * scan.size
    scan.picture = np.asarray(cv2.GaussianBlur(scan.picture, (5, 5), rng.uniform(0.5, 1)), np.uint8)
    matrix = cv2.getPerspectiveTransform(corners, (corners + inward).astype(np.float32))
    scan.move(matrix, scan.size, int(rng.integers(40, 200)))

    x, y = np.meshgrid(np.linspace(-1, 1, 100), np.linspace(-1, 1, 100))
    light = rng.uniform(0.7, 0.85) + rng.uniform(-0.07, 0.07) * x + rng.uniform(-0.07, 0.07) * y
    angle = rng.uniform(0, 2 * np.pi)
    into_shadow = (x * np.cos(angle) + y * np.sin(angle) - rng.uniform(0, 0.7)) / rng.uniform(0.03, 0.3)
    light *= 1 - rng.uniform(0.1, 0.45) * (1 + np.tanh(into_shadow)) / 2
    lighting = cv2.resize((255 * light).astype(np.uint8), scan.size)
    scan.picture = np.asarray(cv2.multiply(scan.picture, lighting, scale=1 / 255), np.uint8)
    _add_noise(scan, rng, 4)


def _copy(scan: Scan, rng: Rng) -> None:
    """Blur the page a little, make its paper grey and its ink less than black, and add specks."""
    black, white = rng.uniform(10, 45), rng.uniform(232, 255)
    blurred = cv2.GaussianBlur(scan.picture, (3, 3), rng.uniform(0.4, 0.7))
    scan.picture = np.asarray(cv2.convertScaleAbs(blurred, alpha=(white - black) / 255, beta=black), np.uint8)
    for x, y in rng.uniform(0, scan.size, (rng.integers(0, 30), 2)):
        cv2.circle(scan.picture, (int(x), int(y)), 1, (int(rng.integers(40, 180)),), cv2.FILLED)
    _add_noise(scan, rng, 2)


def _add_noise(scan: Scan, rng: Rng, deviation: float) -> None:
    width, height = scan.size
    # One tile is repeated, since drawing a number for every pixel would take longer than all the rest.
    tile = rng.normal(0, deviation, (251, 251)).round().astype(np.int8)
    noise = np.tile(tile, (height // 251 + 1, width // 251 + 1))[:height, :width]
    scan.picture = np.asarray(cv2.add(scan.picture, noise, dtype=cv2.CV_8U), np.uint8)


def _compress(scan: Scan, rng: Rng, qualities: tuple[int, int] = (20, 60)) -> None:
    _, data = cv2.imencode(".jpg", scan.picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(*qualities))])
    scan.picture = np.asarray(cv2.imdecode(data, cv2.IMREAD_GRAYSCALE), np.uint8)


def _make_black_and_white(scan: Scan, rng: Rng) -> None:
    scan.picture = (scan.picture > rng.integers(128, 180)) * np.uint8(255)


Step = Callable[[Scan, Rng], None]
_skew_slightly = partial(_skew, degrees=1)
_compress_lightly = partial(_compress, qualities=(65, 90))

_STEPS: dict[str, list[Step]] = {
    "copier": [_skew_slightly, _copy, _compress_lightly],
    "skewed": [_skew, _copy],
    "turned": [_skew_slightly, _copy, _turn],
    "shrunk": [_shrink, _skew_slightly, _copy],
    "jpeg": [_skew_slightly, _copy, _compress],
    "black-and-white": [_skew_slightly, _copy, _make_black_and_white],
    "phone": [_curl, _photograph, _compress_lightly],
    "torn": [_tear, _skew_slightly, _copy],
    "stretched": [_stretch, _skew_slightly, _copy],
}
WAYS = (*_STEPS, "mixed")
"""The ways to degrade a page. "copier" is an office copier on a good day, and "mixed" has several faults at once."""


def _mixture(rng: Rng) -> list[Step]:
    def half_of(*steps: Step) -> list[Step]:
        return [step for step in steps if rng.random() < 0.5]

    if rng.random() < 0.3:
        return [*half_of(_tear), _curl, _photograph, *half_of(_turn), _compress]
    last_step = _compress if rng.random() < 0.5 else _make_black_and_white
    return [*half_of(_tear, _stretch, _shrink), _skew, _copy, *half_of(_turn), last_step]


def scan_of(picture: Picture, rng: Random | Rng, how: str) -> Scan:
    """Degrade a page of 8 pixels a millimetre in one of the `WAYS`, and keep track of where its points go."""
    own_rng = np.random.default_rng(int(rng.random() * 2**53))
    scan = Scan(picture)
    for step in _mixture(own_rng) if how == "mixed" else _STEPS[how]:
        step(scan, own_rng)
    return scan


def degrade(picture: Picture, rng: Random | Rng, how: str = "copier") -> Picture:
    """Return a page of 8 pixels a millimetre, degraded in one of the `WAYS`."""
    return scan_of(picture, rng, how).picture

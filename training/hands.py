"""The writers that the shipped reader learns from: rough synthetic hands, and MNIST's digits in many pens."""

import cv2
import numpy as np

from examsmith.scanning.pictures import PIXELS_A_MM
from examsmith.scanning.simulation.glyphs import Glyph, Hand, curve_through, drawn


class RoughHand(Hand):
    """A writer of any size and pen, whose strokes have hooks, fall short, wobble and run into one another."""

    def __init__(self, rng: np.random.Generator) -> None:
        height = np.clip(rng.normal(5.4, 1), 3, 7.5)
        super().__init__(rng, height, np.clip(rng.lognormal(-0.9, 0.27), 0.2, height / 7), rng.uniform(0.8, 2.2))
        self.gap = rng.choice([rng.uniform(-0.07, 0.1), rng.uniform(0.05, 0.3), rng.uniform(0.1, 0.55)])
        self.breadth = np.clip(self.breadth * 1.08, 0.62, 1.7)
        self.slant = np.clip(self.slant, -0.3, 0.55)

    def glyph(self, character: str) -> Glyph:
        if character != ".":
            return super().glyph(character)
        rng, size = self.rng, self.height * PIXELS_A_MM / 10
        # A dot, a dash, or a tiny ring or scribble.
        points = rng.uniform(-0.5, 0.5, (rng.choice([2, 2, 3, 6]), 2)) * rng.uniform(0, 2.2)
        place = (0, np.clip(rng.normal(9.3, 0.8), 7, 11))
        pen = self.pen * PIXELS_A_MM * rng.uniform(0.85, 1.2 if rng.random() < 0.6 else 2)
        picture, _, top = drawn([(curve_through(points) + place) * size], pen)
        return Glyph(picture, top)

    def strokes(self, character: str) -> list[np.ndarray]:
        rng = self.rng
        strokes = [self._roughened(stroke, 0.5 if character in "-," else 1) for stroke in super().strokes(character)]
        if character in "45" and rng.random() < 0.1:
            strokes = [np.concatenate(strokes[:-2] or strokes[:1]), np.concatenate(strokes[-2:])]
        if character.isdigit() and rng.random() < 0.5:
            # The waist of a digit may sit high or low, and its top may be wider or narrower than its foot.
            shift, taper = rng.normal(0, 0.7), rng.normal(0, 0.035)
            for stroke in strokes:
                stroke[:, 0] += (stroke[:, 0] - 3) * (stroke[:, 1] - 5) * taper
                stroke[:, 1] += shift * np.sin(stroke[:, 1] * np.pi / 10)
        middle = np.concatenate(strokes).mean(axis=0)
        angle = rng.normal(0, 0.08)
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        if character == "," and rng.random() < 0.3:
            turn = turn * (rng.uniform(-1, 1.5), 1)
        if character == "-" and rng.random() < 0.2:
            turn = turn * rng.uniform(1, 1.8)
        elif character.isdigit() and rng.random() < 0.15:
            turn = turn * (rng.uniform(0.75, 1.4), rng.uniform(0.7 if character == "0" else 0.8, 1.15))
        return [(stroke - middle) @ turn + middle for stroke in strokes]

    def _roughened(self, stroke: np.ndarray, amount: float) -> np.ndarray:
        rng = self.rng
        stroke = stroke + rng.normal(0, 0.17 * amount, 2)
        if rng.random() < 0.2:
            stroke = stroke + rng.normal(0, rng.uniform(0.03, 0.13), stroke.shape)
        for _ in range(2):
            stroke, luck = stroke[::-1], rng.random()
            if luck < 0.13:
                stroke = np.vstack([stroke, stroke[-1] + rng.normal(0, 0.65 * amount, 2)])
            elif luck < 0.25 and len(stroke) > 16:
                stroke = stroke[: -rng.integers(1, 5)]
            elif luck < 0.37 and len(stroke) > 5:
                stroke = np.vstack([stroke, stroke[-1] + (stroke[-1] - stroke[-3]) * rng.uniform(0, 1.1) * amount])
        return stroke


class ScannedHand(RoughHand):
    """Writes scanned digits, each warped anew, and as they are or with thinner or thicker lines."""

    def __init__(self, rng: np.random.Generator, digits: dict[str, list[np.ndarray]]) -> None:
        super().__init__(rng)
        self.digits = digits
        self.style = rng.choice(["as scanned", "sharpened", "retraced"])

    def glyph(self, character: str) -> Glyph:
        if character not in self.digits:
            return super().glyph(character)
        rng, size = self.rng, self.height * PIXELS_A_MM
        ink = self._warped(self.digits[character][rng.integers(len(self.digits[character]))], size)
        if self.style == "sharpened":
            ink = np.clip((ink - rng.uniform(0.25, 0.65)) * 4 + 0.5, 0, 1)
        elif self.style == "retraced":
            ink = self._retraced(ink)
        x, y, width, height = cv2.boundingRect((ink > 0.15).astype(np.uint8))
        picture = (255 - 255 * ink[y : y + height, x : x + width]).astype(np.uint8)
        return Glyph(picture, round((size - height) / 2))

    def _warped(self, image: np.ndarray, size: float) -> np.ndarray:
        """Return a digit of 28 by 28 pixels, 20 of them ink, slanted and bent, with about `size` pixels of ink."""
        rng, side = self.rng, round(size * 1.6)
        grid = np.stack(np.meshgrid(*[np.linspace(-16, 16, 5)] * 2), axis=-1)
        linear = np.diag(np.exp(rng.normal(0, (0.13, 0.05)))) + rng.normal(0, ((0, 0.06), (0.16, 0)))
        # The grid's points stand for the middles of five cells, so the outer ones lie a little beyond the edge.
        sources = 0.8 * grid @ linear + rng.normal(0, 0.65, grid.shape) + 13.5
        wide = np.pad(sources, ((1, 1), (1, 1), (0, 0)), mode="reflect", reflect_type="odd").astype(np.float32)
        edge = side // 5
        fine = cv2.resize(wide, (side + 2 * edge,) * 2, interpolation=cv2.INTER_LINEAR)[edge:-edge, edge:-edge]
        return np.clip(cv2.remap(image.astype(np.float32) / image.max(), fine, None, cv2.INTER_CUBIC), 0, 1)

    def _retraced(self, ink: np.ndarray) -> np.ndarray:
        """Return the middle of each line, drawn again with this writer's pen."""
        depth = cv2.distanceTransform((ink > 0.4).astype(np.uint8), cv2.DIST_L2, 3)
        ridge = (depth > 0) & (cv2.Laplacian(cv2.GaussianBlur(depth, (0, 0), 0.8), -1) < -0.42)
        away = cv2.distanceTransform((~ridge).astype(np.uint8), cv2.DIST_L2, 3)
        return np.clip(max(1, self.pen * PIXELS_A_MM / 2 - 0.2) - away, 0, 1) if ridge.any() else ink

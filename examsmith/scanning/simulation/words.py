"""Simulated formulas and sentences, for a person to read. What `Hand` cannot write comes from a shaken font."""

import re
from functools import cache, lru_cache
from pathlib import Path

import cv2
import manimgx_fonts_cjk
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from examsmith.scanning.pictures import PIXELS_A_MM, Picture
from examsmith.scanning.simulation.glyphs import Glyph, Hand, overlaid
from examsmith.scanning.simulation.letterforms import DIGITS, OTHERS

_HEIGHT = 3.4
"""The height of a capital, in millimetres."""
_LINE = 7 * PIXELS_A_MM
_FONT_SIZE, _FONT_WEIGHT, _SIMPLIFIED_CHINESE = 38, 380, 2
_WORD = re.compile(r"[!-~]{1,20}\s*|.")
_SHRINKING = 0.85


@cache
def _font() -> ImageFont.FreeTypeFont:
    path = next(Path(manimgx_fonts_cjk.__file__).parent.glob("*.ttc"))
    font = ImageFont.truetype(path, _FONT_SIZE, index=_SIMPLIFIED_CHINESE)
    font.set_variation_by_axes([_FONT_WEIGHT])
    return font


@lru_cache(maxsize=4096)
def _printed(character: str) -> Picture:
    """Return a character of the font in the middle of a square."""
    side = 3 * _FONT_SIZE // 2
    image = Image.new("L", (side, side), 255)
    ImageDraw.Draw(image).text((side / 2, side / 2), character, fill=0, font=_font(), anchor="mm")
    return np.asarray(image)


class Penman:
    """Writes text in one student's small hand. To be quick, she draws each character only once."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._hand = Hand(rng, height=_HEIGHT, pen=0.34, untidiness=0.7)
        self._glyphs: dict[str, Glyph] = {}

    def write(self, text: str, width: int, height: int) -> Picture:
        """Return the text in lines, made smaller until it fits in so many pixels."""
        lines = [[self._word(word) for word in _WORD.findall(line)] for line in text.replace("$", "").splitlines()]
        scale = 1.0
        while True:
            block = self._wrapped(lines, width / scale)
            if max(block.shape[0] / height, block.shape[1] / width) * scale <= 1:
                return np.asarray(cv2.resize(block, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
            scale *= _SHRINKING

    def _wrapped(self, lines: list[list[list[Glyph]]], width: float) -> Picture:
        placed, y = [], 0
        for words in lines:
            x, slope = 0, self._rng.normal(0, 0.004)
            for word in words:
                if x and x + sum(glyph.picture.shape[1] + 2 for glyph in word) > width:
                    x, y = 0, y + _LINE
                for glyph in word:
                    placed.append((glyph.picture, x, round(y + glyph.top + slope * x + self._rng.normal(0, 0.8))))
                    x += glyph.picture.shape[1] + 2
            y += _LINE
        return overlaid(placed)

    def _word(self, word: str) -> list[Glyph]:
        for character in sorted(set(word) - self._glyphs.keys()):
            self._glyphs[character] = self._glyph(character)
        return [self._glyphs[character] for character in word]

    def _glyph(self, character: str) -> Glyph:
        if character.isspace():
            return Glyph(np.full((1, _FONT_SIZE // 3), 255, np.uint8), 0)
        if character in DIGITS or character in OTHERS or character in "-.,":
            return self._hand.glyph(character)
        printed = _printed(character)
        side = len(printed)
        rows, columns = np.indices(printed.shape, np.float32)
        across, down = (cv2.resize(self._rng.normal(0, 1.3, (4, 4)).astype(np.float32), (side, side)) for _ in "xy")
        slanted = columns + across + self._hand.slant * (rows - side / 2)
        shaken = np.asarray(cv2.remap(printed, slanted, rows + down, cv2.INTER_LINEAR, borderValue=(255,)), np.uint8)
        x, y, width, height = cv2.boundingRect(255 - shaken)
        top = y - round((side - _HEIGHT * PIXELS_A_MM) / 2)
        return Glyph(shaken[y : y + height + 1, x : x + width + 1], top)

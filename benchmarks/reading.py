"""Measure how many handwritten numbers are accepted, rightly and wrongly, on simulated scans.

Real glyphs are written into the cells of the shipped final's answer sheets, which are degraded, identified and aligned
as in real use. The crossings-out are synthetic, and so are MNIST's signs and points, and most letters.
"""

import argparse
import json
import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle
from pathlib import Path
from string import digits

import cv2
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.identifying import STYLES, Page, printed_pages
from benchmarks.real_hands import DATA_SETS, DEFAULT_FOLDER, real_hands
from examsmith.exams.answer_sheets.geometry import Box
from examsmith.scanning.aligning import align
from examsmith.scanning.identifying import identify
from examsmith.scanning.ink import look_at
from examsmith.scanning.numbers import NumberReading, Readers
from examsmith.scanning.pictures import Picture, crop
from examsmith.scanning.simulation.crossings_out import crossed_out
from examsmith.scanning.simulation.degrading import WAYS, degrade
from examsmith.scanning.simulation.glyphs import Hand, overlaid
from examsmith.scanning.support import is_supported

_LOOK_ALIKE = ["17", "49", "79", "27", "35", "38", "56", "06", "08", "89"]
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")


@dataclass
class Written:
    kind: str
    """One of "plain", "struck out" and "not one number"."""
    text: str
    picture: Picture


def any_number(rng: np.random.Generator) -> str:
    """Return a number such as exams ask for: 35% have one digit, 25% two, and 40% one to three decimal places."""
    luck = rng.random()
    if luck < 0.6:
        text = str(rng.integers(10) if luck < 0.35 else rng.integers(10, 100))
    else:
        text = f"{rng.random() * rng.choice([1, 1, 10, 30]):.{rng.integers(1, 4)}f}"
    return "-" + text if float(text) and rng.random() < 0.3 else text


def write_something(hand: Hand, rng: np.random.Generator) -> Written:
    text, other, luck = any_number(rng), str(rng.integers(2, 10)), rng.random()
    if luck < 0.7:
        return Written("plain", text, hand.write(text.replace(".", ",") if rng.random() < 0.1 else text))
    if luck < 0.92:
        # Half are the three ways that leave the number easiest to read.
        way = rng.choice(["line", "slash", "cross"]) if rng.random() < 0.5 else None
        return Written("struck out", text, crossed_out(hand.write(text), rng, way))
    if luck < 0.98:
        text = str(
            rng.choice([f"{text}/{other}", f"{text}  {other}", f"{text}+{other}", f"{text}e", f"{text}X{other}"])
        )
        return Written("not one number", text, hand.write(text))
    first, small = hand.write(text), cv2.resize(hand.write(other), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    squeezed_in = (small, int(rng.integers(first.shape[1])), -len(small))
    return Written("not one number", f"{text} {other}", overlaid([(first, 0, 0), squeezed_in]))


def write_in(cell: Picture, hand: Hand, rng: np.random.Generator) -> Written:
    """Write something that fits, anywhere within a cell's border."""
    while True:
        written = write_something(hand, rng)
        room = np.array(cell.shape) - written.picture.shape
        if (room > 4).all():
            top, left = rng.integers(2, room - 2)
            under = cell[top:, left:][: written.picture.shape[0], : written.picture.shape[1]]
            np.minimum(under, written.picture, out=under)
            return written


def scanned_cells(
    pages: list[Page], hands: list[Hand], count: int, rng: np.random.Generator
) -> Iterator[tuple[Picture | None, Box, Written]]:
    """Yield at least so many cells, each with its aligned page, or with None if it goes to a person unread."""
    for how in cycle(WAYS):
        page = pages[rng.integers(len(pages))]
        picture = page.picture.copy()
        written = {box: write_in(crop(picture, box), rng.choice(hands), rng) for box in cells_of(page)}
        scan = degrade(picture, rng, how)
        aligned = align(scan, identify(scan), page.layout, page.code.page)
        inks = look_at(aligned.picture, page.layout, page.code.page) if aligned else {}
        for box in written:
            is_read = inks.get(box) == "written" and box not in aligned.unseen
            yield aligned.picture if is_read else None, box, written[box]
        count -= len(written)
        if count <= 0:
            return


def cells_of(page: Page) -> list[Box]:
    return [box for box in page.layout.boxes if box.page == page.code.page and box.type == "number"]


def near_misses(text: str) -> dict[str, set[Fraction]]:
    """Return the keys of which this answer would be a near miss, by what differs."""
    places = [place for place, character in enumerate(text) if character in digits]
    bare = text.replace(".", "")

    def changed(pairs: list[str]) -> list[str]:
        return [text[:at] + new + text[at + 1 :] for at in places for old, new in pairs if text[at] == old]

    keys = {
        "a digit changed": changed([old + new for old in digits for new in digits]),
        "a digit changed to one like it": changed([*_LOOK_ALIKE, *(pair[::-1] for pair in _LOOK_ALIKE)]),
        "a digit added": [text[:at] + text[at + 1 :] for at in places],
        "a digit lost": [text[:at] + new + text[at:] for at in range(len(text) + 1) for new in digits],
        "the sign": [text[1:] if text[0] == "-" else "-" + text],
        "the point": [bare, bare.lstrip("0"), *(bare[:at] + "." + bare[at:] for at in range(len(bare)))],
    }
    if "." not in text:
        keys["the point"].append(re.sub(r"(?=\d)", "0.", text, count=1))
    values = {kind: {Fraction(key) for key in keys[kind] if _PLAIN_NUMBER.fullmatch(key)} for kind in keys}
    return {kind: others for kind in values if (others := values[kind] - {Fraction(text)})}


def outcomes(written: Written, reading: NumberReading) -> Iterator[tuple[str, float]]:
    """Yield what became of one cell, as a share from 0 to 1 for each figure that it counts towards."""
    candidates = [text for text in json.loads(reading.evidence or "{}").get("shipped", ()) if "/" not in text]
    accepted = {Fraction(text) for text in candidates if is_supported(reading.evidence, [text])}
    if written.kind == "not one number":
        contained = {Fraction(number[0]) for number in re.finditer(r"-?[\d.]+", written.text)}
        yield "not one number: accepted as a number in it", bool(accepted & contained)
        yield "not one number: accepted as any number", bool(accepted)
    elif written.kind == "struck out":
        yield "struck out: accepted", Fraction(written.text) in accepted
    else:
        yield "right: accepted", bool(is_supported(reading.evidence, [written.text]))
        yield "right: prefilled rightly", reading.guess == written.text
        yield "right: taken for struck out", reading.is_struck_out
        yield "right: would be accepted for some other key", bool(accepted - {Fraction(written.text)})
        shares = {kind: len(keys & accepted) / len(keys) for kind, keys in near_misses(written.text).items()}
        yield from ((f"near miss, {kind}: accepted", share) for kind, share in shares.items())
        del shares["a digit changed to one like it"]
        yield "near miss, all: accepted", np.mean(list(shares.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("handwriting", nargs="?", type=Path, default=DEFAULT_FOLDER)
    parser.add_argument("--model", type=Path, help="the second reader's folder; by default it comes from the hub")
    parser.add_argument("--cells", type=int, default=4000, help="for each data set")
    parser.add_argument("--group", choices=["thresholds", "test"], default="test")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rng = np.random.default_rng(options.seed)
    readers = {"shipped reader": Readers(download=False)}
    if (both := Readers(options.model)).has_second:
        readers["both readers"] = both
    pages = [page for page in printed_pages(STYLES[0], 3, options.seed) if len(cells_of(page)) >= 15]

    for data_set in DATA_SETS:
        hands = real_hands(options.handwriting, data_set, options.group, rng)
        figures, seconds = defaultdict(lambda: defaultdict(list)), defaultdict(list)
        for page, box, written in scanned_cells(pages, hands, options.cells, rng):
            for name, reader in readers.items():
                reading = NumberReading("", False, b"")
                if page is not None:
                    start = time.process_time()
                    (reading,) = reader.read(page, [box])
                    seconds[name].append(time.process_time() - start)
                for figure, share in [("any: left unread for a person", page is None), *outcomes(written, reading)]:
                    figures[figure][name].append(share)
        print(f"\n{f'{data_set}, {len(hands)} writers':56}{'cells':>7}", *(f"{name:>16}" for name in readers))
        for figure, shares in sorted(figures.items()):
            count = len(shares["shipped reader"])
            print(f"{figure:56}{count:7}", *(f"{np.mean(shares[name]):16.3%}" for name in readers))
        print(f"{'milliseconds a cell':63}", *(f"{1000 * np.mean(seconds[name]):16.1f}" for name in readers))


if __name__ == "__main__":
    main()

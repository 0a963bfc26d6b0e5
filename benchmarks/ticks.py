"""Measures how ticks and blanks are told apart, on real answer sheets that are written on, degraded and aligned.

    python benchmarks/ticks.py HANDWRITING_FOLDER [--pages 400] [--group test] [--keep DIR]

V, X, / and the digits are real writers' (see real_hands.py). Marks called synthetic are drawn by a program.
"""

import argparse
import tempfile
import time
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np
from real_hands import real_hands

from examsmith import api
from examsmith.exams.answer_sheets.layouts import read_layouts
from examsmith.scanning.aligning import align
from examsmith.scanning.identifying import identify
from examsmith.scanning.ink import look_at
from examsmith.scanning.pictures import PIXELS_A_MM, crop
from examsmith.scanning.simulation.degrading import WAYS, degrade
from examsmith.scanning.simulation.filling import printed_pages, put, put_inside, put_mark
from examsmith.scanning.simulation.glyphs import Hand
from examsmith.scanning.simulation.tick_marks import TICKS

BLUEPRINT = """\
title: Ticks and blanks
answer_sheet: true
questions:
  - {id: choice, kind: concept, count: 18, marks: 2, options: {type: single}}
  - {id: pool, kind: pooling, level: easy, marks: 4, space: 0}
  - {id: tree, kind: alpha-beta, level: medium, marks: 10, space: 0}
  - {id: fnn, kind: fnn, level: medium, marks: 8, space: 2}
"""
TROUBLES = ("none", "none", "none", "pencil", "show-through", "half a millimetre off", "dirt")
# For each thing in a box, the answers of `look_at` that are wrong. Any other but "written" and "blank" costs a look.
IS_CHOSEN, IS_NOT_CHOSEN, IS_UNCLEAR = {"blank"}, {"written"}, {"blank", "written"}


class Student:
    """Writes all manner of things on a white page, and notes what is in each box and which answers would be wrong."""

    def __init__(self, shape, tracer, digits, rng):
        self.ink, self.truth = np.full(shape, 255, np.uint8), {}
        self.tracer, self.digits, self.rng = tracer, digits, rng
        self.style = rng.choice(["real", "synthetic", "awkward", "bubbles"], p=[0.6, 0.15, 0.2, 0.05])

    def tick_row(self, boxes):
        first, *others = (boxes[index] for index in self.rng.permutation(len(boxes)))
        self.truth |= dict.fromkeys(boxes, ("tick box: empty", IS_NOT_CHOSEN))
        if self.rng.random() < 0.1:
            return
        if self.style == "bubbles":
            self._mark(first, "filled", "filled in, as all her boxes are", IS_CHOSEN)
        elif self.style == "awkward" and self.rng.random() < 0.4:
            mark = self.rng.choice(["cancelled", "filled", "scribble", "ring", "dot"])
            if mark == "cancelled":
                self._mark(first, "filled", "blacked out beside a tick", IS_NOT_CHOSEN)
                self._mark(others[0], "tick", "tick", IS_CHOSEN)
            else:
                self._mark(first, mark, "a lone filled box" if mark == "filled" else mark, IS_UNCLEAR)
        else:
            mark = self.rng.choice(list("VX/") if self.style == "real" else TICKS)
            for box in [first, *others][: 1 + len(boxes) // 5]:
                if self.style == "real":
                    self._trace(box, mark)
                else:
                    self._mark(box, mark, mark, IS_CHOSEN)

    def _mark(self, box, mark, name, wrong):
        put_mark(self.ink, box, mark, self.tracer)
        self.truth[box] = f"tick box, synthetic: {name}", wrong

    def _trace(self, box, character):
        self.tracer.height = self.rng.choice([5.6, self.rng.uniform(3.2, 5.6)])
        x, y = self.rng.normal(0, 0.3, 2)
        self._centred(self.tracer.write(character), box.x + box.width / 2 + x, box.y + box.height / 2 + y)
        self.truth[box] = f"tick box, real: {character}", IS_CHOSEN

    def _centred(self, writing, x, y):
        put(self.ink, writing, x * PIXELS_A_MM - writing.shape[1] / 2, y * PIXELS_A_MM - len(writing) / 2)

    def cell(self, box, has_room_beside):
        rng, middle = self.rng, box.y + box.height / 2
        odd = ["over the border by up to 1 mm", "a lone thin 1", "a 1 against the border", "a lone -", "a lone ."]
        what = rng.choice(odd) if self.style == "awkward" and rng.random() < 0.5 else rng.choice(["empty", "number"])
        if self.style == "awkward" and has_room_beside and rng.random() < 0.5:
            what = "only beside the cell"
        self.digits.height = 5.6
        number = self.digits.write(str(rng.integers(-9, 100)))
        match what:
            case "number":
                put_inside(self.ink, box, number, rng)
            case "over the border by up to 1 mm":
                shift = box.height / 2 - len(number) / PIXELS_A_MM / 2 + rng.random()
                self._centred(number, box.x + box.width / 2, middle + rng.choice([-1, 1]) * shift)
            case "a lone thin 1":
                put_inside(self.ink, box, Hand(rng, pen=0.2).write("|"), rng)
            case "a 1 against the border":
                x = box.x + box.width / 2 + rng.choice([-1, 1]) * (box.width / 2 - rng.uniform(0.4, 1))
                self._centred(np.zeros((45, 3), np.uint8), x, middle)
            case "a lone -" | "a lone .":
                put_inside(self.ink, box, self.tracer.write(what[-1]), rng)
            case "only beside the cell":
                self._centred(number, box.x + box.width + rng.uniform(1, 6) + number.shape[1] / 16, middle)
        self.truth[box] = f"cell: {what}", IS_NOT_CHOSEN if what == "empty" else IS_CHOSEN

    def fill(self, boxes):
        rows = defaultdict(list)
        for box in boxes:
            if box.type == "tick":
                rows[box.question, box.part, box.row].append(box)
            elif box.type == "number":
                self.cell(box, has_room_beside=box.question == "pool" and box.column == 5)
            elif self.rng.random() < 0.5:
                self.truth[box] = "area: empty", IS_NOT_CHOSEN
            else:
                put_inside(self.ink, box, self.digits.write(str(self.rng.integers(10))), self.rng)
                self.truth[box] = "area: one digit", IS_CHOSEN
        for row in rows.values():
            self.tick_row(row)


def scanned(printed, ink, trouble, way, rng):
    """Return the page with this ink on it, degraded."""
    if trouble == "pencil":
        grain = cv2.resize(rng.uniform(0.7, 1.3, (600, 420)), ink.shape[::-1])
        ink = (255 - (255 - ink) * grain * rng.uniform(0.3, 0.6)).astype(np.uint8)
    page = np.minimum(printed, ink)
    if trouble == "show-through":
        back = cv2.GaussianBlur(255 - np.roll(page[:, ::-1], rng.integers(50, 300), axis=0), (0, 0), 1)
        page = cv2.subtract(page, (back * rng.uniform(0.08, 0.18)).astype(np.uint8))
    if trouble == "dirt":
        for x, y in rng.integers(0, page.shape[::-1], (500, 2)):
            page[y : y + rng.integers(1, 3), x : x + rng.integers(1, 3)] = rng.integers(0, 120)
    return degrade(page, rng, way)


def measure(folder, handwriting, group, count, keep):
    rng = np.random.default_rng(1)
    tracers, digit_writers = (real_hands(handwriting, name, group, rng) for name in ("unipen", "mnist"))
    layout = read_layouts(folder).current("P001")
    sheets = list(enumerate(printed_pages(folder / "answer-sheets" / "P001.pdf", layout), start=1))
    tallies, seconds = defaultdict(Counter), []
    for index, way, trouble in zip(range(count), cycle(WAYS), cycle(TROUBLES)):
        number, printed = sheets[rng.integers(len(sheets))]
        tracer = tracers[index % len(tracers)]
        student = Student(printed.shape, tracer, rng.choice([tracer, rng.choice(digit_writers)]), rng)
        student.fill([box for box in layout.boxes if box.page == number])
        picture = scanned(printed, student.ink, trouble, way, rng)
        if not (aligned := align(picture, identify(picture), layout, number)):
            tallies["pages that were not aligned"]["to a person"] += 1
            continue
        page = aligned.picture
        shift = rng.choice([-4, 0, 4], 2) if trouble == "half a millimetre off" else (0, 0)
        start = time.process_time()
        inks = look_at(np.roll(page, shift, axis=(0, 1)), layout, number)
        seconds.append(time.process_time() - start)
        is_binary_pencil = trouble == "pencil" and np.isin(picture[::9, ::9], (0, 255)).all()
        for box, (name, wrong) in student.truth.items():
            ink = "doubtful" if box in aligned.unseen else inks[box]
            outcome = "wrong" if ink in wrong else "decided" if ink in ("blank", "written") else "to a person"
            if is_binary_pencil:
                is_bare = set(inks.values()) == {"blank"}
                name = f"pencil in black and white, {'page comes out bare' if is_bare else 'others'}: "
                name += "empty" if wrong == IS_NOT_CHOSEN else "written"
            tallies[name][outcome] += 1
            if keep and outcome != "decided":
                label = f"{outcome} {name} {index} {way} {trouble} {ink} {box.x} {box.y}".replace("/", "slash")
                cv2.imwrite(str(keep / f"{label.replace(':', '')}.png"), crop(page, box.grown(5)))
    print(f"{count} pages by {len(tracers)} + {len(digit_writers)} writers, {1000 * np.mean(seconds):.0f} ms a page")
    return tallies


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("handwriting", type=Path)
    parser.add_argument("--pages", type=int, default=400)
    parser.add_argument("--group", choices=["thresholds", "test"], default="test")
    parser.add_argument("--keep", type=Path, help="a folder for a picture of each box that is wrong or undecided")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as home:
        blueprint, folder = Path(home, "blueprint.yaml"), Path(home, "exam")
        blueprint.write_text(BLUEPRINT, encoding="utf-8")
        api.generate(blueprint, folder, seed=1, solutions=False)
        tallies = measure(folder, arguments.handwriting, arguments.group, arguments.pages, arguments.keep)
    tallies["tick box, real: all"] = sum((tally for name, tally in tallies.items() if "real" in name), Counter())
    print(f"{'':58} {'boxes':>7} {'decided':>8} {'to a person':>12} {'wrong':>6}")
    for name, tally in sorted(tallies.items()):
        decided = 1 - tally["to a person"] / max(1, tally.total())
        print(f"{name:58} {tally.total():7} {decided:8.2%} {tally['to a person']:12} {tally['wrong']:6}")


if __name__ == "__main__":
    main()

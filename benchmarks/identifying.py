"""Measure how many degraded pages are identified and aligned, and how far their boxes end up from where they belong.

The pages are the shipped final's answer sheets, in A4 and A3, with real glyphs in the boxes and straying from them.
The scans are simulated.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import yaml
from threadpoolctl import threadpool_limits

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import examsmith
from benchmarks.real_hands import DATA_SETS, DEFAULT_FOLDER, real_hands
from examsmith.exams.answer_sheets.codes import code_of_seed, code_of_student
from examsmith.exams.answer_sheets.geometry import PageCode, SheetLayout
from examsmith.exams.answer_sheets.layouts import read_layouts
from examsmith.exams.exam import read_exam
from examsmith.scanning.aligning import align
from examsmith.scanning.files import pictures_in
from examsmith.scanning.identifying import identify
from examsmith.scanning.pictures import PIXELS_A_MM, Picture
from examsmith.scanning.simulation.degrading import WAYS, scan_of

FINAL = Path(__file__).resolve().parents[1] / "problem_banks/blueprints/final.yaml"
STYLES = [("A4", "university", "zh"), ("A4", "plain", "en"), ("A3", "university", "zh")]


@dataclass
class Page:
    code: PageCode
    layout: SheetLayout
    picture: Picture


@dataclass
class Tally:
    counts: Counter = field(default_factory=Counter)
    errors: list[float] = field(default_factory=list)
    """For each box that was seen, the millimetres by which its worst corner is out of place."""


def write_in(page: Page, hand, rng: np.random.Generator) -> None:
    """Write in most boxes of a page, with no care for their borders."""
    for box in page.layout.boxes:
        if box.page != page.code.page or rng.random() < (0.6 if box.type == "tick" else 0.2):
            continue
        for _ in range(1 + int(box.width * box.height / 600)):
            ink = hand.write("V" if box.type == "tick" else f"{rng.normal(0, 5):.{rng.integers(3)}f}")
            room = np.maximum(0, np.array([box.height, box.width]) * PIXELS_A_MM - ink.shape)
            top, left = rng.normal((box.y, box.x), 0.7) * PIXELS_A_MM + rng.uniform(0, room)
            under = page.picture[int(top) :, int(left) :][: ink.shape[0], : ink.shape[1]]
            np.minimum(under, ink[: under.shape[0], : under.shape[1]], out=under)


def printed_pages(style: tuple[str, str, str], students: int, seed: int) -> list[Page]:
    """Print the final's answer sheets for so many students, and return their pages."""
    blueprint = yaml.safe_load(FINAL.read_text("utf-8"))
    blueprint |= dict(zip(("size", "layout", "language"), style, strict=True))
    pages = []
    with TemporaryDirectory() as name:
        source, roster, folder = (Path(name) / file for file in ("final.yaml", "class.csv", "exam"))
        source.write_text(yaml.safe_dump(blueprint), "utf-8")
        roster.write_text("student,name\n" + "".join(f"2026{n:04},Student {n}\n" for n in range(students)), "utf-8")
        examsmith.generate(source, folder, roster=roster, seed=f"{seed} {style}", solutions=False, schemes=False)
        exam, layouts = read_exam(folder), read_layouts(folder)
        for seat in exam.students:
            layout, copy = layouts.current(seat.paper), code_of_student(exam.seed, seat.student)
            for number, picture in enumerate(pictures_in(folder / "answer-sheets" / f"{seat.paper}.pdf"), start=1):
                size = [round(side * PIXELS_A_MM) for side in layout.size]
                code = PageCode(code_of_seed(exam.seed), seat.paper, copy, number, layout.id)
                pages.append(Page(code, layout, cv2.resize(picture, size, interpolation=cv2.INTER_CUBIC)))
    return pages


def try_page(page: Page, how: str, rng: np.random.Generator) -> Tally:
    scan = scan_of(page.picture, rng, how)
    start = time.process_time()
    sighting = identify(scan.picture)
    is_right = sighting.code == page.code
    aligned = align(scan.picture, sighting, page.layout, page.code.page) if is_right else None
    tally = Tally(Counter(pages=1, identified=is_right, wrong=bool(sighting.code) and not is_right))
    tally.counts.update(milliseconds=1000 * (time.process_time() - start), aligned=aligned is not None)
    for box in page.layout.boxes if aligned else ():
        if box in aligned.unseen:
            tally.counts["unseen"] += 1
        elif box.page == page.code.page:
            corners = np.array([(x, y) for x in (box.x, box.x + box.width) for y in (box.y, box.y + box.height)], float)
            read_from = (scan.origin_of(aligned.fit.in_picture(corners)) + 0.5) / PIXELS_A_MM
            tally.errors.append(np.linalg.norm(read_from - corners, axis=1).max())
    return tally


def report(tallies: dict[str, Tally]) -> None:
    counted = ("pages", "identified", "wrong", "aligned", "unseen")
    print(f"{'':16}", *(f"{name:>10}" for name in (*counted, "boxes seen", "median mm", "99.9% mm", "worst mm", "ms")))
    for name, tally in tallies.items():
        counts = [*(tally.counts[name] for name in counted), len(tally.errors)]
        errors = np.percentile(tally.errors or [np.nan], [50, 99.9, 100])
        speed = tally.counts["milliseconds"] / tally.counts["pages"]
        print(f"{name:16}", *(f"{n:10}" for n in counts), *(f"{mm:10.2f}" for mm in errors), f"{speed:10.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=2000)
    parser.add_argument("--students", type=int, default=5, help="how many copies are printed in each style")
    parser.add_argument("--handwriting", type=Path, default=DEFAULT_FOLDER)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    threadpool_limits(1)
    rng = np.random.default_rng(options.seed)
    hands = [hand for name in DATA_SETS for hand in real_hands(options.handwriting, name, "test", rng)]
    pages = [page for style in STYLES for page in printed_pages(style, options.students, options.seed)]
    for page in pages:
        write_in(page, rng.choice(hands), rng)

    tallies = defaultdict(Tally, {name: Tally() for name in WAYS})
    for how in islice(cycle(WAYS), options.pages):
        page = rng.choice(pages)
        result = try_page(page, how, rng)
        for name in ("all", how, "A4" if page.layout.size[0] < page.layout.size[1] else "A3"):
            tallies[name].counts.update(result.counts)
            tallies[name].errors += result.errors
    print(f"{len(pages)} different pages, seed {options.seed}")
    report(tallies)


if __name__ == "__main__":
    main()

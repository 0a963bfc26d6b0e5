"""Counts the keys and clicks that marking the shipped final takes, and times the wait for the next script.

    python benchmarks/marking.py HANDWRITING_FOLDER [--students 120] [--model DIR] [--shared N] [--keep DIR]

A simulated class gets 70% right, in the hands of the test group's writers (see real_hands.py); words and formulas are
synthetic. Its sheets go through a simulated copier and are scanned. A simulated marker then confirms and marks them
in Chromium, on `examsmith mark`, and downloads the gradebook. That is compared with what the grader gives to the same
answers when they are typed. The run fails if it differs, or if a limit is passed.
"""

import argparse
import csv
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from statistics import median
from threading import Thread

import cv2
import numpy as np
from playwright.sync_api import sync_playwright
from real_hands import DATA_SETS, real_hands
from simulated_marker import WATCH, SimulatedMarker

from examsmith import api
from examsmith.exams.exam import ProblemCache, read_exam
from examsmith.scanning.simulation.scripts import ExamRoom, save_scan
from examsmith.scanning.simulation.students import simulate_class
from examsmith.store.tables import Reading, WrittenPart
from examsmith.workflows.folder_store import FolderStore
from generator.steps import down_to_step
from graders.marking import mark

FINAL = Path(__file__).parent.parent / "problem_banks" / "blueprints" / "final.yaml"
MOST_INPUTS, LONGEST_WAIT = 20, 200
SEED = 1
WINDOW = {"width": 1920, "height": 940}


@cache
def _room(folder, handwriting):
    cv2.setNumThreads(1)
    hands = [real_hands(handwriting, data_set, "test", np.random.default_rng(SEED)) for data_set in DATA_SETS]

    def writer(rng):
        of_one_set = hands[rng.integers(len(hands))]
        hand = of_one_set[rng.integers(len(of_one_set))]
        return type(hand)(rng, hand.samples, {})

    return ExamRoom(folder, writer, SEED)


def _sit(folder, handwriting, script):
    path = folder.parent / f"{script.student}.pdf"
    save_scan(_room(folder, handwriting).pages(script), path)
    return path


def scanned_final(home, options):
    """Make the final in `home`, have it sat, and scan it. Return its folder."""
    folder, roster = home / "scanned", home / "roster.csv"
    roster.write_text("student,name\n" + "".join(f"{20240000 + n},S{n}\n" for n in range(options.students)), "utf-8")
    with timed("generating"):
        api.generate(FINAL, folder, roster=roster, shared=options.shared, seed=SEED, solutions=False, schemes=False)
    with timed("writing and copying"), ProcessPoolExecutor() as pool:
        scans = list(pool.map(partial(_sit, folder, options.handwriting), simulate_class(folder, seed=SEED)))
    with timed("scanning"):
        summary = api.scan(folder, scans, model=options.model)
    print(f"pages: {summary['pages']}\nboxes: {summary['boxes']}")
    return folder


def true_marks(folder, scripts):
    """Return the marks, the full marks and the mistake of each (student, question, part), by the grader.

    Where it leaves a typed answer to a person, as an essay, the key has full marks and anything else a third.
    """
    exam, truth = read_exam(folder), {}
    problem_at = ProblemCache(exam)
    for script in scripts:
        for question in exam.questions():
            problem = problem_at(script.seat.paper, question)
            answers = {part: script.typed[f"{question}.{part}"] for part in problem.marks}
            for part, verdict in mark(problem, answers).parts.items():
                score = verdict.score
                if score is None:
                    is_key = answers[part] == problem.answers[part].key(exam.language).partition("\n")[0]
                    score = verdict.max if is_key else down_to_step(verdict.max / 3, problem.step)
                truth[script.student, question, part] = score, verdict.max, verdict.mistake
    return truth


def truth_by_id(folder, scripts, truth):
    """Return what is written in each box, and the true marks of each part, by the ids that the pages have for them."""
    written = {
        (script.student, box.question, box.part, box.row, box.column): text
        for script in scripts
        for box, text in script.written.items()
    }
    with FolderStore(folder).pile() as pile:
        places = {p.id: (p.page.student, p.question, p.part) for p in pile.db.scalars(pile.select(WrittenPart))}
        readings = pile.db.scalars(pile.select(Reading))
        boxes = {box.id: written.get((*places[box.part_id], box.row, box.column), "") for box in readings}
    return boxes, {part_id: truth.get(place) for part_id, place in places.items()}


@contextmanager
def timed(what):
    start = time.perf_counter()
    yield
    print(f"{what}: {time.perf_counter() - start:.0f} s", flush=True)


@contextmanager
def marking_tab(folder):
    """Run `examsmith mark`, and open its link in Chromium."""
    command = [sys.executable, "-m", "examsmith", "mark", folder, "--port", "0", "--lang", "en"]
    pipes = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as server, sync_playwright() as playwright:
        try:
            link = next(found[0] for line in server.stderr if (found := re.search(r"http\S+/open/\S+", line)))
            Thread(target=sys.stderr.writelines, args=(server.stderr,), daemon=True).start()
            tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(viewport=WINDOW)
            tab.set_default_timeout(120_000)
            tab.add_init_script(WATCH)
            tab.goto(link)
            yield tab
        finally:
            server.terminate()


def differences(gradebook, truth):
    """List the cells of the gradebook that are not what they should be."""
    expected = Counter()
    for (student, question, _), (score, _, _) in truth.items():
        expected[student, question] += score
    with gradebook.open(encoding="utf-8-sig") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    cells = {(student, question): rows.get(student, {}).get(question) for student, question in expected}
    wrong = [place for place, cell in cells.items() if not cell or Fraction(cell) != expected[place]]
    return [f"{place}: {cells[place] or 'no mark'}, not {float(expected[place]):g}" for place in wrong]


def measure(folder, pause):
    """Have the simulated marker work through a scanned folder, print the figures, and return whether they pass."""
    with timed("working out the truth"):
        scripts = simulate_class(folder, seed=SEED)
        truth = true_marks(folder, scripts)
        boxes, parts = truth_by_id(folder, scripts, truth)
    gradebook, to_confirm = folder.parent / "downloaded.csv", 0
    with timed("confirming and marking"), marking_tab(folder) as tab:
        marker = SimulatedMarker(tab, boxes, parts, pause)
        # The grader may send some parts back to a person when the gradebook is made.
        for _ in range(3):
            if tab.locator("#confirm.next").count():
                before = len(marker.noted("inputs"))
                marker.confirm()
                to_confirm += len(marker.noted("inputs")) - before
            marker.mark()
            marker.download_gradebook(gradebook)
            tab.reload()
            if tab.locator("#gradebook.next").count():
                break
        inputs, waits, openings = len(marker.noted("inputs")), sorted(marker.noted("waits")), marker.noted("openings")

    count, wrong = len(scripts), differences(gradebook, truth)
    right = sum(score == out_of for score, out_of, _ in truth.values()) / len(truth)
    print(f"\n{count} students, with full marks in {right:.0%} of their parts")
    for what, number in marker.shown.items():
        print(f"  {what}: {number}")
    print(f"keys and clicks a script: {inputs / count:.1f}, of which {to_confirm / count:.1f} on contact sheets")
    late = sum(wait > LONGEST_WAIT for wait in waits)
    print(
        f"from a key to the next script, {len(waits)} times: median {median(waits):.0f} ms,"
        f" 95% within {waits[int(0.95 * len(waits))]:.0f} ms, longest {waits[-1]:.0f} ms, {late} over {LONGEST_WAIT} ms"
    )
    print(
        f"opening a question, {len(openings)} times: median {median(openings):.0f} ms, longest {max(openings):.0f} ms"
    )
    print(f"marks in the gradebook that differ from the truth: {len(wrong)}", *wrong[:20], sep="\n  ")
    return inputs <= MOST_INPUTS * count and not late and not wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("handwriting", type=Path)
    parser.add_argument("--students", type=int, default=120)
    parser.add_argument("--shared", type=int, help="how many papers go round; by default each student has her own")
    parser.add_argument("--model", type=Path, help="the second reader's folder; by default it comes from the hub")
    parser.add_argument("--pause", type=float, default=0.1, help="the seconds for which she looks at a script")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the scanned class, and gives it to later runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        home = options.keep or Path(temporary)
        home.mkdir(parents=True, exist_ok=True)
        scanned = home / "scanned" if (home / "scanned" / "readings.csv").exists() else scanned_final(home, options)
        has_passed = measure(Path(shutil.copytree(scanned, Path(temporary) / "marked")), options.pause)
    sys.exit(0 if has_passed else "a limit is passed, or the gradebook differs")


if __name__ == "__main__":
    main()

"""Time `examsmith grade` on the sample final, where every student has her own paper, and measure memory and scaling."""

import argparse
import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from shutil import copytree
from tempfile import TemporaryDirectory

import psutil

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

import examsmith  # noqa: E402
from generator.registry import read_problem  # noqa: E402
from tests import students  # noqa: E402
from tests.helpers import read_csv, write_csv  # noqa: E402

BLUEPRINT = ROOT / "problem_banks" / "blueprints" / "final.yaml"


def measure(command: list) -> tuple[float, float]:
    """Seconds, and the most megabytes that the process and its workers held together."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.TimeoutExpired, psutil.NoSuchProcess):
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))
                process.wait(0.1)
    if process.returncode:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, peak / 2**20


def sit(folder: Path, count: int) -> None:
    """Make the exam, and the answers of a class that gets two questions in three right."""
    examsmith.generate(BLUEPRINT, folder / "exam", versions=count, seed=1, formats="md", solutions=False, force=True)
    exam = json.loads((folder / "exam" / "exam.json").read_bytes())
    papers, rng, rows = {paper["code"]: paper["problems"] for paper in exam["papers"]}, Random(1), []
    for seat in exam["students"]:
        ability, row = rng.betavariate(4, 2), {"student": seat["student"]}
        for problem in papers[seat["paper"]]:
            answers = students.answers(read_problem(problem), rng, ability)
            row |= {f"{problem['question']}.{part}": text for part, text in answers.items()}
        rows.append(row)
    write_csv(folder / "answers.csv", rows)


def grade(folder: Path) -> tuple[float, float]:
    """On a copy, so that no run finds the marks of an earlier one."""
    with TemporaryDirectory() as scratch:
        exam = copytree(folder / "exam", Path(scratch, "exam"))
        seconds, megabytes = measure([sys.executable, "-m", "examsmith", "grade", exam, folder / "answers.csv"])
        book = read_csv(exam / "gradebook.csv")
    mean = sum(float(row["total"] or 0) for row in book) / len(book)
    reviews = sum(int(row["to_review"] or 0) for row in book)
    print(f"{len(book):,} students: {seconds:.1f} s, {megabytes:.0f} MB; mean mark {mean:.1f}, {reviews} to review")
    return seconds, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--keep", type=Path, help="a folder in which the exams and answers are kept, and found again")
    options = parser.parse_args()
    times = []
    with TemporaryDirectory() as scratch:
        for count in options.students:
            folder = Path(options.keep or scratch, str(count))
            if not (folder / "answers.csv").exists():
                folder.mkdir(parents=True, exist_ok=True)
                sit(folder, count)
            times.append(grade(folder)[0])
    for count, seconds in zip(options.students[1:], times[1:], strict=True):
        print(f"{count:,} take {seconds / times[0]:.1f}x the time of {options.students[0]:,}")


if __name__ == "__main__":
    main()

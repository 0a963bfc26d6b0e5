"""Time the web app while a class practises: each student answers a part every five seconds, then asks for more."""

import argparse
import json
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from examsmith.exams.roster import Student
from examsmith.practice.exercises import exercise
from tests import students
from tests.server import Server, Visitor
from tests.web import new_school

KINDS = ("translation", "translation", "resolution", "alpha-beta", "fnn", "convolution", "pooling", "attention")
"""The kinds of the sample final."""
PAUSE = 5
"""The seconds between one student's answers."""
FAILED = 0
"""Stands for the status of a request that got no reply, or of an answer that got no verdict."""


def plan_practice(rng: Random, db: object, answers: int) -> list[tuple[str, dict[str, str]]]:
    """Return one student's problems, each as its address and what the student will type for each part.

    They are drawn here in another database, so that the server still has to draw them.
    """
    problems = []
    while sum(len(texts) for _, texts in problems) < answers:
        slug = f"{rng.choice(KINDS)}.medium.{rng.randbytes(4).hex()}"
        texts = students.answers(exercise(db, slug).problem, rng)
        problems.append((slug, {part: text or "0" for part, text in texts.items()}))
    return problems


def practise(port: int, student: Visitor, problems: list, start: float, answers: int) -> list[tuple[str, float, int]]:
    """Make one student's requests, and return each one's sort, seconds and status.

    An answer is timed from when it was due, so a slow reply cannot thin the load.
    """
    timings, due = [], start

    def ask(what: str, path: str, since: float, **request: object) -> None:
        try:
            status, text = student.ask(port, path, **request)
            if what == "answer" and status == 200 and "parts" not in json.loads(text):
                status = FAILED
        except OSError:
            status = FAILED
        timings.append((what, time.perf_counter() - since, status))

    for slug, texts in problems:
        for number, (part, text) in enumerate(texts.items()):
            if due >= start + answers * PAUSE:
                return timings
            if number == 0:
                time.sleep(max(0, due - PAUSE / 2 - time.perf_counter()))
                ask("new problem", f"/p/{slug}", time.perf_counter())
            time.sleep(max(0, due - time.perf_counter()))
            ask("answer", f"/p/{slug}/answer", due, data={"part": part, "text": text})
            due += PAUSE
    return timings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--workers", default="2")
    parser.add_argument("--database", help="an empty one, in place of a new SQLite file")
    options = parser.parse_args()
    rng, answers = Random(1), options.seconds // PAUSE
    with TemporaryDirectory() as scratch:
        with new_school(Path(scratch, "plans.db")) as other, other.db() as db:
            plans = [plan_practice(rng, db, answers) for _ in range(options.students)]
        database = options.database or Path(scratch, "class.db")
        with new_school(database) as school:
            school.enrol([Student(f"{number:03}") for number in range(options.students)])
        with Server(database, "--workers", options.workers) as server, ThreadPoolExecutor(options.students) as pool:
            port = server.port
            visitors = [Visitor().sign_in(port, f"{n:03}", school.secrets[f"{n:03}"]) for n in range(options.students)]
            start = time.perf_counter() + PAUSE
            runs = [
                pool.submit(practise, port, student, problems, start + rng.uniform(0, PAUSE), answers)
                for student, problems in zip(visitors, plans, strict=True)
            ]
            timings = [timing for run in runs for timing in run.result()]
    by_request = defaultdict(list)
    for what, seconds, _ in timings:
        by_request[what].append(1000 * seconds)
    for what, times in by_request.items():
        spread = f"median {median(times):.0f} ms, 95% within {quantiles(times, n=20)[-1]:.0f} ms"
        print(f"{what}: {len(times):,} requests; {spread}, slowest {max(times):.0f} ms")
    print("errors:", dict(Counter(status for _, _, status in timings if status != 200)) or "none")


if __name__ == "__main__":
    main()

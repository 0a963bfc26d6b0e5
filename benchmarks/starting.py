"""Time a class that starts a browser-only final together: from pressing Start until each student has a paper."""

import argparse
import json
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Barrier

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from examsmith.classroom.exams import create_exam
from examsmith.exams.blueprint import sample_text
from examsmith.exams.roster import Student
from tests.server import Server, Visitor
from tests.web import School, new_school

MINUTES = 120


def cpu_seconds(server: Server) -> float:
    main = psutil.Process(server.process.pid)
    return sum(
        process.cpu_times().user + process.cpu_times().system for process in [main, *main.children(recursive=True)]
    )


def assign_the_final(school: School) -> None:
    with school.db() as db:
        create_exam(db, sample_text("final"))
    tomorrow, teacher = datetime.now(UTC) + timedelta(days=1), school.client("teacher")
    terms = {"deadline": f"{tomorrow:%Y-%m-%dT%H:%M}", "offset": 0, "minutes": MINUTES}
    began = time.perf_counter()
    reply = teacher.send("/teacher/exams/1/online", data=terms)
    assert reply.status_code == 303, reply.text
    print(f"assigning: {time.perf_counter() - began:.1f} s")


def load(port: int, student: Visitor, path: str, cached: set[str], form: dict[str, object] | None = None) -> str:
    """Fetch a page, and those of its scripts and style sheets that the browser does not have yet."""
    status, page = student.ask(port, path, form)
    assert status == 200, page
    # A script can import others, as in: import { x } from "./site.js";
    imports = [f"/static/{name}" for name in re.findall(r'(?m)^import .*"\./(.+)";', page)]
    for file in re.findall('"(/static/.+?)"', page) + imports:
        if file not in cached:
            cached.add(file)
            load(port, student, file, cached)
    return page


def start(port: int, student: Visitor, cached: set[str], all_ready: Barrier) -> tuple[float, float, str]:
    """Press Start as one student. Return the wait, the seconds lost from the clock, and the text of the paper."""
    all_ready.wait()
    pressed = time.perf_counter()
    page = load(port, student, "/exams/begin", cached, {"exam": 1, "attempt": 1, "at_once": ""})
    assert "data-answer" in page, page
    wait = time.perf_counter() - pressed
    status, reply = student.ask(port, re.findall(r"/exams/\d+/answers", page)[0], data={"edits": [], "arrived": True})
    assert status == 200, reply
    lost = MINUTES * 60 - json.loads(reply)["seconds_left"]
    statements = re.findall('(?s)"passage">(.*?)<fieldset', page)
    return wait, lost, " ".join(statements)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--workers", default="2")
    parser.add_argument("--database", help="an empty one, in place of a new SQLite file")
    options = parser.parse_args()
    logins = [f"{number:03}" for number in range(options.students)]
    with TemporaryDirectory() as scratch:
        database = options.database or Path(scratch, "class.db")
        with new_school(database) as school:
            assign_the_final(school.enrol([Student(login) for login in logins]))
        with Server(database, "--workers", options.workers) as server, ThreadPoolExecutor(len(logins)) as pool:
            port = server.port
            visitors = [Visitor().sign_in(port, login, school.secrets[login]) for login in logins]
            caches: dict[Visitor, set[str]] = {student: set() for student in visitors}
            for student in visitors:
                load(port, student, "/exams", caches[student])
            all_ready, cpu_before = Barrier(len(logins)), cpu_seconds(server)
            runs = [pool.submit(start, port, student, caches[student], all_ready) for student in visitors]
            waits, lost, papers = zip(*(run.result() for run in runs), strict=True)
            used = cpu_seconds(server) - cpu_before
    print(f"{len(set(papers))} different papers for {len(logins)} students; the server used {used:.1f} s of CPU")
    print(
        f"wait: median {median(waits):.2f} s, 95% within {quantiles(waits, n=20)[-1]:.2f} s, slowest {max(waits):.2f} s"
    )
    print(f"most lost from a clock: {max(lost):.2f} s")


if __name__ == "__main__":
    main()

"""Time the whole command that exports the exam in five-problems.yaml to Moodle XML."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

EXAMSMITH = [sys.executable, "-m", "examsmith"]
BLUEPRINT = Path(__file__).resolve().with_name("five-problems.yaml")


def measure(command: list, environment: dict[str, str]) -> tuple[float, float]:
    """Run a command. Return the seconds on the clock, and those of CPU in all processes (which Windows gives as 0)."""
    start, before = time.perf_counter(), os.times()
    subprocess.run(command, env=environment, check=True, capture_output=True)
    seconds, after = time.perf_counter() - start, os.times()
    return seconds, after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=120)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--folder", type=Path, help="an exam folder to export, in place of a new one")
    options = parser.parse_args()

    with TemporaryDirectory() as scratch:
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(Path(scratch, "pyc"))}
        folder, output = options.folder or Path(scratch, "exam"), Path(scratch, "questions.xml")
        if not options.folder:
            choices = ["--versions", str(options.papers), "--seed", "1", "--lang", options.lang, "--format", "md"]
            measure([*EXAMSMITH, "generate", BLUEPRINT, "-o", folder, *choices, "--no-solutions"], environment)
        command = [*EXAMSMITH, "export", folder, "--to", "moodle", "-o", output]
        # pip compiles what it installs. A first run, which is not counted, does the same for a checkout.
        measure(command, environment)
        runs = [measure(command, environment) for _ in range(options.runs)]
        seconds, cpu = zip(*runs, strict=True)
        questions = sum(element.get("type") != "category" for element in ElementTree.parse(output).getroot())
        print(
            f"{questions} questions, {output.stat().st_size / 1e6:.1f} MB: median {median(seconds):.2f} s "
            f"({min(seconds):.2f} to {max(seconds):.2f}), {median(cpu):.2f} s of CPU"
        )


if __name__ == "__main__":
    main()

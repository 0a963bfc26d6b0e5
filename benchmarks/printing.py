"""Time `examsmith generate` with its default settings against compiling the same pages with LaTeX."""

import argparse
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

EXAMSMITH = [sys.executable, "-m", "examsmith"]
FINAL = Path(__file__).resolve().parents[1] / "problem_banks" / "blueprints" / "final.yaml"
ENGINES = {"en": "pdflatex", "zh": "xelatex"}
EDITIONS = ("papers", "answer-sheets", "keys", "solutions", "schemes")
"""What is printed for each student. The keys by question and print.pdf count in examsmith's time alone."""
PAPERS_FOR_LATEX = 3


def measure(command: list, cwd: Path | None = None) -> tuple[float, float]:
    """Run a command. Return the seconds, and the most megabytes that it and its workers held together."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.TimeoutExpired, psutil.NoSuchProcess):
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))
                process.wait(0.05)
    if process.returncode:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, peak / 2**20


def latex_seconds(folder: Path, engine: str) -> float:
    """Return the time that one run of LaTeX takes over each of one student's files: a median for each edition."""
    total = 0.0
    for edition in EDITIONS:
        if files := sorted((folder / edition).glob("*.tex")):
            total += median(measure([engine, "-halt-on-error", file.name], file.parent)[0] for file in files)
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=120)
    parser.add_argument("--lang", nargs="+", choices=list(ENGINES), default=list(ENGINES))
    parser.add_argument("--blueprint", type=Path, default=FINAL)
    options = parser.parse_args()

    for language in options.lang:
        with TemporaryDirectory() as scratch:
            generate = [*EXAMSMITH, "generate", options.blueprint, "--seed", "1", "--lang", language]
            measure([*generate, "-o", Path(scratch, "tex"), "--versions", str(PAPERS_FOR_LATEX), "--format", "tex"])
            baseline = latex_seconds(Path(scratch, "tex"), ENGINES[language])
            seconds, megabytes = measure([*generate, "-o", Path(scratch, "pdf"), "--versions", str(options.papers)])
        each = seconds / options.papers
        print(
            f"{language}: {seconds:.1f} s, {each * 1000:.0f} ms a student, {megabytes:.0f} MB; "
            f"{ENGINES[language]} {baseline:.2f} s a student; {baseline / each:.1f}x faster"
        )
    print(f"--help: {median(measure([*EXAMSMITH, '--help'])[0] for _ in range(9)):.2f} s")


if __name__ == "__main__":
    main()

"""Time `examsmith generate` with its default settings against compiling the same pages with LaTeX."""

import argparse
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measuring import measure

EXAMSMITH = [sys.executable, "-m", "examsmith"]
FINAL = Path(__file__).resolve().parents[1] / "problem_banks" / "blueprints" / "final.yaml"
ENGINES = {"en": "pdflatex", "zh": "xelatex"}
EDITIONS = ("papers", "answer-sheets", "keys", "solutions", "schemes")
"""What is printed for each student. The keys by question and print.pdf count in examsmith's time alone."""
PAPERS_FOR_LATEX = 3

measure_quietly = partial(measure, stderr=subprocess.DEVNULL)


def latex_seconds(folder: Path, engine: str) -> float:
    """Return the time that one run of LaTeX takes over each of one student's files: a median for each edition."""
    total = 0.0
    for edition in EDITIONS:
        if files := sorted((folder / edition).glob("*.tex")):
            total += median(
                measure_quietly([engine, "-halt-on-error", file.name], cwd=file.parent)[0] for file in files
            )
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
            measure_quietly(
                [*generate, "-o", Path(scratch, "tex"), "--versions", str(PAPERS_FOR_LATEX), "--format", "tex"]
            )
            baseline = latex_seconds(Path(scratch, "tex"), ENGINES[language])
            seconds, megabytes = measure_quietly(
                [*generate, "-o", Path(scratch, "pdf"), "--versions", str(options.papers)]
            )
        each = seconds / options.papers
        print(
            f"{language}: {seconds:.1f} s, {each * 1000:.0f} ms a student, {megabytes:.0f} MB; "
            f"{ENGINES[language]} {baseline:.2f} s a student; {baseline / each:.1f}x faster"
        )
    print(f"--help: {median(measure_quietly([*EXAMSMITH, '--help'])[0] for _ in range(9)):.2f} s")


if __name__ == "__main__":
    main()

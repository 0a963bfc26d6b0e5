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
FIVE_PROBLEMS = Path(__file__).resolve().with_name("five-problems.yaml")
ENGINES = {"en": "pdflatex", "zh": "xelatex"}
EDITIONS = ("papers", "answer-sheets", "keys", "solutions", "schemes")
"""What is printed for each student. The keys by question are printed once for the class."""
PAPERS_FOR_LATEX = 5

measure_quietly = partial(measure, stderr=subprocess.DEVNULL)


def latex_seconds(folder: Path, engine: str, students: int) -> float:
    """Return the time that one run of LaTeX over each file takes. For a student's files, a few stand for all."""

    def seconds(file: Path) -> float:
        return measure_quietly([engine, "-halt-on-error", file.name], cwd=file.parent)[0]

    total = sum(map(seconds, (folder / "keys-by-question").glob("*.tex")))
    for edition in EDITIONS:
        if files := sorted((folder / edition).glob("*.tex")):
            total += students * median(map(seconds, files[:PAPERS_FOR_LATEX]))
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=120)
    parser.add_argument("--lang", nargs="+", choices=list(ENGINES), default=list(ENGINES))
    parser.add_argument("--blueprint", type=Path, default=FIVE_PROBLEMS)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()

    for language in options.lang:
        generate = [*EXAMSMITH, "generate", options.blueprint, "--seed", "1", "--lang", language, "--force"]
        generate += ["--versions", str(options.papers)]
        ratios = []
        with TemporaryDirectory() as scratch:
            measure_quietly([*generate, "-o", Path(scratch, "tex"), "--format", "tex"])
            for _ in range(options.runs):
                baseline = latex_seconds(Path(scratch, "tex"), ENGINES[language], options.papers)
                seconds, megabytes = measure_quietly([*generate, "-o", Path(scratch, "pdf")])
                ratios.append(baseline / seconds)
                print(f"{language}: {seconds:.1f} s, {megabytes:.0f} MB; LaTeX {baseline:.0f} s; {ratios[-1]:.1f}x")
        print(f"{language}: {median(ratios):.1f}x as fast as {ENGINES[language]}, at the median")
    print(f"--help: {median(measure_quietly([*EXAMSMITH, '--help'])[0] for _ in range(9)):.2f} s")


if __name__ == "__main__":
    main()

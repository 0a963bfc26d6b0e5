"""Time a class's PDFs against compiling the same pages with LaTeX, and measure memory and scaling."""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

EXAMSMITH = [sys.executable, "-m", "examsmith"]
BLUEPRINT = Path(__file__).resolve().with_name("five-problems.yaml")
PAPERS_FOR_LATEX = 5


def measure(command: list, cwd: Path | None = None) -> tuple[float, float]:
    """Run a command. Return the seconds, and the most megabytes that it held at once."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            try:
                peak = max(peak, process.memory_info().rss)
                process.wait(0.02)
            except (psutil.TimeoutExpired, psutil.NoSuchProcess):
                continue
    if process.returncode:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, peak / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=500)
    parser.add_argument("--lang", default="en")
    options = parser.parse_args()
    engine = "xelatex" if options.lang == "zh" else "pdflatex"

    with TemporaryDirectory() as scratch:

        def generate(name: str, papers: int, *flags: str) -> tuple[float, float]:
            choices = ["--versions", str(papers), "--seed", "1", "--lang", options.lang, *flags]
            return measure([*EXAMSMITH, "generate", BLUEPRINT, "-o", Path(scratch, name), *choices])

        def latex_seconds(edition: str) -> float:
            """Return the median time to compile one paper's .tex file of this edition."""
            files = sorted(Path(scratch, "tex", edition).glob("*.tex"))
            return median(measure([engine, "-halt-on-error", file.name], file.parent)[0] for file in files)

        generate("tex", PAPERS_FOR_LATEX, "--format", "tex")
        with_keys = latex_seconds("papers") + latex_seconds("keys")
        for name, baseline, flags in (
            ("papers and keys", with_keys, ["--no-solutions"]),
            ("with solutions", with_keys + latex_seconds("solutions"), ["--no-schemes"]),
        ):
            seconds_for_a_tenth, _ = generate(f"{name} small", options.papers // 10, *flags)
            seconds, megabytes = generate(name, options.papers, *flags)
            each = seconds / options.papers
            print(
                f"{name}: {seconds:.1f} s, {each * 1000:.0f} ms a paper; {engine} {baseline:.2f} s a paper; "
                f"{baseline / each:.1f}x faster; {megabytes:.0f} MB; "
                f"{seconds / seconds_for_a_tenth:.1f}x the time of a tenth"
            )
    print(f"--help: {median(measure([*EXAMSMITH, '--help'])[0] for _ in range(9)):.2f} s")


if __name__ == "__main__":
    main()

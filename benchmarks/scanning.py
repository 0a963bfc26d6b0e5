"""Time `examsmith scan` on a simulated class that sat the sample final, and measure memory and scaling.

Each student has a paper of her own. The writing is synthetic, and the scans are a simulated copier's, at 200 dpi. The
final takes six A4 pages, so by default its essay and logic questions are left out: the other four hold every number.
"""

import argparse
import sys
from collections import Counter
from itertools import chain
from pathlib import Path
from shutil import copytree, rmtree
from tempfile import TemporaryDirectory

import cv2
import yaml
from loky import ProcessPoolExecutor
from measuring import measure

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

import examsmith  # noqa: E402
from examsmith.scanning.simulation.scripts import ExamRoom, save_scan  # noqa: E402
from examsmith.scanning.simulation.students import Habits, SimulatedScript, simulate_class  # noqa: E402
from tests.helpers import read_csv  # noqa: E402

BLUEPRINT = ROOT / "problem_banks" / "blueprints" / "final.yaml"
LEFT_OUT = ("Short answer", "Knowledge and reasoning")
SCRIPTS_IN_A_FILE = 50


def write_scan(exam: Path, scripts: list[SimulatedScript], path: Path) -> None:
    cv2.setNumThreads(1)
    room = ExamRoom(exam, seed=1)
    save_scan(chain.from_iterable(map(room.pages, scripts)), path)


def simulate_pile(folder: Path, count: int, is_whole: bool) -> None:
    """Make the exam, and the scans of a class that gets 70% right."""
    rmtree(folder, ignore_errors=True)
    (folder / "draft").mkdir(parents=True)
    blueprint = yaml.safe_load(BLUEPRINT.read_bytes())
    if not is_whole:
        sections = [section for section in blueprint["sections"] if section["title"]["en"] not in LEFT_OUT]
        blueprint |= {"size": "A4", "sections": sections}
    (folder / "final.yaml").write_text(yaml.safe_dump(blueprint, sort_keys=False), encoding="utf-8")
    examsmith.generate(folder / "final.yaml", folder / "exam", versions=count, seed=1, solutions=False, schemes=False)
    scripts = simulate_class(folder / "exam", Habits(right=0.7), seed=1)
    with ProcessPoolExecutor() as pool:
        jobs = [
            pool.submit(write_scan, folder / "exam", scripts[at:][:SCRIPTS_IN_A_FILE], folder / f"draft/{at:05}.pdf")
            for at in range(0, count, SCRIPTS_IN_A_FILE)
        ]
        for job in jobs:
            job.result()
    (folder / "draft").rename(folder / "scans")


def scan(folder: Path, model: Path | None) -> float:
    """Scan the pile into a copy of the exam, and return the seconds."""
    with TemporaryDirectory() as scratch:
        exam = copytree(folder / "exam", Path(scratch, "exam"))
        command = [sys.executable, "-m", "examsmith", "scan", exam, folder / "scans"]
        seconds, megabytes = measure(command + (["--model", model] if model else []))
        summary = examsmith.scan(exam)
        stored = sum(path.stat().st_size for path in (exam / "scans").rglob("*")) / 2**20
        statuses = Counter(row["status"] for row in read_csv(exam / "readings.csv"))
    pages = sum(summary["pages"].values())
    print(f"{len(summary['gradebook']):,} scripts, {pages:,} pages: {seconds:.0f} s, {megabytes:.0f} MB of memory")
    print(f"  {1000 * seconds / pages:.0f} ms a page; {stored:.0f} MB on disk; {summary['pages']}; {dict(statuses)}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="+", default=[20, 200])
    parser.add_argument("--whole", action="store_true", help="the whole final as it is shipped, on two A3 pages")
    parser.add_argument("--model", type=Path, help="a folder with the second reader, if it is not to be downloaded")
    parser.add_argument("--keep", type=Path, help="a folder in which the exams and scans are kept, and found again")
    options = parser.parse_args()
    times = []
    with TemporaryDirectory() as scratch:
        for count in options.students:
            folder = Path(options.keep or scratch, f"{count}-{'whole' if options.whole else 'four-pages'}")
            if not (folder / "scans").exists():
                simulate_pile(folder, count, options.whole)
            times.append(scan(folder, options.model))
    if len(times) > 1:
        sizes = options.students[-1] / options.students[0]
        print(f"{sizes:g} times the scripts took {times[-1] / times[0]:.1f} times as long")


if __name__ == "__main__":
    main()

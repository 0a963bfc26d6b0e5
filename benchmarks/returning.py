"""Time the printing of marked scripts of the sample final, and measure the memory that binding the archive takes.

The class is simulated, and gets 70% right. A large archive is made of its scripts, repeated.
"""

import argparse
import sys
import time
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import pikepdf
from measuring import measure
from scanning import simulate_pile

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import examsmith
from examsmith.returning.printing import ScriptFile, bind
from examsmith.scanning.simulation.students import Habits, simulate_class
from examsmith.workflows.folder_store import FolderStore
from examsmith.workflows.returned_scripts import ReturnedScripts
from tests.scanned_piles import confirm_all, type_formulas


def print_class(home: Path, students: int) -> list[ScriptFile]:
    simulate_pile(home, students, "A3")
    store, scripts = FolderStore(home / "exam"), simulate_class(home / "exam", Habits(right=0.7), seed=1)
    examsmith.scan(store.folder, home / "scans")
    confirm_all(store, scripts)
    type_formulas(store, scripts)
    examsmith.grade(store.folder)
    start, start_of_work = time.perf_counter(), time.process_time()
    files = ReturnedScripts(store).print_into(home)
    seconds, worked = (time.perf_counter() - start) / students, (time.process_time() - start_of_work) / students
    megabytes = sum(file.path.stat().st_size for file in files) / students / 2**20
    pages = sum(file.pages for file in files) / students
    print(f"A script: {seconds:.2f} s ({worked:.2f} s of the processor), {megabytes:.2f} MB, {pages:.1f} pages")
    return files


def bind_folder(folder: Path) -> None:
    files = []
    for path in sorted(folder.glob("*.pdf")):
        with pikepdf.open(path) as pdf:
            files.append(ScriptFile(path, len(pdf.pages), path.stem))
    with (folder / "archive").open("wb") as archive:
        bind(files, "Archive", archive)


def measure_archive(files: list[ScriptFile], count: int) -> None:
    with TemporaryDirectory() as folder:
        for number, file in zip(range(count), cycle(files)):
            Path(folder, f"{number}.pdf").hardlink_to(file.path)
        seconds, megabytes = measure([sys.executable, __file__, "--bind", folder])
        size = Path(folder, "archive").stat().st_size / 2**20
    print(f"An archive of {count:,} scripts: {seconds:.0f} s, {megabytes:.0f} MB of memory, {size:.0f} MB on disk")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=12)
    parser.add_argument("--archives", type=int, nargs="+", default=[120, 1200])
    parser.add_argument("--bind", type=Path, help="only bind the PDFs in this folder")
    options = parser.parse_args()
    if options.bind:
        bind_folder(options.bind)
        return
    with TemporaryDirectory() as scratch:
        files = print_class(Path(scratch, "class"), options.students)
        for count in options.archives:
            measure_archive(files, count)


if __name__ == "__main__":
    main()

"""Makes the sample exam, and lets a simulated class sit it, for a newcomer who has no scanner."""

import re
from collections.abc import Iterator
from pathlib import Path

from examsmith.banks.reading import BankReader
from examsmith.exams.blueprint import BLUEPRINT_FILE, read_blueprint
from examsmith.exams.destinations import FolderDestination
from examsmith.exams.folder import building, is_in_use
from examsmith.exams.roster import Student
from examsmith.exams.samples import sample_in
from examsmith.exams.style import Style
from examsmith.files.disk import errors_naming
from examsmith.pile.extra import require_scan_extra
from examsmith.running.progress import Progress, ignore_progress
from examsmith.workflows.generating import Sitting, start_exam
from examsmith.workflows.publishing import PrintOrder, publish
from generator.errors import InputError
from generator.text import Language, Text

SCANS_FILE = "simulated-scans.pdf"
_SEED = "demo"
_FIRST_ID = 20260001
_NAME = Text("Simulated student {}", "模拟学生 {}")
_LANGUAGE_LINE = re.compile(r"^language: ", re.MULTILINE)


def make_demonstration(folder: Path, students: int, language: Language, progress: Progress = ignore_progress) -> Path:
    """Make a new exam folder with a PDF of simulated scripts in it, and return that file. `progress` counts students.

    A name that is in use is refused, so simulated scripts never get into a real exam.
    """
    require_scan_extra()
    from examsmith.scanning.pictures import Picture
    from examsmith.scanning.simulation.scripts import ExamRoom, save_scan
    from examsmith.scanning.simulation.students import simulate_class

    with errors_naming(folder):
        if is_in_use(folder):
            cause = Text(
                "this already exists, and the demonstration needs a new folder; give another name, as in: "
                "examsmith demo demo2",
                "已有同名的文件或文件夹，而演示需要一个新文件夹；请换一个名称，例如“examsmith demo demo2”",
            )
            raise InputError(cause)
    with building(folder, replace=False) as draft:
        _print_the_sample(draft, students, language)
        room, scripts = ExamRoom(draft, seed=_SEED), simulate_class(draft, seed=_SEED)

        def pages() -> Iterator[Picture]:
            for done, script in enumerate(scripts, start=1):
                yield from room.pages(script)
                progress(done, students)

        save_scan(pages(), draft / SCANS_FILE)
    return folder / SCANS_FILE


def _print_the_sample(folder: Path, students: int, language: Language) -> None:
    """Write the sample exam, with answer sheets, for a class of so many."""
    path = folder / BLUEPRINT_FILE
    path.write_bytes(_LANGUAGE_LINE.sub(r"answer_sheet: true\n\g<0>", sample_in("sample", language)).encode())
    blueprint, source = read_blueprint(path)
    roster = [Student(str(_FIRST_ID + index), _NAME[language].format(index + 1)) for index in range(students)]
    outline, dealt = start_exam(blueprint, BankReader(folder), Sitting(roster), _SEED, language, avoided=[])
    publish(FolderDestination(folder), Style(blueprint, language), source, outline, dealt, PrintOrder())

"""Writes all the files of an exam folder."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from examsmith.documents.formats import FORMATS
from examsmith.exams.exam import Exam, Paper, Problems
from examsmith.exams.printing import print_exam
from examsmith.exams.style import Style
from examsmith.files.yaml_source import YamlSource
from examsmith.grading.marks_form import marks_form
from examsmith.grading.responses import empty_form
from examsmith.reports.coverage import coverage_files
from examsmith.running.notices import warn
from examsmith.running.progress import Progress, ignore_progress
from examsmith.tables.writing import csv_bytes, table_bytes
from generator.errors import InputError, unknown

_MOST_SCHEMES = 200


@dataclass(frozen=True)
class Order:
    """What to print. Where it does not say, an exam is printed as it was before."""

    formats: Sequence[str] | None = None
    solutions: bool | None = None
    progress: Progress = ignore_progress
    schemes: bool | None = None

    def __post_init__(self) -> None:
        for name in (name for name in self.formats or () if name not in FORMATS):
            raise InputError(unknown("format", name, FORMATS))

    def like(self, folder: Path) -> "Order":
        formats = [name for name in FORMATS if any(folder.glob(f"keys/*.{name}"))]
        solutions = (folder / "solutions").is_dir() if self.solutions is None else self.solutions
        schemes = self.schemes is None and self.solutions is None and (folder / "schemes").is_dir()
        return Order(self.formats or formats, solutions, self.progress, schemes or self.schemes)


def forms(exam: Exam) -> dict[str, bytes]:
    """The files that a teacher types into."""
    responses = empty_form(exam)
    return {
        "responses.csv": csv_bytes(responses),
        "responses.xlsx": table_bytes("responses", responses, fixed_columns=3),
        "marks.xlsx": marks_form(exam),
    }


def _copies(style: Style, source: YamlSource, exam: Exam) -> dict[str, bytes]:
    """What lets the folder stand alone."""
    own, drawn = style.own, {problem["given"].get("picture") for paper in exam.papers for problem in paper.problems}
    return {
        "blueprint.yaml": source.text.encode(),
        **{name: picture.image for name, picture in own.pictures.items() if name in drawn},
        **{f"templates/{name}": text.encode() for name, text in own.overlay.sources},
        **({"reference.docx": own.reference} if own.reference else {}),
    }


def publish(
    draft: Path, style: Style, source: YamlSource, outline: Exam, dealt: Iterable[tuple[str, Problems]], order: Order
) -> Exam:
    """The `outline` has all of the exam but its papers, which are `dealt` while the earlier ones are printed."""
    papers, count = [], len({outline.makeup, *(seat.paper for seat in outline.students)} - {""})

    def stored() -> Iterator[tuple[str, Problems]]:
        for code, problems in dealt:
            papers.append(Paper.of(code, problems))
            yield code, problems
            order.progress(len(papers), max(count, len(papers)))

    solutions = order.solutions is not False
    if solutions and order.schemes is None and count > _MOST_SCHEMES:
        warn(f"for more than {_MOST_SCHEMES} papers, marking schemes are printed only with --schemes")
    schemes = solutions and count <= _MOST_SCHEMES if order.schemes is None else order.schemes
    with source.errors_naming_line():
        print_exam(draft, style, stored(), outline.students, order.formats or ["pdf"], solutions, schemes)
    named = {"title": style.blueprint.title[style.language], "language": style.language}
    exam = outline.model_copy(update={**named, "papers": papers})
    files = {"exam.json": exam.json_text().encode(errors="replace"), **_copies(style, source, exam)}
    for name, data in (files | forms(exam) | coverage_files(style, exam)).items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(data)
    return exam

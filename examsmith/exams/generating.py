"""From a blueprint and a class to an exam folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from secrets import token_hex

from examsmith.banks.reading import Shelf
from examsmith.documents.formats import FORMATS
from examsmith.exams.blueprint import read_blueprint
from examsmith.exams.dealing import Dealer
from examsmith.exams.exam import Exam, Paper, Problems, seat
from examsmith.exams.folder import building, check_free
from examsmith.exams.printing import print_exam
from examsmith.exams.roster import MAX_STUDENTS, read_roster
from examsmith.exams.spreadsheets import csv_bytes, form_bytes
from examsmith.exams.style import Style, belongings
from examsmith.grading.responses import empty_form
from examsmith.progress import Progress
from generator.errors import InputError, unknown
from generator.text import Language


def generate_exam(
    blueprint_path: Path | None,
    folder: Path,
    students: Path | int,
    seed: str | None,
    language: Language | None,
    formats: Sequence[str],
    solutions: bool,
    replace: bool,
    progress: Progress,
) -> Exam:
    for name in formats:
        if name not in FORMATS:
            raise InputError(unknown("format", name, FORMATS))
    if isinstance(students, int) and not 0 < students <= MAX_STUDENTS:
        raise InputError(f"versions should be from 1 to {MAX_STUDENTS:,}, not {students}")
    blueprint, source = read_blueprint(blueprint_path)
    seats = seat(students if isinstance(students, int) else read_roster(students))
    seed, language = token_hex(8) if seed is None else seed, language or blueprint.language
    shelf = Shelf(blueprint_path.parent if blueprint_path else Path())
    style = Style(blueprint, language, belongings(blueprint, shelf))
    check_free(folder, replace)
    papers = []

    def dealt() -> Iterator[tuple[str, Problems]]:
        dealer = Dealer(blueprint, shelf, seed)
        for one in seats:
            problems = dealer.paper(one.paper)
            papers.append(Paper.of(one.paper, problems))
            yield one.paper, problems
            progress(len(papers), len(seats))

    with building(folder, replace) as draft:
        with source.locating():
            print_exam(draft, style, dealt(), seats, formats, solutions)
        drawn = {problem["given"].get("picture") for paper in papers for problem in paper.problems}
        copies = {name: shelf.pictures[name].image for name in drawn & shelf.pictures.keys()}
        copies |= {f"templates/{name}": text.encode() for name, text in style.own.overlay.sources}
        copies |= {"reference.docx": style.own.reference} if style.own.reference else {}
        for name, data in copies.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        exam = Exam(title=blueprint.title[language], language=language, seed=seed, papers=papers, students=seats)
        form = empty_form(exam)
        (draft / "exam.json").write_bytes(exam.json_text().encode(errors="replace"))
        (draft / "blueprint.yaml").write_bytes(source.text.encode())
        (draft / "responses.csv").write_bytes(csv_bytes(form))
        (draft / "responses.xlsx").write_bytes(form_bytes(form, fixed_columns=3))
    return exam

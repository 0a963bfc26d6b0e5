"""The commands for before the exam: init, generate and makeup."""

import sys
from pathlib import Path
from typing import Any

import click

from examsmith.cli.options import LANGUAGES, PATH, folder_argument, formats_option, say
from generator.errors import brief

_output_option = click.option("-o", "--output", type=PATH, required=True, metavar="DIR", help="The exam folder.")


@click.command()
@click.argument("file", type=PATH, default="blueprint.yaml")
@click.option("--like", type=click.Choice(["sample", "quiz", "midterm", "final"]), default="sample", show_default=True)
def init(file: Path, like: str) -> None:
    """Write a commented blueprint to edit (blueprint.yaml)."""
    from examsmith.exams.blueprint import sample_text
    from examsmith.files.disk import write_new_file

    write_new_file(file, sample_text(like).encode())
    say(f"Wrote {file}. Edit it, then run: examsmith generate {file} -o exam --versions 3")


def _agrees_to_replace(folder: Path) -> bool:
    """Ask a person at the terminal whether the exam in this folder may be moved aside. A no ends the command."""
    from examsmith.exams.folder import backup_for

    if not sys.stdin.isatty() or not (folder / "exam.json").is_file():
        return False
    return click.confirm(f"{folder} holds an exam. Move it to {backup_for(folder).name}?", abort=True, err=True)


def _say_what_next(folder: Path, exam: dict[str, Any]) -> None:
    """Say what has been written to a new exam folder, and what the teacher does next."""
    say(f"Wrote {len(exam['papers'])} paper(s) to {folder / 'papers'} (seed {exam['seed']}).")
    if (folder / "print.pdf").is_file():
        say(f"To print the whole class, on both sides: {folder / 'print.pdf'}")
    if exam["makeup"]:
        say(f"Paper {exam['makeup']} is kept for the make-up sitting: see examsmith makeup --help")
    say(f"Afterwards fill in marks.xlsx or responses.xlsx, then run: examsmith grade {folder} {folder / 'marks.xlsx'}")


@click.command()
@click.argument("blueprint", type=PATH, required=False)
@_output_option
@click.option("--roster", type=PATH, metavar="FILE", help="A class list (CSV or Excel): one paper a student.")
@click.option("--versions", type=click.IntRange(min=1), metavar="N", help="So many papers, with no names on them.")
@click.option("--ab", is_flag=True, help="Everyone sits paper A, and paper B is kept for the make-up sitting.")
@click.option(
    "--shared", type=click.IntRange(min=1), metavar="N", help="So many papers (A, B, ...) go round the class."
)
@click.option("--avoid", type=PATH, multiple=True, metavar="OLD_DIR", help="Repeat no problem of this exam.")
@click.option("--update", is_flag=True, help="Reprint DIR, with late students, new wording or corrected keys.")
@click.option("--redraw", multiple=True, metavar="QUESTION", help="Update DIR with new problems for this question.")
@click.option("--seed", help="The same seed makes the same exam. Random if not given.")
@click.option("--lang", type=LANGUAGES, help="In place of the blueprint's language.")
@formats_option
@click.option("--solutions/--no-solutions", default=None, help="Whether to print more than papers and keys.")
@click.option("--schemes/--no-schemes", default=None, help="Marking schemes.  [default: for up to 200 papers]")
@click.option("--force", is_flag=True, help="If DIR holds an exam, move it to DIR.old.")
def generate(blueprint: Path | None, output: Path, force: bool, **choices: Any) -> None:
    """Make papers, keys, solutions and marking forms from a BLUEPRINT.

    With no BLUEPRINT, make the sample exam; an update then goes by DIR/blueprint.yaml.
    """
    from examsmith import api
    from examsmith.cli.display import progress_bar
    from examsmith.exams.exam import Seat, read_exam
    from examsmith.exams.folder import EARLIER, backup_for, locked
    from examsmith.exams.seating import newcomers

    if choices["roster"] and choices["versions"]:
        raise click.UsageError("Give --roster or --versions, not both.")
    if sum(1 for name in ("versions", "ab", "shared") if choices[name]) > 1:
        raise click.UsageError("Give only one of --versions, --ab and --shared.")
    backup = backup_for(output)
    is_update = choices["update"] or choices["redraw"]
    if is_update:
        with locked(output):
            seats_before = read_exam(output).students
    else:
        force = force or _agrees_to_replace(output)
    with progress_bar("Printing") as progress:
        exam = api.generate(blueprint, output, force=force, progress=progress, **choices)
    if backup.exists():
        say(f"The exam that was there is now in {backup}.")
    if is_update:
        seats = [Seat.model_validate(seat) for seat in exam["students"]]
        added = [f"{seat.student} (paper {seat.paper})" for seat in newcomers(seats_before, seats)]
        say(f"Added {brief(', '.join(added), 400) or 'no student'}. What was replaced is in {output / EARLIER}.")
    _say_what_next(output, exam)


@click.command()
@folder_argument
@_output_option
@click.option("--roster", type=PATH, metavar="FILE", help="Who sits it.  [default: the absent and deferred]")
@click.option("--below", metavar="MARK", help="Also those whose total is below this mark.")
@formats_option
def makeup(folder: Path, output: Path, **choices: Any) -> None:
    """Make the make-up sitting's folder, of the paper B that DIR has kept.

    Run it again to bring a make-up that has not been sat up to date.
    """
    from examsmith import api

    exam = api.makeup(folder, output, **choices)
    students = [seat["student"] for seat in exam["students"]]
    say(f"{len(students)} student(s) sit it: {brief(', '.join(students), 400)}")
    _say_what_next(output, exam)

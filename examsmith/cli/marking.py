"""The commands for after the exam: grade, regrade, feedback and report."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import click

from examsmith.cli.options import PATH, folder_argument, formats_option, language_option, say
from generator.errors import brief

_by_option = click.option("--by", metavar="NAME", help="Who to name in the log.  [default: your login name]")
_reason_option = click.option("--reason", default="", help="Why, for the log.")
_STANDING_LABELS = {
    "absent": "Absent or with no answers, so not zero",
    "deferred": "Deferred",
    "exempt": "Exempt",
    "disqualified": "Disqualified, so zero",
}


def _say_who_gains(rows: list[dict[str, Any]], folder: Path, dry_run: bool) -> None:
    """Show the results that a regrade or an undo changes, and sum them up."""
    from examsmith.cli.display import show_differences
    from examsmith.grading.results import PASS_PERCENT

    show_differences(rows)
    gains = sum(row["percent_change"] > 0 for row in rows)
    losses = sum(row["percent_change"] < 0 for row in rows)
    now_pass = sum(row["pass_line"] == "now passes" for row in rows)
    now_fail = sum(row["pass_line"] == "now fails" for row in rows)
    passing = f"{now_pass} now pass and {now_fail} now fail, with the line at {PASS_PERCENT}%."
    done = "Nothing was changed." if dry_run else f"The gradebook is written, and {folder / 'changes.csv'}."
    say(f"{gains} student(s) gain and {losses} lose; {passing} {done}")


def _say_what_was_graded(rows: list[dict[str, Any]], folder: Path) -> None:
    """Sum up the gradebook's rows: how many students have marks, who has none, and what awaits a person."""
    marked = sum(row["status"] in ("final", "provisional") for row in rows)
    say(f"Marked {marked} of {len(rows)} students: {folder / 'gradebook.csv'}")
    for path in sorted(folder.glob("gradebook-*.csv")):
        say(f"To import into the LMS: {path}")
    for status, label in _STANDING_LABELS.items():
        if students := ", ".join(row["student"] for row in rows if row["status"] == status):
            say(f"{label}: {brief(students, 400)}")
    if waiting := sum(row["to_review"] for row in rows):
        say(f"{waiting} answer(s) need a person. Fill in {folder / 'review.xlsx'}, then run: examsmith grade {folder}")


def _grade_files(folder: Path, files: tuple[Path, ...], choices: dict[str, Any]) -> None:
    """Grade these files or, with none, read the review workbook again; and say what came of it."""
    from examsmith import api
    from examsmith.cli.display import progress_bar
    from examsmith.grading.stamps import ForeignFileError

    try:
        with progress_bar("Marking") as progress:
            rows = api.grade(folder, files, progress=progress, **choices)
    except ForeignFileError as error:
        raise click.ClickException(f"{error}. Nothing was changed. If it does belong here, add --anyway.") from None
    if choices["dry_run"]:
        statuses = ", ".join(f"{count} {name}" for name, count in Counter(row["status"] for row in rows).items())
        say(f"The gradebook would have {statuses}. Nothing was changed.")
        return
    _say_what_was_graded(rows, folder)
    if files:
        say(f"To list the imports, or take one back: examsmith grade {folder} --imports")


@click.command()
@folder_argument
@click.argument("responses", type=PATH, nargs=-1)
@click.option(
    "--add/--replace", default=True, help="Add to the earlier answers and marks (the default), or take their place."
)
@click.option("--imports", "list_imports", is_flag=True, help="List the files that were graded, by number.")
@click.option("--undo", type=int, metavar="N", help="Take import N back.")
@click.option("--redo", type=int, metavar="N", help="Put import N back.")
@click.option("--anyway", is_flag=True, help="Grade a file although it seems to be another exam's.")
@click.option("--dry-run", is_flag=True, help="List what would go or change, and change nothing.")
@_by_option
@_reason_option
@language_option
def grade(
    folder: Path, responses: tuple[Path, ...], list_imports: bool, undo: int | None, redo: int | None, **choices: Any
) -> None:
    """Mark the exam in DIR, and write its gradebook.

    RESPONSES are typed answers, marks sheets such as DIR/marks.xlsx, or downloads from Moodle or Canvas. What you have
    filled into DIR/review.xlsx is read every time, so after a review DIR alone will do.
    """
    from examsmith import api
    from examsmith.cli.display import progress_bar, show_imports

    actions_given = [len(responses) > 0, list_imports, undo is not None, redo is not None]
    if actions_given.count(True) > 1:
        raise click.UsageError("Give only one of files, --imports, --undo and --redo.")
    if not choices["add"] and not responses:
        raise click.UsageError("--replace needs the files that take the earlier ones' place.")
    import_number = redo if undo is None else undo
    if list_imports:
        show_imports(api.imports(folder))
    elif import_number is not None:
        undo_choices = {name: choices[name] for name in ("dry_run", "by", "reason")}
        with progress_bar("Marking") as progress:
            rows = api.undo(folder, import_number, redo=redo is not None, progress=progress, **undo_choices)
        _say_who_gains(rows, folder, choices["dry_run"])
    else:
        _grade_files(folder, responses, choices)


def _split_pairs(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[tuple[str, str]]:
    """Split each NAME=VALUE of an option that may be given several times."""
    pairs = []
    for text in values:
        name, equals_sign, value = text.partition("=")
        if not equals_sign:
            raise click.BadParameter(f"write it as {option.metavar}")
        pairs.append((name.strip(), value))
    return pairs


@click.command()
@folder_argument
@click.option("--void", multiple=True, metavar="QUESTION", help="Count it for nobody; the total is out of less.")
@click.option("--full", multiple=True, metavar="QUESTION", help="Give full marks to everyone who sat.")
@click.option("--marks", multiple=True, metavar="QUESTION=N", callback=_split_pairs, help="Make it worth N marks.")
@click.option(
    "--accept", multiple=True, metavar="QUESTION.PART=ANSWER", callback=_split_pairs, help="Count this as right too."
)
@click.option("--paper", metavar="CODE", help="The paper that you are reading, where papers differ; or 'all'.")
@click.option("--restore", multiple=True, metavar="QUESTION", help="Take back all of the above.")
@click.option(
    "--give", multiple=True, nargs=3, metavar="STUDENT QUESTION[.PART] MARK", help="'auto' takes a mark back."
)
@click.option(
    "--sat", multiple=True, metavar="STUDENT=CODE", callback=_split_pairs, help="She had this paper, not her own."
)
@click.option(
    "--status",
    multiple=True,
    metavar="STUDENT=STATUS",
    callback=_split_pairs,
    help="absent, deferred, disqualified or exempt; 'auto' takes it back.",
)
@click.option("--again", is_flag=True, help="Mark again with today's graders what an earlier examsmith marked.")
@click.option("--dry-run", is_flag=True, help="List who would gain and lose, and change nothing.")
@_by_option
@_reason_option
def regrade(folder: Path, **choices: Any) -> None:
    """Change how the exam in DIR is marked. A person's marks are kept, and the change is logged.

    A QUESTION is its id or its printed number. A question from a bank is changed wherever it stands, and may also be
    named by its id in the bank.
    """
    from examsmith import api
    from examsmith.cli.display import progress_bar

    changes = ("void", "full", "marks", "accept", "restore", "give", "sat", "status", "again")
    if not any(choices[name] for name in changes):
        raise click.UsageError("Say what to change, such as --void 3.")
    if not (choices["dry_run"] or choices["reason"].strip()):
        raise click.UsageError("Give a --reason for the log, or try it first with --dry-run.")
    for name in ("marks", "sat", "status"):
        choices[name] = dict(choices[name])
    with progress_bar("Marking") as progress:
        rows = api.regrade(folder, progress=progress, **choices)
    _say_who_gains(rows, folder, choices["dry_run"])


@click.command()
@folder_argument
@click.option("--student", "students", multiple=True, metavar="ID", help="Only for her.")
@formats_option
@language_option
def feedback(folder: Path, **choices: Any) -> None:
    """Print a sheet for each student: answers, marks, mistakes and solutions."""
    from examsmith import api
    from examsmith.cli.display import progress_bar

    with progress_bar("Printing") as progress:
        files = api.feedback(folder, progress=progress, **choices)
    say(f"Wrote {len(files)} file(s) to {folder / 'feedback'}.")


@click.command()
@folder_argument
@click.option("--class", "group", metavar="NAME", help="Report on this class alone.")
@click.option("--format", "formats", multiple=True, help="Any of html,docx,xlsx.  [default: all]")
@click.option("--json", "as_json", is_flag=True, help="Also give the figures on standard output.")
@language_option
def report(folder: Path, as_json: bool, **choices: Any) -> None:
    """Analyse the graded exam in DIR: marks, questions, mistakes and objectives."""
    from examsmith import api

    figures = api.report(folder, **choices)
    if as_json:
        click.echo(json.dumps(figures, ensure_ascii=False))
    say(f"Wrote {', '.join(figures['files'])} to {folder}.")

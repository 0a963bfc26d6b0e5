"""The commands for after the exam: grade, regrade, feedback and report."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import click

from examsmith.cli.options import PATH, folder_argument, formats_option, language_option, say
from generator.errors import brief

_BY = click.option("--by", metavar="NAME", help="Who to name in the log.  [default: your login name]")
_REASON = click.option("--reason", default="", help="Why, for the log.")


@click.command()
@folder_argument
@click.argument("responses", type=PATH, nargs=-1)
@click.option("--add", is_flag=True, help="Keep the typed answers of students who are not in these files.")
@_BY
@_REASON
@language_option
def grade(folder: Path, responses: tuple[Path, ...], **choices: Any) -> None:
    """Mark the exam in DIR, and write its gradebook.

    RESPONSES are typed answers, marks sheets such as DIR/marks.xlsx, or downloads from Moodle or Canvas. What you have
    filled into DIR/review.xlsx is read every time, so after a review DIR alone will do.
    """
    from examsmith import api
    from examsmith.cli.display import progress_bar

    with progress_bar("Marking") as progress:
        rows = api.grade(folder, responses, progress=progress, **choices)
    statuses = Counter(row["status"] for row in rows)
    say(f"Marked {len(rows) - statuses['absent']} of {len(rows)} students: {folder / 'gradebook.csv'}")
    for path in sorted(folder.glob("gradebook-*.csv")):
        say(f"To import into the LMS: {path}")
    if absent := ", ".join(row["student"] for row in rows if row["status"] == "absent"):
        say(f"Missing or with no answers, so absent and not zero: {brief(absent, 400)}")
    if waiting := sum(row["to_review"] for row in rows):
        say(f"{waiting} answer(s) need a person. Fill in {folder / 'review.xlsx'}, then run: examsmith grade {folder}")


def _pairs(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[tuple[str, str]]:
    if not all("=" in value for value in values):
        raise click.BadParameter(f"write it as {option.metavar}")
    return [(name.strip(), value) for name, _, value in (one.partition("=") for one in values)]


@click.command()
@folder_argument
@click.option("--void", multiple=True, metavar="QUESTION", help="Count it for nobody; the total is out of less.")
@click.option("--full", multiple=True, metavar="QUESTION", help="Give full marks to everyone who sat.")
@click.option("--marks", multiple=True, metavar="QUESTION=N", callback=_pairs, help="Make it worth N marks.")
@click.option(
    "--accept", multiple=True, metavar="QUESTION.PART=ANSWER", callback=_pairs, help="Count this as right too."
)
@click.option("--paper", metavar="CODE", help="The paper that the accepted answer is for, where papers differ.")
@click.option("--restore", multiple=True, metavar="QUESTION", help="Take back all of the above.")
@click.option(
    "--give", multiple=True, nargs=3, metavar="STUDENT QUESTION[.PART] MARK", help="'auto' takes a mark back."
)
@click.option("--sat", multiple=True, metavar="STUDENT=CODE", callback=_pairs, help="She had this paper, not her own.")
@click.option("--dry-run", is_flag=True, help="List who would gain and lose, and change nothing.")
@_BY
@_REASON
def regrade(folder: Path, marks: list[tuple[str, str]], sat: list[tuple[str, str]], **choices: Any) -> None:
    """Change how the exam in DIR is marked. A person's marks are kept, and the change is logged.

    A QUESTION is its id or its printed number.
    """
    from examsmith import api
    from examsmith.cli.display import progress_bar, show_differences

    if not (marks or sat or any(choices[name] for name in ("void", "full", "accept", "restore", "give"))):
        raise click.UsageError("Say what to change, such as --void 3.")
    if not (choices["dry_run"] or choices["reason"].strip()):
        raise click.UsageError("Give a --reason for the log, or try it first with --dry-run.")
    with progress_bar("Marking") as progress:
        rows = api.regrade(folder, marks=dict(marks), sat=dict(sat), progress=progress, **choices)
    show_differences(rows)
    gains, losses = sum(row["change"] > 0 for row in rows), sum(row["change"] < 0 for row in rows)
    done = "Nothing was changed." if choices["dry_run"] else f"The gradebook is written, and {folder / 'changes.csv'}."
    say(f"{gains} student(s) gain and {losses} lose. {done}")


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

"""The command that exports an exam to an LMS."""

from contextlib import suppress
from pathlib import Path

import click

from examsmith.cli.options import PATH, folder_argument, say

# About as many problems as make a second process worth starting.
_LARGE_BYTES = 100_000


@click.command()
@folder_argument
@click.option(
    "--to", type=click.Choice(["moodle", "qti12", "qti21", "chaoxing"]), required=True, help="qti12 is for Canvas."
)
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE", help="The file to import.")
@click.option("--template", type=PATH, metavar="FILE", help="For chaoxing: the workbook that you downloaded from it.")
def export(folder: Path, to: str, output: Path, template: Path | None) -> None:
    """Write the exam in DIR as question banks: one pool of variants a question."""
    with suppress(OSError):
        if to == "moodle" and (folder / "exam.json").stat().st_size > _LARGE_BYTES:
            from examsmith.running.second_core import start_loading

            start_loading("examsmith.lms.moodle_questions")
    from examsmith import api

    done = api.export(folder, to, output, template=template)
    for pool in done["pools"]:
        count, itself = pool["variants"], pool["graded_by_the_lms"]
        graded = [f"{itself} graded by the LMS"] * bool(itself) + [f"{count - itself} graded afterwards"] * (
            itself < count
        )
        click.echo(f"{pool['question']}: " + "; ".join([f"{count} variant(s)", *graded, *pool["notes"]]))
    for note in done["notes"]:
        click.echo(f"Note: {note}")
    say(f"Wrote {output}.")

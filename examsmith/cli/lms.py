"""The command that exports an exam to a learning management system (LMS), such as Moodle or Canvas."""

from contextlib import suppress
from pathlib import Path

import click

from examsmith.cli.options import PATH, folder_argument, say

# An exam.json of this size has enough problems to make a second process worth starting.
_LARGE_EXAM_BYTES = 100_000


@click.command()
@folder_argument
@click.option(
    "--to", type=click.Choice(["moodle", "qti12", "qti21", "chaoxing"]), required=True, help="qti12 is for Canvas."
)
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE", help="The file to import.")
@click.option("--template", type=PATH, metavar="FILE", help="For chaoxing: the workbook that you downloaded from it.")
def export(folder: Path, to: str, output: Path, template: Path | None) -> None:
    """Write the exam in DIR as question banks: one pool of variants a question."""
    # The second process starts before the slow imports below, so that the two processes import at the same time.
    with suppress(OSError):
        if to == "moodle" and (folder / "exam.json").stat().st_size > _LARGE_EXAM_BYTES:
            from examsmith.running.second_core import start_loading

            start_loading("examsmith.lms.moodle_questions")
    from examsmith import api

    summary = api.export(folder, to, output, template=template)
    for pool in summary["pools"]:
        variants, graded_by_lms = pool["variants"], pool["graded_by_the_lms"]
        facts = [f"{variants} variant(s)"]
        if graded_by_lms > 0:
            facts.append(f"{graded_by_lms} graded by the LMS")
        if graded_by_lms < variants:
            facts.append(f"{variants - graded_by_lms} graded afterwards")
        click.echo(f"{pool['question']}: " + "; ".join(facts + pool["notes"]))
    for note in summary["notes"]:
        click.echo(f"Note: {note}")
    say(f"Wrote {output}.")

"""The command that exports an exam to an LMS."""

from pathlib import Path

import click

from examsmith.cli.options import PATH, folder_argument, say


@click.command()
@folder_argument
@click.option(
    "--to", type=click.Choice(["moodle", "qti12", "qti21", "chaoxing"]), required=True, help="qti12 is for Canvas."
)
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE", help="The file to import.")
@click.option("--template", type=PATH, metavar="FILE", help="For chaoxing: the workbook that you downloaded from it.")
def export(folder: Path, to: str, output: Path, template: Path | None) -> None:
    """Write the exam in DIR as question banks: one pool of variants a question."""
    from examsmith import api
    from examsmith.cli.display import show_export

    show_export(api.export(folder, to, output, template=template))
    say(f"Wrote {output}.")

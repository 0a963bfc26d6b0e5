"""What several commands declare alike."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)
LANGUAGES = click.Choice(["en", "zh"])

folder_argument = click.argument("folder", type=PATH, metavar="DIR")
formats_option = click.option("--format", "formats", multiple=True, help="Any of pdf,docx,tex,md,html.  [default: pdf]")
language_option = click.option("--lang", type=LANGUAGES, help="In place of the exam's language.")


def say(message: str) -> None:
    click.echo(message, err=True)

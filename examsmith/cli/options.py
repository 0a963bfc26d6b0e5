"""The arguments and options that several commands share, and `say` for their messages."""

from pathlib import Path

import click

# A file that cannot be read is reported by our own readers, in the same words as everywhere else.
PATH = click.Path(path_type=Path, readable=False)
LANGUAGES = click.Choice(["en", "zh"])

folder_argument = click.argument("folder", type=PATH, metavar="DIR")
formats_option = click.option("--format", "formats", multiple=True, help="Any of pdf,docx,tex,md,html.  [default: pdf]")
language_option = click.option("--lang", type=LANGUAGES, help="In place of the exam's language.")


def say(message: str) -> None:
    """Print a message on standard error, so that standard output holds only the data that was asked for."""
    click.echo(message, err=True)

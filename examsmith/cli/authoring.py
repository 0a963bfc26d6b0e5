"""The commands for planning an exam: gallery and lint."""

import json
from pathlib import Path

import click

from examsmith.cli.options import LANGUAGES, PATH, say


@click.command()
@click.argument("kinds", nargs=-1, metavar="[KIND]...")
@click.option("-o", "--output", type=PATH, default="gallery.html", show_default=True, help="An .html or .pdf file.")
@click.option("--seed", default="0", help="Another seed shows other problems.")
@click.option("--lang", type=LANGUAGES, default="en", show_default=True, help="Language.")
def gallery(kinds: tuple[str, ...], output: Path, seed: str, lang: str) -> None:
    """Show every kind at every level, with its solution."""
    from examsmith import api
    from examsmith.cli.display import progress_bar

    with progress_bar("Drawing") as progress:
        api.gallery(output, kinds=kinds, seed=seed, lang=lang, progress=progress)
    say(f"Wrote {output}.")


@click.command()
@click.argument("file", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Write JSON, for another program.")
def lint(file: Path, as_json: bool) -> None:
    """Check a bank or a blueprint, and count its problems."""
    from examsmith import api
    from examsmith.cli.display import progress_bar, show_lint

    with progress_bar("Counting") as progress:
        report = api.lint(file, progress=progress)
    if as_json:
        click.echo(json.dumps(report, ensure_ascii=False))
    else:
        show_lint(report)

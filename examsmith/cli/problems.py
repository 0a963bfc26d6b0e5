"""The commands for single problems: kinds, draw, solve and check."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from generator.errors import InputError
from generator.text import Language

Data = dict[str, Any]

_lang = click.option("--lang", type=click.Choice(["en", "zh"]), default="en", show_default=True, help="Language.")
_json = click.option("--json", "as_json", is_flag=True, help="Write JSON, for another program.")
_file = click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))


def _echo_json(data: object) -> None:
    # Some readers take these three for line breaks.
    click.echo(json.dumps(data, ensure_ascii=False).translate({c: f"\\u{c:04x}" for c in (0x85, 0x2028, 0x2029)}))


@click.command()
@click.argument("kind", required=False)
@_lang
@_json
def kinds(kind: str | None, lang: Language, as_json: bool) -> None:
    """List the kinds of problem, or one KIND's options and mistakes."""
    from examsmith.api import list_kinds
    from examsmith.cli.display import show_kind, show_kinds
    from generator.registry import find_kind

    listed = [entry for entry in list_kinds(lang) if kind is None or entry["name"] == find_kind(kind).name]
    if as_json:
        _echo_json(listed)
    elif kind:
        show_kind(listed[0])
    else:
        show_kinds(listed)


def _settings(context: click.Context, parameter: click.Parameter, settings: tuple[str, ...]) -> Data:
    from examsmith.files.yaml_source import YamlSource

    options = {}
    for setting in settings:
        name, _, value = setting.partition("=")
        if not value.strip():
            raise click.BadParameter(f"'{setting}' should be NAME=VALUE, such as stride=2")
        listed = f"[{value}]" if "," in value and "[" not in value else value
        options[name.strip().replace("-", "_")] = YamlSource(listed, f"--set {name}").data
    return options


@click.command()
@click.argument("kind")
@click.option("--seed", help="The same seed draws the same problems.")
@click.option("--count", type=click.IntRange(min=1), default=1, show_default=True, help="How many.")
@click.option(
    "--level", type=click.Choice(["easy", "medium", "hard"]), help="Medium if not given, or any for a bank's questions."
)
@click.option("--bank", metavar="FILE", help="Draw from a bank of your own.")
@click.option("--set", "options", multiple=True, metavar="NAME=VALUE", callback=_settings, help="See: kinds KIND.")
@_lang
@_json
def draw(
    kind: str,
    seed: str | None,
    count: int,
    level: str | None,
    bank: str | None,
    options: Data,
    lang: Language,
    as_json: bool,
) -> None:
    """Draw problems of one KIND."""
    from examsmith.api import drawn
    from examsmith.cli.display import show_problem

    for problem in drawn(kind, seed, count, level, options, lang, bank):
        if as_json:
            _echo_json(problem)
        else:
            show_problem(problem, lang)


def _each(file: Path, handle: Callable[[Data], Data], show: Callable[[Data, Data], None] | None) -> None:
    """Handle every problem of a file, whatever is wrong with the others. Without `show`, write JSON."""
    from examsmith.files.problem_files import read_file, read_stream

    failed = False
    try:
        entries = read_stream(sys.stdin.buffer) if str(file) == "-" else read_file(file)
    except InputError as error:
        if not show:
            _echo_json({"error": str(error)})
        raise
    for entry in entries:
        try:
            result = entry.process(handle)
        except InputError as error:
            failed = True
            click.echo(f"Error: {error}", err=True)
            result = {"error": str(error)}
        else:
            if show:
                show(entry.load(), result)
        if not show:
            _echo_json(result)
    if failed:
        sys.exit(1)


@click.command()
@_file
@_lang
@_json
def solve(file: Path, lang: Language, as_json: bool) -> None:
    """Work out the problems in FILE, step by step.

    FILE is YAML, JSON or JSON Lines; - reads JSON Lines from standard input.
    """
    from examsmith import api
    from examsmith.cli.display import show_solution

    _each(file, partial(api.solve, lang=lang), None if as_json else lambda problem, _: show_solution(problem, lang))


@click.command()
@_file
@_lang
@_json
def check(file: Path, lang: Language, as_json: bool) -> None:
    """Mark the answers in FILE.

    FILE is YAML, JSON or JSON Lines; - reads JSON Lines from standard input.
    Each problem holds its answers as 'answers: {PART: TEXT}'.
    """
    from examsmith import api
    from examsmith.cli.display import show_verdict

    _each(file, partial(api.check, lang=lang), None if as_json else partial(show_verdict, language=lang))

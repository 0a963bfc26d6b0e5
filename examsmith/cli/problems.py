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

# JSON allows these three characters within a string, but some programs would split the line at them.
_ESCAPED_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}

_lang_option = click.option(
    "--lang", type=click.Choice(["en", "zh"]), default="en", show_default=True, help="Language."
)
_json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON, for another program.")
_file_argument = click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))


def _echo_json(data: object) -> None:
    """Print the data as one line of JSON."""
    click.echo(json.dumps(data, ensure_ascii=False).translate(_ESCAPED_LINE_BREAKS))


@click.command()
@click.argument("kind", required=False)
@_lang_option
@_json_option
def kinds(kind: str | None, lang: Language, as_json: bool) -> None:
    """List the kinds of problem, or one KIND's options and mistakes."""
    from examsmith.api import list_kinds
    from examsmith.cli.display import show_kind, show_kinds
    from generator.registry import find_kind

    wanted = None if kind is None else find_kind(kind).name
    listed = [entry for entry in list_kinds(lang) if wanted in (None, entry["name"])]
    if as_json:
        _echo_json(listed)
    elif kind:
        show_kind(listed[0])
    else:
        show_kinds(listed)


def _read_settings(context: click.Context, parameter: click.Parameter, settings: tuple[str, ...]) -> Data:
    """Read each `--set NAME=VALUE`. A value is YAML, and a list may leave out its brackets: `window=2,3`."""
    from examsmith.files.yaml_source import YamlSource

    options = {}
    for setting in settings:
        name, _, value = setting.partition("=")
        if not value.strip():
            raise click.BadParameter(f"'{setting}' should be NAME=VALUE, such as stride=2")
        as_yaml = f"[{value}]" if "," in value and "[" not in value else value
        options[name.strip().replace("-", "_")] = YamlSource(as_yaml, f"--set {name}").data
    return options


@click.command()
@click.argument("kind")
@click.option("--seed", help="The same seed draws the same problems.")
@click.option("--count", type=click.IntRange(min=1), default=1, show_default=True, help="How many.")
@click.option(
    "--level", type=click.Choice(["easy", "medium", "hard"]), help="Medium if not given, or any for a bank's questions."
)
@click.option("--bank", metavar="FILE", help="Draw from a bank of your own.")
@click.option("--set", "options", multiple=True, metavar="NAME=VALUE", callback=_read_settings, help="See: kinds KIND.")
@_lang_option
@_json_option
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


def _for_each_problem(file: Path, handle: Callable[[Data], Data], show: Callable[[Data, Data], None] | None) -> None:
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
@_file_argument
@_lang_option
@_json_option
def solve(file: Path, lang: Language, as_json: bool) -> None:
    """Work out the problems in FILE, step by step.

    FILE is YAML, JSON or JSON Lines; - reads JSON Lines from standard input.
    """
    from examsmith import api
    from examsmith.cli.display import show_solution

    _for_each_problem(
        file, partial(api.solve, lang=lang), None if as_json else lambda problem, _: show_solution(problem, lang)
    )


@click.command()
@_file_argument
@_lang_option
@_json_option
def check(file: Path, lang: Language, as_json: bool) -> None:
    """Mark the answers in FILE.

    FILE is YAML, JSON or JSON Lines; - reads JSON Lines from standard input.
    Each problem holds its answers as 'answers: {PART: TEXT}'.
    """
    from examsmith import api
    from examsmith.cli.display import show_verdict

    _for_each_problem(file, partial(api.check, lang=lang), None if as_json else partial(show_verdict, language=lang))

"""The commands for single problems: kinds, draw, solve and check."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from examsmith.cli.bilingual import command, option
from examsmith.cli.options import (
    json_option,
    output_language_option,
    say_error,
)
from examsmith.running.language import said
from generator.errors import InputError
from generator.text import Language, Text

Data = dict[str, Any]

# JSON allows these three characters within a string, but some programs would split the line at them.
_ESCAPED_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}

_file_argument = click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))


def _echo_json(data: object) -> None:
    """Print the data as one line of JSON."""
    click.echo(json.dumps(data, ensure_ascii=False).translate(_ESCAPED_LINE_BREAKS))


@command("列出各种题目类型，或某一类型 KIND 的选项和常见错误。")
@click.argument("kind", required=False)
@output_language_option
@json_option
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
            cause = Text(
                f"'{setting}' should be NAME=VALUE, such as stride=2",
                f"“{setting}”应写成 NAME=VALUE 的形式，如 stride=2",
            )
            raise click.BadParameter(said(cause))
        as_yaml = f"[{value}]" if "," in value and "[" not in value else value
        options[name.strip().replace("-", "_")] = YamlSource(as_yaml, f"--set {name}").data
    return options


@command("随机生成 KIND 类型的题目。")
@click.argument("kind")
@option("--seed", help=Text("The same seed draws the same problems.", "随机种子相同，生成的题目就相同。"))
@option("--count", type=click.IntRange(min=1), default=1, show_default=True, help=Text("How many.", "题目数量。"))
@option(
    "--level",
    type=click.Choice(["easy", "medium", "hard"]),
    help=Text("Medium if not given, or any for a bank's questions.", "难度。默认为 medium；题库中的题默认不限难度。"),
)
@option("--bank", metavar="FILE", help=Text("Draw from a bank of your own.", "从你自己的题库中抽题。"))
@option(
    "--set",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_read_settings,
    help=Text("See: kinds KIND.", "设置出题选项，详见“examsmith kinds KIND”。"),
)
@option(
    "--no-calculator",
    is_flag=True,
    help=Text("For students without a calculator: print the values they need.", "不用计算器：题后附所需的参考数据。"),
)
@output_language_option
@json_option
def draw(
    kind: str,
    seed: str | None,
    count: int,
    level: str | None,
    bank: str | None,
    options: Data,
    no_calculator: bool,
    lang: Language,
    as_json: bool,
) -> None:
    """Draw problems of one KIND."""
    from examsmith.api import drawn
    from examsmith.cli.display import show_problem

    for problem in drawn(kind, seed, count, level, options, lang, bank, calculator=not no_calculator):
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
            _echo_json({"error": said(error.text)})
        raise
    for entry in entries:
        try:
            result = entry.process(handle)
        except InputError as error:
            failed = True
            say_error(error)
            result = {"error": said(error.text)}
        else:
            if show:
                show(entry.load(), result)
        if not show:
            _echo_json(result)
    if failed:
        sys.exit(1)


@command("逐步求解 FILE 中的题目。\n\nFILE 可以是 YAML、JSON 或 JSON Lines 文件；写“-”则从标准输入读取 JSON Lines。")
@_file_argument
@output_language_option
@json_option
def solve(file: Path, lang: Language, as_json: bool) -> None:
    """Work out the problems in FILE, step by step.

    FILE is YAML, JSON or JSON Lines; - reads JSON Lines from standard input.
    """
    from examsmith import api
    from examsmith.cli.display import show_solution

    _for_each_problem(
        file, partial(api.solve, lang=lang), None if as_json else lambda problem, _: show_solution(problem, lang)
    )


@command(
    "批改 FILE 中的答案。\n\n"
    "FILE 可以是 YAML、JSON 或 JSON Lines 文件；写“-”则从标准输入读取 JSON Lines。"
    "每道题的作答写成“answers: {小问: 答案}”。"
)
@_file_argument
@output_language_option
@json_option
def check(file: Path, lang: Language, as_json: bool) -> None:
    """Mark the answers in FILE.

    FILE is YAML, JSON or JSON Lines; - reads JSON Lines from standard input.
    Each problem holds its answers as 'answers: {PART: TEXT}'.
    """
    from examsmith import api
    from examsmith.cli.display import show_verdict

    _for_each_problem(file, partial(api.check, lang=lang), None if as_json else partial(show_verdict, language=lang))

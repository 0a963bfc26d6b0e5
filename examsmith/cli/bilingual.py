"""Commands and options whose help is in both languages, and Chinese for the words that Click itself prints."""

import re
from collections.abc import Callable, Iterable
from inspect import cleandoc
from typing import Any, TypeVar
from unicodedata import east_asian_width

import click
from click import core, exceptions, formatting, parser, termui, types

from examsmith.running.language import current_language, said
from generator.text import Text

Function = TypeVar("Function", bound=Callable[..., Any])

# By Click's own English. Where its versions differ in the wording, each is listed.
_CLICKS_WORDS = {
    "Usage:": "用法：",
    "Options": "选项",
    "Commands": "命令",
    "required": "必填",
    "default: {default}": "默认：{default}",
    "Aborted!": "已中止。",
    "Error: {message}": "错误：{message}",
    "Error: invalid input": "错误：请输入 y 或 n",
    "Try '{command} {option}' for help.": "运行“{command} {option}”可查看帮助。",
    "Missing command.": "缺少命令。",
    "Missing argument": "缺少参数",
    "Missing option": "缺少选项",
    "Choose from:\n\t{choices}": "可选：\n\t{choices}",
    "No such command {name!r}.": "没有“{name}”这个命令。",
    "No such option {name!r}.": "没有“{name}”这个选项。",
    "No such option: {name}": "没有“{name}”这个选项。",
    "Did you mean {possibility}?": "是否要写 {possibility}？",
    "Got unexpected extra argument ({args})": "有多余的参数：{args}",
    "Invalid value: {message}": "取值有误：{message}",
    "Invalid value for {param_hint}: {message}": "{param_hint} 的取值有误：{message}",
    "{value!r} is not {choice}.": "应为 {choice} 之一，但写的是“{value}”。",
    "{value!r} is not a valid {number_type}.": "“{value}”不是整数。",
    "{value} is not in the range {range}.": "{value} 不在 {range} 的范围内。",
    "Option {name!r} does not take a value.": "选项“{name}”不带取值。",
    "Option {name!r} requires an argument.": "选项“{name}”后面需要 {nargs} 个取值。",
}
_USAGE_WORDS = {"[OPTIONS]": "[选项]", "COMMAND [ARGS]...": "命令 [参数]..."}
# What a line of Chinese may not be broken within: a word of ASCII or one character, with the punctuation around it.
_UNBROKEN = re.compile(r"[“（\[]*(?:[!-~]+|.)[，。；：、？”）\]]* *")


def _translate(english: str) -> str:
    return said(Text(english, _CLICKS_WORDS.get(english, english)))


def _translate_counted(singular: str, plural: str, count: int) -> str:
    english = singular if count == 1 else plural
    return said(Text(english, _CLICKS_WORDS.get(singular, english)))


def translate_click() -> None:
    """Make Click's own words follow the current language. Its gettext would follow the process's locale."""
    for module in (core, exceptions, formatting, parser, termui, types):
        vars(module).update(_=_translate, ngettext=_translate_counted)


def _width(text: str) -> int:
    """Return how many columns of a terminal the text takes."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def _wrap(paragraph: str, width: int) -> list[str]:
    lines = [""]
    for piece in _UNBROKEN.findall(paragraph):
        if lines[-1] and _width(lines[-1] + piece.rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


class _ChineseFormatter(click.HelpFormatter):
    """Lays out help in Chinese. Click's own breaks lines only at spaces, and takes a character for one column."""

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        for english, chinese in _USAGE_WORDS.items():
            args = args.replace(english, chinese)
        super().write_usage(prog, args, _CLICKS_WORDS["Usage:"])

    def write_heading(self, heading: str) -> None:
        self.write(f"{heading}：\n")

    def write_text(self, text: str) -> None:
        indent = " " * self.current_indent
        paragraphs = [_wrap(paragraph, self.width - len(indent)) for paragraph in text.split("\n\n")]
        self.write("\n".join("".join(f"{indent}{line}\n" for line in lines) for lines in paragraphs))

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        rows = [(" " * self.current_indent + term, meaning) for term, meaning in rows]
        column = min(max(len(term) for term, _ in rows), col_max + self.current_indent) + col_spacing
        for term, meaning in rows:
            if len(term) + col_spacing > column:
                self.write(term + "\n")
                term = ""
            for line in _wrap(meaning, self.width - column):
                self.write((term.ljust(column) + line).rstrip() + "\n")
                term = ""


class _Context(click.Context):
    def make_formatter(self) -> click.HelpFormatter:
        if current_language() == "zh":
            return _ChineseFormatter(width=self.terminal_width, max_width=self.max_content_width)
        return super().make_formatter()


class Option(click.Option):
    """An option whose `help` is a Text."""

    def __init__(self, names: list[str], help: Text, **settings: Any) -> None:
        super().__init__(names, help=help.en, **settings)
        self._help = help

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = said(self._help)
        return super().get_help_record(ctx)


class Command(click.Command):
    """A command whose help is its function's docstring in English, and `chinese` in Chinese."""

    context_class = _Context

    def __init__(self, *arguments: Any, chinese: str, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._help = Text(cleandoc(self.help or ""), chinese)

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(said(self._help))

    def get_short_help_str(self, limit: int = 45) -> str:
        first_sentence = self._help.zh.partition("。")[0] + "。"
        return said(Text(super().get_short_help_str(limit), first_sentence))

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if help_option := super().get_help_option(ctx):
            help_option.help = said(Text("Show this message and exit.", "显示本帮助并退出。"))
        return help_option


def command(chinese: str) -> Callable[[Callable[..., Any]], Command]:
    """Make a function a command, with this help in Chinese. A blank line parts its paragraphs."""
    return click.command(cls=Command, chinese=chinese)


def option(*names: str, help: Text, **settings: Any) -> Callable[[Function], Function]:
    """Give a command an option, as `click.option` does."""
    return click.option(*names, cls=Option, help=help, **settings)

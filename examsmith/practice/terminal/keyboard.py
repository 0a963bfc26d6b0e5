"""Reads answers and commands, from a terminal or a pipe. A command begins with a colon, as no answer does."""

import sys
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from unicodedata import normalize

from examsmith.practice.feedback import how_to_type
from examsmith.practice.terminal.screen import Screen
from generator.answers.answer import Answer
from generator.answers.bank import Essay
from generator.answers.logic import Claim, Clauses, Proof
from generator.answers.numeric import Numbers
from generator.text import Text
from graders.judgement import sentences
from graders.reading.parsing import MAX_LENGTH

_COMMANDS = {
    "hint": ("h", "提示"),
    "solution": ("s", "解答"),
    "next": ("n", "下一问"),
    "part": ("p", "小问"),
    "skip": ("k", "跳过"),
    "quit": ("q", "退出"),
}
_EMPTY_LINE = Text("End with an empty line.", "输入一个空行表示结束。")


@dataclass(frozen=True)
class Command:
    name: str
    """`help` for one that is not known."""
    argument: str = ""

    def part_of(self, parts: list[str]) -> str | None:
        """By its number or its name."""
        named = {str(number): part for number, part in enumerate(parts, start=1)} | {part: part for part in parts}
        return named.get(self.argument)


def _command(line: str) -> Command | None:
    if not (line := normalize("NFKC", line).strip()).startswith(":"):
        return None
    word, _, argument = line[1:].strip().casefold().partition(" ")
    return Command(next((name for name, more in _COMMANDS.items() if word in (name, *more)), "help"), argument.strip())


def takes_lines(key: Answer) -> bool:
    if isinstance(key, Numbers):
        return key.lines() > 1
    return isinstance(key, Clauses | Proof | Essay) or (isinstance(key, Claim) and key.own_symbols)


def guidance(key: Answer) -> Text:
    return sentences(how_to_type(key), *[_EMPTY_LINE] * takes_lines(key))


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._is_terminal = screen, sys.stdin.isatty()
        self._ahead: list[str] = []
        self._lines: list[str] = []
        if self._is_terminal:
            # It gives `input` the arrow keys. Windows has its own.
            with suppress(ImportError):
                import_module("readline")

    def _line(self, prompt: str) -> str:
        if self._is_terminal:
            return input(prompt)
        if self._ahead:
            line = self._ahead.pop()
        elif data := sys.stdin.buffer.readline():
            line = data[: 4 * MAX_LENGTH + 4].decode("utf-8-sig", errors="replace").rstrip("\r\n")
        else:
            raise EOFError
        self._screen.verbatim(prompt + line[:200])
        return line

    def unfinished(self) -> str:
        """Hands over the lines of an answer that she has not ended."""
        text, self._lines = "\n".join(self._lines), []
        return text

    def answer(self, key: Answer, prompt: str = "> ") -> str | Command:
        """The lines typed before a command are kept for the next call."""
        while True:
            try:
                line = self._line("| " if self._lines else prompt)
            except EOFError:
                if self._lines:
                    return self.unfinished()
                raise
            if command := _command(line):
                return command
            self._lines += [line] * bool(line.strip())
            is_whole = line.strip().startswith("[[") and line.strip().endswith("]]")
            if self._lines and (not line.strip() or not takes_lines(key) or is_whole):
                return self.unfinished()

    def command(self) -> Command | None:
        """None to go on. In a pipe, a line that is no command is the next answer."""
        line = self._line("> ")
        if not (command := _command(line)) and line.strip() and not self._is_terminal:
            self._ahead.append(line)
        return command

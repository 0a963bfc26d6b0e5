"""Reads the problems in a file of YAML, JSON or JSON Lines, or on standard input."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from examsmith.files.disk import MEGABYTE, read_text
from examsmith.files.yaml_source import MAX_MEGABYTES, Location, YamlSource
from generator.errors import InputError

MAX_JSON_MEGABYTES = 100

# A whole JSON object on the first line, and the start of another on the next.
_START_OF_JSON_LINES = re.compile(r'\s*\{".*\}[ \r]*\n\s*\{')


@dataclass(frozen=True)
class ProblemEntry:
    """One problem of a file."""

    content: Any
    location: Location
    is_json_line: bool = False
    """Whether `content` is a line that is still to be parsed. That waits, so that a bad line stops no other."""

    def load(self) -> Any:
        """Return the problem as plain data."""
        if not self.is_json_line:
            return self.content
        if len(self.content) > MEGABYTE:
            raise InputError("the line is longer than the limit of 1 MB")
        return parse_json(self.content)

    def process(self, handle: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        """Return what `handle` makes of the problem. An InputError is given its place in the file."""
        try:
            return handle(self.load())
        except InputError as error:
            raise error.at(self.location.place_of(error.path)) from None


def parse_json(text: str | bytes, name: str = "") -> Any:
    """Parse JSON, or raise an InputError. If the file's `name` is given, the error names it and the line."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg.lower()} at column {error.colno}"
        raise InputError(cause, place=f"{name}, line {error.lineno}" if name else "") from None
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text", place=name) from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deep, or holds too long a number", place=name) from None


def read_stream(stream: BinaryIO) -> Iterator[ProblemEntry]:
    """Yield the problems on standard input, which holds JSON Lines, each as soon as its line has come."""
    number = 0
    while line := stream.readline(MEGABYTE + 1):
        number += 1
        if line.strip():
            yield ProblemEntry(line, Location(f"standard input, line {number}"), is_json_line=True)
        # Skip the rest of a line that is too long.
        while len(line) > MEGABYTE and not line.endswith(b"\n"):
            line = stream.readline(MEGABYTE + 1)


def read_file(path: Path) -> list[ProblemEntry]:
    """Return the problems in a file, which holds one problem or a list of them."""
    name, suffix = str(path), path.suffix.lower()
    text = read_text(path, MAX_JSON_MEGABYTES)
    if suffix in (".jsonl", ".ndjson") or _START_OF_JSON_LINES.match(text):
        entries = [
            ProblemEntry(line, Location(f"{name}, line {number}"), is_json_line=True)
            for number, line in enumerate(text.split("\n"), start=1)
            if line.strip()
        ]
    elif suffix == ".json":
        data = parse_json(text, name)
        if not isinstance(data, list):
            return [ProblemEntry(data, Location(name))]
        entries = [
            ProblemEntry(problem, Location(f"{name}, problem {number}")) for number, problem in enumerate(data, start=1)
        ]
    else:
        if len(text) > MAX_MEGABYTES * MEGABYTE:
            raise InputError(f"YAML is limited to {MAX_MEGABYTES} MB; use JSON Lines for more", place=name)
        source = YamlSource(text, name)
        if not isinstance(source.data, list):
            return [ProblemEntry(source.data, Location(source))]
        entries = [ProblemEntry(problem, Location(source, (index,))) for index, problem in enumerate(source.data)]
    if not entries:
        raise InputError("the file holds no problem", place=name)
    return entries

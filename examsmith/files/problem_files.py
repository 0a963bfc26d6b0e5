"""Reads problems from YAML, JSON and JSON Lines."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from examsmith.files.disk import MEGABYTE, read_text
from examsmith.files.yaml_source import MAX_MEGABYTES, YamlSource
from generator.errors import InputError, PathStep

MAX_JSON_MEGABYTES = 100


@dataclass(frozen=True)
class Entry:
    """One problem of a file. It is parsed when it is used, so that a bad one does not stop the others."""

    load: Callable[[], Any]
    place: Callable[[tuple[PathStep, ...]], str]

    def process(self, handle: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        try:
            return handle(self.load())
        except InputError as error:
            raise error.at(self.place(error.path)) from None


def parse_json(text: str | bytes, name: str = "") -> Any:
    """With a name, an error is placed at its line in that file."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg.lower()} at column {error.colno}"
        raise InputError(cause, place=name and f"{name}, line {error.lineno}") from None
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text", place=name) from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deep, or holds too long a number", place=name) from None


def _parse_line(line: str | bytes) -> object:
    if len(line) > MEGABYTE:
        raise InputError("the line is longer than the limit of 1 MB")
    return parse_json(line)


def _at(place: str, path: tuple[PathStep, ...]) -> str:
    return place


def _json_lines(lines: Iterable[str | bytes], name: str) -> Iterator[Entry]:
    for number, line in enumerate(lines, start=1):
        if line.strip():
            yield Entry(partial(_parse_line, line), partial(_at, f"{name}, line {number}"))


def read_stream(stream: BinaryIO) -> Iterator[Entry]:
    def lines() -> Iterator[bytes]:
        while line := stream.readline(MEGABYTE + 1):
            yield line
            while len(line) > MEGABYTE and not line.endswith(b"\n"):
                line = stream.readline(MEGABYTE + 1)

    return _json_lines(lines(), "standard input")


def _listed(data: object, place: Callable[[tuple[PathStep, ...]], str]) -> list[Entry]:
    def entry(item: object, *under: PathStep) -> Entry:
        return Entry(lambda: item, lambda path: place((*under, *path)))

    return [entry(item, index) for index, item in enumerate(data)] if isinstance(data, list) else [entry(data)]


def read_file(path: Path) -> list[Entry]:
    name, suffix = str(path), path.suffix.lower()
    text = read_text(path, MAX_JSON_MEGABYTES)
    if suffix in (".jsonl", ".ndjson") or re.match(r'\s*\{".*\}[ \r]*\n\s*\{', text):
        entries = list(_json_lines(text.split("\n"), name))
    elif suffix == ".json":
        data = parse_json(text, name)
        entries = _listed(data, lambda at: f"{name}, problem {int(at[0]) + 1}" if isinstance(data, list) else name)
    elif len(text) > MAX_MEGABYTES * MEGABYTE:
        raise InputError(f"YAML is limited to {MAX_MEGABYTES} MB; use JSON Lines for more", place=name)
    else:
        source = YamlSource(text, name)
        entries = _listed(source.data, source.place)
    if not entries:
        raise InputError("the file holds no problem", place=name)
    return entries

"""Reads the problems in a file of YAML, JSON or JSON Lines, or on standard input."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from examsmith.files.disk import MEGABYTE, read_text
from examsmith.files.yaml_source import MAX_MEGABYTES, Location, YamlSource
from generator.errors import InputError, at_line
from generator.text import Text

MAX_JSON_MEGABYTES = 100

# A whole JSON object on the first line, and the start of another on the next.
_START_OF_JSON_LINES = re.compile(r'\s*\{".*\}[ \r]*\n\s*\{')
_JSON_FAULTS_IN_CHINESE = {
    "Expecting value": "缺少值",
    "Expecting ',' delimiter": "缺少逗号或右括号",
    "Expecting ':' delimiter": "缺少冒号",
    "Expecting property name enclosed in double quotes": "应为用双引号括起的名称",
    "Unterminated string starting at": "的引号没有闭合",
    "Extra data": "有多余的内容",
}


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
            raise InputError(Text("the line is longer than the limit of 1 MB", "该行超过了 1 MB 的上限"))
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
        fault = Text(error.msg.lower(), _JSON_FAULTS_IN_CHINESE.get(error.msg, "有语法错误"))
        cause = Text("this is not valid JSON: {fault} at column {column}", "不是有效的 JSON：第 {column} 列{fault}")
        place = at_line(name, error.lineno) if name else ""
        raise InputError(cause.format(fault=fault, column=error.colno), place=place) from None
    except UnicodeDecodeError:
        raise InputError(Text("this is not UTF-8 text", "这不是 UTF-8 编码的文本"), place=name) from None
    except (RecursionError, ValueError):
        raise InputError(
            Text("the JSON is nested too deep, or holds too long a number", "JSON 嵌套过深，或含有过长的数"), place=name
        ) from None


def read_stream(stream: BinaryIO) -> Iterator[ProblemEntry]:
    """Yield the problems on standard input, which holds JSON Lines, each as soon as its line has come."""
    number = 0
    while line := stream.readline(MEGABYTE + 1):
        number += 1
        if line.strip():
            yield ProblemEntry(line, Location(at_line(Text("standard input", "标准输入"), number)), is_json_line=True)
        # Skip the rest of a line that is too long.
        while len(line) > MEGABYTE and not line.endswith(b"\n"):
            line = stream.readline(MEGABYTE + 1)


def read_file(path: Path) -> list[ProblemEntry]:
    """Return the problems in a file, which holds one problem or a list of them."""
    name, suffix = str(path), path.suffix.lower()
    text = read_text(path, MAX_JSON_MEGABYTES)
    if suffix in (".jsonl", ".ndjson") or _START_OF_JSON_LINES.match(text):
        entries = [
            ProblemEntry(line, Location(at_line(name, number)), is_json_line=True)
            for number, line in enumerate(text.split("\n"), start=1)
            if line.strip()
        ]
    elif suffix == ".json":
        data = parse_json(text, name)
        if not isinstance(data, list):
            return [ProblemEntry(data, Location(name))]
        entries = [
            ProblemEntry(problem, Location(Text(f"{name}, problem {number}", f"{name} 第 {number} 题")))
            for number, problem in enumerate(data, start=1)
        ]
    else:
        if len(text) > MAX_MEGABYTES * MEGABYTE:
            raise InputError(
                Text(
                    f"YAML is limited to {MAX_MEGABYTES} MB; use JSON Lines for more",
                    f"YAML 文件不能超过 {MAX_MEGABYTES} MB；更大的文件请用 JSON Lines",
                ),
                place=name,
            )
        source = YamlSource(text, name)
        if not isinstance(source.data, list):
            return [ProblemEntry(source.data, Location(source))]
        entries = [ProblemEntry(problem, Location(source, (index,))) for index, problem in enumerate(source.data)]
    if not entries:
        raise InputError(Text("the file holds no problem", "文件中没有题目"), place=name)
    return entries

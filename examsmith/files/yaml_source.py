"""Reads YAML as plain data, and remembers the line of every value, so that an error can point at it.

A value is found by its *path*: the names and list positions that lead to it, such as ("questions", 2, "kind").
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import yaml

from generator.errors import InputError, PathStep, at_line, brief
from generator.text import Text, as_text

MAX_MEGABYTES = 1
MAX_DEPTH = 40
MAX_VALUES = 200_000

ValuePath = tuple[PathStep, ...]

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+")
_KEYWORDS = {"true": True, "false": False, "null": None, "~": None, "": None}

_HINTS_BY_CHARACTER = {
    "\t": Text("indent with spaces, not tabs", "请用空格缩进，不要用制表符"),
    "：": Text("after a name, use an ASCII colon and a space, not '：'", "名称后面请用半角冒号加空格，不要用“：”"),
    "\u3000": Text("use ordinary spaces, not full-width ones", "请用半角空格，不要用全角空格"),
    "\xa0": Text("use ordinary spaces, not no-break ones", "请用普通空格，不要用不间断空格"),
    "，": Text("in a list, use ASCII commas, not '，'", "列表中请用半角逗号，不要用“，”"),
}
# A line such as "title: Quiz 1: search", whose value has a colon and no quotes.
_UNQUOTED_COLON = re.compile(r"(?m)^[\s-]*\w+: [^{\[\"'\n][^\n]*: ")
# By how PyYAML's own words start.
_SYNTAX_FAULTS_IN_CHINESE = {
    "could not find expected ':'": "名称后面缺少冒号",
    "expected ',' or ']'": "缺少逗号或“]”",
    "expected ',' or '}'": "缺少逗号或“}”",
    "expected <block end>": "缩进没有对齐，或有多余的内容",
    "expected the node content": "此处缺少值",
    "found character": "值不能以这个字符开头",
    "found undefined alias": "“*”引用的名称没有定义",
    "found unexpected end of stream": "引号没有闭合",
    "found unknown escape character": "双引号内的反斜杠要写两次，或改用单引号",
    "mapping values are not allowed here": "此处不能出现冒号，或缩进有误",
    "sequence entries are not allowed here": "列表项“-”应另起一行",
}


def _syntax_fault(problem: str) -> Text:
    """Word a fault that PyYAML has found."""
    chinese = next(
        (words for start, words in _SYNTAX_FAULTS_IN_CHINESE.items() if problem.startswith(start)), "语法有误"
    )
    return Text("this is not valid YAML: ", "不是有效的 YAML：") + Text(problem, chinese)


class _DepthLimitedLoader(yaml.SafeLoader):
    """Refuses deeply nested brackets at once. PyYAML's time for them grows with the square of the depth."""

    def fetch_flow_collection_start(self, TokenClass: Any) -> None:
        if self.flow_level >= MAX_DEPTH:
            raise RecursionError
        super().fetch_flow_collection_start(TokenClass)


def _read_scalar(node: yaml.ScalarNode) -> object:
    """Read a single value. It stays text unless nothing is lost: YAML 1.1 would read "no" as false, and 007 as 7."""
    text: str = node.value
    is_quoted = bool(node.style)
    if is_quoted:
        return text
    if _WHOLE_NUMBER.fullmatch(text):
        return int(text)
    if _DECIMAL.fullmatch(text) and repr(float(text)) == text:
        return float(text)
    return _KEYWORDS.get(text, text)


class YamlSource:
    """A parsed YAML file. `data` is its one document, or the list of them if it has several."""

    def __init__(self, text: str, name: Text | str) -> None:
        self.text = text
        self._name = name
        self._lines: dict[ValuePath, int] = {}
        """Each value's line, counted from 0."""
        try:
            nodes = [node for node in yaml.compose_all(text, _DepthLimitedLoader) if node.value != ""]
            if not nodes:
                raise InputError(Text("the file is empty", "文件是空的"), place=name)
            if len(nodes) == 1:
                self.data = self._read_value(nodes[0], ())
            else:
                self.data = [self._read_value(node, (index,)) for index, node in enumerate(nodes)]
        except yaml.MarkedYAMLError as error:
            lines = [mark.line for mark in (error.context_mark, error.problem_mark) if mark]
            first_line, line = lines[0], lines[-1]
            cause = _syntax_fault(str(error.problem))
            if first_line != line:
                cause += Text(
                    f" ({error.context} from line {first_line + 1})", f"（这一段从第 {first_line + 1} 行开始）"
                )
            raise self._error(cause, line, first_line) from None
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, error.position)
            raise self._error(Text("a control character cannot stand in YAML", "YAML 中不能有控制字符"), line) from None
        except RecursionError:
            raise InputError(
                Text(f"values are nested deeper than the limit of {MAX_DEPTH}", f"嵌套超过了 {MAX_DEPTH} 层的上限"),
                place=name,
            ) from None

    def _error(self, cause: Text, line: int, first_line: int | None = None) -> InputError:
        """Make an error for a line. It has a hint if that line, or one just before it, holds a usual slip."""
        start = line - 1 if first_line is None else min(first_line, line - 1)
        nearby = "\n".join(self.text.splitlines()[max(0, start) : line + 1])
        hints = [hint for character, hint in _HINTS_BY_CHARACTER.items() if character in nearby]
        if _UNQUOTED_COLON.search(nearby):
            hints.append(Text("put quotes around a value that holds ': '", "含有“: ”的值请加引号"))
        if "'?'" in cause.en:
            hints.append(
                Text(
                    "within braces or brackets, put quotes around a value that holds '?'",
                    "在花括号或方括号内，含有“?”的值请加引号",
                )
            )
        if hints:
            cause += Text("; ", "；") + hints[0]
        return InputError(cause, place=at_line(self._name, line + 1))

    def _read_value(self, node: yaml.Node, path: ValuePath) -> object:
        """Turn a node into plain data, and note the line of every value in it."""
        self._lines.setdefault(path, node.start_mark.line)
        if len(path) > MAX_DEPTH:
            raise RecursionError
        if len(self._lines) > MAX_VALUES:
            raise InputError(
                Text(
                    f"the file holds more than the limit of {MAX_VALUES:,} values",
                    f"文件中的值超过了 {MAX_VALUES:,} 个的上限",
                ),
                place=self._name,
            )
        if isinstance(node, yaml.ScalarNode):
            return _read_scalar(node)
        if isinstance(node, yaml.SequenceNode):
            return [self._read_value(item, (*path, index)) for index, item in enumerate(node.value)]
        mapping: dict[str, object] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(
                    Text(
                        "a name should be plain text; put quotes around the value", "名称应为纯文字；请给这个值加引号"
                    ),
                    key.start_mark.line,
                )
            if key.value in mapping:
                raise self._error(
                    Text(f"'{brief(key.value)}' is given twice", f"“{brief(key.value)}”出现了两次"), key.start_mark.line
                )
            self._lines[*path, key.value] = key.start_mark.line
            mapping[key.value] = self._read_value(value, (*path, key.value))
        # "<<: *defaults" takes over the entries of another mapping.
        defaults = mapping.get("<<")
        if isinstance(defaults, dict):
            del mapping["<<"]
            return defaults | mapping
        return mapping

    def place(self, path: ValuePath) -> Text:
        """Name the file, and the line of the value at this path. If that is missing, take the nearest one around it."""
        while path and path not in self._lines:
            path = path[:-1]
        return at_line(self._name, self._lines[path] + 1) if path else as_text(self._name)

    @contextmanager
    def errors_naming_line(self, *under: PathStep) -> Iterator[None]:
        """Give an InputError in the `with` block the line of its value. The error's path starts at `under`."""
        try:
            yield
        except InputError as error:
            raise error.at(self.place((*under, *error.path))) from None


@dataclass(frozen=True)
class Location:
    """Where one of a file's entries stands: at a path in a YAML source, or at a place such as "bank.csv, row 3"."""

    source: YamlSource | Text | str
    path: ValuePath = ()

    def place_of(self, inner: ValuePath = ()) -> Text:
        """Name the place of the entry, or of a value within it. Only YAML has a line for each value."""
        if isinstance(self.source, YamlSource):
            return self.source.place((*self.path, *inner))
        return as_text(self.source)

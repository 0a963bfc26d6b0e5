"""Reads YAML as plain data, and remembers the line of every value."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import yaml

from generator.errors import InputError, PathStep, brief

MAX_MEGABYTES = 1
MAX_DEPTH = 40
MAX_VALUES = 200_000

_HINTS = {
    "\t": "indent with spaces, not tabs",
    "：": "after a name, use an ASCII colon and a space, not '：'",
    "\u3000": "use ordinary spaces, not full-width ones",
    "\xa0": "use ordinary spaces, not no-break ones",
    "，": "in a list, use ASCII commas, not '，'",
}


class _Loader(yaml.SafeLoader):
    def fetch_flow_collection_start(self, TokenClass: Any) -> None:
        # The scanner looks far ahead, in time that grows with the square of the nesting.
        if self.flow_level >= MAX_DEPTH:
            raise RecursionError
        super().fetch_flow_collection_start(TokenClass)


def _scalar(node: yaml.ScalarNode) -> object:
    """A value stays text unless nothing is lost: YAML 1.1 would read 'no' as false and 007 as 7."""
    text: str = node.value
    if node.style:
        return text
    if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", text):
        return int(text)
    if re.fullmatch(r"-?[0-9]+\.[0-9]+", text) and repr(float(text)) == text:
        return float(text)
    return {"true": True, "false": False, "null": None, "~": None, "": None}.get(text, text)


class YamlSource:
    """`data` is the file's one document, or the list of them if it has several."""

    def __init__(self, text: str, name: str) -> None:
        self._name = name
        self.text = text
        self._lines: dict[tuple[PathStep, ...], int] = {}
        try:
            nodes = [node for node in yaml.compose_all(text, _Loader) if node.value != ""]
            documents = [self._value(node, (index,) * (len(nodes) > 1)) for index, node in enumerate(nodes)]
        except yaml.MarkedYAMLError as error:
            marks = [mark.line for mark in (error.context_mark, error.problem_mark) if mark]
            start = f" ({error.context} from line {marks[0] + 1})" if marks[0] != marks[-1] else ""
            raise self._error(f"this is not valid YAML: {error.problem}{start}", marks[-1], marks[0]) from None
        except yaml.reader.ReaderError as error:
            raise self._error("a control character cannot stand in YAML", text.count("\n", 0, error.position)) from None
        except RecursionError:
            raise InputError(f"values are nested deeper than the limit of {MAX_DEPTH}", place=name) from None
        if not documents:
            raise InputError("the file is empty", place=name)
        self.data = documents[0] if len(documents) == 1 else documents

    def _error(self, cause: str, line: int, start: int | None = None) -> InputError:
        near = "\n".join(self.text.splitlines()[max(0, line - 1 if start is None else min(start, line - 1)) : line + 1])
        hints = [hint for char, hint in _HINTS.items() if char in near]
        if re.search(r"(?m)^[\s-]*\w+: [^{\[\"'\n][^\n]*: ", near):
            hints.append("put quotes around a value that holds ': '")
        if "'?'" in cause:
            hints.append("within braces or brackets, put quotes around a value that holds '?'")
        return InputError("; ".join([cause, *hints[:1]]), place=f"{self._name}, line {line + 1}")

    def _value(self, node: yaml.Node, path: tuple[PathStep, ...]) -> object:
        self._lines.setdefault(path, node.start_mark.line)
        if len(path) > MAX_DEPTH:
            raise RecursionError
        if len(self._lines) > MAX_VALUES:
            raise InputError(f"the file holds more than the limit of {MAX_VALUES:,} values", place=self._name)
        if isinstance(node, yaml.ScalarNode):
            return _scalar(node)
        if isinstance(node, yaml.SequenceNode):
            return [self._value(item, (*path, index)) for index, item in enumerate(node.value)]
        entries: dict[str, object] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._error("a name should be plain text; put quotes around the value", key.start_mark.line)
            if key.value in entries:
                raise self._error(f"'{brief(key.value)}' is given twice", key.start_mark.line)
            self._lines[*path, key.value] = key.start_mark.line
            entries[key.value] = self._value(value, (*path, key.value))
        merged = entries.get("<<")
        return {**merged, **{k: v for k, v in entries.items() if k != "<<"}} if isinstance(merged, dict) else entries

    def place(self, path: tuple[PathStep, ...]) -> str:
        """The file, and the line of the value at this path or of the nearest one around it."""
        known = (path[:length] for length in range(len(path), 0, -1) if path[:length] in self._lines)
        found = next(known, None)
        return f"{self._name}, line {self._lines[found] + 1}" if found else self._name

    @contextmanager
    def errors_naming_line(self, *under: PathStep) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise error.at(self.place((*under, *error.path))) from None

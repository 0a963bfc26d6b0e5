"""Reads a teacher's banks, and keeps the pictures that they name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from examsmith.banks.pictures import read_picture
from examsmith.banks.spreadsheet import rows_of
from examsmith.documents.typst_math import typst_math
from examsmith.files.disk import read_text
from examsmith.files.yaml_source import MAX_MEGABYTES, YamlSource
from generator.banks import Bank
from generator.errors import InputError, PathStep, brief, raise_all, unknown
from generator.figures import Figure
from generator.items import Item
from generator.logic.shared.own_banks import CHECKS
from generator.registry import find_kind
from generator.rich_text import formulas

BUILT_IN = "built-in"
MAX_QUESTIONS = 20_000
_FAULTS_SHOWN = 20

Entry = tuple[str, str, Any, Callable[[tuple[PathStep, ...]], str]]
"""Its section, its name, its data or what is wrong with it, and the place of any path within it."""


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml", ".json")


def _yaml_entries(path: Path) -> Iterator[Entry]:
    source = YamlSource(read_text(path, MAX_MEGABYTES), str(path))

    def within(*outer: PathStep) -> Callable[[tuple[PathStep, ...]], str]:
        return lambda inner: source.place((*outer, *inner))

    if isinstance(source.data, list):
        yield from (("questions", "", data, within(index)) for index, data in enumerate(source.data))
        return
    with source.errors_naming_line():
        if not isinstance(source.data, dict):
            raise InputError(
                "a bank should be a list of questions, or have 'questions', " + ", ".join(map(repr, CHECKS))
            )
        for section, entries in source.data.items():
            if section != "questions" and section not in CHECKS:
                raise InputError(unknown("section", section, ["questions", *CHECKS]), section)
            if not isinstance(entries, list if section == "questions" else dict):
                raise InputError(
                    "should be a list" if section == "questions" else "should hold 'name: ...' entries", section
                )
            for name, data in enumerate(entries) if isinstance(entries, list) else entries.items():
                yield section, str(name), data, within(section, name)


def logic_entries(path: Path) -> dict[str, Any]:
    """Return a YAML bank's patterns, themes and stories as they are written, each under its section and name."""
    return {f"{section} > {name}": data for section, name, data, _ in _yaml_entries(path) if section in CHECKS}


def _entries(path: Path) -> Iterator[Entry]:
    def at(place: str) -> Callable[[tuple[PathStep, ...]], str]:
        return lambda inner: place

    return (
        _yaml_entries(path) if is_yaml(path) else (("questions", "", data, at(place)) for place, data in rows_of(path))
    )


@dataclass
class BankReader:
    """The banks of one blueprint. Each file is read once."""

    folder: Path
    pictures: dict[str, Figure] = field(default_factory=dict)
    _sources: dict[tuple[Path, str], str] = field(default_factory=dict)
    _files: dict[Path, dict[str, Any]] = field(default_factory=dict)

    def picture(self, folder: Path, name: str) -> str:
        """The name that it has in an exam folder."""
        if (folder, name) not in self._sources:
            figure = read_picture(folder, name)
            self.pictures[figure.source], self._sources[folder, name] = figure, figure.source
        return self._sources[folder, name]

    def _item(self, data: object, folder: Path) -> Item:
        item = Item.read(data)
        for text in item.texts():
            for tex in (*formulas(text.en), *formulas(text.zh)):
                typst_math(tex)
        for kind in item.revealed_by or ():
            find_kind(kind)
        return item.but(picture=self.picture(folder, item.picture)) if item.picture else item

    def sections(self, path: Path) -> dict[str, Any]:
        """Raises one error that lists every faulty entry."""
        if path in self._files:
            return self._files[path]
        sections: dict[str, Any] = {}
        faults, ids = list[InputError](), dict[str, str]()
        for section, name, data, place in _entries(path):
            try:
                if isinstance(data, InputError):
                    raise data
                if section in CHECKS:
                    sections.setdefault(section, {})[name] = CHECKS[section](data)
                    continue
                item = self._item(data, path.parent)
                if item.id is not None and ids.setdefault(item.id, place(())) != place(()):
                    raise InputError(f"'{brief(item.id)}' is also the id at {ids[item.id]}", "id")
                sections.setdefault(section, []).append(item)
            except InputError as error:
                faults.append(InputError(error.cause, *error.path, place=place(error.path)))
            if len(faults) == _FAULTS_SHOWN or len(sections.get("questions", ())) > MAX_QUESTIONS:
                faults.append(
                    InputError(
                        f"reading stops at {_FAULTS_SHOWN} faults or {MAX_QUESTIONS:,} questions", place=str(path)
                    )
                )
                break
        raise_all(faults, _FAULTS_SHOWN + 1)
        if not sections:
            raise InputError("the bank is empty", place=str(path))
        self._files[path] = sections
        return sections

    def bank(self, names: Sequence[str]) -> Bank:
        """With no names, the built-in bank; `built-in` among them adds it."""
        merged: dict[str, Any] = {}
        for name in (name for name in dict.fromkeys(names) if name != BUILT_IN):
            for section, entries in self.sections(self.folder / name.replace("\\", "/")).items():
                merged[section] = (
                    merged.get(section, {}) | entries
                    if isinstance(entries, Mapping)
                    else merged.get(section, []) + entries
                )
        return Bank(merged, with_built_in=not names or BUILT_IN in names)

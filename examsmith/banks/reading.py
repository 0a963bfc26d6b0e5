"""Reads and checks a teacher's banks, and keeps the pictures that they name.

A bank is made of sections. "questions" is a list, and the only section that a spreadsheet can hold. A YAML bank may
also have sections for the logic problems (patterns, themes and stories), in which each entry has a name.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from examsmith.banks.pictures import read_picture
from examsmith.banks.spreadsheet import read_questions
from examsmith.documents.typst_math import typst_math
from examsmith.files.disk import ReadablePath, read_text
from examsmith.files.yaml_source import MAX_MEGABYTES, Location, YamlSource
from generator.banks import Bank
from generator.errors import InputError, brief, raise_all, unknown
from generator.figures import Figure
from generator.items import PRINTED_FUNCTIONS, Item
from generator.logic.shared.own_banks import CHECKS
from generator.registry import find_kind
from generator.rich_text import formulas
from generator.text import Text

BUILT_IN = "built-in"
MAX_QUESTIONS = 20_000
_MAX_FAULTS = 20


def is_yaml(path: ReadablePath) -> bool:
    """Tell a YAML bank from a spreadsheet. JSON is YAML too."""
    return path.suffix.lower() in (".yaml", ".yml", ".json")


def _entries(path: ReadablePath) -> Iterator[tuple[str, str, Any, Location]]:
    """Yield the section, name, data and location of each entry of a bank, unchecked.

    For a row of a spreadsheet that cannot be read, the data is the InputError that says why.
    """
    if not is_yaml(path):
        for place, question in read_questions(path):
            yield "questions", "", question, Location(place)
        return
    source = YamlSource(read_text(path, MAX_MEGABYTES), str(path))
    if isinstance(source.data, list):
        for index, question in enumerate(source.data):
            yield "questions", "", question, Location(source, (index,))
        return
    with source.errors_naming_line():
        if not isinstance(source.data, dict):
            logic_sections = ", ".join(map(repr, CHECKS))
            raise InputError(
                Text(
                    f"a bank should be a list of questions, or have 'questions', {logic_sections}",
                    f"题库应是题目的列表，或者至少含有“'questions', {logic_sections}”中的一项",
                )
            )
        for section, entries in source.data.items():
            if section == "questions":
                if not isinstance(entries, list):
                    raise InputError(Text("should be a list", "应为列表"), section)
                for index, question in enumerate(entries):
                    yield section, "", question, Location(source, (section, index))
            elif section in CHECKS:
                if not isinstance(entries, dict):
                    raise InputError(Text("should hold 'name: ...' entries", "应由“名称: 内容”形式的条目组成"), section)
                for name, data in entries.items():
                    yield section, name, data, Location(source, (section, name))
            else:
                raise InputError(unknown("section", section, ["questions", *CHECKS]), section)


def logic_entries(path: ReadablePath) -> dict[str, Any]:
    """Return a YAML bank's patterns, themes and stories as they are written, each under its section and name."""
    return {f"{section} > {name}": data for section, name, data, _ in _entries(path) if section in CHECKS}


@dataclass
class BankReader:
    """Reads the banks and pictures that one blueprint names, each file only once."""

    folder: ReadablePath
    """The folder that the banks' names start from."""
    pictures: dict[str, Figure] = field(default_factory=dict)
    """The pictures that have been read, by their names in an exam folder."""
    _picture_names: dict[tuple[str, str], str] = field(default_factory=dict)
    _sections_by_file: dict[str, dict[str, Any]] = field(default_factory=dict)

    def picture(self, folder: ReadablePath, name: str) -> str:
        """Add a picture to `pictures`, and return the name that it has there."""
        key = (str(folder), name)
        if key not in self._picture_names:
            figure = read_picture(folder, name)
            self.pictures[figure.source] = figure
            self._picture_names[key] = figure.source
        return self._picture_names[key]

    def _read_question(self, data: object, folder: ReadablePath) -> Item:
        """Read one question, and check that its formulas can be printed and that what it names exists."""
        if isinstance(data, InputError):
            raise data
        item = Item.read(data)
        for text in item.texts():
            for tex in (*formulas(text.en), *formulas(text.zh)):
                typst_math(tex)
        for name in item.revealed_by or ():
            if name not in PRINTED_FUNCTIONS:
                find_kind(name)
        return item.but(picture=self.picture(folder, item.picture)) if item.picture else item

    def sections(self, path: ReadablePath) -> dict[str, Any]:
        """Return the checked sections of one file. If any entries are faulty, raise one error that lists them all."""
        if str(path) in self._sections_by_file:
            return self._sections_by_file[str(path)]
        sections: dict[str, Any] = {}
        faults: list[InputError] = []
        place_of_id: dict[str, Text] = {}
        for section, name, data, location in _entries(path):
            try:
                if section in CHECKS:
                    sections.setdefault(section, {})[name] = CHECKS[section](data)
                else:
                    item = self._read_question(data, cast(ReadablePath, path.parent))
                    if item.id is not None:
                        first_place = place_of_id.setdefault(item.id, location.place_of())
                        if first_place != location.place_of():
                            repeat = Text("'{id}' is also the id at {place}", "编号“{id}”与 {place}的重复")
                            raise InputError(repeat.format(id=brief(item.id), place=first_place), "id")
                    sections.setdefault(section, []).append(item)
            except InputError as error:
                faults.append(InputError(error.cause, *error.path, place=location.place_of(error.path)))
            if len(faults) == _MAX_FAULTS or len(sections.get("questions", ())) > MAX_QUESTIONS:
                cause = Text(
                    f"reading stops at {_MAX_FAULTS} faults or {MAX_QUESTIONS:,} questions",
                    f"错误达到 {_MAX_FAULTS} 处或题目超过 {MAX_QUESTIONS:,} 道时即停止读取",
                )
                faults.append(InputError(cause, place=str(path)))
                break
        raise_all(faults, _MAX_FAULTS + 1)
        if not sections:
            raise InputError(Text("the bank is empty", "题库是空的"), place=str(path))
        self._sections_by_file[str(path)] = sections
        return sections

    def bank(self, names: Sequence[str]) -> Bank:
        """Join these files into one bank. It includes the built-in bank if "built-in" is named, or nothing is."""
        joined: dict[str, Any] = {}
        for name in dict.fromkeys(names):
            if name == BUILT_IN:
                continue
            path = self.folder / name.replace("\\", "/")
            for section, entries in self.sections(path).items():
                if section == "questions":
                    joined.setdefault(section, []).extend(entries)
                else:
                    joined.setdefault(section, {}).update(entries)
        return Bank(joined, with_built_in=not names or BUILT_IN in names)

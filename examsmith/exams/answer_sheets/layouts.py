"""Keeps every layout that was ever printed for an exam, and lists the boxes of the latest ones in boxes.json."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import Any, BinaryIO, Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from examsmith.exams.answer_sheets.codes import digest
from examsmith.exams.answer_sheets.geometry import Box, Frame, Region, ScoreCell, SheetLayout
from examsmith.files.disk import ReadablePath, read_text
from generator.errors import InputError
from generator.text import Text

LAYOUTS_FILE, BOXES_FILE = "sheet-layouts.json", "boxes.json"
MAX_MEGABYTES = 200
_MOST_BYTES_IN_A_LAYOUT = 5_000_000
_DAMAGED = Text(
    "it is damaged, or a later examsmith wrote it; put back a copy, or delete it and run generate --update",
    "文件已损坏，或由更新版本的 examsmith 写成；请用备份恢复，或删除后运行“generate --update”",
)
_LOST = Text(
    "it lacks the layout of a sheet that has been scanned; put back the file that the sheets were printed with",
    "其中缺少某张已扫描答题纸的版式；请恢复打印答题纸时的那份文件",
)
_REGION_CLASSES: dict[str, type[Region]] = {
    "boxes": Box,
    "frames": Frame,
    "printed": Region,
    "identity": Region,
    "id_cells": Region,
    "score_cells": ScoreCell,
}


def _as_text(layout: SheetLayout) -> str:
    """Write all of a layout but its id as JSON. Each list of regions is a table, with the fields' names in row one."""
    data: dict[str, Any] = {name: getattr(layout, name) for name in ("paper", "size", "pages", "problems")}
    for name, region_class in _REGION_CLASSES.items():
        names = [field.name for field in fields(region_class)]
        data[name] = [names, *map(attrgetter(*names), getattr(layout, name))]
    return json.dumps(data, separators=(",", ":"))


def layout_id(layout: SheetLayout) -> str:
    return digest(_as_text(layout))


def pack(layout: SheetLayout) -> str:
    """Return a layout as compressed text, in which a thousand of them take a few megabytes."""
    return b64encode(zlib.compress(_as_text(layout).encode())).decode()


@lru_cache(maxsize=1)
def _layout_reader() -> TypeAdapter[SheetLayout]:
    return TypeAdapter(SheetLayout)


@lru_cache(maxsize=64)
def _unpack(layout_id: str, packed: str) -> SheetLayout:
    try:
        text = zlib.decompressobj().decompress(b64decode(packed), _MOST_BYTES_IN_A_LAYOUT).decode()
        data = json.loads(text)
        for name in _REGION_CLASSES:
            names, *rows = data[name]
            data[name] = [dict(zip(names, row, strict=True)) for row in rows]
        if digest(text) == layout_id:
            return _layout_reader().validate_python({**data, "id": layout_id})
    except (ValueError, KeyError, TypeError, RecursionError, zlib.error):
        pass
    raise InputError(_DAMAGED, place=LAYOUTS_FILE)


class _LayoutsFile(BaseModel):
    format: Literal[1] = 1
    current: dict[str, str]
    layouts: dict[str, str]


class Layouts(Mapping[str, SheetLayout]):
    """An exam's layouts, by their ids. Each is unpacked only when it is asked for."""

    def __init__(self, layouts: Iterable[SheetLayout] = ()) -> None:
        self.packed: dict[str, str] = {}
        self.current_ids: dict[str, str] = {}
        """The id of the layout that each paper was last printed with."""
        for layout in layouts:
            self.add(layout)

    def __getitem__(self, layout_id: str) -> SheetLayout:
        if layout_id not in self.packed:
            raise InputError(_LOST, place=LAYOUTS_FILE)
        return _unpack(layout_id, self.packed[layout_id])

    def __contains__(self, layout_id: object) -> bool:
        return layout_id in self.packed

    def __iter__(self) -> Iterator[str]:
        return iter(self.packed)

    def __len__(self) -> int:
        return len(self.packed)

    def current(self, paper: str) -> SheetLayout:
        """Return the layout that a paper was last printed with. Raise KeyError if it has none."""
        return self[self.current_ids[paper]]

    def add(self, layout: SheetLayout) -> None:
        """Keep a layout that has just been printed."""
        self.packed[layout.id] = pack(layout)
        self.current_ids[layout.paper] = layout.id

    def of_paper(self, paper: str) -> "Layouts":
        """Return one paper's layouts."""
        kept = Layouts()
        kept.packed = {name: packed for name, packed in self.packed.items() if self[name].paper == paper}
        kept.current_ids = {code: name for code, name in self.current_ids.items() if code == paper}
        return kept

    def followed_by(self, later: "Layouts") -> "Layouts":
        """Return these layouts together with some that were printed later."""
        both = Layouts()
        both.packed, both.current_ids = self.packed | later.packed, self.current_ids | later.current_ids
        return both

    def json_bytes(self) -> bytes:
        """Return the contents of sheet-layouts.json."""
        return _LayoutsFile(current=self.current_ids, layouts=self.packed).model_dump_json(indent=1).encode() + b"\n"


def layouts_in(text: str, place: str = LAYOUTS_FILE) -> Layouts:
    """Read the text of sheet-layouts.json. An error names the `place`."""
    try:
        stored = _LayoutsFile.model_validate_json(text)
    except ValidationError:
        raise InputError(_DAMAGED, place=place) from None
    if not set(stored.current.values()) <= stored.layouts.keys():
        raise InputError(_DAMAGED, place=place)
    layouts = Layouts()
    layouts.packed, layouts.current_ids = stored.layouts, stored.current
    return layouts


def read_layouts(folder: ReadablePath) -> Layouts:
    """Read an exam folder's layouts. It has none if no sheet that can be scanned was ever printed from it."""
    path = folder / LAYOUTS_FILE
    return layouts_in(read_text(path, MAX_MEGABYTES), str(path)) if path.is_file() else Layouts()


def _box_entry(paper: str, box: Box) -> dict[str, object]:
    entry = {"paper": paper, "page": box.page, "question": box.question, "part": box.part, "type": box.type}
    entry |= {"x": box.x, "y": box.y, "width": box.width, "height": box.height}
    if box.type != "area":
        entry |= {"row": box.row, "column": box.column}
    if box.type == "tick":
        entry["value"] = box.value
    if box.label:
        entry["label"] = box.label
    return entry


def write_boxes(file: BinaryIO, layouts: Layouts) -> None:
    """Write boxes.json, with a line for each box of each paper's latest layout."""
    before, encoder = "[\n", json.JSONEncoder(ensure_ascii=False)
    for paper in layouts.current_ids:
        lines = (encoder.encode(_box_entry(paper, box)) for box in layouts.current(paper).boxes)
        file.write((before + ",\n".join(lines)).encode(errors="replace"))
        before = ",\n"
    file.write(b"\n]\n")

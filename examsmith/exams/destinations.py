"""Where printed files go: into a folder on the command line, and into memory for a download from the server.

The code that prints gives each file a name such as "papers/P001.pdf", and works the same with either destination.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import BinaryIO


@dataclass(frozen=True)
class FolderDestination:
    folder: Path

    def create(self, name: str) -> BinaryIO:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("wb")

    def read(self, name: str, and_delete: bool = False) -> bytes:
        data = (self.folder / name).read_bytes()
        if and_delete:
            (self.folder / name).unlink()
        return data


@dataclass(frozen=True)
class MemoryDestination:
    files: dict[str, bytes] = field(default_factory=dict)

    @contextmanager
    def create(self, name: str) -> Iterator[BinaryIO]:
        file = BytesIO()
        yield file
        self.files[name] = file.getvalue()

    def read(self, name: str, and_delete: bool = False) -> bytes:
        return self.files.pop(name) if and_delete else self.files[name]


Destination = FolderDestination | MemoryDestination


def write_file(destination: Destination, name: str, data: bytes) -> None:
    with destination.create(name) as file:
        file.write(data)

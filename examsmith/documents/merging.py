"""Joins our PDFs into one that can be printed on both sides of the paper."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, TypeVar

from pikepdf import Pdf, Stream, String

Part = TypeVar("Part")
_BLANKS_AT_ONCE = 100
# No user's text is in a page's dictionaries, so this is always a reference.
_REFERENCE = re.compile(rb"(\d+) 0 R\b")
_TREE, _CATALOG, _INFO = 1, 2, 3


class _Output:
    """Writes each object as it comes. pikepdf would hold the whole file in memory, several times over."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets = array("q", [0] * (_INFO + 1))
        file.write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")

    def _write(self, number: int, body: bytes) -> None:
        self._offsets[number] = self._file.tell()
        self._file.write(b"%d 0 obj\n%b\nendobj\n" % (number, body))

    def copy_pages(self, data: bytes) -> list[int]:
        """With all that they refer to. Returns their new object numbers."""
        with Pdf.open(BytesIO(data)) as source:
            numbers, waiting = {source.Root.Pages.objgen[0]: _TREE}, []

            def renumbered(old: int) -> int:
                if old not in numbers:
                    numbers[old] = len(self._offsets)
                    self._offsets.append(0)
                    waiting.append(old)
                return numbers[old]

            pages = [renumbered(page.obj.objgen[0]) for page in source.pages]
            while waiting:
                one = source.get_object(old := waiting.pop(), 0)
                head = (one.stream_dict if isinstance(one, Stream) else one).unparse(resolved=True)
                head = _REFERENCE.sub(lambda found: b"%d 0 R" % renumbered(int(found[1])), head)
                tail = b"\nstream\n%b\nendstream" % one.read_raw_bytes() if isinstance(one, Stream) else b""
                self._write(numbers[old], head + tail)
        return pages

    def finish(self, pages: Sequence[int], title: str) -> None:
        kids = b" ".join(b"%d 0 R" % page for page in pages)
        self._write(_TREE, b"<< /Type /Pages /Count %d /Kids [%b] >>" % (len(pages), kids))
        self._write(_CATALOG, b"<< /Type /Catalog /Pages %d 0 R >>" % _TREE)
        self._write(_INFO, b"<< /Title %b >>" % String(title.encode(errors="replace").decode()).unparse())
        start, size = self._file.tell(), len(self._offsets)
        self._file.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        self._file.writelines(b"%010d 00000 n \n" % offset for offset in self._offsets[1:])
        self._file.write(b"trailer\n<< /Size %d /Root %d 0 R /Info %d 0 R >>\n" % (size, _CATALOG, _INFO))
        self._file.write(b"startxref\n%d\n%%%%EOF\n" % start)


def merge_for_duplex(
    target: Path, parts: Iterable[tuple[Path, Part]], blank_pages: Callable[[Sequence[Part]], bytes], title: str
) -> None:
    """Each file starts on a new leaf. `blank_pages` makes a PDF with one page for each part that needs a back."""
    with target.open("wb") as file:
        output, pages, backs = _Output(file), list[int](), list[tuple[int, Part]]()
        for path, part in parts:
            pages += output.copy_pages(path.read_bytes())
            if len(pages) % 2:
                backs.append((len(pages), part))
                pages.append(0)
        for start in range(0, len(backs), _BLANKS_AT_ONCE):
            places, some = zip(*backs[start : start + _BLANKS_AT_ONCE], strict=True)
            for place, page in zip(places, output.copy_pages(blank_pages(some)), strict=True):
                pages[place] = page
        output.finish(pages, title)

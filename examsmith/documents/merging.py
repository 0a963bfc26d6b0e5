"""Joins PDFs into one that can be printed on both sides of the paper."""

from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from pikepdf import Array, Dictionary, Pdf, StreamDecodeLevel

Part = TypeVar("Part")
_BLANKS_AT_ONCE = 250


def merge_for_duplex(
    target: Path, parts: Iterable[tuple[Path, Part]], blank_pages: Callable[[Sequence[Part]], bytes], title: str
) -> None:
    """Each file starts on a new leaf. `blank_pages` makes a PDF with one page for each part that needs a back."""
    with Pdf.new() as merged:
        pages, backs = [], {}
        for path, part in parts:
            with Pdf.open(BytesIO(path.read_bytes())) as one:
                pages += [merged.copy_foreign(page.obj) for page in one.pages]
                if len(one.pages) % 2:
                    backs[len(pages)] = part
                    pages.append(Dictionary())
        places = list(backs)
        for start in range(0, len(places), _BLANKS_AT_ONCE):
            some = places[start : start + _BLANKS_AT_ONCE]
            with Pdf.open(BytesIO(blank_pages([backs[place] for place in some]))) as blanks:
                for place, page in zip(some, blanks.pages, strict=True):
                    pages[place] = merged.copy_foreign(page.obj)
        # Pdf.pages takes longer to add a page the more it has, so the tree is set in one go.
        tree = merged.Root.Pages
        for leaf in pages:
            leaf.Parent = tree
        tree.Kids, tree.Count = Array(pages), len(pages)
        merged.docinfo.Title = title
        merged.save(
            target,
            min_version="1.7",
            deterministic_id=True,
            compress_streams=False,
            stream_decode_level=StreamDecodeLevel.none,
        )

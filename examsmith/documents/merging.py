"""Joins the students' papers into one PDF that can be printed on both sides of the paper."""

from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from itertools import islice
from typing import BinaryIO, TypeVar

from pikepdf import Pdf

Owner = TypeVar("Owner")

# One run of Typst makes the blank pages of a whole batch.
_BATCH = 50


def merge_for_duplex(
    target: BinaryIO,
    parts: Iterable[tuple[bytes, Owner]],
    blank_pages: Callable[[Sequence[Owner]], bytes],
    title: str,
) -> None:
    """Write the PDFs in `parts` to `target` as one file, in which each starts on a new leaf.

    A PDF with an odd number of pages gets a blank page behind it, which still says whose it is. So each PDF comes with
    its owner, and `blank_pages` makes a PDF with one page for each of the owners that it is given.
    """
    remaining = iter(parts)
    with Pdf.new() as merged:
        while batch := [(Pdf.open(BytesIO(data)), owner) for data, owner in islice(remaining, _BATCH)]:
            padded = [owner for pdf, owner in batch if len(pdf.pages) % 2]
            blanks = Pdf.open(BytesIO(blank_pages(padded))) if padded else Pdf.new()
            unused_blanks = iter(blanks.pages)
            for pdf, _ in batch:
                merged.pages.extend(pdf.pages)
                if len(pdf.pages) % 2:
                    merged.pages.append(next(unused_blanks))
        merged.docinfo.Title = title.encode(errors="replace").decode()
        merged.save(target, min_version="1.7", deterministic_id=True)


def interleave(sources: Sequence[bytes]) -> bytes:
    """Return a PDF with one page for each of these PDFs. One that is listed again gives its next page."""
    opened = {source: Pdf.open(BytesIO(source)) for source in set(sources)}
    unused_pages = {source: iter(pdf.pages) for source, pdf in opened.items()}
    joined = BytesIO()
    with Pdf.new() as pdf:
        pdf.pages.extend(next(unused_pages[source]) for source in sources)
        pdf.save(joined, deterministic_id=True)
    return joined.getvalue()

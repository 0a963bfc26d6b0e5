"""What QTI 1.2 and QTI 2.1 packages share: writing XML, gathering pictures, and zipping the files."""

import re
from collections.abc import Mapping
from fractions import Fraction
from hashlib import sha256
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from examsmith.documents.html_writer import HtmlWriter
from examsmith.documents.pictures import svg_to_png
from examsmith.documents.svg import svg
from generator.figures import Figure
from generator.real import fixed
from generator.text import Language

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_MOST_PLACES = 12
_PIXELS_AN_INCH = 144
_PIXELS_A_POINT = 4 / 3
_UNIX = 3
_PLAIN_FILE = 0o100644 << 16
"""A regular file that all may read, as a zip records it."""


def xml(text: str) -> str:
    """Escape text for XML. A character that XML cannot hold becomes a space."""
    return escape(_NOT_XML.sub(" ", text))


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """Write an XML element, whose children are markup already.

    Among the attributes, `xml_lang` stands for `xml:lang`, and `continue_` for `continue`.
    """
    written = "".join(f' {key.rstrip("_").replace("_", ":")}="{xml(str(value))}"' for key, value in attributes.items())
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def decimal(value: Fraction) -> str:
    """Write a number as a decimal with no trailing zeros."""
    return fixed(value, _MOST_PLACES).rstrip("0").rstrip(".")


def document(root: str) -> bytes:
    """Return the bytes of an XML file with this root element."""
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{root}\n'.encode()


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Zip files with no date and no sign of this system, so that the same files always give the same bytes."""
    out = BytesIO()
    with ZipFile(out, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, _PLAIN_FILE
            archive.writestr(entry, data, ZIP_DEFLATED)
    return out.getvalue()


class PackageWriter(HtmlWriter):
    """Writes HTML that is also XML, and gathers the pictures that it shows."""

    base = ""
    """What stands before a picture's path in `src`."""

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self.pictures: dict[str, bytes] = {}

    def text(self, text: str) -> str:
        return xml(text)

    def paragraph(self, content: str, leads_in: bool = False) -> str:
        return f"<p>{content}</p>"

    def line_break(self) -> str:
        return "<br/>"

    def figure(self, name: str, figure: Figure, description: str) -> str:
        """Add a figure to the package, and return its <img>.

        A drawn one becomes a PNG, since an LMS may strip SVG. It is named by a hash, as it may show a solution.
        """
        source = figure.image or svg(figure).encode(errors="replace")
        extension = figure.source.rpartition(".")[2] if figure.image else "png"
        path = f"images/{sha256(source).hexdigest()[:20]}.{extension}"
        if path not in self.pictures:
            self.pictures[path] = figure.image or svg_to_png(source.decode(), _PIXELS_AN_INCH)
        width = round(figure.width * _PIXELS_A_POINT)
        return self.paragraph(tag("img", src=self.base + path, alt=description, width=width))

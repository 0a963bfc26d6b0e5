"""Runs pandoc, which makes the Word files."""

import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from io import BytesIO
from itertools import zip_longest
from os import environ
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from generator.errors import InputError, brief


def find_pandoc() -> str:
    if program := shutil.which("pandoc"):
        return program
    raise InputError(
        "Word files need pandoc, which is not installed: run 'winget install JohnMacFarlane.Pandoc' on Windows, "
        "'brew install pandoc' on macOS or 'apt install pandoc' on Debian, then open a new terminal"
    )


def default_styles() -> bytes:
    """Pandoc's own reference document."""
    return docx("", "markdown", {})


def equations(formulas: Sequence[str]) -> list[str]:
    """TeX as Word's own equations (OMML)."""
    if not formulas:
        return []
    source = "\n\n".join(f"$${' '.join(tex.split())} $$" for tex in formulas)
    with ZipFile(BytesIO(docx(source, "markdown_strict+tex_math_dollars", {}))) as archive:
        paragraphs = re.findall(r"<w:p>.*?</w:p>", archive.read("word/document.xml").decode(), re.DOTALL)
    converted = []
    for tex, paragraph in zip_longest(formulas, paragraphs[: len(formulas)], fillvalue=""):
        if not (found := re.search(r"<m:oMath>.*</m:oMath>", paragraph, re.DOTALL)):
            raise InputError(f"the TeX '{brief(tex)}' cannot be made into a Word equation")
        # Older pandocs write these two out of order, and LibreOffice then closes every bracket with ")".
        converted.append(re.sub(r"(<m:endChr [^>]*>)(<m:sepChr [^>]*>)", r"\2\1", found[0]))
    return converted


def docx(source: str, markup: str, files: Mapping[str, bytes], reference: bytes | None = None) -> bytes:
    """`markup` is pandoc's name for the source's format, and `files` are the pictures that it names."""
    with TemporaryDirectory() as scratch:
        for name, data in {**files, "reference.docx": reference or b""}.items():
            Path(scratch, name).write_bytes(data)
        command = [find_pandoc(), "--from", markup, "--output", "out.docx"]
        done = subprocess.run(
            command + ["--reference-doc", "reference.docx"] * bool(reference),
            input=source.encode(errors="replace"),
            capture_output=True,
            cwd=scratch,
            # A fixed date keeps the bytes the same from run to run.
            env={**environ, "SOURCE_DATE_EPOCH": "946684800"},
        )
        if done.returncode:
            raise InputError(f"pandoc could not make the Word file: {brief(done.stderr.decode(errors='replace'), 300)}")
        return Path(scratch, "out.docx").read_bytes()

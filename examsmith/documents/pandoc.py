"""Runs the program pandoc, which makes the Word report and the equations in Word papers."""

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
from generator.text import Text

_PARAGRAPH = re.compile(r"<w:p>.*?</w:p>", re.DOTALL)
_EQUATION = re.compile(r"<m:oMath>.*</m:oMath>", re.DOTALL)
# Older pandocs write these two elements out of order, and LibreOffice then closes every bracket with ")".
_END_BEFORE_SEPARATOR = re.compile(r"(<m:endChr [^>]*>)(<m:sepChr [^>]*>)")
# 1 January 2000. A fixed date keeps the bytes the same from run to run.
_FIXED_DATE = "946684800"


def find_pandoc() -> str:
    """Return the program's path, or raise an InputError that says how to install it."""
    if program := shutil.which("pandoc"):
        return program
    raise InputError(
        Text(
            "Word files need pandoc, which is not installed: run 'winget install JohnMacFarlane.Pandoc' on Windows, "
            "'brew install pandoc' on macOS or 'apt install pandoc' on Debian, then open a new terminal",
            "生成 Word 文件需要 pandoc，但本机尚未安装。Windows 请运行“winget install JohnMacFarlane.Pandoc”，"
            "macOS 请运行“brew install pandoc”，Debian 请运行“apt install pandoc”，然后重新打开终端",
        )
    )


def word_equations(formulas: Sequence[str]) -> list[str]:
    """Return the XML of a Word equation (OMML) for each TeX formula, from one run of pandoc."""
    if not formulas:
        return []
    one_to_a_paragraph = "\n\n".join(f"$${' '.join(tex.split())} $$" for tex in formulas)
    document = convert_to_docx(one_to_a_paragraph, "markdown_strict+tex_math_dollars", {})
    with ZipFile(BytesIO(document)) as archive:
        paragraphs = _PARAGRAPH.findall(archive.read("word/document.xml").decode())
    equations = []
    for tex, paragraph in zip_longest(formulas, paragraphs[: len(formulas)], fillvalue=""):
        equation = _EQUATION.search(paragraph)
        if not equation:
            cause = Text(
                "the TeX '{tex}' cannot be made into a Word equation", "无法把 TeX 公式“{tex}”转换成 Word 公式"
            )
            raise InputError(cause.format(tex=brief(tex)))
        equations.append(_END_BEFORE_SEPARATOR.sub(r"\2\1", equation[0]))
    return equations


def convert_to_docx(source: str, markup: str, pictures: Mapping[str, bytes], reference: bytes | None = None) -> bytes:
    """Return a Word document made from `source`, with the styles of the `reference` document.

    `markup` is pandoc's name for the source's format, and `pictures` are the files that the source names.
    """
    command = [find_pandoc(), "--from", markup, "--output", "out.docx"]
    with TemporaryDirectory() as scratch:
        for name, data in pictures.items():
            Path(scratch, name).write_bytes(data)
        if reference:
            Path(scratch, "reference.docx").write_bytes(reference)
            command += ["--reference-doc", "reference.docx"]
        run = subprocess.run(
            command,
            input=source.encode(errors="replace"),
            capture_output=True,
            cwd=scratch,
            env={**environ, "SOURCE_DATE_EPOCH": _FIXED_DATE},
        )
        if run.returncode:
            cause = Text("pandoc could not make the Word file: {why}", "pandoc 未能生成 Word 文件：“{why}”")
            raise InputError(cause.format(why=brief(run.stderr.decode(errors="replace"), 300)))
        return Path(scratch, "out.docx").read_bytes()

"""What the tests of messages share: a teacher who writes files and runs commands in Chinese."""

import io
import shlex
from pathlib import Path
from zipfile import ZipFile

import openpyxl
from click.testing import CliRunner

from examsmith.cli import examsmith as command

QUICKLY = "--format md --no-solutions"


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def workbook(*sheets):
    """The bytes of a workbook. A sheet is text, with a row on each line and commas between its cells."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for text in sheets:
        sheet = book.create_sheet()
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(file)
    return file.getvalue()


def with_member(archive, name, change):
    """A copy of a zipped file, in which one member is changed or added."""
    with ZipFile(io.BytesIO(archive)) as old, ZipFile(file := io.BytesIO(), "w") as new:
        members = {member: old.read(member) for member in old.namelist()}
        for member, data in (members | {name: change(members.get(name, b""))}).items():
            new.writestr(member, data)
    return file.getvalue()


def _run(line, succeeds, stdin=None):
    result = CliRunner().invoke(command, ["--lang", "zh", *shlex.split(line)], stdin, catch_exceptions=False)
    assert (result.exit_code == 0) == succeeds, result.output
    return result.output


def run(line):
    """What a command prints, which must succeed."""
    return _run(line, succeeds=True)


def refusal(line, stdin=None):
    """The error that a command prints, which must fail."""
    return _run(line, succeeds=False, stdin=stdin).partition("错误：")[2]

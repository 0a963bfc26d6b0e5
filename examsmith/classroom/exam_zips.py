"""Finds the exam folder in a zip that a teacher uploads, and reads the files that the server needs from it.

The zip may be the server's own download, or a folder that Windows or macOS has zipped. The printed papers are most of
its size. They are never unpacked, since the server prints them again.
"""

import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from examsmith.exams.answer_sheets.layouts import BOXES_FILE
from examsmith.exams.exam import EXAM_FILE
from examsmith.exams.folder import EARLIER
from examsmith.files.disk import MEGABYTE
from examsmith.files.memory import folder_in_memory
from examsmith.pile.names import DATABASE, ORIGINALS_FOLDER, READINGS_FILE, SCANS_FOLDER
from generator.errors import InputError, brief
from generator.text import Text

MAX_UNPACKED_MEGABYTES = 200
MAX_FILES = 10_000
MAX_MEGABYTES_OF_SCANS = 4000

# The exam's own files and the teacher's tables, such as marks.xlsx, and everything under three of its folders.
_NEEDED = re.compile(r"[^/]+\.(json|yaml|docx|xlsx|csv)|(imports|pictures|templates)/.+")
_SCANS = re.compile(rf"{re.escape(DATABASE)}(-wal)?|{SCANS_FOLDER}/{ORIGINALS_FOLDER}/[0-9a-f]{{12}}-[^/]*")
# Bits of a zip entry's flags.
_HAS_PASSWORD, _HAS_UTF8_NAME = 0x1, 0x800


def _path_of(member: zipfile.ZipInfo) -> str:
    """Return a file's path in the zip. Without saying so, macOS writes it in UTF-8, and a Chinese Windows in GBK."""
    path = member.orig_filename
    if not member.flag_bits & _HAS_UTF8_NAME:
        written = path.encode("cp437")
        try:
            path = written.decode()
        except UnicodeDecodeError:
            path = written.decode("gb18030", errors="replace")
    return path.replace("\\", "/")


def _needed_members(archive: zipfile.ZipFile, wanted: re.Pattern[str]) -> dict[str, zipfile.ZipInfo]:
    """Find the one exam folder in the zip, and return the files to unpack, by their paths within that folder."""
    members = {_path_of(member): member for member in archive.infolist()}
    folders = [path.removesuffix(EXAM_FILE) for path in members if path.rpartition("/")[2] == EXAM_FILE]
    # An exam folder keeps older printings of itself under earlier/.
    archives = tuple(f"{folder}{EARLIER}/" for folder in folders)
    folders = [folder for folder in folders if not folder.startswith(archives)]
    if not folders:
        raise InputError(
            Text(
                "This zip holds no exam: it has no exam.json. Zip the whole exam folder.",
                "这个 zip 中没有考试：找不到 exam.json。请把整个考试文件夹压缩后上传。",
            )
        )
    if len(folders) > 1:
        names = brief(", ".join(folder + EXAM_FILE for folder in folders), 200)
        raise InputError(
            Text(
                f"This zip holds several exams ({names}). Zip and upload each folder by itself.",
                f"这个 zip 中有多场考试（{names}）。请把每个文件夹分别压缩、分别上传。",
            )
        )
    [folder] = folders
    needed = {}
    for path, member in members.items():
        name = path.removeprefix(folder)
        # A folder's own entry ends in a slash, and macOS adds hidden files such as ._exam.json and .DS_Store.
        is_ordinary_file = all(part and not part.startswith(".") for part in name.split("/"))
        if path.startswith(folder) and is_ordinary_file and wanted.fullmatch(name) and name != BOXES_FILE:
            needed[name] = member
    return needed


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError):
        raise InputError(
            Text(
                "This is not a zip file, or it is damaged. Zip the exam folder again.",
                "这不是 zip 文件，或文件已损坏。请重新压缩考试文件夹。",
            )
        ) from None


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    """Open a file in the zip. It gives no more than its stated size, even if that size is false."""
    is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if member.flag_bits & _HAS_PASSWORD or not is_plain:
        raise InputError(
            Text(
                "This zip has a password, or is packed in an unusual way. Zip the folder again, plainly.",
                "这个 zip 设有密码，或采用了特殊的压缩方式。请不设密码，用普通方式重新压缩。",
            )
        )
    return archive.open(member)


def _is_larger(members: dict[str, zipfile.ZipInfo], megabytes: int) -> bool:
    return sum(member.file_size for member in members.values()) > megabytes * MEGABYTE or len(members) > MAX_FILES


def unzip_exam(file: IO[bytes]) -> zipfile.Path:
    """Return the exam folder that this zip holds, in memory and without its printed files and its scans."""
    files = {}
    with _opened(file) as archive:
        members = _needed_members(archive, _NEEDED)
        members.pop(READINGS_FILE, None)
        if _is_larger(members, MAX_UNPACKED_MEGABYTES):
            raise InputError(
                Text(
                    f"Without its printed papers, "
                    f"this exam is larger than the limit of {MAX_UNPACKED_MEGABYTES} MB or {MAX_FILES:,} files.",
                    f"这场考试（不计打印文件）超过了 {MAX_UNPACKED_MEGABYTES} MB 或 {MAX_FILES:,} 个文件的上限。",
                )
            )
        for name, member in members.items():
            with _open_member(archive, member) as packed:
                files[name] = packed.read(member.file_size)
    return folder_in_memory(files)


def unzip_scans(file: IO[bytes], folder: Path) -> None:
    """Unpack the exam's scans, if it has any, into a folder on the disk. An original is named by its digest alone."""
    with _opened(file) as archive:
        members = _needed_members(archive, _SCANS)
        if _is_larger(members, MAX_MEGABYTES_OF_SCANS):
            raise InputError(
                Text(
                    f"The scans are larger than the limit of {MAX_MEGABYTES_OF_SCANS} MB or {MAX_FILES:,} files.",
                    f"这场考试的扫描件超过了 {MAX_MEGABYTES_OF_SCANS} MB 或 {MAX_FILES:,} 个文件的上限。",
                )
            )
        for name, member in members.items():
            path = folder / (name if name.startswith(DATABASE) else name.partition("-")[0])
            path.parent.mkdir(parents=True, exist_ok=True)
            with _open_member(archive, member) as packed, path.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)

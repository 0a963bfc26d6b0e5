"""Reads users' files, whatever their encoding and up to a limit of size, and writes ours whole or not at all."""

import errno
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from generator.errors import InputError
from generator.text import Text

MEGABYTE = 2**20

ReadablePath = Path | zipfile.Path
"""A file on the disk, or one in a zip archive, which is how the server holds files in memory."""

_ENCODINGS = ["utf_8", "gb18030", "utf_16", "cp1252"]
_SYSTEM_CAUSES_IN_CHINESE = {
    errno.ENOENT: "找不到该文件或文件夹",
    errno.EISDIR: "这是文件夹，不是文件",
    errno.ENOTDIR: "路径中有一级不是文件夹",
    errno.EEXIST: "已有同名的文件",
    errno.ENOTEMPTY: "文件夹不是空的",
    errno.ENAMETOOLONG: "文件名过长",
    errno.ENOSPC: "磁盘空间不足",
    errno.EROFS: "磁盘是只读的",
    errno.EFBIG: "文件过大",
    errno.EBUSY: "正被其他程序占用",
    errno.EIO: "读写磁盘时出错",
    errno.EACCES: "没有权限",
    errno.EPERM: "没有权限",
    errno.EADDRINUSE: "该端口已被占用",
    errno.EADDRNOTAVAIL: "这不是本机的地址",
}


def system_cause(error: OSError) -> Text:
    """Say what the operating system has refused. In Chinese, a rare cause goes by its code."""
    # A file in a zip archive raises these with no number.
    if isinstance(error, FileNotFoundError):
        return Text("no such file or directory", _SYSTEM_CAUSES_IN_CHINESE[errno.ENOENT])
    if isinstance(error, IsADirectoryError):
        return Text("is a directory", _SYSTEM_CAUSES_IN_CHINESE[errno.EISDIR])
    number = error.errno or 0
    code = errno.errorcode.get(number, type(error).__name__)
    return Text(
        (error.strerror or str(error)).lower(), _SYSTEM_CAUSES_IN_CHINESE.get(number, f"操作系统报错（{code}）")
    )


@contextmanager
def errors_naming(path: ReadablePath) -> Iterator[None]:
    """Turn any fault with a file in the `with` block into an InputError that names the file."""
    try:
        yield
    except InputError as error:
        raise error.at(str(path)) from None
    except PermissionError:
        cause = Text(
            "permission denied; if it is open in another program, close it",
            "没有权限；如果文件正在其他程序中打开，请先关闭",
        )
        raise InputError(cause, place=str(path)) from None
    except OSError as error:
        raise InputError(system_cause(error), place=str(path)) from None


def read_bytes(path: ReadablePath, megabytes: int) -> bytes:
    """Return a file's bytes, or refuse it if it is larger than so many megabytes."""
    with errors_naming(path), path.open("rb") as file:
        data: bytes = file.read(megabytes * MEGABYTE + 1)
        if len(data) > megabytes * MEGABYTE:
            raise InputError(
                Text(f"the file is larger than the limit of {megabytes} MB", f"文件超过了 {megabytes} MB 的上限")
            )
    return data


def _is_cut_utf8(data: bytes) -> bool:
    """Tell whether this is UTF-8 that stops within a character, which another encoding would read as nonsense."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return error.reason == "unexpected end of data" and not data[: error.start].isascii()
    return False


def decode(data: bytes) -> str:
    """Turn a file's bytes into text, in whichever of the usual encodings fits them."""
    if _is_cut_utf8(data):
        raise InputError(
            Text(
                "the file ends in the middle of a character, as if it was cut short; get it again",
                "文件末尾的字符不完整，可能被截断了；请重新获取",
            )
        )
    # Answers are mostly signs, which the library takes for noise: so no reading is too noisy, and UTF-8 comes first.
    readings = list(from_bytes(data, cp_isolation=_ENCODINGS, threshold=10))
    if not readings:
        raise InputError(Text("this is not text; save it as UTF-8", "这不是文本文件；请另存为 UTF-8 编码"))
    for reading in readings:
        if "utf_8" in reading.could_be_from_charset:
            return str(reading)
    return str(readings[0])


def read_text(path: ReadablePath, megabytes: int) -> str:
    """Return a file's text, or refuse it if it is larger than so many megabytes."""
    with errors_naming(path):
        return decode(read_bytes(path, megabytes))


def write_together(files: dict[Path, bytes]) -> None:
    """Write several files. Each is first written as a draft, so a failed write leaves all the old ones as they are."""
    drafts = {path: path.with_name(f".{path.name}.part") for path in files}
    try:
        for path, draft in drafts.items():
            with errors_naming(path), draft.open("wb") as file:
                file.write(files[path])
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            with errors_naming(path):
                draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def write_new_file(path: Path, data: bytes) -> None:
    """Write a file, but never over one that is there."""
    with errors_naming(path):
        if path.exists():
            raise InputError(Text("this file already exists; choose a new name", "该文件已存在；请换一个名称"))
    write_together({path: data})

"""Names the copy that is kept of each imported file, and notices when the teacher's own file no longer matches it."""

from hashlib import sha256

from pathvalidate import sanitize_filename

from examsmith.files.disk import ReadablePath, read_bytes
from examsmith.grading.record import Record
from examsmith.running.notices import warn_of
from examsmith.tables.reading import MAX_MEGABYTES
from generator.text import Text

IMPORTS_FOLDER = "imports"
_LONGEST_NAME = 120


def copy_name(number: int, file_name: str, data: bytes) -> str:
    """Name the copy of an imported file by the import's number, a digest and its own name: 2-9f86d0-marks.xlsx."""
    return str(sanitize_filename(f"{number}-{sha256(data).hexdigest()[:6]}-{file_name}", "_", max_len=_LONGEST_NAME))


def edited_files(folder: ReadablePath, record: Record) -> list[ReadablePath]:
    """Find each file that the teacher has saved again since it was graded."""
    latest = {entry.source: entry for entry in record.imports() if entry.copies and "review" not in entry.sorts}
    edited = []
    for source, entry in latest.items():
        path = folder / source
        if path.is_file() and not entry.taken_back:
            name = copy_name(entry.number, path.name, read_bytes(path, MAX_MEGABYTES))
            if name not in entry.copies:
                edited.append(path)
    return edited


def warn_of_edited_files(folder: ReadablePath, record: Record) -> None:
    edited = map(str, edited_files(folder, record))
    warn_of(
        edited,
        Text(
            "saved again since it was graded; name it to examsmith grade to have the changes read",
            "以下文件在评分后又被保存过，如需读入改动，请用“examsmith grade”再次导入",
        ),
    )

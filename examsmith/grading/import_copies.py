"""Names the copy that is kept of each import, and notices when the teacher's own file no longer matches it."""

from hashlib import sha256
from pathlib import Path

from pathvalidate import sanitize_filename

from examsmith.files.disk import read_bytes
from examsmith.grading.record import Record
from examsmith.running.notices import warn_of
from examsmith.tables.reading import MAX_MEGABYTES


def copy_name(number: int, path: Path, data: bytes) -> str:
    return str(sanitize_filename(f"{number}-{sha256(data).hexdigest()[:6]}-{path.name}", "_", max_len=120))


def warn_of_edited_files(folder: Path, record: Record) -> None:
    latest = {entry.source: entry for entry in record.imports() if entry.copies and "review" not in entry.sorts}
    edited = []
    for source, entry in latest.items():
        path = folder / source
        if path.is_file() and not entry.taken_back:
            name = copy_name(entry.number, path, read_bytes(path, MAX_MEGABYTES))
            if name not in entry.copies:
                edited.append(str(path))
    warn_of(edited, "saved again since it was graded; name it to examsmith grade to have the changes read")

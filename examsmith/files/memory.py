"""A folder in memory, so that the server can read uploads with the code that reads a teacher's files from the disk."""

import zipfile
from collections.abc import Mapping
from io import BytesIO


def folder_in_memory(files: Mapping[str, bytes]) -> zipfile.Path:
    """Return a read-only folder with these files. An error about one of them calls it by its name alone."""
    data = BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    archive = zipfile.ZipFile(data)
    archive.filename = ""
    return zipfile.Path(archive)

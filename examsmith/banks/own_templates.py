"""Reads a folder of templates to lay over ours."""

import re
from pathlib import Path

from examsmith.documents.writer import templates
from examsmith.files.disk import errors_naming, read_text
from generator.errors import InputError, unknown
from generator.templating import Overlay

MAX_MEGABYTES = 1


def read_overlay(folder: Path) -> Overlay:
    with errors_naming(folder):
        if not folder.is_dir():
            raise InputError("this is not a folder")
        paths = sorted(folder.rglob("*.j2"))
    ours = [name for name in templates().list_templates(["j2"]) if name.startswith(("kinds/", "papers/"))]
    sources = {}
    for path in paths:
        name = path.relative_to(folder).as_posix()
        if name not in ours:
            raise InputError(unknown("template", name, ours), place=str(path))
        sources[name] = read_text(path, MAX_MEGABYTES)
        if name.startswith("kinds/") and not re.search(r"<%-? *(macro|extends|import|from) ", sources[name]):
            raise InputError("it should define a macro, such as <% macro statement(given) %>", place=str(path))
    if not sources:
        raise InputError("it holds no template, such as papers/style.css.j2 or kinds/KIND/en.md.j2", place=str(folder))
    return Overlay(str(folder), tuple(sources.items()))

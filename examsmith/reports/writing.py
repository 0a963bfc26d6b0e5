"""A report's files."""

import re
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from examsmith.documents.pandoc import find_pandoc
from examsmith.exams.style import stored_style
from examsmith.files.disk import write_together
from examsmith.grading.sitting import read_graded
from examsmith.reports.analysis import analyse
from examsmith.reports.layout import lay_out
from examsmith.reports.pages import docx_bytes, html_text
from examsmith.reports.report import Report
from examsmith.reports.workbook import xlsx_bytes
from examsmith.running.notices import warn
from generator.errors import InputError, unknown
from generator.text import Language

FORMATS = ("html", "docx", "xlsx")


def _chosen(formats: Sequence[str] | None) -> Sequence[str]:
    if formats is None:
        try:
            find_pandoc()
        except InputError as error:
            warn(f"the report was not written for Word. {error.cause}")
            return [name for name in FORMATS if name != "docx"]
        return FORMATS
    for name in formats:
        if name not in FORMATS:
            raise InputError(unknown("format", name, FORMATS))
    return formats


def _stem(group: str | None) -> str:
    """One class's report replaces neither another's nor everyone's."""
    if group is None:
        return "report"
    safe = re.sub(r"[^\w-]+", "-", group)[:40].strip("-")
    digest = "" if safe == group else sha256(group.encode(errors="replace")).hexdigest()[:6]
    return "-".join(filter(None, ["report", safe, digest]))


def report_files(report: Report, formats: Sequence[str] | None = None) -> dict[str, bytes]:
    """By name. With no formats named, all that can be made here."""
    document = lay_out(report)
    makers = {
        "html": lambda: html_text(document).encode(errors="replace"),
        "docx": lambda: docx_bytes(document, report.reference),
        "xlsx": lambda: xlsx_bytes(document),
    }
    return {f"{_stem(report.overall.group)}.{name}": makers[name]() for name in _chosen(formats)}


def write_report(
    folder: Path, language: Language | None = None, formats: Sequence[str] | None = None, group: str | None = None
) -> Report:
    formats = _chosen(formats)
    exam, results = read_graded(folder)
    report = analyse(stored_style(folder, exam, language), exam, results, group)
    files = report_files(report, formats)
    write_together({folder / name: data for name, data in files.items()})
    return replace(report, files=tuple(files))

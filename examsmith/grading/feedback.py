"""Writes a class's feedback sheets into the exam folder."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path

from examsmith.documents.formats import FORMATS
from examsmith.exams.exam import Problems
from examsmith.exams.folder import drafting
from examsmith.exams.printing import Printer
from examsmith.exams.roster import loose_id
from examsmith.exams.style import stored_style
from examsmith.files.disk import errors_naming
from examsmith.grading.feedback_sheet import feedback_page
from examsmith.grading.missing_glyphs import find_missing_glyphs, spell_out
from examsmith.grading.results import Result
from examsmith.grading.sitting import read_graded
from examsmith.running.progress import Progress, ignore_progress
from generator.errors import InputError, brief, unknown
from generator.text import Language

__all__ = ["feedback_page", "write_feedback"]

FOLDER = "feedback"
# In bytes. Windows limits the whole path, and a Markdown page's figures have longer names still.
_LONGEST_NAME = 80


def file_names(results: Sequence[Result]) -> list[str]:
    """Without their suffixes, and distinct even where case and the form of accents are ignored."""
    from pathvalidate import sanitize_filename

    def folded(name: str) -> str:
        return unicodedata.normalize("NFKC", name).upper().casefold()

    names, taken = [], set[str]()
    for result in results:
        words = (re.sub(r"[^\w-]+", "_", text).strip("_-") for text in (result.student, result.name))
        stem = sanitize_filename("-".join(filter(None, words)) or "_", max_len=_LONGEST_NAME, fs_encoding="utf-8")
        names.append(next(name for n in count(1) if folded(name := f"{stem}~{n}" if n > 1 else stem) not in taken))
        taken.add(folded(names[-1]))
    return names


def _remove(names: set[str], sheets: Path) -> None:
    stale = [sheets / f"{name}.{suffix}" for name in names for suffix in FORMATS]
    stale += [path for path in sheets.glob("figures/*") if re.sub(r"-\d+-[^\d]+$", "", path.name) in names]
    for path in stale:
        with errors_naming(path):
            path.unlink(missing_ok=True)


def _move(draft: Path, path: Path) -> Path:
    with errors_naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        return draft.replace(path)


def write_feedback(
    folder: Path,
    language: Language | None = None,
    formats: Sequence[str] = ("pdf",),
    students: Sequence[str] = (),
    progress: Progress = ignore_progress,
) -> list[Path]:
    """For the students with these ids, or for all. The absent get no sheet, and lose any that they had."""
    for suffix in formats:
        if suffix not in FORMATS:
            raise InputError(unknown("format", suffix, FORMATS))
    exam, results = read_graded(folder)
    names = dict(zip((result.student for result in results), file_names(results), strict=True))
    ids, papers = {loose_id(one): one for one in names} | {one: one for one in names}, {p.code: p for p in exam.papers}
    for student in (student for student in students if student not in ids):
        raise InputError(unknown("student", student, names), place=str(folder))
    wanted = {ids[student] for student in students} or set(names)
    sitters = [result for result in results if result.questions and result.student in wanted]
    style = stored_style(folder, exam, language)

    @lru_cache(maxsize=8)
    def posed(code: str) -> Problems:
        if code not in papers:
            raise InputError(f"the marks are for a paper '{brief(code)}' that is not there; run examsmith grade again")
        return papers[code].posed()

    # Other formats are shown in the reader's own fonts, so only a PDF has to spell a character out.
    lacking = find_missing_glyphs(style, sitters) if "pdf" in formats else {}
    for_pdf = [spell_out(result, lacking) for result in sitters]
    pdf_names = file_names(for_pdf) if lacking else [names[result.student] for result in sitters]
    others, fonts = [suffix for suffix in formats if suffix != "pdf"], style.blueprint.fonts
    with errors_naming(folder), drafting(folder, FOLDER) as draft:
        with (
            Printer(draft, ["pdf"] * ("pdf" in formats), fonts) as pdfs,
            Printer(draft, others, fonts, style.own.reference) as rest,
        ):
            for done, (result, printable, pdf_name) in enumerate(zip(sitters, for_pdf, pdf_names, strict=True), 1):
                page = feedback_page(style, posed(result.paper), result)
                rest.print(replace(page, code=names[result.student]))
                page = page if printable == result else feedback_page(style, posed(result.paper), printable)
                pdfs.print(replace(page, code=pdf_name))
                progress(done, len(sitters))
        _remove({names[result.student] for result in results if not result.questions}, folder / FOLDER)
        for figure in list((draft / FOLDER).glob("figures/*")):
            _move(figure, folder / FOLDER / "figures" / figure.name)
        return [
            _move(
                draft / FOLDER / f"{pdf_name if suffix == 'pdf' else names[result.student]}.{suffix}",
                folder / FOLDER / f"{names[result.student]}.{suffix}",
            )
            for result, pdf_name in zip(sitters, pdf_names, strict=True)
            for suffix in dict.fromkeys(formats)
        ]

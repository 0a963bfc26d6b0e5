"""Makes an import of each file, telling responses, marks sheets, reviews and LMS downloads by their headers."""

from collections.abc import Mapping
from pathlib import Path

from examsmith.files.disk import errors_naming, read_bytes
from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Entry, Stray, Swap
from examsmith.grading.import_copies import copy_name
from examsmith.grading.import_notices import warn_of_import
from examsmith.grading.marks_columns import is_marks_sheet
from examsmith.grading.marks_sheet import MarksSheets
from examsmith.grading.record import Record
from examsmith.grading.responses import Responses
from examsmith.grading.results import Standing
from examsmith.grading.review_book import is_review_header, read_review
from examsmith.grading.student_rows import StudentRows, has_only_remarks
from examsmith.grading.wrong_exam import check_fit
from examsmith.lms.downloads.formats import read_downloads
from examsmith.lms.downloads.reading import Downloads, read_sitting
from examsmith.running.notices import warn_of
from examsmith.tables.reading import MAX_MEGABYTES, NO_STUDENTS, Row, Table, has_students, read_tables


def _tables(path: Path) -> list[Table]:
    return read_tables(path, lambda row: is_review_header(row) or has_students(row), NO_STUDENTS)


def _swaps(editor: RecordEditor, entry: Entry, named: Mapping[str, str]) -> dict[str, Swap | None]:
    """Say who sat another paper. A form that merely still names her own paper undoes no other file's correction."""
    record, swaps, kept = editor.record, dict[str, Swap | None](), []
    for student, code in named.items():
        old, is_her_own = record.swaps.get(student), code == editor.dealt_paper(student)
        if old and old.origin == "regrade":
            if code != old.paper:
                kept.append(f"{student} ({old.paper}, not {code})")
        elif not is_her_own:
            swaps[student] = Swap(code, "responses" if "answers" in entry.sorts else "marks")
        elif old and _corrects(record, entry, student, old):
            swaps[student] = None
        elif old and (student in entry.scripts or student in entry.marks):
            kept.append(f"{student} ({old.paper}, not {code})")
    warn_of(kept, "graded on the paper that was named earlier, which a regrade can change")
    return swaps


def _corrects(record: Record, entry: Entry, student: str, swap: Swap) -> bool:
    """Whether the entry says again all of her work that came with the other paper's code."""
    if swap.origin == "marks":
        return student in entry.marks and entry.marks[student].keys() >= record.marks.get(student, {}).keys()
    earlier = record.scripts[student].answers if student in record.scripts else {}
    return student in entry.scripts and entry.scripts[student].answers.keys() >= earlier.keys()


def _found_strays(record: Record, register: StudentRows) -> list[Stray]:
    """Find the rows that were nobody's, and that this file has again under a student's id."""

    def work(cells: list[str], about_her: set[int | None]) -> list[str]:
        return [cell.strip() for index, cell in enumerate(cells) if index not in about_her]

    def is_again(stray: Stray, home: Entry, student: str, row: Row, about_her: set[int | None]) -> bool:
        # Her neighbour may have the very same marks, but had a row of her own.
        is_new = student not in home.scripts and student not in home.marks
        return stray.cells == row.cells or (is_new and work(stray.cells, about_her) == work(row.cells, about_her))

    open_strays = [(stray, entry) for entry in record.entries for stray in entry.strays if stray in record.strays]
    return [
        stray for stray, home in open_strays if any(is_again(stray, home, *known) for known in register.matched_rows)
    ]


def _new_standings(record: Record, register: StudentRows) -> dict[str, Standing | None]:
    """Leave out a status that was read before and has been overruled since, as by an appeal or a late script."""
    standings, overruled = dict[str, Standing | None](), []
    for student, standing in register.standings.items():
        is_old = set(register.remarks[student]) <= set(record.remarks.get(student, []))
        if is_old and record.standings.get(student) != standing:
            overruled.append(f"{student} ({standing})")
        else:
            standings[student] = standing
    warn_of(overruled, "these remarks were read before and have been overruled since; a regrade can set the status")
    return standings


def _overrule(record: Record, entry: Entry) -> None:
    """Let a corrected mark on a sheet take the place of one from a review or an appeal, which is older."""
    ever_ruled = {(student, name) for one in record.entries for student in one.rulings for name in one.rulings[student]}
    for student, marks in entry.marks.items():
        for question, new in marks.items():
            old = record.marks.get(student, {}).get(question)
            outlasts = question in record.rulings.get(student, {}) and old and old.share == new.share
            if (student, question) in ever_ruled and not outlasts:
                entry.rulings.setdefault(student, {})[question] = None


class Intake:
    """Takes in the files of one run. With `replace`, they take the place of the earlier imports of their sort."""

    def __init__(self, editor: RecordEditor, why: str = "", replace: bool = False, anyway: bool = False) -> None:
        self.editor, self.why, self.replace, self.anyway = editor, why, replace, anyway
        self._first_number = editor.next_number()

    def _new_import(self, files: Mapping[str, Path]) -> Entry:
        return Entry(number=self.editor.next_number(), source=", ".join(files), why=self.why)

    def _enter(self, entry: Entry, files: Mapping[str, Path]) -> None:
        editor = self.editor
        for path in files.values():
            data = read_bytes(path, MAX_MEGABYTES)
            name = copy_name(entry.number, path, data)
            entry.copies.append(name)
            editor.copies[name] = data
        if self.replace:
            entry.replaces = [number for number in editor.record.replaceable_by(entry) if number < self._first_number]
        with warn_of_import(editor, entry):
            editor.enter(entry)

    def _take_downloads(self, downloads: Downloads, files: Mapping[str, Path]) -> None:
        """They make one import, since a student's best attempt may be in any of them."""
        record, entry = self.editor.record, self._new_import(files)
        sitting = read_sitting(self.editor.printed_exam, record.sitters, downloads)
        entry.sorts = ["answers"]
        entry.sitters, entry.scripts, entry.variants = sitting.sitters, sitting.scripts, sitting.variants
        entry.strays = sitting.strays
        # An attempt that was unfinished then is in a later download too.
        entry.found = [stray for stray in record.strays if stray.source in downloads]
        self._enter(entry, files)

    def _take_file(self, source: str, path: Path, responses: Responses, sheets: MarksSheets) -> None:
        editor, entry = self.editor, self._new_import({source: path})
        register = StudentRows(editor.exam, source, self.anyway)
        for table in _tables(path):
            if is_review_header(table.header):
                entry.sorts.append("review")
                read_review(table, editor, entry)
            elif "to_review" in table.header.cells:
                cause = "this is a gradebook, whose marks may be provisional or rescaled; enter marks in marks.xlsx"
                raise table.error(table.header, cause)
            elif has_only_remarks(table):
                entry.sorts.append("remarks")
                list(register.match_rows(table, {}))
            elif is_marks_sheet(table, editor.exam):
                entry.sorts.append("marks")
                sheets.read(table, register)
            else:
                entry.sorts.append("answers")
                responses.read(table, register)
        entry.sorts = sorted(set(entry.sorts))
        entry.scripts, entry.marks = responses.scripts(source), sheets.marks(source, editor.who)
        entry.remarks, entry.standings = register.remarks, _new_standings(editor.record, register)
        entry.strays, entry.found = register.strays, _found_strays(editor.record, register)
        entry.swaps = _swaps(editor, entry, register.papers)
        _overrule(editor.record, entry)
        if not self.anyway:
            unstamped = {student: one for student, one in entry.scripts.items() if student not in register.stamped}
            papers = {student: register.papers.get(student) or editor.paper_of(student) for student in unstamped}
            check_fit(editor.exam, papers, unstamped, str(path))
        self._enter(entry, {source: path})

    def take(self, files: Mapping[str, Path]) -> None:
        """Take in files, which go by the names that the record knows them by."""
        # Downloads come first, since the other files may name their students.
        downloads = {}
        for source, path in files.items():
            with errors_naming(path):
                data = read_bytes(path, MAX_MEGABYTES)
            if found := read_downloads(str(path), data):
                downloads[source] = found
        if downloads:
            self._take_downloads(downloads, {source: files[source] for source in downloads})
        responses, sheets = Responses(self.editor.exam), MarksSheets(self.editor.exam)
        for source, path in files.items():
            if source not in downloads:
                self._take_file(source, path, responses, sheets)

    def take_review_edits(self, source: str, path: Path) -> None:
        """Make an import of the folder's own review workbook, if anything new has been filled in."""
        entry = self._new_import({source: path})
        entry.sorts = ["review"]
        for table in read_tables(path, is_review_header, "this is no review workbook; move it away"):
            read_review(table, self.editor, entry)
        if entry.seen:
            self._enter(entry, {source: path})

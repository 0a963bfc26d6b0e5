"""Turns each file that a teacher hands in for grading into an import: one entry of the exam's record.

The file's headings tell what it is: typed answers, a marks sheet, a review workbook or a download from an LMS.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from examsmith.files.disk import ReadablePath, errors_naming, read_bytes
from examsmith.grading.editor import RecordEditor
from examsmith.grading.entries import Entry, Stray, Swap
from examsmith.grading.gradebook import is_gradebook
from examsmith.grading.import_copies import copy_name
from examsmith.grading.import_notices import warn_of_import, with_note
from examsmith.grading.marks_columns import is_marks_sheet
from examsmith.grading.marks_sheet import MarksSheets
from examsmith.grading.record import Record
from examsmith.grading.responses import Responses
from examsmith.grading.results import STATUS_NAMES, Standing
from examsmith.grading.review_book import is_review_header, read_review
from examsmith.grading.student_rows import StudentRows, has_only_remarks
from examsmith.grading.wrong_exam import check_fit
from examsmith.lms.downloads.formats import read_downloads
from examsmith.lms.downloads.reading import Downloads, read_sitting
from examsmith.pile.names import SCAN_SUFFIXES
from examsmith.running.notices import warn_of
from examsmith.tables.reading import MAX_MEGABYTES, NO_STUDENTS, Row, Table, has_students, tables_in
from generator.errors import InputError
from generator.text import Text

_IS_A_SCAN = Text(
    "this is a scan, not a table of answers or marks; give it to examsmith scan, or to the page for scans",
    "这是扫描件，不是作答录入表或登分表；请用“examsmith scan”识别，或在扫描页面上传",
)


class _File(NamedTuple):
    """A file that has been read."""

    source: str
    """What the record calls it."""
    path: ReadablePath
    data: bytes

    def tables(self, is_header: Callable[[Row], bool], if_none: Text) -> list[Table]:
        with errors_naming(self.path):
            tables = tables_in(self.data, str(self.path), is_header)
            if not tables:
                raise InputError(if_none)
        return tables


def _paper_swaps(editor: RecordEditor, entry: Entry, named_papers: Mapping[str, str]) -> dict[str, Swap | None]:
    """Find the students who, by this file, sat another paper than they were given. None ends an earlier swap.

    A form that merely still names a student's own paper does not undo what another file has corrected.
    """
    record, swaps, kept = editor.record, dict[str, Swap | None](), []
    for student, code in named_papers.items():
        old = record.swaps.get(student)
        if old and old.origin == "regrade":
            if code != old.paper:
                kept.append(Text(f"{student} ({old.paper}, not {code})", f"{student}（按 {old.paper}，而非 {code}）"))
        elif code != editor.dealt_paper(student):
            swaps[student] = Swap(code, "responses" if "answers" in entry.sorts else "marks")
        elif old and _repeats_swapped_work(record, entry, student, old):
            swaps[student] = None
        elif old and (student in entry.scripts or student in entry.marks):
            kept.append(Text(f"{student} ({old.paper}, not {code})", f"{student}（按 {old.paper}，而非 {code}）"))
    warn_of(
        kept,
        Text(
            "graded on the paper that was named earlier, which a regrade can change",
            "以下学生仍按此前指定的试卷评分，可以通过重评来更改",
        ),
    )
    return swaps


def _repeats_swapped_work(record: Record, entry: Entry, student: str, swap: Swap) -> bool:
    """Say whether the entry gives again all of the student's work that came with the other paper's code."""
    if swap.origin == "marks":
        return student in entry.marks and entry.marks[student].keys() >= record.marks.get(student, {}).keys()
    earlier = record.scripts[student].answers if student in record.scripts else {}
    return student in entry.scripts and entry.scripts[student].answers.keys() >= earlier.keys()


def _is_matched_now(stray: Stray, first_import: Entry, student_rows: StudentRows) -> bool:
    """Say whether this file has, under a student's id, a row that was nobody's in an earlier import."""
    for student, row, identity_columns in student_rows.matched_rows:
        if stray.cells == row.cells:
            return True
        # A classmate may have the very same marks, but had a row in that import too.
        if student not in first_import.scripts and student not in first_import.marks:
            old_work, new_work = (
                [cell.strip() for column, cell in enumerate(cells) if column not in identity_columns]
                for cells in (stray.cells, row.cells)
            )
            if old_work == new_work:
                return True
    return False


def _new_standings(record: Record, student_rows: StudentRows) -> dict[str, Standing | None]:
    """Return the statuses, such as absent, that the file's remarks set.

    One is left out if it was read before and has been overruled since, as by an appeal or a late script.
    """
    standings, overruled = dict[str, Standing | None](), []
    for student, standing in student_rows.standings.items():
        was_read_before = set(student_rows.remarks[student]) <= set(record.remarks.get(student, []))
        if was_read_before and record.standings.get(student) != standing:
            overruled.append(with_note(student, STATUS_NAMES[standing]))
        else:
            standings[student] = standing
    warn_of(
        overruled,
        Text(
            "these remarks were read before and have been overruled since; a regrade can set the status",
            "以下备注此前已读取过，之后状态又被改过，因此不再生效；可以通过重评来设置状态",
        ),
    )
    return standings


def _cancel_older_rulings(record: Record, entry: Entry) -> None:
    """Let a corrected mark on a sheet take the place of one from a review or an appeal, which is older."""
    ever_ruled = set[tuple[str, str]]()
    for earlier in record.entries:
        for student, rulings in earlier.rulings.items():
            ever_ruled.update((student, column) for column in rulings)
    for student, marks in entry.marks.items():
        for question, new in marks.items():
            old = record.marks.get(student, {}).get(question)
            ruling_stands = question in record.rulings.get(student, {}) and old and old.share == new.share
            if (student, question) in ever_ruled and not ruling_stands:
                entry.rulings.setdefault(student, {})[question] = None


class Importer:
    """Adds the files of one run to the record.

    With `replace`, they take the place of the earlier imports of their sort. With `anyway`, a file is taken even if it
    seems to belong to another exam.
    """

    def __init__(self, editor: RecordEditor, why: str = "", replace: bool = False, anyway: bool = False) -> None:
        self.editor, self.why, self.replace, self.anyway = editor, why, replace, anyway
        self._first_number = editor.next_number()

    def _new_entry(self, *files: _File) -> Entry:
        source = ", ".join(file.source for file in files)
        return Entry(number=self.editor.next_number(), source=source, why=self.why)

    def _enter(self, entry: Entry, *files: _File) -> None:
        """Add the entry to the record, with a copy of each file that it came from."""
        editor = self.editor
        for file in files:
            name = copy_name(entry.number, file.path.name, file.data)
            entry.copies.append(name)
            editor.copies[name] = file.data
        if self.replace:
            entry.replaces = [number for number in editor.record.replaceable_by(entry) if number < self._first_number]
        with warn_of_import(editor, entry):
            editor.enter(entry)

    def _take_downloads(self, downloads: Downloads, files: list[_File]) -> None:
        """Make one import of all the LMS's downloads, since a student's best attempt may be in any of them."""
        record, entry = self.editor.record, self._new_entry(*files)
        sitting = read_sitting(self.editor.printed_exam, record.sitters, downloads)
        entry.sorts = ["answers"]
        entry.sitters, entry.scripts, entry.variants = sitting.sitters, sitting.scripts, sitting.variants
        entry.strays = sitting.strays
        # An attempt that was unfinished then is in a later download too.
        entry.found = [stray for stray in record.strays if stray.source in downloads]
        self._enter(entry, *files)

    def _take_file(self, file: _File, responses: Responses, sheets: MarksSheets) -> None:
        editor, record, entry = self.editor, self.editor.record, self._new_entry(file)
        student_rows = StudentRows(editor.exam, file.source, self.anyway)
        for table in file.tables(lambda row: is_review_header(row) or has_students(row), NO_STUDENTS):
            if is_review_header(table.header):
                entry.sorts.append("review")
                read_review(table, editor, entry)
            elif is_gradebook(table.header.cells):
                cause = Text(
                    "this is a gradebook, whose marks may be provisional or rescaled; enter marks in marks.xlsx",
                    "这是成绩册，其中的分数可能是暂定的或经过折算的；请在 marks.xlsx 中登分",
                )
                raise table.error(table.header, cause)
            elif has_only_remarks(table):
                entry.sorts.append("remarks")
                # Matching a row to its student also notes its remarks.
                list(student_rows.match_rows(table, {}))
            elif is_marks_sheet(table, editor.exam, editor.sections):
                entry.sorts.append("marks")
                sheets.read(table, student_rows)
            else:
                entry.sorts.append("answers")
                responses.read(table, student_rows)
        entry.sorts = sorted(set(entry.sorts))
        entry.scripts, entry.marks = responses.scripts(file.source), sheets.marks(file.source, editor.who)
        entry.remarks, entry.standings = student_rows.remarks, _new_standings(record, student_rows)
        entry.strays, entry.groups = student_rows.strays, sheets.groups[file.source]
        for earlier in record.entries:
            still_stray = [stray for stray in earlier.strays if stray in record.strays]
            entry.found += [stray for stray in still_stray if _is_matched_now(stray, earlier, student_rows)]
        entry.swaps = _paper_swaps(editor, entry, student_rows.papers)
        _cancel_older_rulings(record, entry)
        if not self.anyway:
            # A row with a stamp has shown already which exam it is for.
            scripts = {name: script for name, script in entry.scripts.items() if name not in student_rows.stamped}
            papers = {student: student_rows.papers.get(student) or editor.paper_of(student) for student in scripts}
            check_fit(editor.exam, papers, scripts, str(file.path))
        self._enter(entry, file)

    def take_files(self, paths: Mapping[str, ReadablePath]) -> None:
        """Import the files. `paths` has each under the name that the record is to know it by."""
        files, downloads = [], {}
        for source, path in paths.items():
            if source.lower().endswith(SCAN_SUFFIXES):
                raise InputError(_IS_A_SCAN, place=str(path))
            file = _File(source, path, read_bytes(path, MAX_MEGABYTES))
            files.append(file)
            if found := read_downloads(str(path), file.data):
                downloads[source] = found
        # Downloads come first, since the other files may name their students.
        if downloads:
            self._take_downloads(downloads, [file for file in files if file.source in downloads])
        responses, sheets = Responses(self.editor.exam), MarksSheets(self.editor.exam, self.editor.sections)
        for file in files:
            if file.source not in downloads:
                self._take_file(file, responses, sheets)

    def take_review_edits(self, source: str, path: ReadablePath) -> None:
        """Import an exam folder's own review workbook, if anything new has been filled in."""
        file = _File(source, path, read_bytes(path, MAX_MEGABYTES))
        entry = self._new_entry(file)
        entry.sorts = ["review"]
        for table in file.tables(
            is_review_header, Text("this is no review workbook; move it away", "这不是人工评阅表，请把它移走")
        ):
            read_review(table, self.editor, entry)
        if entry.seen:
            self._enter(entry, file)

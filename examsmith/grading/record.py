"""An exam's record: every import and every decision, in order, and the results that they gave.

A folder keeps it as grading.json, and the server keeps the same text in its database. Entries are only ever added.
What holds now, the `State`, is worked out by replaying those that have not been taken back.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json

from examsmith.exams.exam import Seat, Stored
from examsmith.files.disk import ReadablePath, errors_naming, read_bytes
from examsmith.grading.bank_items import ITEM_PREFIX, item_in, item_name
from examsmith.grading.entries import (
    Change,
    Entry,
    Rule,
    Ruling,
    Rulings,
    ScannedPart,
    ScannedScript,
    Script,
    Sitter,
    Stray,
    Swap,
)
from examsmith.grading.format_1 import upgrade_record
from examsmith.grading.results import Column, PartResult, Result, Standing
from examsmith.grading.scanned import scans_in_force
from examsmith.running.notices import warn
from generator.errors import InputError
from generator.fields import as_input_error
from generator.text import Text

NAME = "grading.json"
MAX_MEGABYTES = 1000

T = TypeVar("T")


class State(BaseModel):
    """The answers, marks and rules that hold after some entries. Most fields go by the student's id."""

    scripts: dict[str, Script] = Field(default_factory=dict)
    """The answers, whether they were typed or scanned."""
    scanned: dict[str, ScannedScript] = Field(default_factory=dict)
    """The scanned scripts as they were last collected."""
    sitters: dict[str, Sitter] = Field(default_factory=dict)
    """The students who sat the exam in an LMS."""
    variants: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """The problems that an LMS drew, with the parts that it asked, as exam.json would have them."""
    swaps: dict[str, Swap] = Field(default_factory=dict)
    """The students who sat another paper than they were given."""
    marks: Rulings = Field(default_factory=dict)
    """The marks that were typed into marks sheets."""
    rulings: Rulings = Field(default_factory=dict)
    """The marks from reviews and regrades. They stand above `marks`, so that reading a sheet again keeps them."""
    groups: list[Column] = Field(default_factory=list)
    """The sections and ranges of questions that marks sheets have had a column for, or that a person has marked."""
    rules: dict[str, Rule] = Field(default_factory=dict)
    """What regrades have said for the whole class, by a question's id or a bank item's name."""
    remarks: dict[str, list[str]] = Field(default_factory=dict)
    standings: dict[str, Standing] = Field(default_factory=dict)
    seen: dict[str, str] = Field(default_factory=dict)
    """What each review workbook last said in a row, so that only a new edit counts."""
    strays: list[Stray] = Field(default_factory=list)
    """The imported rows that belong to no student."""

    def apply(self, entry: Entry) -> None:
        """Lay one entry over what holds so far, but for its scans, which take a replay."""
        self._apply_standings(entry)
        self._apply_sitters(entry)
        for student, script in entry.scripts.items():
            self.scripts[student] = self.scripts.get(student, Script()).with_changes(script)
        for student, marks in entry.marks.items():
            self.marks[student] = self.marks.get(student, {}) | marks
        for student, rulings in entry.rulings.items():
            self.rulings[student] = _updated(self.rulings.get(student, {}), rulings)
        for student, remarks in entry.remarks.items():
            self.remarks[student] = list(dict.fromkeys(self.remarks.get(student, []) + remarks))
        self.groups = list(dict.fromkeys(self.groups + entry.all_groups()))
        self.swaps = _updated(self.swaps, entry.swaps)
        self.rules |= entry.rules
        self.seen |= entry.seen
        gone = {tuple(stray.cells) for stray in entry.found + entry.strays}
        self.strays = [stray for stray in self.strays if tuple(stray.cells) not in gone] + entry.strays

    def _apply_scanned(self, student: str, new: ScannedScript) -> None:
        """Lay scanned parts over a student's script. One with no answer erases none that was typed."""
        old = self.scanned.get(student)
        if old is None and self.standings.get(student) in ("absent", "deferred"):
            del self.standings[student]
        self.scanned[student] = replace(new, parts=old.parts | new.parts if old else new.parts)
        script = self.scripts.get(student, Script())
        parts = {column: part for column, part in new.parts.items() if part.answer or column not in script.answers}
        answers = {column: part.answer for column, part in parts.items()}
        doubts = {column: part.doubt for column, part in parts.items() if part.doubt}
        self.scripts[student] = script.with_changes(Script(answers, doubts))

    def _apply_sitters(self, entry: Entry) -> None:
        """Take in an LMS's attempts. A finished one has problems of its own, so the student's earlier answers go."""
        self.variants |= entry.variants
        for student, sitter in entry.sitters.items():
            if sitter.variants:
                if student not in self.sitters or self.sitters[student].variants != sitter.variants:
                    self.swaps.pop(student, None)
                self.scripts.pop(student, None)
            if student not in self.scripts:
                self.sitters[student] = sitter

    def _has_new_work(self, entry: Entry, student: str) -> bool:
        """Say whether the entry shows that the student sat after all. Zeros do not, as the absent are given them."""
        if student in entry.scripts:
            old = self.scripts.get(student)
            if old is None or old.with_changes(entry.scripts[student]) != old:
                return True
        earlier = {question: mark.share for question, mark in self.marks.get(student, {}).items()}
        return any(mark.share not in (0, earlier.get(name, 0)) for name, mark in entry.marks.get(student, {}).items())

    def _apply_standings(self, entry: Entry) -> None:
        for student in list(self.standings):
            if self.standings[student] in ("absent", "deferred") and self._has_new_work(entry, student):
                del self.standings[student]
        for student, standing in entry.standings.items():
            if standing is None:
                self.standings.pop(student, None)
            elif standing == "absent" and entry.number:
                # A marker writes this for any missing script, and may not know why it is missing.
                self.standings.setdefault(student, standing)
            else:
                self.standings[student] = standing

    def seated(self, seat: Seat) -> Seat:
        """Return the seat with the paper that the student really sat."""
        sat = self.swaps.get(seat.student) or self.scanned.get(seat.student)
        return seat.model_copy(update={"paper": sat.paper}) if sat and sat.paper != seat.paper else seat

    def answer(self, student: str, part: Column) -> str:
        return self.scripts[student].answers.get(part, "") if student in self.scripts else ""

    def ruling(self, student: str, paper: str, part: Column) -> Ruling | None:
        """Return what a marker decided for a part, unless the student's answer or paper has changed since."""
        ruling = self.rulings.get(student, {}).get(part)
        return ruling if ruling and ruling.holds(paper, self.answer(student, part)) else None

    def scanned_part(self, student: str, part: Column) -> ScannedPart | None:
        """Return what the student's scanned script has for a part, unless a typed answer stands in its place."""
        scanned = self.scanned[student].parts.get(part) if student in self.scanned else None
        return scanned if scanned and scanned.answer == self.answer(student, part) else None

    def awaits_screen(self, student: str, part: Column) -> bool:
        """Tell whether a part is still to be confirmed or marked on screen, or an earlier one of its question is."""
        question = part.partition(".")[0]
        for column in self.scanned[student].parts if student in self.scanned else ():
            if column.startswith(f"{question}."):
                scanned = self.scanned_part(student, column)
                if scanned and scanned.awaits == "screen":
                    return True
                if column == part:
                    break
        return False

    def rule_for(self, problem: Stored) -> Rule:
        """Join what regrades have said of a question with what they have said of the bank item that it asks."""
        rule = self.rules.get(problem["question"]) or Rule()
        item = item_in(problem) if any(name.startswith(ITEM_PREFIX) for name in self.rules) else None
        if item and (own := self.rules.get(item_name(item))):
            standing = rule.standing if own.standing == "marked" else own.standing
            return Rule(standing, rule.marks, rule.accepted + own.accepted)
        return rule

    def script_as_read(self, student: str, paper: str) -> Script:
        """Return the student's script, with the answers that a marker has retyped in place of the originals."""
        rulings = {part: self.ruling(student, paper, part) for part in self.rulings.get(student, {})}
        retyped = {part: ruling.reading for part, ruling in rulings.items() if ruling and ruling.reading}
        return self.scripts[student].with_changes(Script(retyped)) if retyped else self.scripts[student]

    def whole_mark(self, student: str, question: str) -> Ruling | None:
        """Return the mark that a person gave for the question as a whole, if there is one."""
        return self.rulings.get(student, {}).get(question) or self.marks.get(student, {}).get(question)


def _updated(old: Mapping[str, T], changes: Mapping[str, T | None]) -> dict[str, T]:
    """Return a copy with the changes made. A change to None takes the entry out."""
    return {name: value for name, value in {**old, **changes}.items() if value is not None}


class Record(State):
    """The entries, with what they come to. The fields of `State` are never stored."""

    format: Literal[2, 3, 4] = 2
    """It is 3 with marks for groups and 4 with scans, so that a release that would overlook them refuses the file."""
    entries: list[Entry] = Field(default_factory=list)
    log: list[Change] = Field(default_factory=list)
    results: list[Result] = Field(default_factory=list)
    earlier_marks: dict[str, dict[str, PartResult]] = Field(default_factory=dict)
    """Marks that the program once gave and might not give now, by a question's `basis` and part."""

    def imports(self) -> list[Entry]:
        """List the entries that came from files. Only they have numbers."""
        return [entry for entry in self.entries if entry.number]

    def replaceable_by(self, entry: Entry) -> list[int]:
        """List the numbers of the earlier imports in force that hold the same sort of thing, but never a review."""
        sorts = set(entry.sorts) - {"review"}
        earlier = [other for other in self.imports() if other.number < entry.number and not other.taken_back]
        return [other.number for other in earlier if sorts.issuperset(other.sorts)]

    def with_earlier_marks(self) -> list[str]:
        """Name the students who have a mark that today's graders would not give."""
        return [
            result.student
            for result in self.results
            if any(marked.parts and marked.basis in self.earlier_marks for marked in result.questions.values())
        ]

    def replay(self) -> None:
        """Work out afresh what holds, as if the entries that were taken back had never been made."""
        for name, empty in State():
            setattr(self, name, empty)
        in_force = [entry for entry in self.entries if not entry.taken_back]
        for entry, scripts in zip(in_force, scans_in_force(in_force), strict=True):
            self.apply(entry)
            for student, script in scripts.items():
                self._apply_scanned(student, script)

    def json_bytes(self) -> bytes:
        self.format = 3 if any(entry.all_groups() for entry in self.entries) else 2
        left_out: dict[str, Any] = dict.fromkeys(State.model_fields, True)
        if any(entry.scan for entry in self.entries):
            self.format = 4
        else:
            left_out["entries"] = {"__all__": {"scan", "scanned"}}
        return self.model_dump_json(exclude=left_out).encode()


def parse_record(text: str | bytes) -> Record:
    """Read a record of any format."""
    try:
        data = from_json(text)
        is_old = isinstance(data, dict) and data.get("format") == 1
        record = Record.model_validate(upgrade_record(data) if is_old else data)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        fault = as_input_error(error).text if isinstance(error, ValidationError) else Text(str(error), "内容无法解析")
        cause = Text(
            "it is damaged, or from a newer examsmith ({fault}); put back a copy from earlier/, or upgrade",
            "文件已损坏，或来自更新版本的 examsmith（{fault}）；请从 earlier/ 中取回备份，或升级 examsmith",
        )
        raise InputError(cause.format(fault=fault)) from None
    record.replay()
    return record


def read_record(folder: ReadablePath) -> Record:
    """Read an exam folder's record, which is empty if the exam has not been graded."""
    path = folder / NAME
    if not path.exists():
        return Record()
    with errors_naming(path):
        return parse_record(read_bytes(path, MAX_MEGABYTES))


def read_results(folder: Path) -> list[Result]:
    """Read the results of an exam folder that has been graded."""
    return graded_results(read_record(folder), str(folder))


def graded_results(record: Record, place: str) -> list[Result]:
    """Return the record's results. If nobody has a mark yet, raise an error that names `place`."""
    if record.strays:
        warn(
            Text(
                f"{len(record.strays)} row(s) in unmatched.csv are no student's, so some absent may have sat",
                f"unmatched.csv 中有 {len(record.strays)} 行对不上任何学生，记为缺考的学生中可能有人参加了考试",
            )
        )
    if not any(result.questions for result in record.results):
        raise InputError(
            Text("nobody has a mark yet; run examsmith grade first", "还没有任何成绩，请先运行“examsmith grade”"),
            place=place,
        )
    return record.results

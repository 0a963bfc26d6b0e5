"""The entries of an exam's record, and the things that they hold: answers, marks, rules and remarks.

An entry is one imported file or one decision. These classes are stored in grading.json under their fields' names, so a
field cannot be renamed without a new format.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from pydantic import BaseModel, Field

from examsmith.grading.results import Column, Standing, is_group
from generator.keyboard import even_out
from generator.text import Text


@dataclass
class Script:
    """One student's typed answers."""

    answers: dict[Column, str] = field(default_factory=dict)
    doubts: dict[Column, Text] = field(default_factory=dict)
    """The parts where the file may not show what the student wrote, each with the reason. They go to review."""

    def questions(self) -> set[str]:
        """Return the questions of which at least one part is answered."""
        return {part.partition(".")[0] for part in self.answers}

    def with_changes(self, later: "Script") -> "Script":
        """Return this script with later answers laid over it. An empty answer takes the earlier one away."""
        answers = {part: text for part, text in (self.answers | later.answers).items() if text.strip()}
        doubts = {part: reason for part, reason in self.doubts.items() if part not in later.answers}
        return Script(answers, doubts | later.doubts)


@dataclass(frozen=True)
class Ruling:
    """A marker's decision on one question, part or group of questions of one student."""

    share: Fraction | None
    """The mark, as a share of full marks from 0 to 1, so that it still fits if the question's worth is changed."""
    by: str
    comment: str = ""
    reading: str = ""
    """In place of a share: the answer as the marker has retyped it, for the program to mark."""
    paper: str = ""
    answer: str = ""
    """The student's answer, on `paper`, that the marker saw."""
    source: str = ""
    """The marks sheet that the mark came from, if any."""

    def holds(self, paper: str, answer: str) -> bool:
        """Tell whether a ruling on a part still applies. It lapses once the student's paper or answer changes."""
        return paper == self.paper and (answer == self.answer or even_out(answer) == even_out(self.answer))


@dataclass(frozen=True)
class Accepted:
    """A further answer to a part that the teacher counts as right, written for the problem on `paper`."""

    question: str
    part: str
    paper: str
    answer: str


@dataclass
class Rule:
    """What regrades have changed for the whole class, in a question or in a bank item."""

    standing: Literal["marked", "void", "full"] = "marked"
    """Whether it is marked as usual, counts for nobody, or gives everyone full marks."""
    marks: Fraction | None = None
    """What it is worth now, if that is not what was printed."""
    accepted: list[Accepted] = field(default_factory=list)


@dataclass(frozen=True)
class Change:
    """One line of the change log."""

    when: str
    who: str
    why: str
    student: str
    what: str
    before: str
    after: str


@dataclass(frozen=True)
class Stray:
    """A row of an imported file that matches no student. It is kept, so that no answer is lost."""

    source: str
    row: int
    cause: str
    cells: list[str]


@dataclass(frozen=True)
class Swap:
    """The paper that a student really sat, in place of the one that was dealt, and the sort of entry that said so."""

    paper: str
    origin: Literal["responses", "marks", "regrade"]


Lms = Literal["moodle", "canvas"]


@dataclass(frozen=True)
class Sitter:
    """A student who is listed in a download from Moodle or Canvas."""

    lms: Lms
    ids: dict[str, str]
    """The student's ids in the LMS, by their headings in its gradebook."""
    name: str
    group: str
    variants: dict[str, str]
    """For each question, the name of the variant that the LMS drew. Empty if the student finished no attempt."""
    worth: Fraction | None = None
    """What the exam's questions are worth in the LMS's quiz, if the download tells."""
    other_points: Fraction = Fraction(0)
    """What the student earned on those questions of the quiz that are not the exam's."""


@dataclass(frozen=True)
class ScannedPart:
    """What a scanned script has for one part, with what a marker made of it on screen."""

    scan: int
    """The number of the import that its page came with. It counts only while that import does."""
    answer: str = ""
    doubt: Text | None = None
    """Why the grader is not to read the answer."""
    awaits: Literal["screen", "page"] | None = None
    """Whether it is still to be confirmed or marked on screen, or is on no page that has been scanned."""
    share: Fraction | None = None
    method_share: Fraction | None = None
    """What the working earns. The greater of this and the answer's mark counts."""
    comment: str = ""
    mistake: str = ""
    by: str = ""
    read_by: str = field(default="", compare=False)
    """Who typed its formula, or else those who confirmed its boxes. That alone does not make it another answer."""


@dataclass(frozen=True)
class ScannedScript:
    """One student's scanned script. In an entry, it has only the parts that have changed."""

    paper: str
    """The paper that the sheet was printed for."""
    parts: dict[Column, ScannedPart]
    has_open_pages: bool = False
    """Whether one of her pages awaits a person, such as a repeat that differs from the page in use."""


Rulings = dict[str, dict[Column, Ruling]]
"""Rulings by student, and then by question, part or group."""

Sort = Literal["answers", "marks", "remarks", "review", "scans"]
"""What an imported file holds."""


class Entry(BaseModel):
    """One imported file, one batch of scripts from the browser, or one decision.

    An entry fills in only the fields that it changes. A None among their values takes the earlier value away.
    """

    when: str = ""
    who: str = ""
    why: str = ""
    number: int = 0
    """Imports are numbered from 1. Any other entry has 0."""
    source: str = ""
    """The name of the imported file."""
    copies: list[str] = Field(default_factory=list)
    """The names under which copies of the imported files are kept."""
    sorts: list[Sort] = Field(default_factory=list)
    replaces: list[int] = Field(default_factory=list)
    """The numbers of the earlier imports that this one takes the place of."""
    groups: list[Column] = Field(default_factory=list)
    """The groups of questions that its marks sheet has a column for, filled in or not."""
    scan: str = ""
    """For an import of scans, what the pile knows it by."""
    taken_back: bool = False
    """An entry that is taken back stays in the record, but has no effect."""

    # These go by student, but for `variants`, `rules` and `seen`. See `record.State` for what each one means.
    scripts: dict[str, Script] = Field(default_factory=dict)
    scanned: dict[str, ScannedScript | None] = Field(default_factory=dict)
    sitters: dict[str, Sitter] = Field(default_factory=dict)
    variants: dict[str, dict[str, Any]] = Field(default_factory=dict)
    swaps: dict[str, Swap | None] = Field(default_factory=dict)
    marks: Rulings = Field(default_factory=dict)
    rulings: dict[str, dict[Column, Ruling | None]] = Field(default_factory=dict)
    rules: dict[str, Rule] = Field(default_factory=dict)
    remarks: dict[str, list[str]] = Field(default_factory=dict)
    standings: dict[str, Standing | None] = Field(default_factory=dict)
    seen: dict[str, str] = Field(default_factory=dict)

    strays: list[Stray] = Field(default_factory=list)
    found: list[Stray] = Field(default_factory=list)
    """Stray rows of earlier imports that this file has again, now under a student's id."""

    def all_groups(self) -> list[Column]:
        """List the groups of questions that it has a column or a ruling for."""
        return self.groups + [column for rulings in self.rulings.values() for column in rulings if is_group(column)]

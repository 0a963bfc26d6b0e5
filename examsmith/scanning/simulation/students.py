"""A simulated class: what each student writes on her answer sheet, and the same answers as typed text."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import NamedTuple

from examsmith.exams.answer_sheets.geometry import Box, SheetLayout
from examsmith.exams.answer_sheets.layouts import read_layouts
from examsmith.exams.exam import ProblemCache, Seat, read_exam
from examsmith.tables.writing import csv_bytes
from generator.answers.answer import Answer
from generator.mistakes import mistaken_answers
from generator.problem import Problem
from generator.text import Language
from graders.facets.sheet import PLAIN_NUMBER, Filled
from graders.marking import answers_that_follow
from graders.on_sheet import filled_with, text_of
from graders.reading.parsing import Undecided

_SHARE_OF_BLANKS, _SHARE_OF_MISTAKES = 0.15, 0.55
_SHARE_CORRECTED = 0.04
_END_OF_A_SENTENCE = re.compile(r"(?<=[。；])|(?<=[.;]) ")


@dataclass(frozen=True)
class Habits:
    """How a class answers."""

    right: float = 0.7
    """The share of the class's parts that have the key's answer. The others go wrong in the ways that are left on."""
    mistakes: bool = True
    """Named mistakes, made all through a question."""
    slips: bool = True
    """One wrong number, tick or line, from which the later parts are worked on rightly."""
    blanks: bool = True
    corrections: bool = True
    """Now and then a number is struck out and written again, or a tick is blacked out and another box ticked."""


@dataclass(frozen=True)
class SimulatedScript:
    """The truth about one student's answer sheet."""

    seat: Seat
    layout: SheetLayout
    written: dict[Box, str] = field(default_factory=dict)
    """What stands in each box in the end: a number, a tick's value or an area's text. An empty box is left out."""
    struck: dict[Box, str] = field(default_factory=dict)
    """What she wrote in a box first, and then struck out."""
    typed: dict[str, str] = field(default_factory=dict)
    """Her answer to each QUESTION.PART as text, which is empty for a blank."""
    mistakes: dict[str, str] = field(default_factory=dict)
    """The named mistake that she made, by question."""

    @property
    def student(self) -> str:
        return self.seat.student


class _Reply(NamedTuple):
    """An answer to one part. It has nothing `filled` if it is written in an area."""

    text: str
    filled: Filled | None = None


def simulate_class(folder: Path, habits: Habits | None = None, seed: object = 0) -> list[SimulatedScript]:
    """Let every student of an exam that has answer sheets sit it. The same seed gives the same answers."""
    exam, layouts = read_exam(folder), read_layouts(folder)
    problems, sitter = ProblemCache(exam), _Sitter(habits or Habits(), exam.language, Random(str(seed)))
    scripts = [SimulatedScript(seat, layouts.current(seat.paper)) for seat in exam.students]
    for script in scripts:
        for question in exam.questions():
            sitter.answer(script, question, problems(script.seat.paper, question))
    return scripts


def typed_responses(scripts: Sequence[SimulatedScript]) -> bytes:
    """Return the class's answers as a response file for `examsmith grade`."""
    columns = list(dict.fromkeys(column for script in scripts for column in script.typed))
    rows = [[script.student, *(script.typed.get(column, "") for column in columns)] for script in scripts]
    return csv_bytes([["student", *columns], *rows])


@dataclass
class _Sitter:
    """Answers questions for one student after another."""

    habits: Habits
    language: Language
    rng: Random
    wrong_parts_owed: float = 0
    """A question that goes wrong still has some parts right, so a count is kept to arrive at the share."""

    def answer(self, script: SimulatedScript, question: str, problem: Problem) -> None:
        """Add one question's answers to the script."""
        boxes: dict[str, list[Box]] = defaultdict(list)
        for box in script.layout.boxes:
            if box.question == question:
                boxes[box.part].append(box)
        keys = {part: self._reply(problem, part, key) for part, key in problem.answers.items()}
        replies, share_wrong = keys, 1 - self.habits.right
        if self.rng.random() < share_wrong + self.wrong_parts_owed / 10:
            replies, mistake = self._gone_wrong(problem, keys, boxes)
            if mistake:
                script.mistakes[question] = mistake
        self.wrong_parts_owed += sum(share_wrong - (replies[part] != keys[part]) for part in keys)

        for part, (text, filled) in replies.items():
            script.typed[f"{question}.{part}"] = text
            script.written.update(_in_boxes(boxes[part], text, filled or {}))
            if filled and self.habits.corrections and self.rng.random() < _SHARE_CORRECTED:
                script.struck.update(self._first_attempt(boxes[part], filled))
        working = "\n".join(f"{part}: {reply.text}" for part, reply in replies.items() if reply.text)
        script.written.update(_in_boxes(boxes[""], working, {}))

    def _reply(self, problem: Problem, part: str, answer: Answer) -> _Reply:
        text = answer.key(self.language)
        # Where a person marks, the key is a model answer with notes for her below it.
        return _Reply(text if answer.has_key() else text.partition("\n")[0], filled_with(problem, part, answer))

    def _gone_wrong(
        self, problem: Problem, keys: dict[str, _Reply], boxes: Mapping[str, list[Box]]
    ) -> tuple[dict[str, _Reply], str]:
        """Return the replies to a question that went wrong, and the name of the mistake if it has one."""
        habits, rng = self.habits, self.rng
        gives_up = habits.blanks and rng.random() < _SHARE_OF_BLANKS
        may_mistake = habits.mistakes and not gives_up and (not habits.slips or rng.random() < _SHARE_OF_MISTAKES)
        if may_mistake and (mistaken := self._mistaken(problem, keys)):
            return mistaken
        if habits.slips and not gives_up:
            return self._slipped(problem, keys, boxes), ""
        left_out = list(keys)[rng.randrange(len(keys)) :] if habits.blanks else []
        return keys | dict.fromkeys(left_out, _Reply("")), ""

    def _mistaken(self, problem: Problem, keys: dict[str, _Reply]) -> tuple[dict[str, _Reply], str] | None:
        """Make a named mistake that shows on this problem and fits on the sheet, if there is one."""
        for mistake in self.rng.sample(problem.kind.mistakes, len(problem.kind.mistakes)):
            wrong = mistaken_answers(mistake, problem)
            if wrong.keys() == keys.keys() and any(problem.answers[part].apart(wrong[part]) for part in wrong):
                replies = {part: self._reply(problem, part, answer) for part, answer in wrong.items()}
                if all(_fits(replies[part], keys[part]) for part in keys):
                    return replies, mistake.name
        return None

    def _slipped(self, problem: Problem, keys: dict[str, _Reply], boxes: Mapping[str, list[Box]]) -> dict[str, _Reply]:
        """Make a slip in one part, and work the later ones from it."""
        parts = list(keys)
        slipped, *later = parts[self.rng.randrange(len(parts)) :]
        replies = keys | {slipped: self._with_a_slip(problem, slipped, keys[slipped], boxes[slipped])}
        for part in later:
            if problem.answers[slipped].follows and problem.answers[part].follows:
                earlier = {name: reply.text for name, reply in replies.items()}
                followed = (self._reply(problem, part, each) for each in answers_that_follow(problem, part, earlier))
                replies[part] = next((reply for reply in followed if _fits(reply, keys[part])), keys[part])
        return replies

    def _with_a_slip(self, problem: Problem, part: str, key: _Reply, boxes: Sequence[Box]) -> _Reply:
        if not key.filled:
            return _Reply(_with_a_fault(key.text))
        filled = dict(key.filled)
        at = self.rng.choice(list(filled))
        for box, entry in self._near_miss(boxes, filled, at).items():
            del filled[at]
            filled[box.row, box.column] = entry
        try:
            return key if filled == key.filled else _Reply(text_of(problem, part, filled), filled)
        except Undecided:
            return key

    def _first_attempt(self, boxes: Sequence[Box], filled: Filled) -> dict[Box, str]:
        return self._near_miss(boxes, filled, self.rng.choice(list(filled)))

    def _near_miss(self, boxes: Sequence[Box], filled: Filled, at: tuple[int, int]) -> dict[Box, str]:
        """Return one thing to write in place of this entry, if there is any: a number near it, or the next tick."""
        row = {box.column: box for box in boxes if box.row == at[0] and box.type != "area"}
        box = row.get(at[1])
        if box and box.type == "number" and PLAIN_NUMBER.fullmatch(filled[at]):
            number = Decimal(filled[at])
            step = Decimal("0.1") if "." in filled[at] else 1
            return {box: str(number + step * self.rng.choice((1, 2) if number < 2 * step else (-2, -1, 1, 2)))}
        free = [other for other in row.values() if other.type == "tick" and (other.row, other.column) not in filled]
        if box and box.type == "tick" and free:
            other = min(free, key=lambda other: abs(other.column - box.column) + self.rng.random())
            return {other: other.value}
        return {}


def _fits(reply: _Reply, key: _Reply) -> bool:
    return (reply.filled is None) == (key.filled is None)


def _in_boxes(boxes: Sequence[Box], text: str, filled: Filled) -> dict[Box, str]:
    entries = {box: text if box.type == "area" else filled.get((box.row, box.column), "") for box in boxes}
    return {box: entry for box, entry in entries.items() if entry}


def _with_a_fault(text: str) -> str:
    """Return a written answer with a fault: its end left out, or one connective for another."""
    if "\n" in text:
        return text.rpartition("\n")[0]
    if "∀" in text or "∃" in text:
        return text.replace("→", "∧", 1) if "→" in text else text.replace("∧", "→", 1)
    if " → " in text:
        return text.rpartition(" → ")[0]
    return _END_OF_A_SENTENCE.split(text)[0]

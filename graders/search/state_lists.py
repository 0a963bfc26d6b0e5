"""Reads a list of a puzzle's states, such as those of missionaries and cannibals.

A state is `width` whole numbers. The list may be written (3, 3, 1) → (3, 1, 0), or 331, 310, or with one state a line.
"""

import re
from dataclasses import dataclass

from generator.answers.puzzles import Puzzle, State
from generator.errors import brief
from generator.keyboard import even_out, without_lead_in
from generator.text import Text
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.phrases import refuse_words, words_in
from graders.reading.parsing import Undecided

# Brackets of any shape, with no more brackets inside.
_BRACKETED = re.compile(r"[(\[{<⟨]([^()\[\]{}<>⟨⟩]*)[)\]}>⟩]")
_ARROW = re.compile(r"\\(?:to|[rR]ightarrow|longrightarrow)\b|[-=]+>|[→⇒⟶➔]")
# The number of a step: "step 2:", 第2步, "s2 =", "2." or "(2)".
_NUMBERING = re.compile(
    r"(?:^|(?<=[\s;,]))(?:step ?\d{1,3}[.:]?|第 ?\d{1,3} ?步:?|s_?\d{1,3} ?[=:]|\(?\d{1,3}[.:)](?!\d))"
)
# With no more than two digits, 331 310 321 can only be three states.
_INTEGER = re.compile(r"-?[0-9]{1,2}")
# A state with an empty cell, as the web page sends it: (3, ?, 1)
UNFINISHED = re.compile(r"\((?=[^()]*\?)(?:(?:\d+|\?), ?)+(?:\d+|\?)\)")
_NO_STATES = Text(
    "No list of states was found; each state is {width} whole numbers in brackets.",
    "没有识别出状态序列；每个状态应是写在括号中的 {width} 个整数。",
)
_UNREAD = Text("“{rest}” was not understood, and may change the answer.", "未能理解“{rest}”，它可能影响答案。")


@dataclass(frozen=True)
class StateList:
    """The states that were read, in the order in which they were written."""

    states: tuple[State, ...]
    unread: str = ""
    """Text that was passed over, but may hold a state or take one back."""

    def check_all_read(self) -> None:
        """Raise Undecided if some text was passed over. Call this before taking marks off."""
        if self.unread:
            raise Undecided(_UNREAD.format(rest=brief(self.unread)))


def _read_state(text: str, width: int, puzzle: Puzzle) -> State | None:
    """Read "3, 3, 1", "331" or "m=3 c=3 left" as one state. Return None if it is not one."""
    cells = re.findall(r"[^\s,]+", text)
    if len(cells) == 1 and len(cells[0]) == width:
        cells = list(cells[0])
    unlabelled = [re.sub(r"^[a-z]=", "", cell) for cell in cells]
    values = [str(puzzle.words().get(cell, cell)) for cell in unlabelled]
    return tuple(map(int, values)) if len(values) == width and all(map(_INTEGER.fullmatch, values)) else None


def _read_bracketed_states(text: str, width: int, puzzle: Puzzle) -> StateList:
    """Read the states that stand in brackets, and keep the first note between them that may matter."""
    states, notes, at = [], [], 0
    for group in _BRACKETED.finditer(text):
        if state := _read_state(group[1], width, puzzle):
            states.append(state)
            notes.append(text[at : group.start()])
            at = group.end()
    for numbered_note in (*notes, text[at:]):
        note = _NUMBERING.sub("", numbered_note)
        # A digit may belong to a state. After a word, as in pour(1, 2), the bracket may be no state at all.
        if re.search(r"\d|[a-z]$", note) or any(word.role == "denial" for word in words_in(note)):
            return StateList(tuple(states), note.strip(" ,;\n"))
    return StateList(tuple(states))


def _read_bare_states(text: str, width: int, puzzle: Puzzle) -> StateList:
    """Read states that have no brackets: one to a line, or each as a run of digits. Nothing else may be there."""
    states = []
    for line in filter(str.strip, re.split(r"[;\n]", _NUMBERING.sub("", text.strip("{}[]")))):
        pieces = [line] if _read_state(line, width, puzzle) else re.findall(r"[^\s,]+", line)
        for piece in pieces:
            state = _read_state(piece, width, puzzle)
            if state is None:
                return StateList(())
            states.append(state)
    # 40 13 may be one state or two.
    doubt = re.search(r"\d\d[ ,]+\d\d", text) if width == 2 else None
    return StateList(tuple(states), doubt[0] if doubt else "")


def read_states(text: str, width: int, puzzle: Puzzle) -> StateList:
    """Read the states, or raise Undecided. Words between bracketed states, such as moves, are passed over."""
    # 1、3、0 is a state, so only a list with brackets can be numbered that way.
    if re.search(r"[(（]", text):
        text = without_list_numbers(text)
    text = _ARROW.sub(";", without_lead_in(even_out(text))).lower()
    refuse_words(text, "hedge")
    for read in (_read_bracketed_states, _read_bare_states):
        reply = read(text, width, puzzle)
        if reply.states:
            return reply
    raise Undecided(_NO_STATES.format(width=width))

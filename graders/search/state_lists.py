"""Reads a list of states: (3, 3, 1) → (3, 1, 0), or 331, 310, or one a line."""

import re
from dataclasses import dataclass

from generator.answers.puzzles import Puzzle, State
from generator.errors import brief
from generator.keyboard import even_out, without_lead_in
from generator.text import Text
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.phrases import refuse, words_in
from graders.reading.parsing import Undecided

_BRACKETED = re.compile(r"[(\[{<⟨]([^()\[\]{}<>⟨⟩]*)[)\]}>⟩]")
_ARROW = re.compile(r"\\(?:to|[rR]ightarrow|longrightarrow)\b|[-=]+>|[→⇒⟶➔]")
_NUMBERING = re.compile(
    r"(?:^|(?<=[\s;,]))(?:step ?\d{1,3}[.:]?|第 ?\d{1,3} ?步:?|s_?\d{1,3} ?[=:]|\(?\d{1,3}[.:)](?!\d))"
)
# With no more than two digits, 331 310 321 can only be three states.
_INTEGER = re.compile(r"-?[0-9]{1,2}")
# A state with an empty cell, as the page sends it.
UNFINISHED = re.compile(r"\((?=[^()]*\?)(?:(?:\d+|\?), ?)+(?:\d+|\?)\)")
_NO_STATES = Text(
    "No list of states was found; each state is {width} whole numbers in brackets.",
    "没有识别出状态序列；每个状态应是写在括号中的 {width} 个整数。",
)
_UNREAD = Text("“{rest}” was not understood, and may change the answer.", "未能理解“{rest}”，它可能影响答案。")


@dataclass(frozen=True)
class StateList:
    states: tuple[State, ...]
    unread: str = ""
    """Text that was passed over, but may hold a state or take one back."""

    def check_all_read(self) -> None:
        if self.unread:
            raise Undecided(_UNREAD.format(rest=brief(self.unread)))


def _state(text: str, width: int, puzzle: Puzzle) -> State | None:
    cells = re.findall(r"[^\s,]+", text)
    cells = list(cells[0]) if len(cells) == 1 and len(cells[0]) == width else cells
    # m=3 is a labelled value.
    values = [str(puzzle.words().get(cell, cell)) for cell in (re.sub(r"^[a-z]=", "", cell) for cell in cells)]
    return tuple(map(int, values)) if len(values) == width and all(map(_INTEGER.fullmatch, values)) else None


def _denies(note: str) -> bool:
    return any(word.role == "denial" for word in words_in(note))


def _in_brackets(text: str, width: int, puzzle: Puzzle) -> StateList:
    states, at, between = [], 0, []
    for group in _BRACKETED.finditer(text):
        if state := _state(group[1], width, puzzle):
            states.append(state)
            between.append(text[at : group.start()])
            at = group.end()
    notes = (_NUMBERING.sub("", note) for note in (*between, text[at:]))
    # In pour(1, 2) the numbers may be no state at all.
    doubts = (note for note in notes if re.search(r"\d|[a-z]$", note) or _denies(note))
    return StateList(tuple(states), next(doubts, "").strip(" ,;\n"))


def _bare(text: str, width: int, puzzle: Puzzle) -> StateList:
    states: list[State | None] = []
    for piece in filter(str.strip, re.split(r"[;\n]", _NUMBERING.sub("", text.strip("{}[]")))):
        state = _state(piece, width, puzzle)
        states += [state] if state else [_state(run, width, puzzle) for run in re.findall(r"[^\s,]+", piece)]
    # 40 13 may be one state or two.
    doubt = re.search(r"\d\d[ ,]+\d\d", text) if width == 2 else None
    return StateList(() if None in states else tuple(filter(None, states)), doubt[0] if doubt else "")


def read_states(text: str, width: int, puzzle: Puzzle) -> StateList:
    """Words between bracketed states, such as the names of moves, are passed over."""
    # 1、3、0 is a state, so only a list with brackets can be numbered that way.
    text = without_list_numbers(text) if re.search(r"[(（]", text) else text
    text = _ARROW.sub(";", without_lead_in(even_out(text))).lower()
    refuse(text, "hedge")
    for reader in (_in_brackets, _bare):
        if (reply := reader(text, width, puzzle)).states:
            return reply
    raise Undecided(_NO_STATES.format(width=width))

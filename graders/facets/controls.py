"""How an answer is entered: the control in the browser, and the advice on typing it in a terminal."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from generator.figures import TreeNode
from generator.problem import Problem
from generator.text import Language, Text
from graders.judgement import NO_REMARK

if TYPE_CHECKING:
    from generator.wording import Passage

# With more names than this, a control offers a text box and no buttons.
MOST_BUTTONS = 40

Widget = Literal[
    "text", "number", "grid", "rows", "choices", "sequence", "selects", "blanks", "tree", "labels", "clauses", "proof"
]
"""The widgets that templates/web/static/controls.js draws. Each sends its answer as text that a student could type."""


@dataclass(frozen=True)
class Control:
    """The control in which a student enters one part's answer."""

    widget: Widget = "text"
    settings: dict[str, Any] = field(default_factory=dict)
    """What the widget needs to know, such as its options."""
    symbols: tuple[str, ...] = ()
    """Buttons for what is hard to type."""
    lines: int = 1
    """The height of the plain text box, which the student can always use instead."""


@dataclass(frozen=True)
class Typing:
    """How to type an answer as plain text."""

    advice: Text
    several_lines: bool = False


@dataclass(frozen=True)
class LineCheck:
    """What practice says of one line of an answer while it is typed."""

    state: Literal["valid", "doubtful", "invalid", "unread"]
    remark: Text = NO_REMARK
    mistake: str | None = None


@dataclass
class Statement:
    """A problem as the student sees it. A control offers only the names that are shown here."""

    problem: Problem
    language: Language

    @cached_property
    def _passage(self) -> "Passage":
        # Marking alone should not wait for Jinja to load.
        from generator.wording import statement

        return statement(self.problem.worded(None), self.language)

    @cached_property
    def tree(self) -> tuple[TreeNode, ...]:
        """The nodes of the tree in the statement's figure, if it has one."""
        return next((figure.tree for figure in self._passage.figures.values() if figure.tree), ())

    @property
    def inner_nodes(self) -> list[str]:
        """The names of the tree's inner nodes: A, B, ..., Z, AA, ..."""
        return sorted((node.name for node in self.tree if node.children), key=lambda name: (len(name), name))

    @cached_property
    def _words(self) -> str:
        """All the text of the statement and of its figures, without TeX's markup."""
        captions = [caption for figure in self._passage.figures.values() for caption in figure.captions]
        without_tex = re.sub(r"[\\_{}]", "", self._passage.markdown)
        return " ".join([without_tex, *(caption.text + caption.subscript for caption in captions)])

    def shows(self, word: str) -> bool:
        """Tell whether the word stands in the statement or in its figures."""
        pattern = re.escape(word.replace("_", ""))
        if word.isascii():
            pattern = f"(?<![A-Za-z0-9]){pattern}(?![A-Za-z0-9])"
        return bool(re.search(pattern, self._words))

    def options(self, vocabulary: Iterable[Text]) -> list[str]:
        """List the words as options, or list none if there are too many or the statement does not show them all."""
        words = in_natural_order(term[self.language] for term in vocabulary)
        return words if len(words) <= MOST_BUTTONS and all(map(self.shows, words)) else []


def in_natural_order(words: Iterable[str]) -> list[str]:
    """Sort words so that r2 comes before r10. The order in which a solver met them might give something away."""
    # Numbers are padded with zeros to one length, so that they sort as text.
    return sorted(set(words), key=lambda word: (re.sub(r"\d+", lambda n: n[0].zfill(9), word.casefold()), word))


def table_control(pattern: str, columns: list[str], joint: str | None = None, **settings: object) -> Control:
    """Make a table whose rows are each sent as the `pattern`, such as "({}, {})", with `joint` between them.

    With no joint the table has just one row.
    """
    return Control(
        "rows", {"pattern": pattern, "columns": columns, "joint": joint, **settings}, lines=3 if joint else 1
    )

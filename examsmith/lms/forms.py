"""An answer as the blanks that an LMS can grade by itself, and what was entered in them as an answer again."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase

from generator.answers.answer import Answer
from generator.answers.bank import Blanks, Letters, Matching
from generator.answers.numeric import ANY_VALUE, Count, Numbers, Range, Size, Volume
from generator.answers.search import Labels
from generator.answers.selection import Choice, Decision, Subset, Terms
from generator.matrices import Pair
from generator.real import MAX_DECIMALS, Real
from generator.text import Language, Text

_NONE = Text("none", "无")
_UNVISITED = "x"
_SIDES = (Text("rows", "行数"), Text("columns", "列数"))
_VOLUME = (Text("height", "高"), Text("width", "宽"), Text("channels", "通道数"))
_LABELS = Text(
    "Write just the value, such as 5. Where a search leaves only a bound, write <=5 or >=5; where it skips a node, x.",
    "只填数值，如 5。若搜索只得到一个界，填 <=5 或 >=5；若某个结点未被访问，填 x。",
)
_DECIMALS = Text("Write decimals, not fractions.", "请写小数，不要写分数。")
_SIGNS = "=<>≤≥＜＞＝"
_SPELLINGS = {"=": ("", "="), "≤": ("<=", "≤"), "≥": (">=", "≥")}


@dataclass(frozen=True)
class Number:
    label: str
    value: str
    """A decimal, with more places than are asked for if it is inexact."""
    tolerance: Fraction = Fraction(0)
    within: Range = ANY_VALUE
    """A value outside is wrong, however near it is."""


@dataclass(frozen=True)
class Word:
    label: str
    accepted: tuple[str, ...]


@dataclass(frozen=True)
class Pick:
    label: str
    options: tuple[str, ...]
    right: tuple[str, ...]
    """All of them if `several` are to be ticked, and otherwise any one."""
    several: bool = False


Field = Number | Word | Pick
"""Labels and options are plain text."""


@dataclass(frozen=True)
class Form:
    """One part's fields, which share its marks equally. None is a cell that is not asked for."""

    rows: tuple[tuple[Field | None, ...], ...]
    joined: Callable[[Sequence[str]], str]
    note: str = ""

    @property
    def fields(self) -> list[Field]:
        return [field for row in self.rows for field in row if field]

    def answer(self, entries: Sequence[str]) -> str:
        """`entries` go with `fields`; several ticks are one entry, with commas between them."""
        return self.joined([entry.strip() for entry in entries]) if any(map(str.strip, entries)) else ""


def _one(field: Field) -> Form:
    return Form(((field,),), lambda entries: entries[0])


def _number(cell: Real, key: Numbers) -> Number:
    if cell.places <= key.decimals:
        return Number("", cell.show(key.decimals))
    return Number("", cell.show(min(MAX_DECIMALS, key.decimals + 3)), key.tolerance, key.within)


def _cell(entry: str) -> str:
    """Nothing typed in one blank may run into the next. An empty one makes the answer unreadable, not shorter."""
    return f"({entry})" if any(char in entry for char in " ;") else entry.replace(",", ".") or "?"


def _grid(key: Numbers, language: Language) -> Form:
    masked: frozenset[Pair] = key.masked or frozenset()
    rows = tuple(
        tuple(None if (i, j) in masked else _number(cell, key) for j, cell in enumerate(row))
        for i, row in enumerate(key.cells)
    )

    def joined(entries: Sequence[str]) -> str:
        if len(rows) == len(rows[0]) == 1:
            return entries[0]
        left = iter(entries)
        return (
            "["
            + ", ".join("[" + ", ".join(_cell(next(left)) if one else "-inf" for one in row) + "]" for row in rows)
            + "]"
        )

    is_whole = all(cell.places == 0 for row in key.cells for cell in row)
    return Form(rows, joined, "" if is_whole else _DECIMALS[language])


def _labels(key: Labels, language: Language) -> Form:
    """Every inner node has a blank, so that none gives away whether it is visited."""
    nodes = sorted((node for node in key.nodes if node not in key.printed), key=lambda node: (len(node), node))

    def accepted(node: str) -> tuple[str, ...]:
        labels = key.right.get(node, ())
        bare = [sign + x.show(MAX_DECIMALS) for relation, x in labels for sign in _SPELLINGS[relation]]
        return (*bare, *(node + one for one in bare if one[0] in _SIGNS)) or (_UNVISITED,)

    def label(node: str, entry: str) -> str:
        entry = re.sub(rf"(?i)^{node} ?(?=[{_SIGNS}])", "", entry)
        return node + "=" * (entry[0] not in _SIGNS) + entry

    def joined(entries: Sequence[str]) -> str:
        pairs = zip(nodes, entries, strict=True)
        return ", ".join(label(node, entry) for node, entry in pairs if entry.casefold() not in ("", _UNVISITED))

    return Form(tuple((Word(node, accepted(node)),) for node in nodes), joined, _LABELS[language])


def _ticks(options: Sequence[str], right: Sequence[str], language: Language) -> Form:
    """`none` is always offered, so that it gives nothing away."""
    none = _NONE[language]
    return _one(Pick("", (*options, none), tuple(right) or (none,), several=True))


def _from_a_bank(key: Answer, language: Language) -> Form | None:
    match key:
        case Letters():
            return _one(Pick("", tuple(ascii_uppercase[: len(key.options)]), tuple(key.right), key.several))
        case Matching():
            letters = tuple(ascii_uppercase[: key.count])
            rows = tuple((Pick(str(number), letters, (letter,)),) for number, letter in enumerate(key.right, start=1))
            return Form(rows, lambda entries: ", ".join(f"{n}-{one}" for n, one in enumerate(entries, start=1) if one))
        case Blanks(accepted=[synonyms]):
            return _one(Word("", _spellings(synonyms, language)))
        case Blanks(any_order=False):
            words = tuple((Word(f"({n})", _spellings(one, language)),) for n, one in enumerate(key.accepted, start=1))
            return Form(words, lambda entries: "\n".join(f"({n}) {one}" for n, one in enumerate(entries, start=1)))
    return None


def _spellings(synonyms: Sequence[Text], language: Language) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for one in synonyms for text in (one[language], one.en, one.zh)))


def form_of(key: Answer, language: Language) -> Form | None:
    """None if only its meaning can tell a right answer."""
    match key:
        case Numbers():
            return _grid(key, language)
        case Count():
            return _one(Number("", str(key.value)))
        case Size(sides=[_, _]) | Volume():
            names = zip(_SIDES if isinstance(key, Size) else _VOLUME, key.sides, strict=True)
            sides = tuple(Number(name[language], str(side)) for name, side in names)
            return Form((sides,), lambda entries: "x".join(map(_cell, entries)))
        case Decision():
            words = tuple(Decision(yes, key.of_a_claim).key(language) for yes in (True, False))
            return _one(Pick("", words, (key.key(language),)))
        case Choice():
            return _one(Word("", key.right) if key.origin else Pick("", key.options, key.right))
        case Subset():
            return _ticks([name for name, under in key.names.items() if under == (name,)], key.members, language)
        case Labels():
            return _labels(key, language)
        case Terms(form="one"):
            right = tuple(term[language] for terms in key.right for term in terms)
            return _one(Pick("", tuple(sorted(term[language] for term in key.vocabulary)), right)) if right else None
    return _from_a_bank(key, language)

"""Finds the clause on each line that a student wrote, among its number, its parents, its unifier and her words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from generator.answers.logic import Clauses, Vocabulary
from generator.errors import brief
from generator.first_order.parsing import Unreadable, parse_formula, tidy, with_variables
from generator.first_order.syntax import FALSE, Formula, Symbol, as_clauses, atoms, join, subterms, symbols_in
from generator.keyboard import bracket_circled_numbers, without_lead_in
from generator.text import Text
from graders.logic.symbols import in_known_symbols, respelt
from graders.reading.brackets import closing, inside_braces, pieces
from graders.reading.parsing import Undecided

MAX_LINES = 150
MAX_LINE = 600
MAX_LITERALS = 20
MAX_SYMBOLS = 200

_LATIN = "A-Za-z0-9_'"
_EMPTY = re.compile(
    r"(?<![A-Za-z])(nil|null|false|contradiction|empty clause)(?![A-Za-z])|[⊥□☐▢◻∅Φφ]|\{ ?\}|\[ ?\]|空子句|矛盾"
    r"|(?<![\u4e00-\u9fff])[空口](?![\u4e00-\u9fff])|\\(bot|Box|square|emptyset|varnothing)",
    re.I,
)
_UNIFIER = re.compile(r"\{[^{}]*[/=↦→←][^{}]*\}|\[[^\[\]]*[/=↦][^\[\]]*\]")
_BARE_BINDING = re.compile(r"(?<![\w'])[\w']+(\([\w'(),]*\))?/[\w']+(\([\w'(),]*\))?", re.ASCII)
# What a variable is replaced by: 令y=f(x), "replace ∃y by f(x)", 用f(x)代替y.
_TERM = r"[a-z][\w']*(?:\([\w'(), ]*\))?"
_SKOLEM_NOTE = re.compile(
    rf"(?<![\w'])∃?[u-z]\d* ?(?::?=|[→↦]|->|by|with|becomes|用|[替代]?换[为成]|[取为]) ?{_TERM}"
    rf"|(?<![\w']){_TERM} ?(?:for|replaces|代替|替换|替代|消去) ?∃?[u-z]\d*(?!\w)"
    rf"|(?:(?<=Skolem function )|(?<=函数) ?){_TERM}",
    re.ASCII,
)
_ABOUT_SKOLEM = re.compile(r"(?i)skolem|function|函数")
_JOINED_EQUATION = re.compile(r"[∨|¬~] ?\(?\w+ ?=|= ?[\w(),]+ ?[∨|]")
# These may hold a predicate's name without being a literal: "on P", R[1,6].
_ASIDE = re.compile(r"(?:\bon |消去 ?)[¬~]?[A-Za-z][\w']*(\([^ ]*\))?|[σθ]\d*")
_RULE = re.compile(r"(?<![¬~∨|])(?<![∨|] )\bR(?=[(\[] ?C?\d+[a-e]? ?[,+])")
_LEADS_IN = re.compile(
    r"(?:[¬~!┐「(\[{ ]|(?<![->])-(?! ?[->])(?! )|\\(?:neg|lnot|sim)|\bnot\b|非"
    r"|(?:[∀∃]|\\forall|\\exists|\bforall|\bexists) ?[a-z][\d']*[).:]?)*$"
)
_SIGNS = re.compile(r"[¬~┐∨|∧↔∀∃≠\\]|[A-Za-z][\w']*\([A-Za-z\u4e00-\u9fff]")
_DENIES = re.compile(r"\b(not|no|cannot|never|false|wrong|or)\b|n't|不|非|无法|没有|或", re.I)
_LABEL = re.compile(r"\((\d{1,3})\)|\[(\d{1,3})\]|[A-Z]?(\d{1,3})[.):]|")
_USUAL_WORDS = re.compile(
    r"(?i)\b(from|by|and|with|to get|gives?|resol\w+|res|factor\w*|step|line|clauses?|mgu|using"
    r"|[a-z]|[a-z]?\d+[a-e]?)\b"
    r"|\b(let|replac\w+|skolem\w*|function|constant|the|we|get|set|is|are)\b|令|设|用|代替|其中|函数|常量|集|为"
    r"|由|与|和|及|取|可?得到?|子句|归结|消解|置换|进行|前提|[\W\d]"
)
_HEADING = re.compile(r"(?i).*:|proof|clauses|clause set|steps|证明?|子句集|归结过程")
_AT_LINE = Text("Line {number}: {reason}", "第 {number} 行：{reason}")
_TOO_MANY = Text(f"There are more than {MAX_LINES} lines.", f"超过了 {MAX_LINES} 行。")
_TOO_LONG = Text(
    f"A line may hold {MAX_LITERALS} literals, {MAX_SYMBOLS} symbols and {MAX_LINE} characters.",
    f"每行最多 {MAX_LITERALS} 个文字、{MAX_SYMBOLS} 个符号、{MAX_LINE} 个字符。",
)
_UNKNOWN = Text("“{name}” is not a symbol of the problem.", "“{name}”不是题目中的符号。")
_PROSE = Text("The words in “{line}” may change the mark.", "“{line}”中的文字可能影响评分。")


@dataclass(frozen=True)
class Entry:
    formula: Formula
    position: int
    label: int | None = None
    parents: tuple[int, ...] = ()
    worded: str = ""
    """The line, if it has words of the student's own beside the clause."""


@dataclass(frozen=True)
class Lines:
    entries: tuple[Entry, ...]
    prose: tuple[str, ...]
    """The lines that hold no clause and are no heading."""


def unknown(entry: Entry, symbol: Symbol) -> Undecided:
    reason = _UNKNOWN.format(name=brief(symbol.name))
    return Undecided(_AT_LINE.format(number=entry.label or entry.position, reason=reason))


def unread_words(line: str) -> Undecided:
    return Undecided(_PROSE.format(line=brief(line)))


def prepared(text: str, vocabulary: Vocabulary) -> str:
    text = bracket_circled_numbers(tidy(text)).strip()
    text = in_known_symbols(text, vocabulary.symbols, vocabulary.glossary)
    text = text if text.startswith("ANSWER(") else without_lead_in(text)
    text = re.sub(r"(?<=[∨|∧&]) *\n|\n *(?=[∨∧])", " ", text)
    if all(line.lstrip().startswith("- ") for line in text.splitlines()) and "\n" in text:
        text = re.sub(r"(?m)^ *- ", "", text)
    return re.sub(r"(?m)^ *(\d{1,3}),(?! ?\d)", r"(\1) ", text)


def _clause(text: str) -> Formula:
    """A clause may be written as the set or the list of its literals."""
    bare = text[1:-1] if text[:1] == "(" and closing(text, 0) == len(text) else inside_braces(text) or text
    literals = pieces(bare, ",") if "," in text and not re.search("[∀∃]|forall|exists", text) else []
    return join(
        "∨", (parse_formula(literal, lambda name: False) for literal in (literals if len(literals) > 1 else [text]))
    )


def _pattern(arities: Mapping[str, int]) -> str:
    """Capitals are forgiven, but a lone letter in the other case is more likely a variable or a label."""

    def form(name: str) -> str:
        return r"(?i:{})(?= ?\()" if arities[name] else "(?i:{})" if len(name) > 1 else "{}"

    # Each paper has its own names, and a pattern with few groups compiles quickly.
    runs = groupby(sorted(arities, key=len, reverse=True), form)
    return "|".join(shared.format("|".join(map(re.escape, names))) for shared, names in runs) or "(?!)"


def _is_a_note(line: str) -> bool:
    """Whether a line with none of the problem's predicates is words about a function: "where f(x) is new"."""
    words = re.sub(r"(?<![A-Za-z])[a-z]\d*\([\w, ]*\)", " ", line)
    return not _SIGNS.search(words) and bool(re.search(r"[A-Za-z]{3}|[\u4e00-\u9fff]", words))


class _Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.arities = {symbol.name: symbol.arity for symbol in vocabulary.symbols if symbol.predicate}
        # The function h is no slip for the predicate H.
        terms = [re.escape(symbol.name) for symbol in vocabulary.symbols if symbol.name not in self.arities]
        no_term = rf"(?!(?:{'|'.join(terms)})(?![{_LATIN}]))" if terms else ""
        self.predicate = re.compile(rf"(?<![{_LATIN}\\]){no_term}(?:{_pattern(self.arities)})(?![{_LATIN}])")

    def holds_a_literal(self, text: str) -> bool:
        """Among bindings capitals are not forgiven, since the student's own function f is not the predicate F."""
        return any(found[0] in self.arities for found in self.predicate.finditer(text))

    def masked(self, line: str) -> str:
        """With blanks in place of the unifier and the asides."""

        def blank(found: re.Match[str]) -> str:
            return " " * len(found[0])

        has_equality = "=" in self.arities or _JOINED_EQUATION.search(line)
        for pattern in (_UNIFIER, _BARE_BINDING) if has_equality else (_UNIFIER, _BARE_BINDING, _SKOLEM_NOTE):
            line = pattern.sub(lambda found: found[0] if self.holds_a_literal(found[0]) else blank(found), line)
        line = _ASIDE.sub(blank, line)
        bare = _RULE.sub(blank, line)
        return bare if self.predicate.search(bare) or _EMPTY.search(bare) else line

    def span(self, masked: str) -> tuple[int, int] | None:
        """From the first literal to the last, with their signs and brackets."""
        found = list(self.predicate.finditer(masked))
        if not found:
            return None
        start, end = next(_LEADS_IN.finditer(masked, 0, found[0].start())).start(), found[-1].end()
        if self.arities.get(found[-1][0], 1) and masked[end:].lstrip().startswith("("):
            end = closing(masked, masked.index("(", end))
        unclosed = sum((char in "([{") - (char in ")]}") for char in masked[start:end])
        closers = re.compile(rf"(?: ?[)\]}}]){{0,{max(0, unclosed)}}}")
        return start, next(closers.finditer(masked, end)).end()

    def entry(self, line: str, position: int) -> Entry | None:
        if _ABOUT_SKOLEM.search(line) and not self.holds_a_literal(line) and not re.search("[¬~∨|]", line):
            return None
        masked = self.masked(line)
        span, empty = self.span(masked), _EMPTY.search(masked)
        is_empty = empty and (not span or (empty.start() < span[0] and not _SIGNS.search(masked[: span[0]])))
        start, end = empty.span() if empty and is_empty else span or (0, 0)
        before, after = masked[:start], masked[end:]
        if not end and (_HEADING.fullmatch(line) or not _SIGNS.search(after) or _is_a_note(after)):
            return None
        if _SIGNS.search(before) or (_SIGNS.search(after) and not is_empty) or _DENIES.search(f"{before} {after}"):
            # There is more logic here than the problem's own predicates, so the whole line must be a formula.
            label = next(_LABEL.finditer(line))
            return Entry(_clause(line[label.end() :].strip()), position, max(_numbers(label[0]), default=None))
        first, last = _numbers(before), _numbers(after)
        number = max(first) if len(first) in (1, 3) else None
        parents = tuple(other for other in first if other != number) if len(first) > 1 else last
        worded = line * bool(_USUAL_WORDS.sub("", f"{before} {after}"))
        return Entry(FALSE if is_empty else _clause(masked[start:end].strip()), position, number, parents, worded)


def _numbers(note: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"(?<![\du-z])\d{1,3}(?!\d)", note)))


def _checked(reader: _Reader, line: str, position: int) -> Entry | None:
    try:
        entry = reader.entry(line, position) if len(line) <= MAX_LINE else None
    except Unreadable as error:
        raise Undecided(_AT_LINE.format(number=position, reason=error.reason)) from None
    literals = atoms(entry.formula) if entry else []
    longest = max(map(len, (entry and as_clauses(entry.formula)) or ()), default=len(literals))
    if (
        len(line) > MAX_LINE
        or longest > MAX_LITERALS
        or len(subterms(arg for atom in literals for arg in atom.args)) > MAX_SYMBOLS
    ):
        raise Undecided(_AT_LINE.format(number=position, reason=_TOO_LONG))
    return entry


def _with_variables(entries: Sequence[Entry], basis: Clauses) -> tuple[Entry, ...]:
    vocabulary = basis.vocabulary

    written = symbols_in(*(entry.formula for entry in entries))
    new = [s for s in written if not (s.predicate or s in vocabulary.symbols or vocabulary.is_variable(s.name))]
    # After x to w, students go on with s and t. Those are variables unless they are needed as Skolem symbols.
    spare = len(new) > len(basis.skolem_symbols(basis.clauses))

    def is_variable(name: str) -> bool:
        is_next = spare and re.fullmatch(r"[rstU-Z][0-9']*", name) and Symbol(name, 0, False) not in vocabulary.symbols
        return vocabulary.is_variable(name) or bool(is_next)

    try:
        return tuple(replace(entry, formula=with_variables(entry.formula, is_variable)) for entry in entries)
    except Unreadable as error:
        raise Undecided(error.reason) from None


def read_lines(lines: Sequence[str], basis: Clauses) -> Lines:
    """Words that follow the empty clause are the student's conclusion, and are passed over."""
    if len(lines) > MAX_LINES:
        raise Undecided(_TOO_MANY)
    reader, entries, prose = _Reader(basis.vocabulary), list[Entry](), []
    for line in lines:
        concluded = bool(entries) and entries[-1].formula == FALSE
        try:
            entry = _checked(reader, line, len(entries) + 1)
        except Undecided:
            if concluded:
                break
            raise
        if entry and not (concluded and entry.worded):
            entries.append(replace(entry, formula=respelt(entry.formula, basis.vocabulary.symbols)))
        elif not (concluded or _HEADING.fullmatch(line)) and _USUAL_WORDS.sub("", reader.masked(line)):
            prose.append(line)
    if not entries:
        raise Undecided(Text("No clause was found in this.", "其中没有找到子句。"))
    return Lines(_with_variables(entries, basis), tuple(prose))

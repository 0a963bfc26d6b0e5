"""A teacher's own words for a computed problem: its `text`, and `prompts` for its parts.

They are written as a bank's questions are, with placeholders for what differs from paper to paper. A placeholder such
as {{kernel}} shows a field of the problem's `given`, and one such as {{data}} a part of the usual statement.
Placeholders are only looked up, and nothing in the text is run.
"""

import re
from collections.abc import Iterator
from typing import Annotated, Literal, get_origin

from pydantic import AfterValidator, Field

from generator import tex
from generator.errors import InputError, brief
from generator.fields import Model, TextField
from generator.matrices import Matrix
from generator.real import Real
from generator.rich_text import check_tex, formulas, rich
from generator.text import Language, Text, comma_separated, literal

MAX_LENGTH = 5000
MAX_PLACEHOLDERS = 100
EXCERPTS = ("statement", "rest", "data", "figure", "rules")
"""The placeholders that stand for the usual statement, or for a part of it."""

_PLACEHOLDER = re.compile(r"\{\{\s*(\w[\w.]*)\s*\}\}")
_EXCERPT = re.compile(r"\{\{\s*(" + "|".join(EXCERPTS) + r")\s*\}\}")
_BLANK_LINE = re.compile(r"\n\s*\n")
_DISPLAYED_FORMULA = re.compile(r"^[ \t]*(\$\$[^$]+\$\$)[ \t]*$", re.MULTILINE)
# Holds a placeholder's number while the text around it is escaped. These two characters are for private use.
_MARKER = re.compile("\ue000([0-9]+)\ue001")
# A formula, a table, a picture, a line in bold, or a list that begins "- ", "1. ", "(1) " or "(a) ".
_SET_APART = re.compile(r"\$\$|\||!\[|\*\*|- |\d+\\?\. |\(\w+\) ")
_END_OF_A_SENTENCE = re.compile(r"[。：？]|[.:?](\s|$)")
_FIRST_SENTENCE = re.compile(r"(\$[^$]*\$|.)*?(。|\.(?=\s)|$)", re.DOTALL)
_MOST_LISTED = 20


def placeholders_in(text: str) -> list[str]:
    return _PLACEHOLDER.findall(text)


def _check_words(words: Text) -> Text:
    for text in (words.en, words.zh):
        if not text.strip() or len(text) > MAX_LENGTH or len(placeholders_in(text)) > MAX_PLACEHOLDERS:
            raise InputError(
                Text(
                    f"should have from 1 to {MAX_LENGTH:,} characters, and at most {MAX_PLACEHOLDERS} placeholders",
                    f"应有 1 至 {MAX_LENGTH} 个字符，占位符不超过 {MAX_PLACEHOLDERS} 个",
                )
            )
        bare = check_tex(_PLACEHOLDER.sub("{0}", text))
        if found := _EXCERPT.search(" ".join(formulas(text))):
            raise InputError(Text(f"write {found[0]} outside the formula", f"请把 {found[0]} 写在公式外面"))
        # TeX has double braces of its own.
        outside_formulas = " ".join(re.split(r"\$+", bare)[::2])
        if re.search(r"\{\{|\}\}|｛｛|[\ue000\ue001]", outside_formulas):
            raise InputError(
                Text(
                    "a placeholder is just a name between ASCII double braces, such as {{data}}",
                    "占位符只能是写在英文双花括号里的一个名称，如 {{data}}",
                )
            )
    return words


def _check_prompt(words: Text) -> Text:
    if found := _EXCERPT.search(words.en + words.zh):
        raise InputError(Text(f"{found[0]} can stand only in 'text'", f"{found[0]} 只能写在“text”里"))
    return words


Words = Annotated[TextField, AfterValidator(_check_words)]
Prompts = Annotated[dict[str, Annotated[Words, AfterValidator(_check_prompt)]], Field(max_length=100)]


class OwnWording(Model):
    """What a teacher has written in place of a problem's usual statement and prompts."""

    text: Words | None = None
    prompts: Prompts = Field(default_factory=dict)

    def check_fits(self, given: Model) -> None:
        """Raise an InputError if a placeholder cannot be filled from this problem."""
        written: list[tuple[tuple[str, ...], Text]] = [(("text",), self.text)] if self.text else []
        written += [(("prompts", part), prompt) for part, prompt in self.prompts.items()]
        for path, words in written:
            try:
                fill_line(_EXCERPT.sub(" ", words.en), given, "en")
                fill_line(_EXCERPT.sub(" ", words.zh), given, "zh")
            except InputError as error:
                raise error.under(*path) from None


def _as_tex(value: object) -> str | None:
    """Write a number, a vector, a matrix or some of them as TeX. Return None for anything else."""
    if isinstance(value, Real):
        return tex.number(value)
    if type(value) is int:
        return str(value)
    if isinstance(value, Matrix):
        return tex.matrix(value)
    if not isinstance(value, tuple) or not value:
        return None
    # Plain lists within a list are a structure, such as a tree, that only a figure can show.
    if any(type(item) is tuple for item in value):
        return None
    items = [_as_tex(item) or "" for item in value]
    if not all(items):
        return None
    # A stride of (2, 2) is called 2, and the one channel of an image is the image.
    is_even_pair = len(value) == 2 and type(value[0]) is int and value[0] == value[1]
    if len(items) == 1 or is_even_pair:
        return items[0]
    return r",\ ".join(items) if isinstance(value[0], tuple) else f"({', '.join(items)})"


def _as_words(value: object, language: Language) -> str | None:
    """Write a name, a text or a list of names. Return None for anything else."""
    if isinstance(value, Text):
        return value[language]
    if isinstance(value, str):
        return value
    if isinstance(value, tuple) and value and all(isinstance(item, str) for item in value):
        return comma_separated(list(value))[language]
    return None


def _values_in(value: object, name: str = "") -> Iterator[tuple[str, object]]:
    """Yield all that a placeholder can show, by its name, such as "layers.1.weights". Items count from 1."""
    if _as_tex(value) or _as_words(value, "en"):
        yield name, value
    if isinstance(value, Model):
        for field, about in type(value).model_fields.items():
            # A choice such as "max" is a word of the blueprint, and not one for a student.
            if get_origin(about.annotation) is not Literal:
                yield from _values_in(getattr(value, field), f"{name}.{field}".lstrip("."))
    elif isinstance(value, tuple):
        for number, item in enumerate(value, start=1):
            yield from _values_in(item, f"{name}.{number}")


def field_placeholders(given: Model) -> list[str]:
    """List the names of the fields that a placeholder can show, without those of their single items."""
    return [name for name, _ in _values_in(given) if not name.rpartition(".")[2].isdigit()]


def _cannot_show(name: str, given: Model) -> InputError:
    known = [*EXCERPTS, *field_placeholders(given)[:_MOST_LISTED]]
    cause = Text(
        "there is nothing to show for {name} in this problem; choose from {known}",
        "这道题没有可以填入 {name} 的内容；可用的占位符有：{known}",
    )
    return InputError(cause.format(name="{{" + brief(name) + "}}", known=comma_separated(known)))


def _in_formula(name: str, value: object, language: Language) -> str:
    if as_tex := _as_tex(value):
        return "{" + as_tex + "}"
    words = _as_words(value, language) or ""
    if not re.fullmatch(r"[^\\{}$%#&_^~\n]+", words):
        placeholder = "{{" + name + "}}"
        raise InputError(Text(f"write {placeholder} outside the formula", f"请把 {placeholder} 写在公式外面"))
    return r"{\text{" + words + "}}"


def _filled(text: str, given: Model, language: Language) -> str:
    """Return Markdown for a text whose placeholders all name fields."""
    names = placeholders_in(text)
    values = dict(_values_in(given)) if names else {}
    for name in names:
        if name not in values:
            raise _cannot_show(name, given)
    # The values go in after the text is escaped, so that nothing in them is taken for the teacher's own math.
    marked = _PLACEHOLDER.sub(lambda match: f"\ue000{names.index(match[1])}\ue001", text)

    def in_formula(marker: re.Match[str]) -> str:
        name = names[int(marker[1])]
        return _in_formula(name, values[name], language)

    def in_prose(marker: re.Match[str]) -> str:
        value = values[names[int(marker[1])]]
        as_tex = _as_tex(value)
        return f"${as_tex}$" if as_tex else literal(_as_words(value, language) or "")

    markdown = rich(marked)
    for formula in formulas(marked):
        markdown = markdown.replace(f"${formula}$", check_tex(f"${_MARKER.sub(in_formula, formula)}$"))
    return _MARKER.sub(in_prose, markdown).replace("$$", "$ $")


def fill_line(text: str, given: Model, language: Language) -> str:
    """Return one line of Markdown for a prompt."""
    return _filled(" ".join(text.split()), given, language)


def _is_prose(block: str) -> bool:
    return not _SET_APART.match(block) and bool(_END_OF_A_SENTENCE.search(block))


def _blocks(statement: str) -> list[str]:
    """Split a statement into its paragraphs, formulas and so on. The opening sentence is a block by itself."""
    blocks = [block.strip() for block in _BLANK_LINE.split(statement)]
    if _is_prose(blocks[0]) and (opening := _FIRST_SENTENCE.match(blocks[0])):
        blocks[:1] = [opening[0], blocks[0][opening.end() :].strip()]
    return list(filter(None, blocks))


def excerpt(name: str, statement: str) -> list[str]:
    """Return the blocks of the usual statement that one of the EXCERPTS stands for."""
    blocks = _blocks(statement)
    match name:
        case "rest":
            return blocks[1:]
        case "data":
            return [block for block in blocks if not _is_prose(block)]
        case "figure":
            return [block for block in blocks if block.startswith("![")]
        case "rules":
            return [block for block in blocks[1:] if _is_prose(block)]
    return blocks


def left_out_by(text: str, statement: str) -> list[str]:
    """Return the blocks of the usual statement that no placeholder in this text brings in."""
    shown = {block for name in _EXCERPT.findall(text) for block in excerpt(name, statement)}
    return [block for block in _blocks(statement) if block not in shown]


def fill_text(text: str, given: Model, language: Language, statement: str) -> str:
    """Return Markdown for the teacher's text. `statement` is the usual one, from which it may take excerpts."""
    blocks = []
    # Each split gives the text between the matches at even places, and the matches at odd ones.
    for place, piece in enumerate(_EXCERPT.split(text)):
        if place % 2:
            blocks += [statement] if piece == "statement" else excerpt(piece, statement)
            continue
        for inner_place, words in enumerate(_DISPLAYED_FORMULA.split(piece)):
            if inner_place % 2:
                blocks.append(f"$$\n{_filled(words, given, language)[1:-1]}\n$$")
            else:
                blocks += [_filled(paragraph, given, language) for paragraph in _BLANK_LINE.split(words)]
    return "\n\n".join(filter(None, blocks))

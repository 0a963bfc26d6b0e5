"""What every reader of answers shares: the grammars, the limits, and the way to give up."""

import re
from functools import cache
from itertools import accumulate

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from generator.errors import brief
from generator.text import Text

MAX_LENGTH = 20_000
MAX_NESTING = 30

_BRACKET = re.compile(r"[(\[{（［｛)\]}）］｝]")
_STOPPED = Text("Reading stopped at “{rest}”.", "读到“{rest}”处无法理解。")
_CUT_SHORT = Text("The answer ends too soon.", "答案没有写完。")
_TOO_LONG = Text("The answer is longer than {limit} characters.", "答案超过了 {limit} 个字符。")
_TOO_DEEP = Text("The answer is nested more than {limit} deep.", "答案的嵌套超过了 {limit} 层。")


class Undecided(Exception):
    """The answer cannot be read or decided, so a person must mark it."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason.en)
        self.reason = reason


def check_limits(text: str) -> None:
    """Raise Undecided if the text is too long or too deeply nested to be read quickly."""
    if len(text) > MAX_LENGTH:
        raise Undecided(_TOO_LONG.format(limit=MAX_LENGTH))
    brackets = _BRACKET.findall(text)
    depths = accumulate(1 if bracket in "([{（［｛" else -1 for bracket in brackets)
    if len(brackets) > MAX_NESTING and max(depths) > MAX_NESTING:
        raise Undecided(_TOO_DEEP.format(limit=MAX_NESTING))


@cache
def grammar(name: str) -> Lark:
    """Return the parser for grammars/NAME.lark."""
    return Lark.open_from_package("graders.reading", f"{name}.lark", ["grammars"], parser="lalr", lexer="basic")


def where_reading_stopped(text: str, error: UnexpectedInput) -> Undecided:
    """Turn a parser's error into one that tells the marker where the reading stopped."""
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return Undecided(_CUT_SHORT)
    return Undecided(_STOPPED.format(rest=brief(text[error.pos_in_stream or 0 :], 20)))


def parse(name: str, text: str) -> Tree[Token]:
    """Parse the text by the grammar of this name, or raise Undecided."""
    try:
        return grammar(name).parse(text)
    except UnexpectedInput as error:
        raise where_reading_stopped(text, error) from None

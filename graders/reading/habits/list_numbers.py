"""Tells the numbers of a list from its entries."""

import re
import unicodedata

_NUMBER = re.compile(
    r"(?:^|(?<=[\s,;，；]))(?:[(（](\d\d?)[)）]|(\d\d?)(?:[)）、]|[.．](?= |[^\d\s,;\])]))|([①-⑳])) ?(?=[^\s,;)\]])"
)
_BULLET = re.compile(r"(?m)^ *[-*•·] ")


def without_list_numbers(typed: str) -> str:
    """Start a line in place of each of (1), (2), ... or 1、2、..., if they count up from the start of a line.

    It takes the text as it was typed, in which 、 is not yet a comma.
    """
    marks: list[re.Match[str]] = []
    every = list(_NUMBER.finditer(typed))
    for mark in every:
        # One number by itself may be that of the question.
        is_lone = len(every) == 1 and "、" not in mark[0]
        if is_lone or int(mark[1] or mark[2] or unicodedata.numeric(mark[3])) == len(marks) + 1:
            marks.append(mark)
    if not marks or typed[: marks[0].start()].rpartition("\n")[2].strip()[-1:] not in ("", ":", "："):
        return typed
    # Alone, 1、5 may as well be two values, 1. 5 a decimal, and (1)5 a product.
    is_doubtful = re.fullmatch(r"-?\d+|.*、.*", typed[marks[0].end() :].strip()) and not marks[0][0].endswith(") ")
    if len(marks) == 1 and is_doubtful:
        return typed
    starts, ends = [0, *(mark.end() for mark in marks)], [*(mark.start() for mark in marks), len(typed)]
    return "\n".join(typed[start:end].strip(" \r\n,;，；") for start, end in zip(starts, ends, strict=True)).strip()


def without_bullets(text: str) -> str:
    lines = text.splitlines()
    return _BULLET.sub("", text) if len(lines) > 1 and all(map(_BULLET.match, lines)) else text

"""Takes the numbering off a list, so that "(1) 5 (2) 7" is read as the values 5 and 7."""

import re
import unicodedata

_LIST_NUMBER = re.compile(
    r"(?:^|(?<=[\s,;，；]))"  # at the start of a word
    r"(?:[(（](\d\d?)[)）]"  # (1)
    r"|(\d\d?)(?:[)）、]|[.．](?= |[^\d\s,;\])]))"  # 1) or 1、 or 1. but not 1.5
    r"|([①-⑳]))"
    r" ?(?=[^\s,;)\]])"  # with an entry after it
)
# After a lone list number, this leaves a doubt: 1、5 may be two values, 1. 5 a decimal, and (1)5 a product.
_DOUBTFUL_ENTRY = re.compile(r"-?\d+|.*、.*")


def without_list_numbers(typed: str) -> str:
    """Start a new line in place of each of (1), (2), ... or 1、2、..., if they count up from the start of a line.

    It takes the text as it was typed, in which 、 is not yet a comma.
    """
    possible = list(_LIST_NUMBER.finditer(typed))
    numbers: list[re.Match[str]] = []
    for found in possible:
        # One number by itself may be that of the question, and need not be 1.
        is_lone = len(possible) == 1 and "、" not in found[0]
        if is_lone or int(found[1] or found[2] or unicodedata.numeric(found[3])) == len(numbers) + 1:
            numbers.append(found)
    if not numbers:
        return typed
    first = numbers[0]
    before_on_its_line = typed[: first.start()].rpartition("\n")[2].strip()
    if before_on_its_line and not before_on_its_line.endswith((":", "：")):
        return typed
    if len(numbers) == 1 and _DOUBTFUL_ENTRY.fullmatch(typed[first.end() :].strip()) and not first[0].endswith(") "):
        return typed
    starts = [0, *(number.end() for number in numbers)]
    ends = [*(number.start() for number in numbers), len(typed)]
    return "\n".join(typed[start:end].strip(" \r\n,;，；") for start, end in zip(starts, ends, strict=True)).strip()

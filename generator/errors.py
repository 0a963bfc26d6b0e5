"""InputError, the one error that users are meant to see, with helpers for wording it; and NotApplicable.

Any other exception that reaches a user is a bug.
"""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from unicodedata import normalize

from generator.text import Language, Text, as_text, comma_separated, joined

PathStep = str | int
"""One step towards a value in nested data: a field's name, or an index in a list (from 0)."""

_MAX_NAMES_LISTED = 30
# The things that `unknown` speaks of.
_IN_CHINESE = {
    "part": "小问", "student": "学生", "name": "项", "topic": "知识点", "node": "节点", "language": "语言",
    "format": "格式", "value": "取值", "type": "题型", "token": "令牌", "theme": "主题", "template": "模板",
    "target": "导出目标", "section": "大题", "sample": "示例", "relation": "关系", "question": "题目",
    "paper": "试卷", "objective": "课程目标", "level": "难度", "kind": "题目类型", "font": "字体", "file": "文件",
    "entity": "实体", "conclusion": "结论", "class": "类别", "blank": "空", "symbol": "符号",
    "property": "属性", "instance": "实例", "uploaded file": "已上传文件",
}  # fmt: skip


class InputError(ValueError):
    """Bad input. It prints as, for example, "exam.yaml, line 7: questions #2 > level: unknown level 'tough'".

    `cause` says what is wrong, `path` leads to the faulty value, and `place` is the file and line if they are known.
    The cause is given in both languages; only a plug-in gives a plain string. Code that catches the error on its way up
    adds what it knows with `under` and `at`.
    """

    def __init__(self, cause: Text | str, *path: PathStep, place: Text | str = "") -> None:
        self.cause = as_text(cause)
        self.path = path
        self.place = as_text(place)
        super().__init__(self.cause.en)

    def under(self, *steps: PathStep) -> "InputError":
        """Return the same error with these steps put before its path."""
        return InputError(self.cause, *steps, *self.path, place=self.place)

    def at(self, place: Text | str) -> "InputError":
        """Return the same error at this place, unless it has a place already."""
        return InputError(self.cause, *self.path, place=self.place if self.place.en else place)

    def message(self, language: Language) -> str:
        """Return the whole message: the place, the path and the cause."""
        path = "".join(f" #{step + 1}" if isinstance(step, int) else f" > {brief(step)}" for step in self.path)
        colon = Text(": ", "：")[language]
        return colon.join(filter(None, [self.place[language], path.lstrip(" >"), self.cause[language]]))

    @property
    def text(self) -> Text:
        """The whole message in both languages."""
        return Text(self.message("en"), self.message("zh"))

    def __str__(self) -> str:
        return self.message("en")


class BilingualWarning(UserWarning):
    """A warning from code that does not know the user's language. It prints in English, and `text` has both."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.en)
        self.text = text


def raise_all(faults: Sequence[InputError], most: int = 20) -> None:
    """Raise one error that lists the faults, a line each and up to `most` of them. With no faults, do nothing."""
    if not faults:
        return
    # The first fault's place becomes that of the whole error, which prints it in front.
    first = faults[0]
    lines = [InputError(first.cause, *first.path).text, *(fault.text for fault in faults[1:most])]
    if len(faults) > most:
        lines.append(Text(f"and {len(faults) - most} more", f"另有 {len(faults) - most} 处"))
    raise InputError(joined(lines, "\n"), place=first.place)


def at_line(file: Text | str, number: int) -> Text:
    """Name a line of a file, as the place of an error."""
    return as_text(file) + Text(f", line {number}", f" 第 {number} 行")


def at_row(table: Text | str, number: int) -> Text:
    """Name a row of a table, as the place of an error."""
    return as_text(table) + Text(f", row {number}", f" 第 {number} 行")


def brief(value: object, length: int = 40) -> str:
    """Return a user's value for quoting in a message: cut to this length, and with no control characters."""
    text = str(value)
    printable = "".join(char if char.isprintable() else " " for char in text[:length])
    return printable + "…" if len(text) > length else printable


def brief_list(items: Iterable[Text | str], length: int = 400) -> Text:
    """Join the items with commas for a message, and cut the list to this length."""
    listed = comma_separated(items)
    return Text(brief(listed.en, length), brief(listed.zh, length))


def unknown(what: str, name: object, known: Iterable[str]) -> Text:
    """Return the message for a name that is not known. It suggests a similar known name, or else lists them."""
    names = list(known)
    by_folded = {known_name.casefold(): known_name for known_name in names}
    typed = normalize("NFKC", brief(name)).casefold()
    completions = [folded for folded in by_folded if len(typed) > 2 and folded.startswith(typed)]
    # In a short name one letter is most of the meaning: gnn is no slip for fnn.
    similar = [
        folded for folded in get_close_matches(typed, by_folded, n=1) if len(typed) > 3 or folded[:1] == typed[:1]
    ]
    suggestions = [by_folded[folded] for folded in completions[:3] or similar]
    message = Text(f"unknown {what} '{brief(name)}'", f"没有名为“{brief(name)}”的{_IN_CHINESE.get(what, '项')}")
    if suggestions:
        english, chinese = " or ".join(map(repr, suggestions)), "”或“".join(suggestions)
        return message + Text(f"; did you mean {english}?", f"；是否要写“{chinese}”？")
    if len(names) > _MAX_NAMES_LISTED:
        names = [*names[:_MAX_NAMES_LISTED], "…"]
    return message + Text("; choose from ", "；可选：") + comma_separated(names) if names else message


class NotApplicable(Exception):
    """Raised by `draw` to try again, and by a wrong solver whose mistake cannot be made on this problem."""

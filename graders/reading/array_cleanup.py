"""Takes off what TeX and programs write around numbers, and stops at what could be read two ways."""

import re

from generator.text import Text
from graders.reading.habits.list_numbers import without_bullets
from graders.reading.parsing import Undecided

_DRESS = [
    (re.compile(r"\\begin\{array\}\{[lcr| ]*\}|\\begin\{[pbB]?(small)?matrix\}"), "["),
    (re.compile(r"\\end\{\w+\}"), "]"),
    (re.compile(r"\b((np|numpy|torch)\.)?(array|matrix|tensor|float(32|64)|int(32|64))(?=\()|\\boxed", re.I), ""),
    (re.compile(r", ?dtype ?= ?[\w.]+|\b(np|numpy|math)\."), ""),
    (re.compile(r"(\\[dt]?frac) ?(\d)(\d)"), r"\1{\2}{\3}"),
    (re.compile(r"(?<=\d)\.\.\.?(?=$|[,;\s\])])"), ""),
    (re.compile(r"(?<=[\])])T$"), "^T"),
    (re.compile(r"(?<=\d) [eE] ?(?=[-+]\d\d?(?![\d.]))|(?<=\d)[eE] (?=[-+]\d\d?$)"), "e"),
    (re.compile(r"(?<=[(\[]) ?None ?, ?"), ""),
    (re.compile(r"(?<![\d)])\*\*([^*]+)\*\*"), r"\1"),
]
_EMPTY_CELL = re.compile(r"(?:^|(?<=[,;\n(\[ =]))(?:\?+|_+)(?=$|[,;\n)\] ])|(?<=[,\[]) ?(?=,)")
# In 1/(2e+1) the e is Euler's number; in 2e+1 alone it is an exponent's mark.
_EULER = re.compile(r"(?<![\d.])(\d+)e(?=[-+]\d(?!\d))")
_AMBIGUOUS = [
    (re.compile(r"(?:^|[,;\n(\[]) ?(?:\+-|-\+)"), Text("The value has both signs.", "该值同时带有正号和负号。")),
    (
        re.compile(r"/ ?\d[\d.]*(√|\\?sqrt|\(|e(?![-+]?\d))"),
        Text("It is not clear where the divisor ends.", "无法确定除数到哪里结束。"),
    ),
    (
        re.compile(r"(\d |\.\d+)\([=≈]?[-+]?[\d./]+\)|[\d)\]%] \((?=[^,;\n]{1,200}\)$)(?!.{0,200}\d -?\d)"),
        Text("A number in brackets may be a factor or a second answer.", "括号中的数可能是因数，也可能是另一个答案。"),
    ),
    (
        re.compile(r"^(\d{4}[-/]\d\d?[-/]\d\d?\b|\d\d?/\d\d?/\d{2,4}$|\d\d?月\d\d?日$|\d\d?-[A-Z][a-z]{2}$)"),
        Text(
            "This looks like a date; a spreadsheet may have changed a fraction.",
            "这像是日期，可能是电子表格改写了分数。",
        ),
    ),
    (
        re.compile(r"\d\\[dt]?frac\{\d+\}\{\d+\}"),
        Text("A number before a fraction may be a sum or a product.", "分数前的整数既可能是带分数，也可能是相乘。"),
    ),
]
_DASHES = Text("The dashes may be bullets or minus signs.", "行首的横线可能是项目符号，也可能是负号。")


def with_empty_cells(text: str) -> str:
    """Put □ for a cell that holds ?, _ or nothing. Question marks by themselves are no array."""
    return _EMPTY_CELL.sub("□", text) if re.search(r"[\d\[]", text) else text


def undress(text: str) -> str:
    if "\n" in text and all(re.match(r" ?- [\d.]", line) for line in text.splitlines()):
        raise Undecided(_DASHES)
    text = without_bullets(text).removesuffix(".")
    for pattern, plain in _DRESS:
        text = pattern.sub(plain, text)
    return text


def unambiguous(value: str) -> str:
    if re.search(r"/|frac|(?<![\w.])e\b", value):
        value = _EULER.sub(r"\1*e", value)
    for pattern, doubt in _AMBIGUOUS:
        if pattern.search(value):
            raise Undecided(doubt)
    return value

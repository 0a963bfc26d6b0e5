"""Finds English in what should be Chinese."""

import re

_NOT_PROSE = re.compile(
    r"""
    “[^“”\n]*”                          # a name that is typed, or another program's own words
    | \$\$.*?\$\$ | \$[^$\n]*\$         # math
    | ```.*?``` | `[^`\n]*`             # code
    | examsmith\ [a-z]+\ [ -~]*         # a command to run
    """,
    re.VERBOSE | re.DOTALL,
)
# Three words in a row, of which the last two are no names; or a word that only English prose has, and the next.
_ENGLISH = re.compile(
    r"""
    (?<![-\w/\\.])
    (?: [A-Za-z][a-z]+ (?:\ (?:[a-z]{2,}|a)){2,}
      | (?i:the|is|are|was|has|have|should|must|cannot|of|this|it|no|line|row|column|unknown)\ (?:[a-z]{2,}|\d+)
      | (?:Error|Warning|Note|Usage|Options):
    )
    (?![-\w/(])
    """,
    re.VERBOSE | re.ASCII,
)


def english_in(text):
    """Return each stretch of English prose in the text."""
    return _ENGLISH.findall(_NOT_PROSE.sub("…", text))


def has_chinese(text):
    return re.search("[\u4e00-\u9fff]", text) is not None

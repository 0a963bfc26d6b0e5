"""How a student answers a text question in an LMS, which has just one box for all the parts.

Each part's answer stands after a heading with the part's name, as in `@z1: [1, 2]`.
"""

import re

from generator.problem import Problem
from generator.text import Text

HOW = Text(
    "Write each answer after its heading, such as {first}, and keep the headings.",
    "请把各问的答案写在相应的标题（如 {first}）之后，并保留这些标题。",
)


def heading(part: str) -> str:
    return f"@{part}:"


def template(problem: Problem) -> str:
    """Return the headings that the box holds at first. A problem of one part needs none."""
    if len(problem.marks) == 1:
        return ""
    return "".join(f"{heading(part)}\n\n" for part in problem.marks)


def split(problem: Problem, text: str) -> dict[str, str] | None:
    """Split the box's text into answers by part. Return None if any text has no heading, or a heading comes twice."""
    parts = {part.casefold(): part for part in problem.marks}
    any_heading = rf"(?i)[@＠] ?({'|'.join(map(re.escape, parts))}) ?[:：]"
    before, *rest = re.split(any_heading, text)
    names, texts = rest[::2], rest[1::2]
    if len(parts) == 1 and not names:
        return {next(iter(problem.marks)): text.strip()}
    answers = {parts[name.casefold()]: answer.strip() for name, answer in zip(names, texts, strict=True)}
    return None if before.strip() or len(answers) < len(names) else answers

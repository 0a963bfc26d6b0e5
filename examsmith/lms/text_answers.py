"""The answer to a text question: one box for all the parts, each under its heading."""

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
    """What the box holds at first. One part needs no heading."""
    return "".join(f"{heading(part)}\n\n" for part in problem.marks if len(problem.marks) > 1)


def split(problem: Problem, text: str) -> dict[str, str] | None:
    """By part. None if some of the text stands under no heading, or a heading is there twice."""
    parts = {part.casefold(): part for part in problem.marks}
    before, *rest = re.split(rf"(?i)[@＠] ?({'|'.join(map(re.escape, parts))}) ?[:：]", text)
    if len(parts) == 1 and not rest:
        return {next(iter(problem.marks)): text.strip()}
    answers = {parts[name.casefold()]: answer.strip() for name, answer in zip(rest[::2], rest[1::2], strict=True)}
    return None if before.strip() or 2 * len(answers) < len(rest) else answers

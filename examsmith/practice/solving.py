"""Solves a problem that a student has typed into a form."""

import re
from dataclasses import dataclass

from examsmith.practice.solver_forms import Field, Values, data_in, form_of
from generator import wording
from generator.errors import InputError, PathStep
from generator.kind import Kind
from generator.registry import read_problem
from generator.text import Language, Text
from generator.wording import Passage

MAX_CHARACTERS = 4000
MAX_NUMBERS = 250
MAX_SOLUTION = 40_000


@dataclass(frozen=True)
class Solved:
    statement: Passage
    solution: Passage
    keys: list[tuple[str, Passage]]
    """What each part asks, in Markdown, and its answer."""


@dataclass(frozen=True)
class Fault:
    box: str
    """The name of the box or the group at fault; empty if it is the whole problem."""
    message: Text


_TOO_LARGE = Text(
    "This is larger than a problem to work by hand: the limits are {numbers} numbers and {characters} characters.",
    "这道题超出了手算的规模：最多 {numbers} 个数、{characters} 个字符。",
).format(numbers=MAX_NUMBERS, characters=MAX_CHARACTERS)
_TOO_LONG = Text(
    "The worked solution is too long to show. Try a smaller problem.", "解答过长，无法显示。请换一道小一些的题。"
)


def _fault(kind: Kind, error: InputError) -> Fault:
    """Follows the error's path as far as the form goes, naming each step as the form labels it."""
    fields: tuple[Field, ...] = form_of(kind)
    path: list[PathStep] = list(error.path[error.path[:1] == ("given",) :])
    if missing := re.fullmatch(r"'(\w+)' is missing", error.cause):
        path.append(missing[1])
    box: list[str] = []
    labels: list[Text] = []
    while path and (field := next((one for one in fields if one.name == path[0]), None)):
        box, label, fields, path = [*box, field.name], field.label, field.fields, path[1:]
        if field.repeats and path and str(path[0]).isdecimal() and not field.by_name:
            label = Text("{label} {n}", "{label} {n}").format(label=label, n=int(path[0]) + 1)
            box.append(str(path.pop(0)))
            # A model that is one of several puts its own name in the path.
            path = path[1:] if len(path) > 1 and all(one.name != path[0] for one in fields) else path
        labels.append(label)
    cause: Text | str = str(InputError(error.cause, *path))
    if missing and not path:
        cause = Text("fill this in", "请填写此项")
    place = Text(" › ".join(label.en for label in labels), " › ".join(label.zh for label in labels))
    message = Text("{place}: {cause}", "{place}：{cause}") if labels else Text("{cause}", "{cause}")
    return Fault(".".join(box), message.format(place=place, cause=cause))


def solve(kind: Kind, values: Values, language: Language) -> Solved | Fault:
    """`values` are tidied."""
    typed = "\n".join(values.values())
    if len(typed) > MAX_CHARACTERS or len(re.findall(r"\d[\d./]*", typed)) > MAX_NUMBERS:
        return Fault("", _TOO_LARGE)
    try:
        problem = read_problem({"kind": kind.name, "given": data_in(form_of(kind), values)})
        statement, solution = wording.statement(problem, language), wording.solution(problem, language)
    except InputError as error:
        return _fault(kind, error)
    if len(statement.markdown) + len(solution.markdown) > MAX_SOLUTION:
        return Fault("", _TOO_LONG)
    asks = wording.asks(problem, language)
    keys = [(asks[part], Passage(answer.markdown(language), {})) for part, answer in problem.answers.items()]
    return Solved(statement, solution, keys)

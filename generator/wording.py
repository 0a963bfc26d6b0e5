"""Words a problem as Markdown with TeX math, from its kind's templates.

A kind has a template a language, with the macros `statement(given)`, `ask(given, part)` and `solution(given, steps)`.
The first two never see the steps, so a paper cannot hold its answers.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from jinja2 import BaseLoader, ChoiceLoader, Environment, FileSystemLoader, PackageLoader

from generator import tex
from generator.figures import Figure
from generator.first_order import printing
from generator.folders import TEMPLATES
from generator.kind import Kind
from generator.matrices import flatten, shape, transpose
from generator.problem import Problem
from generator.rich_text import rich
from generator.templating import NO_OVERLAY, Overlay
from generator.text import Language, literal

_IMAGE = re.compile(r"^!\[.*\]\(([\w-]+)\.svg\)$", re.MULTILINE)


@dataclass(frozen=True)
class Passage:
    """Markdown, and the figures that it shows as `![...](NAME.svg)`."""

    markdown: str
    figures: Mapping[str, Figure]


@cache
def _environment(package: str, overlay: Overlay) -> Environment:
    loaders: list[BaseLoader] = [FileSystemLoader(TEMPLATES / "kinds")]
    if package != "generator":
        loaders.insert(0, PackageLoader(package))
    kinds = overlay.environment(ChoiceLoader(loaders), "kinds/")
    helpers = (tex.number, tex.operand, tex.equals, tex.matrix, tex.column, tex.row, tex.terms, tex.products)
    kinds.globals.update({helper.__name__: helper for helper in (*helpers, rich, flatten, shape, transpose)})
    logic = {show.__name__: show for show in (literal, printing.show, printing.show_term)}
    kinds.filters.update(logic)
    kinds.globals.update(logic, show_clause=printing.show_clause, show_substitution=printing.show_substitution)
    return kinds


@cache
def _macro(kind: Kind, language: Language, name: str, overlay: Overlay) -> Any:
    """A teacher's template need hold only the macros that she changes."""
    package = kind.module.__name__.partition(".")[0]
    macros = _environment(package, overlay).get_template(f"{kind.name}/{language}.md.j2").module
    return (
        getattr(macros, name)
        if hasattr(macros, name) or not overlay.sources
        else _macro(kind, language, name, NO_OVERLAY)
    )


def _passage(problem: Problem, text: str, steps: Mapping[str, Any]) -> Passage:
    markdown = re.sub(r"\n{3,}", "\n\n", text).strip()
    figures = {f"{name}.svg": problem.kind.figures[name](problem.given, steps) for name in _IMAGE.findall(markdown)}
    return Passage(markdown, figures)


def statement(problem: Problem, language: Language, overlay: Overlay = NO_OVERLAY) -> Passage:
    with overlay.blaming():
        return _passage(problem, _macro(problem.kind, language, "statement", overlay)(problem.given), {})


def asks(problem: Problem, language: Language, overlay: Overlay = NO_OVERLAY) -> dict[str, str]:
    """What each part asks for, in a few words of Markdown."""
    with overlay.blaming():
        ask = _macro(problem.kind, language, "ask", overlay)
        return {name: ask(problem.given, name).strip() for name in problem.marks}


def solution(problem: Problem, language: Language, overlay: Overlay = NO_OVERLAY) -> Passage:
    steps = problem.work.steps
    with overlay.blaming():
        return _passage(problem, _macro(problem.kind, language, "solution", overlay)(problem.given, steps), steps)

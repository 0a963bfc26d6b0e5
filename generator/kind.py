"""What a kind of problem declares."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from types import ModuleType
from typing import Any, Literal, Self

from generator.answers.answer import Answer, Called
from generator.banks import Bank
from generator.errors import InputError, NotApplicable, unknown
from generator.fields import Model
from generator.figures import Figure
from generator.real import MAX_DECIMALS
from generator.text import Text
from generator.work import Finished, Work

Level = Literal["easy", "medium", "hard"]
Solver = Callable[[Any, Work], object]


@dataclass(frozen=True)
class Shunned:
    """Tells the problems that a paper must not have, and those that it had better not."""

    barred: Callable[[Any], bool] = lambda given: False
    used: Callable[[Any], bool] = lambda given: False


DrawPaper = Callable[[Random, Sequence[Any], Collection[str], Sequence[Any], Shunned], Sequence[Model]]


@dataclass(frozen=True)
class Mistake:
    """A wrong way to solve the problem, and what to tell a student who took it."""

    name: str
    solve: Solver
    advice: Text

    @classmethod
    def seen(cls, name: str, english: str, chinese: str) -> Self:
        """One that has no solver, because a grader tells it from the reply."""
        return cls(name, seen_by_grader, Text(english, chinese))


def seen_by_grader(given: Model, work: Work) -> None:
    """Stands in for the solver of a mistake that has too many forms to list, and that a grader tells from the reply."""
    raise NotApplicable


@dataclass(frozen=True, eq=False)
class _Misread:
    solve: Solver
    changes: Callable[[Any], dict[str, object]]

    def __call__(self, given: Model, work: Work) -> None:
        self.solve(given.but(**self.changes(given)), work)


def misread(solve: Solver, changes: Callable[[Any], dict[str, object]]) -> Solver:
    """A wrong solver that does the right thing to a misread problem."""
    return _Misread(solve, changes)


def in_effect(solve: Solver, given: Model) -> Solver:
    """The solver that this one comes to: a misreading of what the problem does not have changes nothing."""
    with suppress(NotApplicable, ArithmeticError, ValueError):
        if isinstance(solve, _Misread) and all(
            getattr(given, name) == new for name, new in solve.changes(given).items()
        ):
            return solve.solve
    return solve


def run(solve: Solver, given: Model, **how: Any) -> Work:
    """Run a solver on a fresh sheet; `how` is passed to Work."""
    work = Work(getattr(given, "decimals", MAX_DECIMALS), **how)
    with suppress(Finished):
        solve(given, work)
    return work


def attempt(solve: Solver, given: Model, **how: Any) -> dict[str, Answer]:
    """The answers of a solver that is wrong, or is fed wrong values, as far as it gets."""
    work = Work(getattr(given, "decimals", MAX_DECIMALS), **how)
    # A root or a logarithm of a negative number is a ValueError.
    with suppress(Finished, NotApplicable, ArithmeticError, ValueError):
        solve(given, work)
    return {name: part.answer for name, part in work.parts.items()}


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    title: Text
    given: type[Model]
    options: type[Model]
    levels: Mapping[str, Mapping[str, object]]
    draw: Callable[[Random, Any], Model]
    solve: Solver
    worth_asking: Callable[[Any, Work], bool]
    mistakes: tuple[Mistake, ...]
    figures: Mapping[str, Callable[[Any, Mapping[str, Any]], Figure]]
    module: ModuleType
    default_level: str
    title_of: Callable[[Any], Text]
    draw_paper: DrawPaper | None
    """For a kind whose problems on one paper must be chosen together."""
    count: Callable[[Any], int] | None
    """How many problems some options allow, where that is known."""
    names: Mapping[str, str]
    """Each part's symbols and words, between commas. The part z2 is under "z", where "z#" stands for z or z2."""
    answer_types: tuple[Any, ...]
    """The answer types that a plug-in brings. They belong to graders/, which this package may not import."""

    @classmethod
    def declared_in(cls, module: ModuleType, name: str) -> Self:
        return cls(
            name=name,
            title=module.TITLE,
            given=module.Given,
            options=module.Options,
            levels=module.LEVELS,
            draw=module.draw,
            solve=module.solve,
            worth_asking=getattr(module, "worth_asking", lambda given, work: True),
            mistakes=tuple(module.MISTAKES),
            figures=getattr(module, "FIGURES", {}),
            module=module,
            default_level=getattr(module, "DEFAULT_LEVEL", "medium"),
            title_of=getattr(module, "title_of", lambda given: module.TITLE),
            draw_paper=getattr(module, "draw_paper", None),
            count=getattr(module, "count_problems", None),
            names=getattr(module, "NAMES", {}),
            answer_types=tuple(getattr(module, "ANSWER_TYPES", ())),
        )

    def option_meanings(self) -> dict[str, str | None]:
        return {name: field.description for name, field in self.options.model_fields.items() if not field.exclude}

    def options_at(
        self, level: str | None, chosen: Mapping[str, object] | None = None, bank: Bank | None = None
    ) -> Model:
        """The level's options, with the teacher's own laid over them."""
        level = self.default_level if level is None else level
        if level not in self.levels:
            raise InputError(unknown("level", level, self.levels), "level")
        if bank and "bank" not in self.options.model_fields:
            raise InputError(f"{self.name} problems are computed, and take nothing from a bank", "bank")
        if "bank" in (chosen or {}):
            raise InputError("write this beside 'options', not within them", "options", "bank")
        try:
            return self.options.read({**self.levels[level], **(chosen or {}), **({"bank": bank} if bank else {})})
        except InputError as error:
            raise error.under("options") from None


@lru_cache(maxsize=1024)
def called(kind: Kind, part: str, parts: tuple[str, ...]) -> Called:
    """What students may call one of a problem's parts. One that the kind says nothing of goes by its name."""

    def entry(name: str) -> str:
        return name if name in kind.names else name.rstrip("0123456789")

    def listed(name: str) -> list[str]:
        return [one.strip() for one in kind.names.get(name, name).split(",")]

    own = listed(entry(part))
    others = [one for name in dict.fromkeys([*map(entry, parts), *kind.names]) for one in listed(name)]
    is_numbered = entry(part) not in kind.names or any("#" in one for one in own)
    return Called(tuple(own), tuple(others), part.removeprefix(entry(part)) if is_numbered else "")

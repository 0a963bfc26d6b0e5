"""Checks a plug-in's kind as it loads, so that a fault shows at once and not in the middle of an exam.

The module must import and declare what a kind declares. Then one problem at each level is drawn, solved and worded in
both languages. Built-in kinds skip all this, because the tests check them.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from importlib.metadata import EntryPoint
from inspect import isabstract
from random import Random
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from generator import wording
from generator.answers.answer import Answer
from generator.drawing import draw_problem
from generator.errors import InputError
from generator.fields import Model, as_input_error
from generator.kind import Kind, Level, Mistake, attempt
from generator.plug_in_errors import blaming_plug_ins, describe
from generator.problem import Problem
from generator.text import Language, Text

Function = Callable[..., object]


class _Declarations(BaseModel):
    """The names that a kind's module declares, with their types. Those with a default are optional."""

    model_config = ConfigDict(strict=True, revalidate_instances="always")

    TITLE: Text
    Given: type[Model]
    Options: type[Model]
    LEVELS: Mapping[str, Mapping[str, object]]
    draw: Function
    solve: Function
    MISTAKES: Sequence[Mistake]
    NAMES: Mapping[str, str] = {}
    FIGURES: Mapping[str, Function] = {}
    ANSWER_TYPES: Sequence[Any] = ()
    DEFAULT_LEVEL: str = "medium"
    worth_asking: Function | None = None
    title_of: Function | None = None
    draw_paper: Function | None = None
    count_problems: Function | None = None


def load_checked(plug_in: EntryPoint) -> Kind:
    """Return the plug-in's kind, or raise an InputError that gives its first fault."""
    try:
        with blaming_plug_ins():
            kind = _declared_kind(plug_in)
        for level in kind.levels:
            try:
                with blaming_plug_ins():
                    _try_out(kind, level)
            except InputError as error:
                trial = Text(f"in a trial at the level '{level}': ", f"按难度“{level}”试出题时：")
                raise InputError(trial + error.text) from None
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        # These never ran a line of the plug-in: a syntax error, say, or a `solve` that takes one argument.
        raise InputError(Text(describe(error), f"Python 报错：“{describe(error)}”")) from None
    return kind


def _declared_kind(plug_in: EntryPoint) -> Kind:
    """Import the plug-in, and check its declarations without running any of its functions."""
    module = import_module(plug_in.module)
    try:
        _Declarations.model_validate(vars(module))
    except ValidationError as error:
        raise as_input_error(error) from None
    kind = Kind.declared_in(module, plug_in.name)
    for level in (*get_args(Level), kind.default_level):
        if level not in kind.levels:
            raise InputError(Text(f"'{level}' is missing", f"缺少“{level}”"), "LEVELS")
    for index, answer_type in enumerate(kind.answer_types):
        key_class = getattr(answer_type, "key_class", None)
        if isinstance(answer_type, type) or not (isinstance(key_class, type) and issubclass(key_class, Answer)):
            raise InputError(
                Text(
                    "should be an instance whose key_class is a subclass of Answer",
                    "应为一个实例，且其“key_class”是“Answer”的子类",
                ),
                "ANSWER_TYPES",
                index,
            )
    # Most calls into a kind are watched where they are made. These are called from all over examsmith.
    watched = blaming_plug_ins()
    return replace(
        kind,
        title_of=watched(kind.title_of),
        draw_paper=watched(kind.draw_paper) if kind.draw_paper else None,
        count=watched(kind.count) if kind.count else None,
    )


def _try_out(kind: Kind, level: str) -> None:
    """Draw one problem, and do with it what printing an exam would do."""
    options = kind.options_at(level)
    drawn = draw_problem(kind, options, Random(0))
    if not isinstance(drawn.given, kind.given):
        raise InputError(
            Text(
                f"draw should return a Given, but returned a {type(drawn.given).__name__}",
                f"“draw”应返回“Given”，但返回了“{type(drawn.given).__name__}”",
            )
        )
    if not drawn.marks:
        raise InputError(
            Text(
                "solve asks for nothing; pass each answer through work.part",
                "“solve”没有设置任何小问；请把每个答案传给“work.part”",
            )
        )
    # An exam stores its problems, so this one must survive being written and read again.
    problem = Problem.pose(kind, kind.given.read(drawn.given.data())).asking(list(drawn.work.parts))
    for part, key in problem.answers.items():
        if not _can_be_marked(key, kind):
            raise InputError(
                Text(
                    f"the part '{part}' is a {type(key).__name__}, which nothing in ANSWER_TYPES can mark",
                    f"小问“{part}”的类型是“{type(key).__name__}”，“ANSWER_TYPES”中没有能批改它的答案类型",
                )
            )
    for mistake in kind.mistakes:
        attempt(mistake.solve, problem.given)
    if not isinstance(kind.title_of(problem.given), Text):
        raise InputError(Text("title_of should return a Text", "“title_of”应返回“Text”"))
    for language in get_args(Language):
        problem.key(language)
        wording.statement(problem, language)
        wording.asks(problem, language)
        wording.solution(problem, language)


def _can_be_marked(key: Answer, kind: Kind) -> bool:
    """Say whether the key belongs to a built-in answer type, or to one that the plug-in brings."""
    for key_class in type(key).__mro__:
        if key_class.__module__.startswith("generator.answers.") and not isabstract(key_class):
            return True
    return any(isinstance(key, answer_type.key_class) for answer_type in kind.answer_types)

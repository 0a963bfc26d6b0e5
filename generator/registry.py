"""Finds the kinds: every module here that declares MISTAKES, and every plug-in."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pkgutil import iter_modules

from generator.errors import InputError, brief, unknown
from generator.kind import Kind
from generator.problem import Problem

TOPICS = ("generator.concepts", "generator.knowledge", "generator.logic", "generator.neural", "generator.search")


@cache
def _candidates() -> dict[str, str]:
    """Module paths by kind name. Nothing is imported but the topic packages, so one kind loads alone."""
    modules = {point.name: point.module for point in entry_points(group="examsmith.kinds")}
    for topic in TOPICS:
        for module in iter_modules(import_module(topic).__path__):
            if not module.ispkg:
                modules[module.name.replace("_", "-")] = f"{topic}.{module.name}"
    return modules


@cache
def _load(name: str) -> Kind | None:
    module = import_module(_candidates()[name])
    return Kind.declared_in(module, name) if hasattr(module, "MISTAKES") else None


def all_kinds() -> list[Kind]:
    return [kind for name in sorted(_candidates()) if (kind := _load(name))]


def plug_in_kinds() -> list[Kind]:
    """Return the kinds that the installed plug-ins add."""
    names = sorted(point.name for point in entry_points(group="examsmith.kinds"))
    return [kind for name in names if (kind := _load(name))]


def find_kind(name: object) -> Kind:
    kind = _load(name) if isinstance(name, str) and name in _candidates() else None
    if kind is None:
        raise InputError(unknown("kind", name, (kind.name for kind in all_kinds())), "kind")
    return kind


def read_problem(data: object) -> Problem:
    """Return the problem that was typed or stored as `{kind: ..., given: ..., parts: ...}`, solved."""
    if not isinstance(data, Mapping):
        raise InputError(f"a problem should have a 'kind' and a 'given', but this is '{brief(data)}'")
    for name in ("kind", "given"):
        if data.get(name) is None:
            raise InputError(f"'{name}' is missing")
    kind = find_kind(data["kind"])
    try:
        problem = Problem.pose(kind, kind.given.read(data["given"]))
    except InputError as error:
        raise error.under("given") from None
    return problem.asking(data.get("parts"))

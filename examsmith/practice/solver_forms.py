"""A form for a problem of one's own, built from a kind's `Given`. Its values are flat: `layers.0.bias` holds text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import PlainSerializer

from examsmith.practice import notations
from examsmith.practice.notations import Notation
from generator.banks import built_in_bank
from generator.errors import InputError
from generator.fields import Model
from generator.kind import Kind
from generator.real import Real
from generator.text import Language, Text

MAX_GROUPS = 40
Values = Mapping[str, str]


@dataclass(frozen=True)
class Field:
    """A box with a notation, a list of choices, or a group of fields."""

    name: str
    label: Text
    notation: Notation = notations.SCALAR
    choices: tuple[tuple[str, Text], ...] = ()
    fields: tuple["Field", ...] = ()
    repeats: bool = False
    by_name: bool = False
    """Whether the repeated groups are the entries of a mapping, each with its `name`."""


def _label(section: str, *names: str) -> Text:
    labels = built_in_bank("labels")[section]
    return next((Text(**labels[name]) for name in names if name in labels), Text(names[-1], names[-1]))


def _types(annotation: Any) -> list[Any]:
    """The types that it allows, bare. A model that is written as text counts as text."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        is_written = any(isinstance(note, PlainSerializer) for note in inner[1:])
        return [str] if is_written and _models(inner[0]) else _types(inner[0])
    if origin in (Union, UnionType):
        return [one for member in inner if member is not NoneType for one in _types(member)]
    return [str] if _is_model(annotation) and annotation.__pydantic_decorators__.model_serializers else [annotation]


def _is_model(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Model)


def _models(annotation: Any) -> list[type[Model]]:
    return list(filter(_is_model, _types(annotation)))


def _notation(bare: Any) -> Notation:
    if get_origin(bare) in (dict, Mapping):
        return notations.PAIRS
    depth, leaf = 0, bare
    while get_origin(leaf) is tuple:
        depth, leaf = depth + 1, _types(get_args(leaf)[0])[0]
    if leaf is Any:
        return notations.NESTED
    if leaf in (int, float, Real):
        is_pair = depth == 1 and len(get_args(bare)) == 2 and ... not in get_args(bare)
        by_depth = notations.NUMBER, notations.ROW, notations.MATRIX, notations.STACK
        return notations.SIDES if is_pair else by_depth[min(depth, 3)]
    return (notations.PROSE if leaf is Text else notations.SCALAR, notations.WORDS, notations.TABLE)[min(depth, 2)]


def _field(kind: Kind, name: str, annotation: Any) -> Field:
    field, bare = Field(name, _label("fields", f"{kind.name}.{name}", name)), _types(annotation)[0]
    origin, inner = get_origin(bare), get_args(bare)
    if bare is bool or origin is Literal:
        return replace(field, choices=tuple((one, _label("choices", one)) for one in inner or ("true", "false")))
    if models := _models(annotation):
        return replace(field, fields=_fields(kind, models))
    if origin is tuple and (models := _models(inner[0])):
        return replace(field, fields=_fields(kind, models), repeats=True)
    if origin is dict and (models := _models(inner[1])):
        return replace(field, fields=(_field(kind, "name", str), *_fields(kind, models)), repeats=True, by_name=True)
    return replace(field, notation=_notation(bare))


def _fields(kind: Kind, models: list[type[Model]]) -> tuple[Field, ...]:
    """Where one of several models may stand, the fields of them all."""
    fields: dict[str, Field] = {}
    for name, declared in (entry for model in models for entry in model.model_fields.items()):
        field = _field(kind, name, declared.annotation)
        known = fields.get(name, field)
        fields[name] = replace(known, choices=tuple(dict(known.choices + field.choices).items()))
    left_out = set(built_in_bank("labels")["left out"])
    return tuple(field for name, field in fields.items() if left_out.isdisjoint([name, f"{kind.name}.{name}"]))


@cache
def form_of(kind: Kind) -> tuple[Field, ...]:
    return _fields(kind, [kind.given])


def _in_language(value: Any, language: Language) -> Any:
    if isinstance(value, dict):
        is_text = value.keys() == {"en", "zh"}
        return value[language] if is_text else {name: _in_language(one, language) for name, one in value.items()}
    return [_in_language(one, language) for one in value] if isinstance(value, list) else value


def _written(fields: tuple[Field, ...], data: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for field in (field for field in fields if data.get(field.name) not in (None, [], {})):
        value, name = data[field.name], prefix + field.name
        if field.repeats:
            groups = [{"name": key, **one} for key, one in value.items()] if field.by_name else value
            for index, group in enumerate(groups):
                yield from _written(field.fields, group, f"{name}.{index}.")
        elif field.fields:
            yield from _written(field.fields, value, f"{name}.")
        else:
            yield name, str(value).lower() if isinstance(value, bool) else field.notation.write(value)


def values_of(kind: Kind, given: Model, language: Language) -> dict[str, str]:
    return dict(_written(form_of(kind), _in_language(given.data(), language), ""))


def _filled(values: Values, name: str) -> list[str]:
    """The prefixes of a repeated field's groups that are not empty."""
    prefixes = (f"{name}.{index}." for index in range(MAX_GROUPS))
    return [prefix for prefix in prefixes if any(key.startswith(prefix) for key in values)]


def count_groups(values: Values, name: str) -> int:
    return len(_filled(values, name))


def tidied(fields: tuple[Field, ...], typed: Values, old: str = "", new: str = "") -> dict[str, str]:
    """Only the form's own boxes that are not empty, with the groups numbered again to close any gaps."""
    values: dict[str, str] = {}
    filled = {name: text for name, text in typed.items() if text.strip()}
    for field in fields:
        if field.repeats:
            groups = [prefix for prefix in _filled(filled, old + field.name) if tidied(field.fields, filled, prefix)]
            for index, prefix in enumerate(groups):
                values |= tidied(field.fields, filled, prefix, f"{new}{field.name}.{index}.")
        elif field.fields:
            values |= tidied(field.fields, filled, f"{old}{field.name}.", f"{new}{field.name}.")
        elif old + field.name in filled:
            values[new + field.name] = filled[old + field.name].replace("\r\n", "\n").strip()
    return values


def data_in(fields: tuple[Field, ...], values: Values, prefix: str = "") -> dict[str, Any]:
    """A `given`, from tidied values. An empty box leaves its default."""
    data: dict[str, Any] = {}
    for field in fields:
        name = prefix + field.name
        if field.repeats and (groups := [data_in(field.fields, values, one) for one in _filled(values, name)]):
            if field.by_name and len({group.get("name") for group in groups} - {None}) < len(groups):
                raise InputError("each needs a name of its own", *name.split("."))
            data[field.name] = {group.pop("name"): group for group in groups} if field.by_name else groups
        elif field.fields and (group := data_in(field.fields, values, f"{name}.")):
            data[field.name] = group
        elif name in values:
            try:
                data[field.name] = field.notation.read(values[name])
            except InputError as error:
                raise error.under(*name.split(".")) from None
    return data

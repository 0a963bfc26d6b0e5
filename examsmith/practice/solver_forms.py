"""The form into which a student types a problem to have it solved. It is built from the fields of a kind's `Given`.

A form's values are flat text, named by their path: `layers.0.bias` is the bias of the first layer. `values_of` fills
a form from a problem, and `data_in` reads one back.
"""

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
"""How often a group of fields, such as a layer, may be repeated."""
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
    """Return the label of the first of these names that has one, or else the last name itself."""
    labels = built_in_bank("labels")[section]
    return next((Text(**labels[name]) for name in names if name in labels), Text(names[-1], names[-1]))


def _types(annotation: Any) -> list[Any]:
    """Return the types that an annotation allows, less None and `Annotated`. A model written as text counts as str."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner, *notes = arguments
        is_written_as_text = any(isinstance(note, PlainSerializer) for note in notes)
        return [str] if is_written_as_text and _models(inner) else _types(inner)
    if origin in (Union, UnionType):
        return [allowed for member in arguments if member is not NoneType for allowed in _types(member)]
    if _is_model(annotation) and annotation.__pydantic_decorators__.model_serializers:
        return [str]
    return [annotation]


def _is_model(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Model)


def _models(annotation: Any) -> list[type[Model]]:
    return list(filter(_is_model, _types(annotation)))


def _notation(plain_type: Any) -> Notation:
    """Choose how a value of this type is typed into one box, by how deep its tuples go and what they hold."""
    if get_origin(plain_type) in (dict, Mapping):
        return notations.PAIRS
    # A matrix is a tuple of tuples of numbers, so its depth is 2.
    depth, leaf = 0, plain_type
    while get_origin(leaf) is tuple:
        depth, leaf = depth + 1, _types(get_args(leaf)[0])[0]
    if leaf is Any:
        return notations.NESTED
    if leaf in (int, float, Real):
        is_pair = depth == 1 and len(get_args(plain_type)) == 2 and ... not in get_args(plain_type)
        by_depth = notations.NUMBER, notations.ROW, notations.MATRIX, notations.STACK
        return notations.SIDES if is_pair else by_depth[min(depth, 3)]
    if depth == 0:
        return notations.PROSE if leaf is Text else notations.SCALAR
    return notations.WORDS if depth == 1 else notations.TABLE


def _field(kind: Kind, name: str, annotation: Any) -> Field:
    """Make the form's field for one field of a model."""
    field = Field(name, _label("fields", f"{kind.name}.{name}", name))
    plain_type = _types(annotation)[0]
    origin, inner = get_origin(plain_type), get_args(plain_type)
    if plain_type is bool or origin is Literal:
        choices = inner or ("true", "false")
        return replace(field, choices=tuple((choice, _label("choices", choice)) for choice in choices))
    if models := _models(annotation):
        return replace(field, fields=_fields(kind, models))
    if origin is tuple and (models := _models(inner[0])):
        return replace(field, fields=_fields(kind, models), repeats=True)
    if origin is dict and (models := _models(inner[1])):
        return replace(field, fields=(_field(kind, "name", str), *_fields(kind, models)), repeats=True, by_name=True)
    return replace(field, notation=_notation(plain_type))


def _fields(kind: Kind, models: list[type[Model]]) -> tuple[Field, ...]:
    """Make the form's fields for a model. Where one of several models may stand, it has the fields of them all."""
    fields: dict[str, Field] = {}
    for model in models:
        for name, declared in model.model_fields.items():
            field = _field(kind, name, declared.annotation)
            first = fields.get(name, field)
            all_choices = dict(first.choices + field.choices)
            fields[name] = replace(first, choices=tuple(all_choices.items()))
    left_out = set(built_in_bank("labels")["left out"])
    return tuple(field for name, field in fields.items() if left_out.isdisjoint([name, f"{kind.name}.{name}"]))


@cache
def form_of(kind: Kind) -> tuple[Field, ...]:
    """Return the fields of the form for this kind of problem."""
    return _fields(kind, [kind.given])


def _in_language(value: Any, language: Language) -> Any:
    """Replace each bilingual text in a problem's data with its words in one language."""
    if isinstance(value, list):
        return [_in_language(element, language) for element in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"en", "zh"}:
        return value[language]
    return {name: _in_language(element, language) for name, element in value.items()}


def _box_texts(fields: tuple[Field, ...], data: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    """Yield the name and the text of each box that the data fills."""
    for field in fields:
        value, name = data.get(field.name), prefix + field.name
        if value in (None, [], {}):
            continue
        if field.repeats:
            groups = [{"name": key, **entry} for key, entry in value.items()] if field.by_name else value
            for index, group in enumerate(groups):
                yield from _box_texts(field.fields, group, f"{name}.{index}.")
        elif field.fields:
            yield from _box_texts(field.fields, value, f"{name}.")
        else:
            yield name, str(value).lower() if isinstance(value, bool) else field.notation.write(value)


def values_of(kind: Kind, given: Model, language: Language) -> dict[str, str]:
    """Return the form's values that show this problem."""
    return dict(_box_texts(form_of(kind), _in_language(given.data(), language), ""))


def filled_groups(values: Values, name: str) -> list[str]:
    """Return the prefixes, such as `layers.0.`, of a repeated field's groups that have a value."""
    prefixes = (f"{name}.{index}." for index in range(MAX_GROUPS))
    return [prefix for prefix in prefixes if any(key.startswith(prefix) for key in values)]


def tidied(fields: tuple[Field, ...], typed: Values, old: str = "", new: str = "") -> dict[str, str]:
    """Keep only the form's own boxes that are not empty, and number the groups again to close any gaps.

    Inside a group, `old` and `new` are its prefix as it was typed and as it is to be.
    """
    values: dict[str, str] = {}
    filled = {name: text for name, text in typed.items() if text.strip()}
    for field in fields:
        if field.repeats:
            groups = [
                prefix for prefix in filled_groups(filled, old + field.name) if tidied(field.fields, filled, prefix)
            ]
            for index, prefix in enumerate(groups):
                values |= tidied(field.fields, filled, prefix, f"{new}{field.name}.{index}.")
        elif field.fields:
            values |= tidied(field.fields, filled, f"{old}{field.name}.", f"{new}{field.name}.")
        elif old + field.name in filled:
            values[new + field.name] = filled[old + field.name].replace("\r\n", "\n").strip()
    return values


def data_in(fields: tuple[Field, ...], values: Values, prefix: str = "") -> dict[str, Any]:
    """Read tidied values as the data of a `given`. An empty box is left out, and so keeps its default."""
    data: dict[str, Any] = {}
    for field in fields:
        name = prefix + field.name
        group_prefixes = filled_groups(values, name) if field.repeats else []
        if group_prefixes:
            groups = [data_in(field.fields, values, group_prefix) for group_prefix in group_prefixes]
            data[field.name] = groups
            if field.by_name:
                by_name = {group.pop("name", None): group for group in groups}
                if None in by_name or len(by_name) < len(groups):
                    raise InputError(
                        Text("each needs a name of its own", "每一项都要有名称，且不能重名"), *name.split(".")
                    )
                data[field.name] = by_name
        elif field.fields and (group := data_in(field.fields, values, f"{name}.")):
            data[field.name] = group
        elif name in values:
            try:
                data[field.name] = field.notation.read(values[name])
            except InputError as error:
                raise error.under(*name.split(".")) from None
    return data

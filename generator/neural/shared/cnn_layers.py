"""The layers of a convolutional network, known by their sizes alone."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from generator.answers.numeric import Volume
from generator.errors import InputError, unknown
from generator.fields import Margins, Model, Sides
from generator.neural.pooling import Mode, stride_is_window
from generator.neural.shared.windows import Sliding


class Conv(Model):
    type: Literal["conv"] = "conv"
    filters: int = Field(ge=1, le=4096)
    kernel: Sides
    stride: Sides = (1, 1)
    padding: Margins = (0, 0)
    bias: bool = True

    def over(self, volume: Volume) -> Sliding:
        return Sliding((volume.height, volume.width), self.kernel, self.stride, self.padding)


class Pool(Model):
    type: Literal["pool"] = "pool"
    window: Sides
    stride: Sides
    padding: Margins = (0, 0)
    mode: Mode = "max"

    def over(self, volume: Volume) -> Sliding:
        return Sliding((volume.height, volume.width), self.window, self.stride, self.padding)

    @model_validator(mode="before")
    @classmethod
    def _default_stride(cls, data: Any) -> Any:
        return stride_is_window(data)


class Dense(Model):
    type: Literal["fc"] = "fc"
    units: int = Field(ge=1, le=100_000)
    bias: bool = True


_TYPES: dict[str, type[Model]] = {"conv": Conv, "pool": Pool, "fc": Dense}


def _read_layer(value: object) -> object:
    """Choose the model first, so that a fault is reported against the layer that was meant."""
    if isinstance(value, Model):
        return value
    if not isinstance(value, Mapping) or "type" not in value:
        raise InputError("a layer needs a 'type' (conv, pool or fc), as in {type: conv, filters: 6, kernel: 5}")
    if str(value["type"]) not in _TYPES:
        raise InputError(unknown("type", value["type"], _TYPES), "type")
    return _TYPES[value["type"]].read(value)


Layer = Annotated[Conv | Pool | Dense, BeforeValidator(_read_layer)]

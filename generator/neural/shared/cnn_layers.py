"""The layers of a convolutional network as a teacher describes them: by their sizes, with no weights."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, model_validator

from generator.answers.numeric import Volume
from generator.errors import InputError, unknown
from generator.fields import Margins, Model, Sides
from generator.neural.shared.windows import PoolingMode, Sliding, with_default_stride
from generator.text import Text


class Conv(Model):
    type: Literal["conv"] = "conv"
    filters: int = Field(ge=1, le=4096)
    kernel: Sides
    stride: Sides = (1, 1)
    padding: Margins = (0, 0)
    bias: bool = True

    def over(self, volume: Volume) -> Sliding:
        """Return how the kernel slides over an input of this size."""
        return Sliding((volume.height, volume.width), self.kernel, self.stride, self.padding)


class Pool(Model):
    type: Literal["pool"] = "pool"
    window: Sides
    stride: Sides
    padding: Margins = (0, 0)
    mode: PoolingMode = "max"

    def over(self, volume: Volume) -> Sliding:
        """Return how the window slides over an input of this size."""
        return Sliding((volume.height, volume.width), self.window, self.stride, self.padding)

    _default_stride = model_validator(mode="before")(with_default_stride)


# A fully connected layer.
class Dense(Model):
    type: Literal["fc"] = "fc"
    units: int = Field(ge=1, le=100_000)
    bias: bool = True


_TYPES: dict[str, type[Model]] = {"conv": Conv, "pool": Pool, "fc": Dense}


def _read_layer(value: object) -> object:
    """Read a layer with the model that its 'type' names, so that an error speaks of the layer that was meant."""
    if isinstance(value, Model):
        return value
    if not isinstance(value, Mapping) or "type" not in value:
        raise InputError(
            Text(
                "a layer needs a 'type' (conv, pool or fc), as in {type: conv, filters: 6, kernel: 5}",
                "每一层都要写“type”（conv、pool 或 fc），如 {type: conv, filters: 6, kernel: 5}",
            )
        )
    if str(value["type"]) not in _TYPES:
        raise InputError(unknown("type", value["type"], _TYPES), "type")
    return _TYPES[value["type"]].read(value)


Layer = Annotated[Conv | Pool | Dense, BeforeValidator(_read_layer)]

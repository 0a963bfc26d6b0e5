"""The small network that ships with examsmith. `training/` makes it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from examsmith.scanning.cutting import Writing, fitted, is_in_pieces
from examsmith.scanning.decoding import Chances, likely_numbers

MODEL = Path(__file__).with_name("shipped_reader.onnx")
HEIGHT = 32
_LEAST_WIDTH = 34


@dataclass(frozen=True)
class Opinion:
    """What the shipped reader makes of a cell."""

    numbers: Chances
    """For writing that is struck out, these are readings of whatever stands beside it."""
    struck_out: float
    """The probability that some of it is struck out."""
    not_one_line: float
    """The probability that it is more than one run of characters: two numbers, a power, a correction squeezed in."""


class ShippedReader:
    def __init__(self) -> None:
        self._network = open_network(MODEL)

    def read(self, writing: Writing) -> Opinion:
        line = as_input(writing)
        # In training a line is padded to the width of its batch, so the network has never seen a very narrow one.
        padding = max(2, (_LEAST_WIDTH - line.shape[1]) // 2)
        steps, flags = self._network.run(None, {"line": np.pad(line, ((0, 0), (padding, padding)))[None, None]})
        struck_out, not_one_line = flags[0].tolist()
        return Opinion(likely_numbers(steps[0]), struck_out, 1 if is_in_pieces(writing) else not_one_line)


def as_input(writing: Writing) -> Writing:
    """Return the writing at the size that the network takes."""
    return fitted(writing, HEIGHT, above=2, beside=6)


def open_network(path: Path) -> Any:
    """Load an ONNX file to run on one thread, since a cell is too small a job to share."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    # Every line has its own width, and a plan of the memory would be kept for each.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])

"""The shipped reader's network, and its export."""

from pathlib import Path

import torch
from torch import nn

from examsmith.scanning.decoding import SYMBOLS
from examsmith.scanning.shipped_reader import HEIGHT

PIXELS_A_STEP = 4
_FEATURES = 128


def _layer(inputs: int, outputs: int, size=(3, 3), stride=1, spread=1) -> nn.Module:
    padding = [side // 2 * spread for side in size]
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, spread, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):
    """Convolutions over the picture, and then along the line."""

    def __init__(self) -> None:
        super().__init__()
        self.picture = nn.Sequential(
            _layer(1, 16, (5, 5), stride=2),
            _layer(16, 32),
            nn.MaxPool2d(2),
            _layer(32, 64),
            _layer(64, 64),
            nn.MaxPool2d((2, 1)),
            nn.Conv2d(64, _FEATURES, (HEIGHT // 8, 3), padding=(0, 1), bias=False),
            nn.BatchNorm2d(_FEATURES),
            nn.ReLU(inplace=True),
        )
        self.line = nn.ModuleList(_layer(_FEATURES, _FEATURES, (1, 3), spread=spread) for spread in (1, 2, 3))
        self.output = nn.Linear(_FEATURES, len(SYMBOLS) + 2)

    def forward(self, lines: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Return the logits of the symbols at each step, and of "struck out" and "not one line" for the whole."""
        features = self.picture(lines)
        for layer in self.line:
            features = features + layer(features)
        logits = self.output(features[:, :, 0].transpose(1, 2))
        return logits[:, :, :-2], logits[:, :, -2:].logsumexp(dim=1) - 4


class _Probabilities(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, line: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        steps, flags = self.network(line)
        return steps.softmax(dim=2), flags.sigmoid()


def export(network: Network, path: Path) -> None:
    """Write the network as an ONNX file that takes a line of any width."""
    torch.onnx.export(
        _Probabilities(network).eval(),
        (torch.zeros(1, 1, HEIGHT, 64),),
        path,
        input_names=["line"],
        output_names=["steps", "flags"],
        dynamic_axes={"line": {3: "width"}, "steps": {1: "steps"}},
        opset_version=17,
        dynamo=False,
    )

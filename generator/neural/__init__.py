"""Kinds about neural networks."""

from generator.text import Text

AREA = Text("Neural networks", "神经网络")

"""Predicate logic: the core that reads, transforms and proves, and the kinds built on it."""

from generator.text import Text

AREA = Text("Logic and reasoning", "逻辑与推理")

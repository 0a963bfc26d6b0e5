"""The kinds of problem in predicate logic. The logic that they rest on is in generator/first_order."""

from generator.text import Text

AREA = Text("Logic and reasoning", "逻辑与推理")

"""Kinds about search and games."""

from generator.text import Text

AREA = Text("Search and games", "搜索与博弈")

"""Questions that are taken from a bank, not computed."""

from generator.text import Text

AREA = Text("General concepts", "基本概念")

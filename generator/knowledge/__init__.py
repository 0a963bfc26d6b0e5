"""Knowledge representation: rules, graphs, networks and frames."""

from generator.text import Text

AREA = Text("Knowledge representation", "知识表示")

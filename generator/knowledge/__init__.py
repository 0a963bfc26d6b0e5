"""The kinds of problem in knowledge representation: production rules, knowledge graphs, semantic networks, frames."""

from generator.text import Text

AREA = Text("Knowledge representation", "知识表示")

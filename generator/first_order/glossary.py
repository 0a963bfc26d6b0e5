"""What the symbols of a problem mean, and an interpretation told in those words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from generator.first_order.printing import show_term
from generator.first_order.syntax import Fn, new_names
from generator.first_order.worlds import Entry, Interpretation
from generator.text import Language, Text

_STRANGERS = Text("ABCDEFGH", "甲乙丙丁戊己庚辛")
_CHINESE = "[\u4e00-\u9fff]"


@dataclass(frozen=True)
class Gloss:
    """Like(x,y), and "x likes y"."""

    head: Fn
    words: Text

    def of(self, names: list[str], language: Language) -> str | None:
        """The words about these objects, unless they do not mention every parameter."""
        about = {parameter.name: name for parameter, name in zip(self.head.args, names, strict=True)}
        pieces = re.split(r"([A-Za-z][A-Za-z0-9]*)", self.words[language].rstrip(".。"))
        if not about.keys() <= set(pieces) or (pieces.count("a") > 1 and "a" in about):
            return None
        told = "".join(about.get(piece, piece) for piece in pieces)
        return re.sub(f"(?<={_CHINESE}) (?={_CHINESE})", "", told)


@dataclass(frozen=True)
class Glossary:
    glosses: tuple[Gloss, ...] = ()

    @cached_property
    def arities(self) -> dict[str, int]:
        return {gloss.head.name: len(gloss.head.args) for gloss in self.glosses}

    def say(self, name: str, objects: list[str], language: Language) -> str:
        glosses = (gloss for gloss in self.glosses if (gloss.head.name, len(gloss.head.args)) == (name, len(objects)))
        told = (gloss.of(objects, language) for gloss in glosses)
        return next(told, None) or show_term(Fn(name, tuple(map(Fn, objects))))

    def tell(self, model: Interpretation) -> Text:
        """A sentence or two that begin with "Suppose"."""
        return Text(self._tell(model, "en"), self._tell(model, "zh"))

    def _names(self, model: Interpretation, language: Language) -> list[str]:
        named = {
            one: self.say(name, [], language) for (name, args), one in reversed(list(model.values.items())) if not args
        }
        strangers = new_names(_STRANGERS[language], {name for name, _ in (*model.values, *model.facts)})
        return [named.get(one) or next(strangers) for one in range(model.size)]

    def _tell(self, model: Interpretation, language: Language) -> str:
        names = self._names(model, language)

        def said(entry: Entry) -> str:
            return self.say(entry[0], [names[one] for one in entry[1]], language)

        def identities() -> Iterator[str]:
            for entry, one in model.values.items():
                if said(entry) != names[one]:
                    yield Text("{a} is {b}", "{a}是{b}").format(a=said(entry), b=names[one])[language]

        facts = Text("; ", "；")[language].join([*identities(), *map(said, model.facts)])
        holding = Text("only this holds: {facts}.", "成立的只有：{facts}。") if facts else _NOTHING_HOLDS
        listed = Text(", ".join(names[:-1]) + " and " * (len(names) > 1) + names[-1], "、".join(names))
        propositional = model.size == 1 and not model.values and all(not args for _, args in model.facts)
        if propositional and not any(self.arities.values()):
            scene = Text("Suppose ", "假设")
        else:
            scene = Text("Suppose there is nothing but {names}, and ", "假设论域中只有{names}，且")
        return scene.format(names=listed)[language] + holding.format(facts=facts)[language]


_NOTHING_HOLDS = Text("every atom is false.", "所有原子公式都为假。")

"""What the symbols of a problem mean in words, so that atoms and whole counter-examples can be told to a student."""

import re
from dataclasses import dataclass
from functools import cached_property

from generator.first_order.printing import show_term
from generator.first_order.syntax import Fn, new_names
from generator.first_order.worlds import Interpretation
from generator.text import Language, Text

_NAMES_FOR_UNNAMED = Text("ABCDEFGH", "甲乙丙丁戊己庚辛")
_LATIN_WORD = re.compile(r"([A-Za-z][A-Za-z0-9]*)")
_SPACE_WITHIN_CHINESE = re.compile("(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])")

_SUPPOSE = Text("Suppose ", "假设")
_SUPPOSE_OBJECTS = Text("Suppose there is nothing but {names}, and ", "假设个体域中只有{names}，且")
_ONLY_THIS_HOLDS = Text("only this holds: {facts}.", "成立的只有：{facts}。")
_NOTHING_HOLDS = Text("every atom is false.", "所有原子公式都为假。")
_IS = Text("{a} is {b}", "{a}是{b}")
_SEMICOLON = Text("; ", "；")


@dataclass(frozen=True)
class Gloss:
    """One symbol with its meaning: the head Like(x,y), and the words "x likes y"."""

    head: Fn
    words: Text

    def about(self, objects: list[str], language: Language) -> str | None:
        """Return the words with these objects in place of the parameters, or None if that cannot be done safely."""
        object_for = {parameter.name: name for parameter, name in zip(self.head.args, objects, strict=True)}
        pieces = _LATIN_WORD.split(self.words[language].rstrip(".。"))
        omits_a_parameter = not object_for.keys() <= set(pieces)
        # In "a is a student", the parameter cannot be told from the article.
        is_ambiguous = "a" in object_for and pieces.count("a") > 1
        if omits_a_parameter or is_ambiguous:
            return None
        return _SPACE_WITHIN_CHINESE.sub("", "".join(object_for.get(piece, piece) for piece in pieces))


@dataclass(frozen=True)
class Glossary:
    """The meanings of a problem's symbols."""

    glosses: tuple[Gloss, ...] = ()

    @cached_property
    def arities(self) -> dict[str, int]:
        """The number of arguments of each symbol, by its name."""
        return {gloss.head.name: len(gloss.head.args) for gloss in self.glosses}

    def say(self, name: str, objects: list[str], language: Language) -> str:
        """Return a symbol applied to these objects in words ("Ann likes Bo") or, failing that, as Like(Ann,Bo)."""
        words = None
        for gloss in self.glosses:
            if gloss.head.name == name and len(gloss.head.args) == len(objects):
                words = gloss.about(objects, language)
                break
        return words or show_term(Fn(name, tuple(map(Fn, objects))))

    def tell(self, model: Interpretation) -> Text:
        """Describe a world in a sentence that begins with "Suppose"."""
        return Text(self._tell_in(model, "en"), self._tell_in(model, "zh"))

    def _object_names(self, model: Interpretation, language: Language) -> list[str]:
        """Name each object of a world: after the first constant that stands for it, or else with a letter."""
        named: dict[int, str] = {}
        for (name, args), obj in model.values.items():
            if not args and obj not in named:
                named[obj] = self.say(name, [], language)
        symbols = {name for name, _ in (*model.values, *model.facts)}
        letters = new_names(_NAMES_FOR_UNNAMED[language], symbols)
        return [named.get(obj) or next(letters) for obj in range(model.size)]

    def _tell_in(self, model: Interpretation, language: Language) -> str:
        names = self._object_names(model, language)
        facts = []
        for (function, args), value in model.values.items():
            term = self.say(function, [names[obj] for obj in args], language)
            if term != names[value]:
                facts.append(_IS.format(a=term, b=names[value])[language])
        for predicate, args in model.facts:
            facts.append(self.say(predicate, [names[obj] for obj in args], language))
        ending = _ONLY_THIS_HOLDS.format(facts=_SEMICOLON[language].join(facts)) if facts else _NOTHING_HOLDS

        has_arguments = any(args for _, args in model.facts) or any(self.arities.values())
        is_propositional = model.size == 1 and not model.values and not has_arguments
        if is_propositional:
            return _SUPPOSE[language] + ending[language]
        *others, last = names
        in_english = f"{', '.join(others)} and {last}" if others else last
        return _SUPPOSE_OBJECTS.format(names=Text(in_english, "、".join(names)))[language] + ending[language]

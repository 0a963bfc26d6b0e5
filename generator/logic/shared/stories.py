"""Draws a story: rules and facts that lead to a goal, and a rule that leads nowhere."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from generator.banks import built_in_bank, fill
from generator.errors import NotApplicable
from generator.first_order.fields import read_formula, read_term
from generator.first_order.printing import show_term
from generator.first_order.syntax import (
    Atom,
    Fn,
    Formula,
    Quantified,
    Term,
    Var,
    atoms,
    map_atoms,
    substitute,
    symbols_in,
)
from generator.text import Text

_X = Var("x")


@dataclass(frozen=True)
class Property:
    """Of a person x."""

    formula: Formula
    words: Text
    denied: Text

    @property
    def is_plain(self) -> bool:
        return isinstance(self.formula, Atom) and len(self.formula.args) == 1


@dataclass(frozen=True)
class Statement:
    formula: Formula
    words: Text


@dataclass(frozen=True)
class Story:
    premises: list[Statement]
    goal: Statement
    symbols: dict[str, Text]


def _properties(entries: Mapping[str, Mapping[str, list[str]]], first_order: bool) -> list[Property]:
    found = (Property(read_formula(text), *map(Text, forms["en"], forms["zh"])) for text, forms in entries.items())
    return [one for one in found if first_order or one.is_plain]


class _Teller:
    """Works back from the goal. A rule is plausible because its conditions come from earlier stages."""

    def __init__(self, rng: Random, setting: Mapping[str, Any], first_order: bool, skolem: bool) -> None:
        self.rng, self.first_order = rng, first_order
        self.setting = setting
        stages = [_properties(stage, first_order) for stage in setting["stages"]]
        self.stages = [[one for one in stage if skolem or isinstance(one.formula, Atom)] for stage in stages]
        self.setbacks = _properties(setting["setbacks"], first_order)
        self.people = rng.sample(list(built_in_bank("logic/names")), 2)
        self.used: dict[Property, int] = {}
        self.rules: list[Statement] = []
        self.facts: list[tuple[Property, bool]] = []
        self.idle: list[tuple[Property, bool]] = []
        """Facts that are told, but are of no use."""

    def take(self, stage: int) -> Property:
        unused = [one for one in (self.stages[stage] if stage >= 0 else self.setbacks) if one not in self.used]
        if not unused:
            raise NotApplicable
        chosen = self.rng.choice(unused)
        self.used[chosen] = stage
        return chosen

    def say(self, form: str, person: str, **cast: Property) -> Statement:
        entry = built_in_bank("logic/stories")["sentences"][form]
        entry = entry if self.first_order else {**entry, **entry.get("propositional", {})}
        words = {"a": Text(**built_in_bank("logic/names")[person])}
        for letter, one in cast.items():
            words |= {letter: one.words, f"{letter}.not": one.denied}

        def cast_in(atom: Atom) -> Formula:
            formula = cast[atom.name].formula
            if not self.first_order:
                return Atom(atoms(formula)[0].name)
            return formula if atom.args == (_X,) else substitute({_X: Fn(person)}, formula)

        return Statement(
            map_atoms(cast_in, read_formula(entry["formula"])), fill(Text(entry["en"], entry["zh"]), words)
        )

    def rule(self, form: str, **cast: Property) -> None:
        self.rules.append(self.say(form, self.people[0], **cast))

    def plot(self, steps: int) -> Property:
        """Each condition that is added takes one more step to resolve away, or two if it has an ∃."""
        goal, may_branch = self.take(len(self.stages) - 1), True
        self.facts = [(goal, True)]
        while (left := steps - sum(len(atoms(one.formula)) for one in self.used if (one, False) not in self.idle)) > 0:
            open_facts = [(one, holds) for one, holds in self.facts if self.used[one] != 0]
            if not open_facts:
                raise NotApplicable
            claim, holds = self.rng.choice(open_facts)
            self.facts.remove((claim, holds))
            stage = self.used[claim]
            first = self.take(max(0, stage - 1))
            self.facts.append((first, True))
            form = self.rng.choice(["if", *["either"] * may_branch, *["both", "both", "but-not"] * (left > 1)])
            if not holds:
                self.rule("never", A=first, C=claim)
            elif form == "if":
                self.rule(form, A=first, C=claim)
            else:
                second = self.take(-1 if form == "but-not" else self.rng.randrange(stage))
                (self.idle if form == "either" else self.facts).append((second, form == "both"))
                pair = (first, second) if form == "but-not" else self.rng.sample((first, second), 2)
                self.rule(form, A=pair[0], B=pair[1], C=claim)
                may_branch &= form != "either"
        if left < 0 or not self.rules:
            raise NotApplicable
        return goal

    def distract(self) -> None:
        """A rule that starts from something in the story, or ends at it, and is of no use."""
        if not any(stage >= 0 and one.is_plain for one, stage in self.used.items()):
            raise NotApplicable
        known, stage = self.rng.choice(
            [(one, stage) for one, stage in self.used.items() if stage >= 0 and one.is_plain]
        )
        onwards = stage == 0 or (stage < len(self.stages) - 1 and self.rng.random() < 0.5)
        other = self.take(stage + 1 if onwards else stage - 1)
        if not isinstance(other.formula, Atom):
            raise NotApplicable
        self.rule("if", A=known if onwards else other, C=other if onwards else known)

    def spoilt_facts(self) -> list[tuple[Property, bool]]:
        """With one turned round, so that the goal no longer follows."""
        index = self.rng.randrange(len(self.facts))
        return [(one, holds != (place == index)) for place, (one, holds) in enumerate(self.facts)]

    def told(self, person: str, facts: list[tuple[Property, bool]]) -> list[Statement]:
        """Two to a sentence, where there are two."""
        facts = sorted([*facts, *self.idle], key=lambda fact: not fact[1])
        told = []
        for pair in (facts[start : start + 2] for start in range(0, len(facts), 2)):
            form = "-".join("is" if holds else "not" for _, holds in pair)
            # "But" needs a contrast, and there is none between a virtue and the lack of a vice.
            contrast = form == "is-not" and (pair[0][0] in self.setbacks) == (pair[1][0] in self.setbacks)
            cast = {letter: one for letter, (one, _) in zip("AB", pair, strict=False)}
            told.append(self.say("is-but-not" if contrast else form, person, **cast))
        return told

    def glossary(self, formulas: list[Formula]) -> dict[str, Text]:
        hero, plain = Text(**built_in_bank("logic/names")[self.people[0]]), [one for one in self.used if one.is_plain]
        subject = Text("x ", "x ") if self.first_order else Text(f"{hero.en} ", hero.zh)
        glosses: dict[Term, Text] = {
            **{
                read_term(text): Text(**words)
                for text, words in (built_in_bank("logic/names") | self.setting["symbols"]).items()
            },
            **{
                Fn(atoms(one.formula)[0].name, (_X,) * self.first_order): Text(
                    subject.en + one.words.en, subject.zh + one.words.zh
                )
                for one in plain
            },
        }
        by_name = {head.name: head for head in glosses}
        symbols = sorted(symbols_in(*formulas), key=lambda symbol: not symbol.predicate)
        return {show_term(by_name[symbol.name]): glosses[by_name[symbol.name]] for symbol in symbols}


def random_story(
    rng: Random, setting: Mapping[str, Any], steps: int, first_order: bool, skolem: bool, follows: bool, ask_who: bool
) -> Story:
    teller = _Teller(rng, setting, first_order, skolem)
    goal = teller.plot(steps)
    derived = [one for one in teller.used if all(one != fact for fact, _ in teller.facts + teller.idle)]
    if skolem and not any(isinstance(one.formula, Quantified) for one in derived):
        raise NotApplicable
    teller.distract()
    hero, other = teller.people
    about = [teller.told(hero, teller.facts if follows else teller.spoilt_facts())]
    # As much is said of the other person, so that the answer cannot be told by counting names.
    about += [teller.told(other, teller.spoilt_facts())] if ask_who else []
    premises = rng.sample(teller.rules, len(teller.rules)) + [
        one for told in rng.sample(about, len(about)) for one in told
    ]
    question = teller.say("who" if ask_who else "is", teller.people[0], A=goal)
    return Story(premises, question, teller.glossary([statement.formula for statement in (*premises, question)]))

"""Draws a story for a resolution problem: rules and facts that lead to a goal, and one rule that leads nowhere.

The words come from a *setting* in problem_banks/logic/stories.yaml. A setting lists properties of a person in *stages*,
such that each stage can plausibly bring about the next (studies, passes the exam, is happy), and *setbacks* that can
stand in the way. The story is built backwards: from a goal in the last stage to facts in earlier ones.
"""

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
    Var,
    atoms,
    map_atoms,
    substitute,
    symbols_in,
)
from generator.text import Text

_X = Var("x")
# Setbacks belong to no stage, and go by this number in place of one.
_SETBACKS = -1


@dataclass(frozen=True)
class Property:
    """Something that may be true of a person x, with the words that say so and those that deny it."""

    formula: Formula
    words: Text
    denial: Text

    @property
    def is_plain(self) -> bool:
        """Whether it is an atom such as Lucky(x), and not a relation or a quantified formula."""
        return isinstance(self.formula, Atom) and len(self.formula.args) == 1


Fact = tuple[Property, bool]
"""A property, and whether the person has it."""


@dataclass(frozen=True)
class Statement:
    """A sentence of the story, as a formula and in words."""

    formula: Formula
    words: Text


@dataclass(frozen=True)
class Story:
    premises: list[Statement]
    goal: Statement
    symbols: dict[str, Text]


def _read_properties(entries: Mapping[str, Mapping[str, list[str]]], first_order: bool) -> list[Property]:
    """Read a stage or the setbacks of a setting. A propositional story can use only the plain properties."""
    properties = []
    for formula, forms in entries.items():
        words, denial = map(Text, forms["en"], forms["zh"])
        properties.append(Property(read_formula(formula), words, denial))
    return [prop for prop in properties if first_order or prop.is_plain]


class _StoryBuilder:
    """A story in the making."""

    def __init__(self, rng: Random, setting: Mapping[str, Any], first_order: bool, skolem: bool) -> None:
        self.rng, self.setting, self.first_order = rng, setting, first_order
        self.stages: list[list[Property]] = []
        for entries in setting["stages"]:
            properties = _read_properties(entries, first_order)
            self.stages.append([prop for prop in properties if skolem or isinstance(prop.formula, Atom)])
        self.setbacks = _read_properties(setting["setbacks"], first_order)
        self.hero, self.other_person = rng.sample(list(built_in_bank("logic/names")), 2)
        self.stage_of: dict[Property, int] = {}
        """The properties that the story uses so far."""
        self.rules: list[Statement] = []
        self.needed_facts: list[Fact] = []
        """What must be told of the hero for the goal to follow by the rules so far."""
        self.idle_facts: list[Fact] = []
        """Facts that are told, but are of no use."""

    def take_property(self, stage: int) -> Property:
        """Choose a property of this stage that the story has not used yet."""
        candidates = self.setbacks if stage == _SETBACKS else self.stages[stage]
        unused = [prop for prop in candidates if prop not in self.stage_of]
        if not unused:
            raise NotApplicable
        chosen = self.rng.choice(unused)
        self.stage_of[chosen] = stage
        return chosen

    def statement(self, form: str, person: str, **properties: Property) -> Statement:
        """Fill one of the bank's forms of sentence with a person, and with a property for each of its letters."""
        entry = built_in_bank("logic/stories")["sentences"][form]
        if not self.first_order:
            entry = entry | entry.get("propositional", {})
        blanks = {"a": Text(**built_in_bank("logic/names")[person])}
        for letter, prop in properties.items():
            blanks |= {letter: prop.words, f"{letter}.not": prop.denial}

        def fill_letter(atom: Atom) -> Formula:
            formula = properties[atom.name].formula
            if not self.first_order:
                return Atom(atoms(formula)[0].name)
            return formula if atom.args == (_X,) else substitute({_X: Fn(person)}, formula)

        formula = map_atoms(fill_letter, read_formula(entry["formula"]))
        return Statement(formula, fill(Text(entry["en"], entry["zh"]), blanks))

    def plan_proof(self, steps: int) -> Property:
        """Choose a goal, and add rules until proving it takes so many steps. Return the goal."""
        goal = self.take_property(len(self.stages) - 1)
        self.needed_facts = [(goal, True)]
        while True:
            # Resolving a property away takes one step for each of its atoms.
            needed = [prop for prop in self.stage_of if (prop, False) not in self.idle_facts]
            steps_left = steps - sum(len(atoms(prop.formula)) for prop in needed)
            if steps_left <= 0:
                break
            self._derive_one_fact(steps_left)
        if steps_left < 0 or not self.rules:
            raise NotApplicable
        return goal

    def _derive_one_fact(self, steps_left: int) -> None:
        """Replace one of the needed facts with a rule that gives it, and with the facts that this rule needs."""
        derivable = [(prop, holds) for prop, holds in self.needed_facts if self.stage_of[prop] != 0]
        if not derivable:
            raise NotApplicable
        conclusion, holds = self.rng.choice(derivable)
        self.needed_facts.remove((conclusion, holds))
        stage = self.stage_of[conclusion]
        first = self.take_property(max(0, stage - 1))
        self.needed_facts.append((first, True))

        forms = ["if"]
        # "Either A or B" leaves an idle fact, and one of those is enough.
        if not self.idle_facts:
            forms.append("either")
        if steps_left > 1:
            forms += ["both", "both", "but-not"]
        form = self.rng.choice(forms)
        conditions = [first]
        if not holds:
            form = "never"
        elif form == "but-not":
            setback = self.take_property(_SETBACKS)
            self.needed_facts.append((setback, False))
            conditions.append(setback)
        elif form in ("both", "either"):
            second = self.take_property(self.rng.randrange(stage))
            if form == "both":
                self.needed_facts.append((second, True))
            else:
                self.idle_facts.append((second, False))
            conditions = self.rng.sample((first, second), 2)
        self.rules.append(self.statement(form, self.hero, **dict(zip("AB", conditions, strict=False)), C=conclusion))

    def add_useless_rule(self) -> None:
        """Add a rule that starts from something in the story, or ends at it, and does not help the proof."""
        candidates = [(prop, stage) for prop, stage in self.stage_of.items() if stage != _SETBACKS and prop.is_plain]
        if not candidates:
            raise NotApplicable
        known, stage = self.rng.choice(candidates)
        leads_onwards = stage == 0 or (stage < len(self.stages) - 1 and self.rng.random() < 0.5)
        new = self.take_property(stage + 1 if leads_onwards else stage - 1)
        if not isinstance(new.formula, Atom):
            raise NotApplicable
        condition, conclusion = (known, new) if leads_onwards else (new, known)
        self.rules.append(self.statement("if", self.hero, A=condition, C=conclusion))

    def tell_facts(self, person: str, reaches_goal: bool) -> list[Statement]:
        """Say the facts of a person, two to a sentence. Unless `reaches_goal`, one needed fact is turned round."""
        facts = list(self.needed_facts)
        if not reaches_goal:
            index = self.rng.randrange(len(facts))
            prop, holds = facts[index]
            facts[index] = prop, not holds
        facts += self.idle_facts
        true_ones_first = sorted(facts, key=lambda fact: not fact[1])
        statements = []
        for start in range(0, len(facts), 2):
            pair = true_ones_first[start : start + 2]
            properties = [prop for prop, _ in pair]
            # "But" joins good news to bad. The lack of a setback is good news.
            is_good_news = {holds != (prop in self.setbacks) for prop, holds in pair}
            joint = "-but-" if len(is_good_news) == 2 else "-"
            form = joint.join("is" if holds else "not" for _, holds in pair)
            statements.append(self.statement(form, person, **dict(zip("AB", properties, strict=False))))
        return statements

    def glossary(self, formulas: list[Formula]) -> dict[str, Text]:
        """Return the meaning of each symbol in the formulas, the predicates first."""
        names = built_in_bank("logic/names")
        meanings = {read_term(text): Text(**words) for text, words in (names | self.setting["symbols"]).items()}
        hero = Text(**names[self.hero])
        subject = Text("x ", "x ") if self.first_order else Text(f"{hero.en} ", hero.zh)
        parameters = (_X,) if self.first_order else ()
        for prop in self.stage_of:
            if prop.is_plain:
                head = Fn(atoms(prop.formula)[0].name, parameters)
                meanings[head] = Text(subject.en + prop.words.en, subject.zh + prop.words.zh)
        head_of = {head.name: head for head in meanings}
        symbols = sorted(symbols_in(*formulas), key=lambda symbol: not symbol.predicate)
        return {show_term(head_of[symbol.name]): meanings[head_of[symbol.name]] for symbol in symbols}


def random_story(
    rng: Random, setting: Mapping[str, Any], steps: int, first_order: bool, skolem: bool, follows: bool, ask_who: bool
) -> Story:
    """Draw a story whose proof takes so many steps, or raise NotApplicable if this try runs out of properties.

    With `skolem`, a rule concludes something with an ∃. Unless `follows`, one fact is changed so that the goal does not
    follow. With `ask_who`, the story tells of two people, and asks which of them reaches the goal.
    """
    builder = _StoryBuilder(rng, setting, first_order, skolem)
    goal = builder.plan_proof(steps)
    stated = {prop for prop, _ in builder.needed_facts + builder.idle_facts}
    derived = [prop for prop in builder.stage_of if prop not in stated]
    if skolem and not any(isinstance(prop.formula, Quantified) for prop in derived):
        raise NotApplicable
    builder.add_useless_rule()
    facts_by_person = [builder.tell_facts(builder.hero, reaches_goal=follows)]
    if ask_who:
        # As much is said of the other person, so that the answer cannot be told by counting names.
        facts_by_person.append(builder.tell_facts(builder.other_person, reaches_goal=False))
    premises = rng.sample(builder.rules, len(builder.rules))
    for facts in rng.sample(facts_by_person, len(facts_by_person)):
        premises += facts
    question = builder.statement("who" if ask_who else "is", builder.hero, A=goal)
    return Story(premises, question, builder.glossary([statement.formula for statement in (*premises, question)]))

"""Simulated classes for the check on copying: honest students who err in many ways, and some who copy a question."""

import re
from dataclasses import dataclass
from functools import cache

from examsmith.grading.copying import CopyFinder, key_signatures
from generator.drawing import Deck, seed_of
from generator.errors import InputError
from generator.registry import find_kind
from graders.marking import mark, parts_not_correct
from tests import students
from tests.helpers import KINDS

WORKED_KINDS = tuple(kind for kind in KINDS if kind != "concept")
_NUMBER = re.compile(r"(?<![\w.])-?\d+(\.\d+)?")
_NODE = re.compile(r"\b[A-Z]\d?\b")


@dataclass(frozen=True)
class Question:
    kind: str
    level: str
    only_part: int | None = None
    """A teacher may ask for the first part alone (0), or the last (-1). The answer is then often one small number."""


@cache
def stock(kind, level, count):
    """Deal up to so many problems, as the papers of one exam would get them."""
    deck, found, problems = Deck(), find_kind(kind), []
    try:
        while len(problems) < count:
            problems.append(deck.deal(found, found.options_at(level), seed_of(kind, level, len(problems))))
    except InputError:
        assert problems
    return problems


def _asking(problem, question):
    if question.only_part is None:
        return problem
    return problem.asking([list(problem.marks)[question.only_part]])


def _guessed(text, rng):
    """Fill the answer's shape with small whole numbers, and name its nodes at random."""
    nodes = _NODE.findall(text)
    rng.shuffle(nodes)
    text = _NODE.sub(lambda _: nodes.pop(), text)
    return _NUMBER.sub(lambda _: str(rng.choice((-1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9))), text)


def _careless(text, rng):
    """Get about one number in three a little wrong, or its sign."""

    def slipped(number):
        if rng.random() > 1 / 3:
            return number[0]
        places = len(number[1] or ".") - 1
        step = 0.1 if places else 1
        value = float(number[0])
        return f"{rng.choice((-value, value - step, value + step, value - 2 * step, value + 2 * step)):.{places}f}"

    return _NUMBER.sub(slipped, text)


def honest_answers(problem, rng, ability):
    """Beside the named mistakes, single slips and blanks of `students`, she sometimes guesses, or slips many times."""
    if rng.random() < ability:
        return students.answers(problem, rng, ability=1)
    luck = rng.random()
    if luck < 0.3:
        spoil = _guessed if luck < 0.15 else _careless
        return {part: spoil(text, rng) for part, text in students.answers(problem, rng, ability=1).items()}
    return students.answers(problem, rng, ability=0)


class Hall:
    """One exam of so many papers. Their problems are sampled from a stock, since drawing takes most of the time."""

    def __init__(self, questions, papers, rng, in_stock):
        self.questions = {f"q{number}": question for number, question in enumerate(questions)}
        self.papers = {f"P{number}": {} for number in range(papers)}
        for name, question in self.questions.items():
            problems = rng.sample(stock(question.kind, question.level, in_stock), papers)
            for paper, problem in zip(self.papers.values(), problems, strict=True):
                paper[name] = _asking(problem, question)
        keys = {
            code: {name: key_signatures(problem, "en") for name, problem in paper.items()}
            for code, paper in self.papers.items()
        }
        self._copy_finder = CopyFinder(keys, lambda code, name: self.papers[code][name])

    def flagged(self, code, script):
        """Mark a script, and return the questions that are taken for copies."""
        # Marking takes most of the time, and an answer that looks like no other key is never flagged.
        script = {
            name: answers for name, answers in script.items() if self._copy_finder.lookalikes(code, name, answers)
        }
        verdicts = {name: mark(self.papers[code][name], answers) for name, answers in script.items()}
        written = {
            name: {part: text for part, text in answers.items() if verdicts[name].parts[part].status != "blank"}
            for name, answers in script.items()
        }
        return self._copy_finder.matches(code, written, verdicts)

    def honest_script(self, code, rng):
        ability = rng.betavariate(3, 2)
        return {name: honest_answers(problem, rng, ability) for name, problem in self.papers[code].items()}

    def copy(self, code, name, rng):
        """Return another paper's right answer, typed legibly in her own way; or None if it is right for hers too."""
        other = self.papers[rng.choice([one for one in self.papers if one != code])][name]
        copied = students.answers(other, rng, ability=1)
        while any(text in students.UNREADABLE for text in copied.values()):
            copied = students.answers(other, rng, ability=1)
        return copied if any(parts_not_correct(self.papers[code][name], copied)) else None

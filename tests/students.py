"""A seeded, simulated student who answers any problem: mostly right, in her own way of typing, and sometimes not."""

import re
from dataclasses import replace
from string import ascii_uppercase

from generator.answers.bank import Letters
from generator.answers.logic import Claim, Clauses, Proof, Unifier
from generator.answers.numeric import Numbers
from generator.first_order.effort import Effort, TooHard
from generator.first_order.prover import shortest_refutation
from generator.kind import attempt
from generator.matrices import flatten, reshape, shape
from generator.real import Real
from tests import logic_students as logic

UNREADABLE = ("see the back of the page", "见背面", "3 or 4?", "((1, 2", "???")
UNREADABLE_RATE = 0.004
REASON = "No new resolvent can be made, so the empty clause is never reached."


def answers(problem, rng, ability=2 / 3):
    """The text of each part. `ability` is her chance of getting the whole question right."""
    written = problem.answers if rng.random() < ability else _gone_wrong(problem, rng)
    texts = _typed(written, rng)
    return {
        part: rng.choice(UNREADABLE) if rng.random() < UNREADABLE_RATE else texts.get(part, "")
        for part in problem.marks
    }


def _gone_wrong(problem, rng):
    luck = rng.random()
    if luck < 0.12:
        return dict(list(problem.answers.items())[: rng.randrange(len(problem.marks))])
    return (luck < 0.56 and _mistaken(problem, rng)) or _slipped(problem, rng)


def _mistaken(problem, rng):
    """By a named mistake that shows on this problem, if there is one."""
    for mistake in rng.sample(problem.kind.mistakes, len(problem.kind.mistakes)):
        wrong = {part: a for part, a in attempt(mistake.solve, problem.given).items() if part in problem.marks}
        if any(problem.answers[part].apart(answer) for part, answer in wrong.items()):
            return _worked_on(problem, wrong)
    return None


def _slipped(problem, rng):
    part = rng.choice(list(problem.marks))
    return _worked_on(problem, {part: _spoilt(problem.answers[part], rng)})


def _worked_on(problem, wrong):
    own = {part: answer for part, answer in wrong.items() if getattr(answer, "follows", False)}
    followed = attempt(problem.kind.solve, problem.given, own=own) if own.keys() < problem.marks.keys() else {}
    return {part: answer for part, answer in (problem.answers | followed | wrong).items() if part in problem.marks}


def _spoilt(key, rng):
    """The answer with one slip in it; as text, where nothing is worked on from it."""
    match key:
        case Numbers():
            cells = list(flatten(key.cells))
            at = rng.randrange(len(cells))
            cells[at] += Real(rng.choice((-2, -1, 1, 2))) / (10 if cells[at].places else 1)
            return replace(key, cells=reshape(cells, shape(key.cells)[1]))
        case Claim():
            return replace(key, readings=(logic.mutated(key.readings[0], rng),))
        case Clauses():
            return replace(key, clauses=tuple(filter(None, logic.mutated_clauses(key.clauses, rng))))
        case Proof(steps=[_, *_]):
            lines = _lines(key.steps)
            clauses = logic.mutated_clauses([clause for clause, _ in lines], rng)
            spoilt = [(new, parents) for new, (_, parents) in zip(clauses, lines, strict=True) if new is not None]
            return spoilt if rng.random() < 0.6 else lines[: rng.randint(1, len(lines))]
        case Letters():
            return rng.choice([letter for letter in ascii_uppercase[: len(key.options)] if letter != key.right])
    text = key.key("en")
    if numbers := list(re.finditer(r"\d+", text)):
        number = rng.choice(numbers)
        return f"{text[: number.start()]}{int(number[0]) + 1}{text[number.end() :]}"
    others = [option for option in getattr(key, "options", ()) if isinstance(option, str) and option != text]
    return rng.choice(others) if others else {"yes": "no", "no": "yes"}.get(text, text.rpartition(", ")[0] or "none")


def _lines(steps):
    return [(line.clause, line.parents) for line in steps]


def _typed(written, rng):
    texts, clauses = {}, None
    for part, answer in written.items():
        match answer:
            case str():
                texts[part] = answer
            case Numbers():
                texts[part] = _typed_numbers(answer, rng)
            case Claim():
                formula = rng.choice(answer.readings)
                texts[part] = logic.typed_formula(logic.rewritten(formula, rng) if rng.random() < 0.6 else formula, rng)
            case Unifier() if answer.mgu:
                texts[part] = logic.typed_bindings(list(answer.mgu.items()), rng)
            case Clauses():
                # The lines of a proof that is already spoilt cite the key's clauses.
                as_key = any(isinstance(other, list) for other in written.values())
                clauses = answer.clauses if as_key else _own_clauses(answer, rng)
                texts[part] = logic.typed_clauses(clauses, rng)
            case Proof(steps=None):
                texts[part] = REASON
            case Proof():
                given = clauses or answer.basis.clauses
                texts[part] = logic.typed_proof(_own_proof(given, answer), len(given) + 1, rng)
            case list():
                texts[part] = logic.typed_proof(answer, len(clauses) + 1 if clauses else 20, rng)
            case _:
                texts[part] = answer.key(rng.choice(("en", "zh"))).replace(", ", rng.choice((", ", ",", "，")))
    return texts


def _own_clauses(answer, rng):
    known = {symbol.name for symbol in answer.vocabulary.symbols}
    return tuple(logic.with_own_skolem_names(rng.sample(answer.clauses, len(answer.clauses)), known, rng))


def _own_proof(clauses, key):
    """From her own clauses; where they allow none, she writes the first steps of the usual one."""
    try:
        steps = shortest_refutation(clauses, Effort(100_000))
    except TooHard:
        steps = None
    return _lines(steps or key.steps[:2])


def _typed_numbers(answer, rng):
    rows = [[cell.show(answer.decimals) for cell in row] for row in answer.cells]
    comma = rng.choice((", ", ",", " ", "，"))
    lines = [comma.join(row) for row in rows]
    if shape(rows) == (1, 1):
        return lines[0]
    if len(rows) == 1:
        return rng.choice(("[{}]", "({})", "{}", "[{}]^T")).format(lines[0])
    nested = "[" + ", ".join(f"[{line}]" for line in lines) + "]"
    return rng.choice((nested, "\n".join(lines), "[" + "; ".join(lines) + "]"))

"""The kind `production-rules`: reason with IF-THEN rules, by forward chaining, backward chaining or certainty factors.

The algorithms are in shared/chaining.py and shared/certainty.py. This module draws the rules, says which values are
asked for, and lists the mistakes.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from random import Random
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, model_validator

from generator.answers.selection import Terms
from generator.errors import InputError, NotApplicable, unknown
from generator.fields import Decimals, Model, write_number
from generator.kind import Mistake, Solver, misread
from generator.knowledge.shared.certainty import Opposite, certainty, combine, conclusions_in_order, propagate
from generator.knowledge.shared.chaining import (
    BackwardChain,
    Proof,
    Strategy,
    bc_and,
    fetch_rules_for_goal,
    forward_chain,
    holds,
)
from generator.knowledge.shared.productions import (
    Rule,
    RuleField,
    join_conditions,
    names_in,
    read_certainty,
    replace_operators,
)
from generator.knowledge.shared.vocabulary import Name
from generator.real import Real
from generator.text import Text
from generator.weights import marks_for
from generator.work import Work

TITLE = Text("Production rules", "产生式推理")
NAMES = {
    "conflict": "conflict set, 冲突集",
    "fired": "fired, fire, 触发",
    "tried": "tried",
    "proof": "proof, proved, 证明",
    "each": "CF, certainty, 可信度",
    "cf": "CF, certainty, combined, 可信度, 合成",
}
MAX_RULES = 20
MAX_FACTS = 30
# Letters that look like digits or like a rule's name are left out.
_LETTERS = "ABCDEFGHJKLMNPQSTUVW"
# A drawn chaining problem has so many facts, and so many rules that are never fired or tried.
_FACTS = 4
_SPARE_RULES = 3
# How many rules could fire in the first cycle of forward chaining. With more, naming any one rule would pay.
_FIRST_CONFLICT_SET = 2

Method = Literal["forward", "backward", "certainty"]
Certainty = Annotated[Real, PlainValidator(read_certainty), PlainSerializer(write_number)]


class Given(Model):
    rules: tuple[RuleField, ...] = Field(min_length=1, max_length=MAX_RULES)
    method: Method = "forward"
    facts: tuple[Name, ...] = Field((), max_length=MAX_FACTS)
    goal: Name | None = None
    conflict: Strategy = "first"
    evidence: dict[Name, Certainty] = Field(default_factory=dict, max_length=MAX_FACTS)
    opposite: Opposite = "scaled"
    decimals: Decimals = 3

    @model_validator(mode="before")
    @classmethod
    def _default_to_certainty_with_evidence(cls, data: Any) -> Any:
        return {"method": "certainty", **data} if isinstance(data, dict) and data.get("evidence") else data

    @property
    def numbered(self) -> dict[int, Rule]:
        """The rules by their numbers, from 1."""
        return dict(enumerate(self.rules, start=1))

    @property
    def conclusions(self) -> list[tuple[str, list[int]]]:
        """Each conclusion with the numbers of its rules, in the order in which they can be worked out."""
        numbers: dict[str, list[int]] = {name: [] for name in conclusions_in_order(self.rules)}
        for number, rule in self.numbered.items():
            numbers[rule.conclusion].append(number)
        return list(numbers.items())

    @property
    def starts_from_evidence(self) -> bool:
        """Whether some conclusion has a certainty factor before any rule is applied."""
        return any(rule.conclusion in self.evidence for rule in self.rules)

    @model_validator(mode="after")
    def _check_fields_fit_the_method(self) -> Self:
        uses_certainty = self.method == "certainty"
        unwanted_fields = ("facts", "goal") if uses_certainty else ("evidence",)
        for name in unwanted_fields:
            if getattr(self, name):
                raise InputError(
                    Text(
                        "chaining takes 'facts' and a 'goal'; the method 'certainty' takes 'evidence'",
                        "正向、逆向推理用“facts”和“goal”，可信度推理（“certainty”）用“evidence”",
                    ),
                    name,
                )
        for index, rule in enumerate(self.rules):
            if uses_certainty and rule.cf is None:
                raise InputError(
                    Text(
                        f"needs a certainty factor, such as (0.8), as the method is '{self.method}'",
                        f"推理方式是“{self.method}”，规则后应写可信度因子，如 (0.8)",
                    ),
                    "rules",
                    index,
                )
            if not uses_certainty and rule.cf is not None:
                raise InputError(
                    Text(
                        f"has a certainty factor, but the method is '{self.method}'",
                        f"推理方式是“{self.method}”，规则不应带可信度因子",
                    ),
                    "rules",
                    index,
                )
        if uses_certainty:
            self._check_evidence()
        else:
            self._check_facts_and_goal()
        return self

    def _check_evidence(self) -> None:
        concluded = conclusions_in_order(self.rules)
        for index, rule in enumerate(self.rules):
            for name in names_in(rule.condition):
                if name not in self.evidence and name not in concluded:
                    raise InputError(
                        Text(
                            f"'{name}' is not in 'evidence', and no rule concludes it",
                            f"“{name}”不在“evidence”中，也没有规则能推出它",
                        ),
                        "rules",
                        index,
                    )
        try:
            _solve_certainty(self, Work(self.decimals))
        except ZeroDivisionError:
            raise InputError(
                Text(
                    "certainty factors of 1 and -1 for one conclusion cannot be combined",
                    "同一结论的可信度 1 与 -1 无法合成",
                ),
                "rules",
            ) from None

    def _check_facts_and_goal(self) -> None:
        concluded = [rule.conclusion for rule in self.rules]
        if not self.facts or len(set(self.facts)) < len(self.facts):
            raise InputError(
                Text("should list at least one fact, and none twice", "至少应列出一个事实，且不能重复"), "facts"
            )
        if self.goal in self.facts:
            raise InputError(
                Text("is a fact already, which leaves nothing to work out", "目标已经是初始事实，无需推理"), "goal"
            )
        if self.goal is not None and self.goal not in concluded:
            raise InputError(unknown("conclusion", self.goal, concluded), "goal")
        if self.method == "backward" and self.goal is None:
            raise InputError(Text("backward chaining needs a 'goal'", "逆向推理需要给出“goal”"))
        if self.method == "backward" and self.conflict == "recent":
            raise InputError(
                Text(
                    "'recent' ranks rules by the facts they match, so it is for forward chaining",
                    "“recent”按匹配到的事实给规则排序，只适用于正向推理",
                ),
                "conflict",
            )


class Options(Model):
    method: Method = Field(
        "forward",
        description="forward or backward chaining, or certainty factors",
        title="forward（正向推理）、backward（逆向推理）或 certainty（可信度推理）",
    )
    conflict: Strategy = Field(
        "first", description="which of several rules goes first, in chaining", title="冲突消解策略"
    )
    steps: int = Field(
        5,
        ge=4,
        le=7,
        description="rules fired or tried, in chaining; there are three more in all",
        title="执行或尝试的规则数；规则总数比它多 3 条",
    )
    opposite: Opposite = Field(
        "scaled", description="how certainty factors of opposite signs combine", title="异号可信度的合成方法"
    )
    decimals: Decimals = 3


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"method": "backward", "steps": 6},
    "hard": {"method": "certainty"},
}


def _draw_chaining(rng: Random, options: Options) -> Given:
    """Draw rules for a goal and its subgoals. A rule needs only subgoals later in the list, so none is circular."""
    forward = options.method == "forward"
    goal_count = options.steps + 1 if forward else options.steps - 1
    *letters, unprovable = rng.sample(_LETTERS, goal_count + _FACTS + 1)
    goals, facts = letters[:goal_count], letters[goal_count:]
    # Every goal has a rule. The main goal has a second one, and so have enough subgoals to make up the number.
    second_rules = [0, *rng.sample(range(1, goal_count), options.steps + _SPARE_RULES - goal_count - 1)]
    rules: list[Rule] = []
    for index in [*range(goal_count), *second_rules]:
        next_subgoals = goals[index + 1 : index + 4]
        subgoal_count = rng.choice([1, 2] if index == 0 else [0, 1, 1])
        names = rng.sample(next_subgoals, min(len(next_subgoals), subgoal_count))
        if rng.random() < (0.1 if forward else 0.25):
            names.append(unprovable)
        condition_count = rng.choice([1, 2, 2, 2, 3])
        names += rng.sample(facts, max(0, condition_count - len(names)))
        condition = join_conditions("AND", *rng.sample(names, len(names)))
        rules.append(Rule(condition=condition, conclusion=goals[index]))
    different_rules = {(frozenset(names_in(rule.condition)), rule.conclusion) for rule in rules}
    if len(different_rules) < len(rules):
        raise NotApplicable
    if forward and sum(holds(rule.condition, facts) for rule in rules) != _FIRST_CONFLICT_SET:
        raise NotApplicable
    rng.shuffle(rules)
    return Given(
        rules=tuple(rules),
        method=options.method,
        facts=tuple(sorted(facts)),
        goal=goals[0],
        conflict=options.conflict,
    )


def _draw_certainty(rng: Random, options: Options) -> Given:
    """Draw a rule each for A and B, and four rules for H: two for it, one against it, and one on doubted evidence."""

    def random_tenths(low: int, high: int) -> Real:
        return Real(Fraction(rng.randint(low, high), 10))

    outer, inner = rng.sample(["AND", "OR"], 2)
    against, doubted = rng.sample(["E7", "E8"], 2)
    rules_for_h = [
        Rule(condition="A", conclusion="H", cf=random_tenths(5, 9)),
        Rule(condition=join_conditions("AND", "B", "E6"), conclusion="H", cf=random_tenths(5, 9)),
        Rule(condition=against, conclusion="H", cf=random_tenths(-7, -3)),
        Rule(condition=doubted, conclusion="H", cf=random_tenths(3, 9)),
    ]
    nested = join_conditions(outer, "E1", join_conditions(inner, "E2", "E3"))
    rules = [
        Rule(condition=nested, conclusion="A", cf=random_tenths(5, 9)),
        Rule(condition=join_conditions("OR", "E4", "E5"), conclusion="B", cf=random_tenths(5, 9)),
        *rng.sample(rules_for_h, len(rules_for_h)),
    ]
    # Evidence within one condition gets different values, so that taking min for max shows.
    tenths = rng.sample(range(3, 10), 3) + rng.sample(range(3, 10), 5)
    evidence = {f"E{number}": Real(Fraction(value, 10)) for number, value in enumerate(tenths, start=1)}
    evidence[doubted] = -evidence[doubted]
    return Given(rules=tuple(rules), evidence=evidence, opposite=options.opposite, decimals=options.decimals)


def draw(rng: Random, options: Options) -> Given:
    if options.method == "certainty":
        return _draw_certainty(rng, options)
    if options.method == "backward" and options.conflict == "recent":
        raise InputError(
            Text("'recent' is for forward chaining only", "“recent”只适用于正向推理"), "options", "conflict"
        )
    return _draw_chaining(rng, options)


def _rules_as_answer(given: Given, numbers: Iterable[int], form: Literal["set", "sequence"]) -> Terms:
    names = {number: Text(f"r{number}", f"r{number}") for number in given.numbered}
    return Terms((tuple(names[number] for number in numbers),), tuple(names.values()), form)


def _solve_forward(given: Given, work: Work, **replaced_steps: Any) -> None:
    cycles = list(forward_chain(given.numbered, given.facts, given.goal, given.conflict, **replaced_steps))
    fired = [cycle.fired for cycle in cycles]
    conflict_set = cycles[0].conflict_set if cycles else ()
    work.part("conflict", _rules_as_answer(given, conflict_set, "set"), marks=marks_for(len(conflict_set), about=2))
    work.part("fired", _rules_as_answer(given, fired, "sequence"), marks=marks_for(len(fired), about=5))
    work.note(cycles=cycles, reached=any(given.numbered[number].conclusion == given.goal for number in fired))


def _solve_backward(given: Given, work: Work, lists_failures: bool = True, **replaced_steps: Any) -> None:
    database: dict[str, Proof] = dict.fromkeys(given.facts, frozenset())
    search = BackwardChain(given.numbered, database, given.conflict, **replaced_steps)
    proof = sorted(search.prove(given.goal or "") or ())
    tried = [entry.rule for entry in search.trace if entry.outcome == "try"]
    if not lists_failures:
        tried = [number for number in tried if number in proof]
    work.part("tried", _rules_as_answer(given, tried, "sequence"), marks=marks_for(len(tried), about=5))
    work.part("proof", _rules_as_answer(given, proof, "set"), marks=marks_for(len(proof), about=2))
    work.note(trace=search.trace, tried=tried, proof=proof)


def _solve_certainty(
    given: Given,
    work: Work,
    propagate: Callable[[Real, Real], Real] = propagate,
    combine: Callable[[Real, Real, Opposite], Real] = combine,
) -> None:
    cf = dict(given.evidence)
    for index, (name, numbers) in enumerate(given.conclusions, start=1):
        rules = [given.numbered[number] for number in numbers]
        each = tuple(propagate(rule.cf or Real(0), certainty(rule.condition, cf)) for rule in rules)
        if len(rules) > 1:
            each = work.part(f"each{index}", each, marks=len(rules), within=(-1, 1))
        # A conclusion that the evidence lists starts from that factor, as if one more rule gave it.
        factors = (given.evidence[name], *each) if name in given.evidence else each
        running = [factors[0]]
        for factor in factors[1:]:
            running.append(combine(running[-1], factor, given.opposite))
        cf[name] = work.part(f"cf{index}", running[-1], marks=len(rules), within=(-1, 1))
        work.step("conclusions", name=name, numbers=numbers, each=each, factors=factors, running=running, cf=cf)


_SOLVERS: dict[Method, Callable[..., None]] = {
    "forward": _solve_forward,
    "backward": _solve_backward,
    "certainty": _solve_certainty,
}


def solve(given: Given, work: Work) -> None:
    _SOLVERS[given.method](given, work)


def worth_asking(given: Given, work: Work) -> bool:
    """Return whether a drawn problem takes the work that every version should, and its answer cannot be guessed."""
    steps = work.steps
    if given.method == "certainty":
        # The result is not near 0, and no factor is near -1: that gives a small divisor, which magnifies rounding.
        last = steps["conclusions"][-1]
        return bool(abs(last["running"][-1]) >= Fraction(1, 10) and min(last["each"]) >= Fraction(-1, 2))
    length = len(given.rules) - _SPARE_RULES
    if given.method == "backward":
        tried = steps["tried"]
        return len(tried) == len(set(tried)) == length and len(steps["proof"]) == length // 2
    cycles = steps["cycles"]
    fired = [cycle.fired for cycle in cycles]
    in_order = fired in (sorted(fired), sorted(fired, reverse=True))
    return steps["reached"] and len(fired) == length and not in_order


def _solver_for(method: Method, **replaced_steps: object) -> Solver:
    """Return the solver of one method, with some of its steps replaced. It does not apply to the other methods."""

    def solve_wrongly(given: Given, work: Work) -> None:
        if given.method != method:
            raise NotApplicable
        _SOLVERS[method](given, work, **replaced_steps)

    return solve_wrongly


def _misread_operators(methods: tuple[Method, ...], replacements: dict[str, str], given: Given) -> dict[str, object]:
    if given.method not in methods:
        raise NotApplicable
    return {"rules": tuple(rule.but(condition=replace_operators(rule.condition, replacements)) for rule in given.rules)}


def _below_the_last_fired(conflict_set: list[int], last_fired: int) -> list[int]:
    """Read on down the list of rules, and go back to its top only when nothing further down matches."""
    return [number for number in conflict_set if number > last_fired] or conflict_set


MISTAKES = (
    Mistake(
        "priority-ignored",
        misread(solve, lambda given: {"conflict": "first"}),
        Text(
            "The rules were taken in the order of their numbers, but the problem sets another priority.",
            "按编号顺序选用了规则，而题目规定了另一种优先次序。",
        ),
        title=Text("Priority ignored", "没有按规定的优先次序选规则"),
    ),
    Mistake(
        "matching-not-restarted",
        _solver_for("forward", candidates=_below_the_last_fired),
        Text(
            "After a rule fired you read on down the list. Match all the rules again: a new fact can enable an "
            "earlier one.",
            "执行一条规则后直接往下找了。每一轮都要重新匹配全部规则：新事实可能使前面的规则变得可用。",
        ),
        title=Text("Earlier rules not matched again", "没有重新匹配前面的规则"),
    ),
    Mistake(
        "past-the-goal",
        misread(_solver_for("forward"), lambda given: {"goal": None}),
        Text("Chaining stops as soon as the goal is in the database.", "目标一进入综合数据库，推理就应停止。"),
        title=Text("Went on past the goal", "得到目标后没有停止"),
    ),
    Mistake(
        "and-as-or",
        misread(solve, partial(_misread_operators, ("forward", "backward"), {"AND": "OR"})),
        Text(
            "A rule was used when one of its conditions held, but AND needs them all.",
            "只满足一个条件就使用了规则；用 AND 连接的条件必须全部满足。",
        ),
        title=Text("AND taken as OR", "把 AND 当成了 OR"),
    ),
    Mistake(
        "failed-rules-left-out",
        _solver_for("backward", lists_failures=False),
        Text(
            "Only the rules of the proof are listed. A rule that was tried and led nowhere counts too.",
            "只列出了证明中用到的规则；尝试过但没有用上的规则也要列出。",
        ),
        title=Text("Failed rules left out", "漏写了失败的规则"),
    ),
    Mistake(
        "no-backtracking",
        _solver_for(
            "backward", fetch_rules=lambda rules, goal, strategy: fetch_rules_for_goal(rules, goal, strategy)[:1]
        ),
        Text(
            "A goal was given up when its first rule failed. Go back and try its next rule.",
            "第一条规则失败后就放弃了该目标；应当回溯，尝试它的下一条规则。",
        ),
        title=Text("No backtracking", "失败后没有回溯"),
    ),
    Mistake(
        "on-after-failure",
        # Making a list pursues every condition before any failure is noticed.
        _solver_for("backward", prove_all=lambda proofs: bc_and(list(proofs))),
        Text(
            "Once one condition of an AND fails, the rule fails: its other conditions are not pursued.",
            "AND 连接的条件中有一个失败，规则即告失败，不必再证其余条件。",
        ),
        title=Text("Went on after a condition failed", "条件失败后仍往下证"),
    ),
    Mistake(
        "min-and-max-swapped",
        misread(solve, partial(_misread_operators, ("certainty",), {"AND": "OR", "OR": "AND"})),
        Text("AND takes the least certainty and OR the greatest.", "合取（AND）取最小值，析取（OR）取最大值。"),
        title=Text("Minimum and maximum swapped", "最小值与最大值取反了"),
    ),
    Mistake(
        "strength-left-out",
        _solver_for("certainty", propagate=lambda strength, evidence: propagate(Real(1), evidence)),
        Text(
            "The certainty of the condition must be multiplied by the rule's own factor.",
            "前提的可信度还要乘以规则本身的可信度因子。",
        ),
        title=Text("Rule’s own factor left out", "漏乘了规则的可信度"),
    ),
    Mistake(
        "negative-evidence-used",
        _solver_for("certainty", propagate=lambda strength, evidence: strength * evidence),
        Text(
            "A condition with negative certainty gives 0: the rule uses max{0, CF(E)}.",
            "前提的可信度为负时，该规则给出 0：公式中用的是 max{0, CF(E)}。",
        ),
        title=Text("Negative evidence used", "负的可信度没有按 0 计"),
    ),
    Mistake(
        "factors-added",
        _solver_for("certainty", combine=lambda a, b, opposite: a + b),
        Text(
            "The factors were just added. Combine them two at a time, by the formula that fits their signs.",
            "把各可信度直接相加了；应根据符号选用相应的公式，两两合成。",
        ),
        title=Text("Factors simply added", "把可信度直接相加了"),
    ),
    Mistake(
        "signs-ignored",
        _solver_for("certainty", combine=lambda a, b, opposite: a + b - a * b),
        Text(
            "a + b - ab holds only when neither factor is negative.", "只有两个可信度都非负时，才能用 a + b - ab 合成。"
        ),
        title=Text("Signs ignored in combining", "合成时没有区分正负"),
    ),
    Mistake(
        "divisor-left-out",
        misread(solve, lambda given: {"opposite": "sum"}),
        Text(
            "With opposite signs, the sum is divided by 1 - min{|a|, |b|}.",
            "两个可信度异号时，其和还要除以 1 - min{|a|, |b|}。",
        ),
        title=Text("Divisor left out for opposite signs", "异号合成时漏了分母"),
    ),
)

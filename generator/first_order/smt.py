"""Asks z3. Each question has a context of its own and a limit in z3's own steps, so its answer never varies."""

from collections.abc import Callable, Collection, Mapping
from functools import reduce
from typing import Any

from generator.first_order.cnf import unfolded_size
from generator.first_order.effort import Effort, TooHard
from generator.first_order.syntax import Atom, Compound, Formula, Not, Symbol, Term, Var, conjoin, symbols_in
from generator.first_order.worlds import MAX_COST, Interpretation, entries, evaluation_cost

MAX_ENTRIES = 300


class _Question:
    """With a `size`, there are just so many objects."""

    def __init__(self, effort: Effort, size: int | None = None) -> None:
        import z3

        effort.spend(6000)
        self.z3, self.effort, self.context = z3, effort, z3.Context()
        if size is None:
            self.sort, self.objects = z3.DeclareSort("U", self.context), []
        else:
            self.sort, self.objects = z3.EnumSort("U", [f"o{one}" for one in range(size)], self.context)
        self.solver = z3.SimpleSolver(ctx=self.context)
        self.functions: dict[Symbol, Callable[..., Any]] = {}

    def function(self, symbol: Symbol) -> Callable[..., Any]:
        if symbol not in self.functions:
            result = self.z3.BoolSort(self.context) if symbol.predicate else self.sort
            self.functions[symbol] = self.z3.Function(f"s{len(self.functions)}", *[self.sort] * symbol.arity, result)
        return self.functions[symbol]

    def term(self, term: Term | Atom, bound: Mapping[Var, Any]) -> Any:
        self.effort.spend(60)
        if isinstance(term, Var):
            return bound[term]
        args = [self.term(arg, bound) for arg in term.args]
        if term.name == "=":
            return args[0] == args[1]
        return self.function(Symbol(term.name, len(args), isinstance(term, Atom)))(*args)

    def formula(self, formula: Formula, bound: Mapping[Var, Any]) -> Any:
        z3 = self.z3
        self.effort.spend(120)
        if isinstance(formula, Atom):
            return self.term(formula, bound)
        if isinstance(formula, Not):
            return z3.Not(self.formula(formula.body, bound))
        if isinstance(formula, Compound):
            parts = [self.formula(part, bound) for part in formula.parts]
            if formula.op == "↔":
                return parts[0] == parts[1]
            return {"∧": z3.And, "∨": z3.Or, "→": z3.Implies, "⊕": z3.Xor}[formula.op](*parts, self.context)
        variable = z3.FreshConst(self.sort)
        body = self.formula(formula.body, {**bound, formula.variable: variable})
        return (z3.ForAll if formula.quantifier == "∀" else z3.Exists)([variable], body)

    def is_satisfiable(self, claim: Any, steps: int) -> bool | None:
        self.solver.set("rlimit", max(1, min(steps, self.effort.left)))
        self.solver.add(claim)
        answer = self.solver.check()
        self.effort.spend(self.solver.statistics().get_key_value("rlimit count"))
        return None if answer == self.z3.unknown else bool(answer == self.z3.sat)


def _check_size(formula: Formula) -> None:
    """z3 does not count the steps with which it unfolds ↔ and nested quantifiers, so it could not stop them."""
    if unfolded_size(formula) > 2 * MAX_ENTRIES or evaluation_cost(formula, 2) > MAX_COST:
        raise TooHard


def is_satisfiable(formula: Formula, effort: Effort, steps: int) -> bool | None:
    """None if z3 cannot tell within so many steps."""
    _check_size(formula)
    question = _Question(effort)
    return question.is_satisfiable(question.formula(formula, {}), steps)


def finite_model(formula: Formula, size: int, effort: Effort, steps: int = 60_000) -> Interpretation | None:
    symbols = symbols_in(formula)
    if sum(size**symbol.arity for symbol in symbols) > MAX_ENTRIES or evaluation_cost(formula, size) > 5 * MAX_COST:
        return None
    _check_size(formula)
    question = _Question(effort, size)
    if not question.is_satisfiable(question.formula(formula, {}), steps):
        return None
    model, facts, values = question.solver.model(), [], {}
    for symbol in symbols:
        for entry in entries(symbol, size):
            effort.spend(120)
            value = model.eval(question.function(symbol)(*(question.objects[one] for one in entry[1])), True)
            if not symbol.predicate:
                values[entry] = [value.eq(one) for one in question.objects].index(True)
            elif question.z3.is_true(value):
                facts.append(entry)
    return Interpretation(size, tuple(facts), values)


def cannot_extend(formula: Formula, claim: Formula, new: Collection[Symbol], size: int, effort: Effort) -> bool:
    """Whether the formula has a model of this size in which the claim is false, whatever its new functions mean."""
    _check_size(conjoin(formula, claim))
    if sum(size**symbol.arity for symbol in new) > 24:
        raise TooHard
    question, unknowns = _Question(effort, size), list[Any]()
    z3 = question.z3

    def tabulated(symbol: Symbol) -> Callable[..., Any]:
        table = {objects: z3.FreshConst(question.sort) for _, objects in entries(symbol, size)}
        unknowns.extend(table.values())

        def look_up(*args: Any) -> Any:
            def case(otherwise: Any, objects: tuple[int, ...]) -> Any:
                effort.spend(300)
                here = [arg == question.objects[one] for arg, one in zip(args, objects, strict=True)]
                return z3.If(z3.And(*here, question.context), table[objects], otherwise)

            return reduce(case, list(table)[1:], next(iter(table.values())))

        return look_up

    question.functions |= {symbol: tabulated(symbol) for symbol in new}
    fails = z3.Not(question.formula(claim, {}))
    always_fails = z3.ForAll(unknowns, fails) if unknowns else fails
    return bool(question.is_satisfiable(z3.And(question.formula(formula, {}), always_fails), 100_000))

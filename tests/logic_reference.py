"""Logic done a second time, plainly and slowly. It shares the product's value types, and none of its algorithms."""

from itertools import count, product
from random import Random

import z3

from generator.first_order.syntax import Atom, Compound, Fn, Literal, Not, Quantified, Var

CONNECTIVES = {
    "∧": all,
    "∨": any,
    "→": lambda v: not v[0] or v[1],
    "↔": lambda v: v[0] == v[1],
    "⊕": lambda v: v[0] != v[1],
}


def signature(item):
    """Each symbol as (name, arity, is a predicate)."""
    if isinstance(item, Var):
        return set()
    if isinstance(item, Atom | Fn):
        own = {(item.name, len(item.args), isinstance(item, Atom))} - {("=", 2, True)}
        return own.union(*map(signature, item.args))
    return set().union(*map(signature, item.parts if isinstance(item, Compound) else [item.body]))


def holds(item, size, tables, bound=None):
    if isinstance(item, Var):
        return bound[item]
    if isinstance(item, Atom | Fn):
        args = tuple(holds(arg, size, tables, bound) for arg in item.args)
        return args[0] == args[1] if item.name == "=" else tables[item.name, args]
    if isinstance(item, Not):
        return not holds(item.body, size, tables, bound)
    if isinstance(item, Compound):
        return CONNECTIVES[item.op]([holds(part, size, tables, bound) for part in item.parts])
    cases = (holds(item.body, size, tables, {**(bound or {}), item.variable: one}) for one in range(size))
    return all(cases) if item.quantifier == "∀" else any(cases)


def interpretations(symbols, size, most):
    """All of them, or `most` random ones if there are more."""
    cells = {
        (name, args): (False, True) if predicate else range(size)
        for name, arity, predicate in sorted(symbols)
        for args in product(range(size), repeat=arity)
    }
    total, rng = 1, Random(size)
    for values in cells.values():
        total *= len(values)
    if total <= most:
        yield from (dict(zip(cells, values, strict=True)) for values in product(*cells.values()))
        return
    for _ in range(most):
        odds = {name: rng.choice((0.15, 0.5, 0.85)) for name, _, _ in sorted(symbols)}
        yield {c: rng.choice(v) if isinstance(v, range) else rng.random() < odds[c[0]] for c, v in cells.items()}


def differ(a, b):
    symbols = signature(a) | signature(b)
    worlds = ((size, tables) for size in (1, 2, 3, 4) for tables in interpretations(symbols, size, 4096 // size**2))
    return any(holds(a, size, tables) != holds(b, size, tables) for size, tables in worlds)


def variables(term):
    return [term] if isinstance(term, Var) else [found for arg in term.args for found in variables(arg)]


def closed(clause):
    formula = Compound("∨", tuple(Atom(*atom) if sign else Not(Atom(*atom)) for sign, atom in clause))
    for variable in dict.fromkeys(found for _, atom in clause for found in variables(atom)):
        formula = Quantified("∀", variable, formula)
    return formula


def is_skolem_form(clauses, formula):
    """Whether, in small worlds, the formula holds just when some meaning of the new symbols satisfies them."""
    claim = Compound("∧", tuple(map(closed, clauses)))
    new = signature(claim) - signature(formula)
    return all(
        holds(formula, size, tables)
        == any(holds(claim, size, tables | more) for more in interpretations(new, size, 2**12))
        for size in (1, 2)
        for tables in interpretations(signature(formula), size, 60)
    )


def put(sigma, term):
    if isinstance(term, Var):
        return sigma.get(term, term)
    return Fn(term.name, tuple(put(sigma, arg) for arg in term.args))


def mgu(equations):
    """Martelli and Montanari's rules."""
    equations, solved = list(equations), {}
    while equations:
        a, b = equations.pop()
        if a == b:
            continue
        if isinstance(a, Fn) and isinstance(b, Fn):
            if (a.name, len(a.args)) != (b.name, len(b.args)):
                return None
            equations += zip(a.args, b.args, strict=True)
            continue
        a, b = (a, b) if isinstance(a, Var) else (b, a)
        if a in variables(b):
            return None
        equations = [(put({a: b}, s), put({a: b}, t)) for s, t in equations]
        solved = {**{v: put({a: b}, t) for v, t in solved.items()}, a: b}
    return solved


def shape(term):
    """The term with its variables numbered in order of appearance."""
    return put({v: Var(str(n)) for n, v in enumerate(dict.fromkeys(variables(term)))}, term)


def is_mgu(pairs, expressions):
    """Read with the variable first, as it stands or applied until nothing changes."""
    sigma, best = dict(pairs), mgu((expressions[0], other) for other in expressions[1:])
    if best is None or not all(isinstance(v, Var) and sigma[v] == t for v, t in pairs):
        return False
    whole = result = Fn("", tuple(expressions))
    for _ in range(len(sigma) + 1):
        result = put(sigma, result)
        if len(set(result.args)) == 1 and shape(result) == shape(put(best, whole)):
            return True
    return False


def resolve(first, second):
    """Binary resolvents."""
    apart = {v: Var(v.name + "'") for _, atom in second for v in variables(atom)}
    second = [(sign, put(apart, atom)) for sign, atom in second]
    for a, b in product(first, second):
        if a[0] != b[0] and (sigma := mgu([(a[1], b[1])])) is not None:
            yield tidied(sigma, [one for one in first if one != a] + [one for one in second if one != b])


def tidied(sigma, literals):
    literals = list(dict.fromkeys((sign, put(sigma, atom)) for sign, atom in literals))
    names = dict.fromkeys(v for _, atom in literals for v in variables(atom))
    fresh = {v: Var(f"{'xyzuvw'[n % 6]}{n // 6 or ''}") for n, v in enumerate(names)}
    return tuple(Literal(sign, put(fresh, atom)) for sign, atom in literals)


def factors(clause):
    for a, b in product(clause, clause):
        if a != b and a[0] == b[0] and (sigma := mgu([(a[1], b[1])])) is not None:
            yield tidied(sigma, clause)


def is_end(clause):
    return [atom.name for _, atom in clause] in ([], ["ANSWER"])


def random_refutation(clauses, rng):
    """Lines of (clause, the numbers of its parents), found in a random order and seldom shortest."""
    waiting = [(tidied({}, clause), (), number) for number, clause in enumerate(clauses, start=1)]
    seen, done = {frozenset(node[0]) for node in waiting}, []
    while waiting:
        node = min(waiting, key=lambda one: len(one[0]) + 2.5 * rng.random())
        waiting.remove(node)
        if is_end(node[0]):
            break
        done.append(node)
        new = [(clause, (node,), None) for clause in factors(node[0])]
        new += [(clause, (node, other), None) for other in done for clause in resolve(node[0], other[0])]
        for one in new:
            if frozenset(one[0]) not in seen and len(one[0]) <= 6:
                seen.add(frozenset(one[0]))
                waiting.append(one)
    else:
        return None
    lines, numbers = [], {}

    def write(one):
        if one[2] is None and id(one) not in numbers:
            parents = [write(parent) for parent in one[1]]
            lines.append((one[0], parents))
            numbers[id(one)] = len(clauses) + len(lines)
        return one[2] or numbers[id(one)]

    write(node)
    return lines


def has_refutation(clauses, steps):
    """By trying every sequence of so many resolution steps."""

    def with_factors(clause):
        return [clause, *(inner for factor in factors(clause) for inner in with_factors(factor))]

    def search(known, candidates, left):
        for index, clause in enumerate(candidates):
            if is_end(clause):
                return True
            if len({(sign, atom.name) for sign, atom in clause} - {(True, "ANSWER")}) < left:
                ours = with_factors(clause)
                more = [new for one in ours for other in known + ours for new in resolve(one, other)]
                if search(known + ours, list(dict.fromkeys(candidates[index + 1 :] + more)), left - 1):
                    return True
        return False

    given = [factor for clause in clauses for factor in with_factors(tidied({}, clause))]
    return steps > 0 and search(
        given, list(dict.fromkeys(c for a in given for b in given for c in resolve(a, b))), steps
    )


def z3_entails(premises, conclusion):
    thing, fresh = z3.DeclareSort("Thing"), count()

    def walk(item, bound):
        if isinstance(item, Var):
            return bound[item]
        if isinstance(item, Atom | Fn):
            result = z3.BoolSort() if isinstance(item, Atom) else thing
            return z3.Function(item.name, *[thing] * len(item.args), result)(*(walk(arg, bound) for arg in item.args))
        if isinstance(item, Not):
            return z3.Not(walk(item.body, bound))
        if isinstance(item, Compound):
            return {"∧": z3.And, "∨": z3.Or, "→": z3.Implies}[item.op](*(walk(part, bound) for part in item.parts))
        variable = z3.Const(f"?{next(fresh)}", thing)
        body = walk(item.body, {**bound, item.variable: variable})
        return (z3.ForAll if item.quantifier == "∀" else z3.Exists)([variable], body)

    solver = z3.SimpleSolver()
    solver.set("rlimit", 300_000)
    solver.add(*(walk(premise, {}) for premise in premises), z3.Not(walk(conclusion, {})))
    return solver.check() == z3.unsat


def z3_accepts(clauses, lines):
    """Whether the lines reach the end, and z3 proves each from two clauses before it."""
    known = list(clauses)
    for line, parents in lines:
        cited = [[known[number - 1] for number in parents if number <= len(known)]]
        pairs = cited + [[a, b] for index, a in enumerate(known) for b in known[index:]]
        if not any(z3_entails(map(closed, pair), closed(line)) for pair in pairs):
            return False
        if is_end(line):
            return True
        known.append(line)
    return False

"""Simulated students of logic: they rewrite an answer or spoil it, and type it in their own way."""

from generator.first_order.syntax import Atom, Compound, Fn, Literal, Not, Quantified, Var
from tests.logic_reference import put, variables

NOTATIONS = [
    dict(zip("¬∧∨→↔∀∃≠", signs, strict=True))
    for signs in (
        ["¬", " ∧ ", " ∨ ", " → ", " ↔ ", "(∀{})", "(∃{})", " ≠ "],
        ["┐", "∧", "∨", "⇒", "⇔", "∀{}", "∃{}", "≠"],
        ["~", " & ", " | ", " -> ", " <-> ", "forall {} ", "exists {} ", " != "],
        ["!", " /\\ ", " \\/ ", " => ", " <=> ", "all {} ", "(exists {})", "<>"],
        ["not ", " and ", " or ", " implies ", " iff ", "for all {} ", "there exists {} ", " /= "],
        ["\\neg ", " \\land ", " \\lor ", " \\to ", " \\leftrightarrow ", "\\forall {}\\, ", "\\exists {} ", " \\neq "],
        ["﹁", " ^ ", " v ", "→", "≡", "∀{} ", "∃{} ", "≠"],
    )
]
FULL_WIDTH = str.maketrans("(),{}=", "（），｛｝＝")
OTHER = {"∧": "∨", "∨": "∧", "∀": "∃", "∃": "∀"}


def typed_term(term):
    if isinstance(term, Var) or not term.args:
        return term.name
    return f"{term.name}({', '.join(map(typed_term, term.args))})"


def typed_formula(formula, rng):
    signs = rng.choice(NOTATIONS)

    def walk(part):
        match part:
            case Atom("=", (a, b)):
                return f"({typed_term(a)} = {typed_term(b)})"
            case Not(Atom("=", (a, b))):
                return f"({typed_term(a)}{signs['≠']}{typed_term(b)})"
            case Atom():
                return typed_term(part)
            case Not(body):
                return signs["¬"] + walk(body)
            case Quantified(quantifier, variable, body):
                return signs[quantifier].format(variable.name) + walk(body)
        return rng.choice(["({})", "({})", "[{}]"]).format(signs[part.op].join(map(walk, part.parts)))

    return walk(formula).translate(FULL_WIDTH if rng.random() < 0.15 and "\\" not in signs["¬"] else {})


def somewhere(change, formula, rng):
    """Change one subformula. `change` is also told the variables in scope there."""

    def places(part, scope, put_back):
        yield part, scope, put_back
        if isinstance(part, Not):
            yield from places(part.body, scope, lambda new: put_back(Not(new)))
        elif isinstance(part, Quantified):
            inside = [*scope, part.variable]
            yield from places(part.body, inside, lambda new: put_back(Quantified(part.quantifier, part.variable, new)))
        elif isinstance(part, Compound):
            for i, inner in enumerate(part.parts):
                yield from places(
                    inner,
                    scope,
                    lambda new, i=i: put_back(Compound(part.op, (*part.parts[:i], new, *part.parts[i + 1 :]))),
                )

    part, scope, put_back = rng.choice(list(places(formula, [], lambda new: new)))
    return put_back(change(part, scope, rng))


def renamed_variables(formula, names, bound=None):
    match formula:
        case Atom(name, args):
            return Atom(name, tuple(put(bound or {}, arg) for arg in args))
        case Not(body):
            return Not(renamed_variables(body, names, bound))
        case Quantified(quantifier, variable, body):
            new = Var(next(names))
            return Quantified(quantifier, new, renamed_variables(body, names, {**(bound or {}), variable: new}))
    return Compound(formula.op, tuple(renamed_variables(part, names, bound) for part in formula.parts))


def _law(part, scope, rng):
    """One law of logic. No two quantifiers may share a variable."""
    match part:
        case Compound("∧" | "∨" | "→" as op, (*first, Quantified(quantifier, variable, body))) if rng.random() < 0.6:
            return Quantified(quantifier, variable, Compound(op, (*first, body)))
        case Compound("→", (Quantified(quantifier, variable, body), q)) if rng.random() < 0.6:
            return Quantified(OTHER[quantifier], variable, Compound("→", (body, q)))
        case Compound("→", (Compound("∧", (p, *rest)), q)) if rng.random() < 0.4 and rest:
            return Compound("→", (p, Compound("→", (Compound("∧", tuple(rest)), q))))
        case Compound("→", (p, q)):
            laws = Compound("∨", (Not(p), q)), Compound("→", (Not(q), Not(p))), Not(Compound("∧", (p, Not(q))))
            return rng.choice(laws)
        case Compound("∧" | "∨" as op, parts):
            de_morgan = Not(Compound(OTHER[op], tuple(map(Not, parts))))
            return rng.choice([Compound(op, tuple(rng.sample(parts, len(parts)))), de_morgan])
        case Quantified(quantifier, variable, body):
            return Not(Quantified(OTHER[quantifier], variable, Not(body)))
        case Not(Not(body)):
            return body
        case Atom("=", (a, b)):
            return Atom("=", (b, a))
    return Not(Not(part))


def rewritten(formula, rng):
    formula = renamed_variables(formula, iter(rng.sample(["x", "y", "z", "u", "w", "p", "t", "x1", "y'"], 9)))
    for _ in range(rng.randint(1, 5)):
        formula = somewhere(_law, formula, rng)
    return formula


def _slip(part, scope, rng):
    match part:
        case Quantified(quantifier, variable, Quantified(inner, other, body)) if rng.random() < 0.4:
            return Quantified(inner, other, Quantified(quantifier, variable, body))
        case Quantified(quantifier, variable, body) if rng.random() < 0.8:
            return Quantified(OTHER[quantifier], variable, body)
        case Compound(op, (first, *rest)) if rest and rng.random() < 0.9:
            others = Compound(op, tuple(rest)) if len(rest) > 1 else rest[0]
            joined = [Compound(other, pair) for other in "∧∨→↔" for pair in ((first, others), (others, first))]
            return rng.choice([first, others, *joined])
        case Atom(name, args) if scope and rng.random() < 0.7:
            return Atom(name, tuple(rng.choice([*scope, *args]) for _ in args))
        case Not(body):
            return body
    return Not(part)


def mutated(formula, rng):
    for _ in range(rng.choice((1, 1, 2))):
        formula = somewhere(_slip, formula, rng)
    return formula


def mutated_term(term, pool, rng):
    if isinstance(term, Fn) and term.args and rng.random() < 0.6:
        args, index = list(term.args), rng.randrange(len(term.args))
        args[index] = mutated_term(args[index], pool, rng)
        return Fn(term.name, tuple(args))
    return rng.choice(pool)


def mutated_clauses(clauses, rng):
    """One clause dropped, or one literal dropped, negated, added or given another argument."""
    clauses, index = list(clauses), rng.randrange(len(clauses))
    literals = [literal for clause in clauses for literal in clause]
    clause = rng.sample(clauses[index], len(clauses[index]))
    pool = [Var("x"), Var("z9"), Fn("c"), *(arg for _, atom in literals for arg in atom.args)]
    match rng.randrange(5), clause:
        case 0, _ if len(clauses) > 1:
            return [*clauses[:index], None, *clauses[index + 1 :]]
        case 1, [_, *rest] if rest:
            clause = rest
        case 2, [(sign, atom), *rest]:
            clause = [Literal(not sign, atom), *rest]
        case 3, [(sign, atom), *rest] if atom.args:
            at = rng.randrange(len(atom.args))
            args = (*atom.args[:at], mutated_term(atom.args[at], pool, rng), *atom.args[at + 1 :])
            clause = [Literal(sign, Fn(atom.name, args)), *rest]
        case _:
            clause = [*clause, rng.choice(literals)] if literals else clause
    return [*clauses[:index], tuple(clause), *clauses[index + 1 :]]


def with_own_skolem_names(clauses, known, rng):
    """Other names, and the arguments in another order."""
    names, chosen = iter(rng.sample(["k", "m", "g", "sk1", "h", "d"], 6)), {}

    def walk(term):
        if isinstance(term, Var):
            return term
        args = tuple(map(walk, term.args))
        if term.name in known:
            return Fn(term.name, args)
        if term.name not in chosen:
            chosen[term.name] = next(names), rng.sample(range(len(args)), len(args))
        name, order = chosen[term.name]
        # After a slip, one function may stand with two numbers of arguments.
        return Fn(name, tuple(args[index] for index in order) if len(order) == len(args) else args)

    return [tuple(Literal(sign, Fn(atom.name, tuple(map(walk, atom.args)))) for sign, atom in c) for c in clauses]


def typed_clause(clause, signs, rng):
    old = list(dict.fromkeys(v for _, atom in clause for v in variables(atom)))
    new = dict(
        zip(old, map(Var, rng.sample(["x", "y", "z", "u", "w", "x1", "y2", "z'", "u3", "w4"], len(old))), strict=True)
    )
    literals = [signs["¬"] * (not sign) + typed_term(put(new, atom)) for sign, atom in rng.sample(clause, len(clause))]
    return signs["∨"].join(literals) or rng.choice(["NIL", "□", "⊥", "{}", "nil", "[]", "空子句"])


def typed_clauses(clauses, rng):
    signs = rng.choice(NOTATIONS)
    texts = [typed_clause(clause, signs, rng) for clause in clauses]
    numbered = [rng.choice(["({}) {}", "{}. {}", "C{}: {}"]).format(*pair) for pair in enumerate(texts, start=1)]
    return rng.choice(["\n".join(texts), "; ".join(texts), "{" + ", ".join(texts) + "}", "\n".join(numbered)])


def typed_proof(lines, first_number, rng):
    signs = rng.choice(NOTATIONS)
    form = rng.choice(
        [
            "{clause}",
            "({number}) {clause}   {a},{b}",
            "{number}. {clause}  R[{a},{b}a]",
            "({number}) {clause} (from {a} and {b})",
            "（{number}）{clause}  由（{a}）与（{b}）归结",
            "由({a})和({b})归结得 ({number}) {clause}",
            "{clause}  [{a}, {b}] {{}}",
        ]
    )
    return "\n".join(
        form.format(number=number, clause=typed_clause(clause, signs, rng), a=parents[0], b=parents[-1])
        for number, (clause, parents) in enumerate(lines, start=first_number)
    )


def typed_bindings(pairs, rng):
    form = rng.choice(["{t}/{x}", "{x}/{t}", "{x} = {t}", "{x}→{t}", "{x} := {t}"])
    text = ", ".join(form.format(x=typed_term(x), t=typed_term(t)) for x, t in rng.sample(pairs, len(pairs)))
    return rng.choice(["{{{}}}", "σ = {{{}}}", "{}", "mgu: [{}]"]).format(text) if pairs else "{}"

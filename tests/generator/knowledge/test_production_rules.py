import re

import networkx as nx
import pytest

import examsmith
from generator.errors import InputError
from tests.helpers import drawn, marked, statuses

KIND = "production-rules"
UNCERTAIN = {
    "rules": ["IF E1 AND E2 THEN A (0.5)", "IF A THEN H (0.8)", "IF E3 THEN H (-0.5)"],
    "evidence": {"E1": 0.8, "E2": 0.9, "E3": 0.4},
}
CHAINED = {"rules": ["IF C THEN G", "IF A THEN B", "IF A AND B THEN C", "IF A THEN D"], "facts": ["A"], "goal": "G"}


def key(given):
    return examsmith.solve({"kind": KIND, "given": given})["key"]


def problems(method):
    return [(p.given.data(), p.key("en")) for p in drawn(KIND, 90) if p.given.method == method]


def horn_rules(given):
    sides = (rule.removeprefix("IF ").split(" THEN ") for rule in given["rules"])
    return {f"r{n}": (body.split(" AND "), head) for n, (body, head) in enumerate(sides, start=1)}


def test_forward_chaining_replays_with_the_best_rule_at_each_cycle():
    for given, answers in problems("forward"):
        rules, database = horn_rules(given), list(given["facts"])
        for cycle, fired in enumerate(answers["fired"].split(", ")):
            assert given["goal"] not in database
            ready = [
                name for name, (body, head) in rules.items() if set(body) <= set(database) and head not in database
            ]
            assert cycle or ready == answers["conflict"].split(", ")
            if given["conflict"] == "recent":
                newest = next(fact for fact in database[::-1] if any(fact in rules[name][0] for name in ready))
                ready = [name for name in ready if newest in rules[name][0]]
            assert fired == ready[0]
            database.append(rules[fired][1])
        assert database[-1] == given["goal"]


def test_backward_chaining_is_a_preorder_of_the_and_or_graph_less_what_is_never_reached():
    for given, answers in problems("backward"):
        rules, true = horn_rules(given), set(given["facts"])
        for _ in rules:
            true |= {head for body, head in rules.values() if set(body) <= true}
        ranked = list(rules)
        if given["conflict"] == "specific":
            ranked.sort(key=lambda name: -len(rules[name][0]))
        search, proof, settled = nx.DiGraph(), nx.DiGraph(), set()
        for name in (name for name in ranked if rules[name][1] not in settled):
            body, head = rules[name]
            holds = [fact in true for fact in body]
            search.add_edges_from([(head, name), *((name, fact) for fact in body[: [*holds, False].index(False) + 1])])
            if all(holds):
                settled.add(head)
                proof.add_edges_from([(head, name), *((name, fact) for fact in body)])
        order = nx.dfs_preorder_nodes(search, given["goal"])
        assert [name for name in order if name in rules] == answers["tried"].split(", ")
        assert nx.descendants(proof, given["goal"]) & set(rules) == set(answers["proof"].split(", "))


def test_combination_agrees_with_pooling_belief_and_disbelief_apart():
    for given, answers in problems("certainty"):
        if given["opposite"] == "scaled":
            cf, doubt = dict(given["evidence"]), {"for": 1, "against": 1}
            for rule in given["rules"]:
                body, head, strength = re.fullmatch(r"IF (.*) THEN (\w) \((.*)\)", rule).groups()
                first, *rest = (cf[name] for name in re.findall(r"\b(?:E\d|[AB])\b", body))
                outer, inner = ({"AND": min, "OR": max}[word] for word in [*re.findall("AND|OR", body), "OR", "OR"][:2])
                cf[head] = float(strength) * max(0, outer(first, inner(rest)) if rest else first)
                if head == "H":
                    doubt["for" if cf[head] > 0 else "against"] *= 1 - abs(cf[head])
            expected = cf["A"], cf["B"], (doubt["against"] - doubt["for"]) / max(doubt.values())
            assert [float(answers[f"cf{n}"]) for n in (1, 2, 3)] == pytest.approx(expected, abs=0.00051)


def test_a_published_exercise_in_certainty_factors():
    """https://www.wkda.cn/ask/yxttmetetoptzzo.html, which adds factors of opposite signs."""
    rules = ["IF C11 ∨ C12 THEN H1 (0.7)", "IF H1 THEN H (0.5)", "IF C21 ∧ C22 THEN H (-0.6)"]
    rules.append("IF (C31 ∧ C32) ∨ C33 THEN H (0.8)")
    evidence = {"C11": 0.8, "C12": 0.9, "C21": 0.3, "C22": 0.6, "C31": 0.9, "C32": 0.5, "C33": 0.7}
    answers = key({"rules": rules, "evidence": evidence, "opposite": "sum", "decimals": 4})
    assert answers == {"cf1": "0.63", "each2": "[0.315, -0.18, 0.56]", "cf2": "0.6194"}


def test_two_negative_factors_strengthen_each_other():
    assert key({"rules": ["IF E THEN H (-0.5)", "IF E THEN H (-0.4)"], "evidence": {"E": 1}})["cf1"] == "-0.7"


def test_rules_in_words_and_either_direction():
    rules = ["if croaks and eats flies then frog", "IF 会唱歌 THEN 金丝雀", "IF 金丝雀 OR frog THEN pet"]
    given = {"rules": rules, "facts": ["croaks", "eats flies"], "goal": "pet"}
    assert key(given)["fired"] == "r1, r3"
    assert key(given | {"method": "backward"}) == {"tried": "r3, r2, r1", "proof": "r1, r3"}


@pytest.mark.parametrize(("conflict", "fired"), [("last", "r4, r2, r3, r1"), ("specific", "r2, r3, r1")])
def test_the_priority_decides(conflict, fired):
    assert key(CHAINED | {"conflict": conflict})["fired"] == fired


def test_a_circular_argument_fails():
    given = {"rules": ["IF B THEN G", "IF G THEN B"], "facts": ["A"], "goal": "G", "method": "backward"}
    assert key(given) == {"tried": "r1, r2", "proof": "none"}


def test_a_slip_in_certainty_costs_marks_once():
    found = statuses(KIND, UNCERTAIN, cf1="0.45", each2="0.36, -0.2", cf2="0.2")
    assert found == {"cf1": "wrong", "each2": "carried", "cf2": "carried"}
    assert marked(KIND, UNCERTAIN, cf1="0.45")["cf1"]["mistake"] == "min-and-max-swapped"


@pytest.mark.parametrize("text", ["r2 r3 r1", "R2→R3→R1", "ｒ２、ｒ３、ｒ１。", "1. r2 2. r3 3. r1"])
def test_rules_as_people_type_them(text):
    assert statuses(KIND, CHAINED, fired=text) == {"fired": "correct"}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (CHAINED | {"rules": ["A -> G"]}, "rules #1.*not a rule"),
        (CHAINED | {"rules": ["IF (A OR B THEN G"]}, "not closed"),
        (CHAINED | {"rules": ["IF A AND THEN G"]}, "missing"),
        (CHAINED | {"rules": ["IF NOT A THEN G"]}, "no NOT"),
        (CHAINED | {"rules": ["IF A THEN G (0.5)"]}, "has a certainty factor"),
        (CHAINED | {"goal": "Z"}, "goal.*unknown conclusion"),
        (CHAINED | {"method": "backward", "goal": None}, "needs a 'goal'"),
        (CHAINED | {"method": "backward", "rules": ["IF B THEN G", "IF C THEN B", "IF D THEN C"] * 6}, "200 steps"),
        (UNCERTAIN | {"evidence": {"E1": 2}}, "E1.*between -1 and 1"),
        (UNCERTAIN | {"evidence": {"E1": 1}}, "'E2' is not in 'evidence'"),
        (UNCERTAIN | {"rules": ["IF A THEN H (1)", "IF H THEN A (1)"]}, "circle"),
        ({"rules": ["IF E THEN H (1)", "IF E THEN H (-1)"], "evidence": {"E": 1}}, "cannot be combined"),
    ],
)
def test_a_bad_given_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        key(given)

"""Marks come in steps, and a person who has only the scheme's words gives the grader's mark."""

import re
from fractions import Fraction
from functools import cache
from itertools import combinations, islice

import pytest

import examsmith
from examsmith.exams.method_marks import method_marks
from generator.answers.bank import Blanks, Essay
from generator.answers.numeric import Numbers, write_array
from generator.drawing import Deck, seed_of
from generator.first_order.effort import Effort
from generator.first_order.inference import resolvents
from generator.first_order.printing import show_clause
from generator.matrices import flatten, reshape, shape
from generator.mistakes import mistaken_answers
from generator.registry import find_kind, read_problem
from generator.steps import HALVES
from generator.text import Text
from graders.facets.rules import ITEMS
from graders.facets.scales import fair_scale, in_words
from graders.marking import mark
from graders.registry import type_of
from graders.slips import slips
from tests.helpers import KINDS, LEVELS

WHOLE = Fraction(1)
NUMBER = r"(\d+(?:\.5)?)"


@cache
def dealt(kind, level, step=HALVES, index=0):
    """A problem with every part asked, on this step."""
    problem = Deck().deal(find_kind(kind), find_kind(kind).options_at(level), seed_of("steps", index))
    return problem.asking(list(problem.work.parts), step=step)


def rule_of(problem, part):
    key = problem.answers[part]
    return type_of(key).rule(key, problem.marks[part], problem.step)


def as_a_marker_reads(note, marks, faults):
    """Apply the Chinese words of a rule to an answer with so many faults."""
    if found := re.search(rf"每\D+ (\d+) \w扣 {NUMBER} 分", note):
        return max(0, marks - Fraction(found[2]) * -(-faults // int(found[1])))
    if found := re.search(rf"得 {NUMBER} 分，此后每增加 1 \w再扣 {NUMBER} 分", note):
        return max(0, Fraction(found[1]) - Fraction(found[2]) * (faults - 1))
    for least, most, earned in re.findall(rf"(\d+)(?:～(\d+))? \w得 {NUMBER} 分", note):
        if int(least) <= faults <= int(most or least):
            return Fraction(earned)
    assert "再多不得分" in note or "全对才得分" in note, note
    return 0


@pytest.mark.parametrize(
    ("marks", "count", "words"),
    [
        (2, 4, "每错 1 项扣 0.5 分，扣完为止"),
        (9.5, 4, "每错 1 项扣 2.5 分，扣完为止"),
        (2, 16, "每错 4 项扣 0.5 分（不足 4 项按 4 项计），扣完为止"),
        (2, 3, "错 1 项得 1.5 分，2 项得 0.5 分，再多不得分"),
        (10, 9, "错 1 项得 8 分，此后每增加 1 项再扣 1 分，扣完为止"),
    ],
)
def test_a_scale_is_said_in_its_simplest_form(marks, count, words):
    assert in_words(fair_scale(Fraction(marks), count, HALVES), ITEMS).zh == words


@pytest.mark.parametrize("step", [HALVES, WHOLE])
def test_every_scale_is_what_its_words_say_and_stays_near_exact_shares(step):
    for marks in (step * steps for steps in range(2, 25)):
        for count in range(2, 19):
            scale = fair_scale(marks, count, step)
            assert scale[0] == marks > scale[1] and scale[-1] == 0 and list(scale) == sorted(scale, reverse=True)
            assert marks - scale[1] < marks / count + step or scale[1] == scale[2] * (count - 1) / (count - 2)
            for faults, earned in enumerate(scale[1:], start=1):
                exact = marks * (count - faults) / count
                assert earned % step == 0 and -step < exact - earned < max(step, marks / 4)
                assert faults <= count / 2 or earned <= exact + step / 2
                assert not scale[1] or as_a_marker_reads(in_words(scale, ITEMS).zh, marks, faults) == earned


@pytest.mark.parametrize("kind", KINDS)
def test_every_mistake_earns_whole_steps_and_the_scheme_lists_the_graders_mark(kind):
    for level, step in zip(LEVELS, (WHOLE, HALVES, HALVES), strict=True):
        problem = dealt(kind, level, step)
        listed = {(part, m.name): s.score for part, some in slips(problem).items() for s in some for m in s.mistakes}
        marked = {}
        for mistake in problem.kind.mistakes:
            wrong = {part: answer for part, answer in mistaken_answers(mistake, problem).items() if answer.has_key()}
            typed = {part: answer.key("en") for part, answer in wrong.items()}
            for part, verdict in mark(problem, typed).parts.items():
                assert verdict.max % step == 0 and (verdict.score or 0) % step == 0
                assert (verdict.score == verdict.max) == (verdict.status in ("correct", "carried"))
                if part in typed and verdict.status != "correct" and typed[part] != problem.key("en")[part]:
                    marked[part, mistake.name] = verdict.score
        assert listed == marked
        for part in problem.marks:
            rule, method = rule_of(problem, part), method_marks(problem, part)
            words = " ".join(text.zh for text in (rule.note, *rule.rows, *rule.general_rules()))
            assert all(Fraction(marks) % step == 0 for marks in re.findall(r"([\d.]+) 分", words)), words
            assert "≈" not in words
            assert not method or (method.marks % step == 0 and 0 < method.marks < problem.marks[part])


@pytest.mark.parametrize("kind", KINDS)
def test_wrong_entries_cost_what_the_rule_says(kind):
    problem = dealt(kind, "hard")
    for part, key in problem.answers.items():
        if isinstance(key, Numbers) and not key.masked:
            cells, alone = flatten(key.cells), problem.asking({part: float(problem.marks[part])})
            for faults in {1, (len(cells) + 1) // 2, len(cells)}:
                spoilt = [cell + 37 + place if place < faults else cell for place, cell in enumerate(cells)]
                typed = write_array(reshape(spoilt, shape(key.cells)[1]), key.decimals)
                by_the_words = as_a_marker_reads(rule_of(alone, part).note.zh, alone.total, faults)
                assert mark(alone, {part: typed}).score == by_the_words < alone.total


@pytest.mark.parametrize(
    ("kind", "part", "between"),
    [
        ("alpha-beta", "pruned", ", "),
        ("alpha-beta", "nodes", ", "),
        ("alpha-beta", "cuts", ", "),
        ("a-star", "order", ", "),
        ("a-star", "table", "; "),
        ("clause-form", "clauses", "\n"),
        ("state-space", "successors", ", ("),
        ("knowledge-graph", "triples", "; "),
    ],
)
@pytest.mark.parametrize("marks", [2, 5])
def test_leaving_off_the_last_item_costs_what_the_rule_says(kind, part, between, marks):
    problem = dealt(kind, "hard").asking({part: marks})
    typed = problem.key("en")[part].rpartition(between)[0]
    assert mark(problem, {part: typed}).score == as_a_marker_reads(rule_of(problem, part).note.zh, marks, 1)


def checked(kind, given, part, marks, text, step=0.5):
    problem = {"kind": kind, "given": given, "parts": {part: marks}, "answers": {part: text}, "mark_step": step}
    return examsmith.check(problem, lang="zh")["parts"][part]


def test_the_feedback_says_what_was_taken_off_and_a_bare_problem_stays_exact():
    given = {"input": [1], "layers": [{"weights": [[2], [3], [4]]}]}
    verdict = checked("fnn", given, "z1", 2, "2, 3, 5")
    assert (verdict["score"], "本问扣 0.5 分。" in verdict["feedback"]) == (1.5, True)
    assert checked("fnn", given, "z1", 2, "2, 3, 5", step=None)["score"] == 1.3333


@pytest.mark.parametrize(("marks", "step", "score"), [(3, 0.5, 2.5), (3, 1, 2), (1, 1, 1)])
def test_one_place_too_few_costs_one_step_but_never_the_last(marks, step, score):
    given = {"input": [3], "layers": [{"weights": [[1]], "activation": "sigmoid"}]}
    assert checked("fnn", given, "a1", marks, "0.95", step)["score"] == score


def test_a_size_loses_a_deduction_for_each_wrong_side():
    given = {"input": [8, 8, 1], "layers": [{"type": "conv", "filters": 4, "kernel": 3}]}
    scores = [checked("cnn-shapes", given, "size1", 2, text)["score"] for text in ("6x6x5", "6x7x4", "6x7x5", "7x7x4")]
    assert scores == [1.5, 1, 0.5, 0]


def test_the_cap_on_invented_work_is_on_the_step():
    given = {"input": [[4, 1, -1], [-2, 0, 3], [2, 5, -3]], "filters": [{"kernel": [[1, 2], [-2, 1]]}]}
    problem = {"kind": "conv-pool", "given": {**given, "pool": {"window": 2}}, "parts": {"z1": 3, "a1": 2, "y1": 2}}
    answers = {"z1": "21 -17; 30 19", "a1": "21 0; 30 19", "y1": "30"}
    assert examsmith.check({**problem, "answers": answers, "mark_step": 0.5})["score"] == 1.5


CHAIN = {"clauses": ["P", "¬P ∨ Q", "¬Q ∨ R", "¬R ∨ S", "¬S", "¬P ∨ T"]}


def test_a_proofs_rule_lists_the_clauses_on_its_shortest_refutations():
    problem = read_problem({"kind": "resolution", "given": CHAIN, "parts": {"proof": 6}, "mark_step": 0.5})
    rows = [row.en.removeprefix("For ").split(": ") for row in rule_of(problem, "proof").rows[:-1]]
    listed = {marks: {frozenset(clause.split(" ∨ ")) for clause in clauses.split("; ")} for marks, clauses in rows}
    assert {marks: sorted(" ".join(sorted(clause)) for clause in some) for marks, some in listed.items()} == {
        "1.5": ["Q", "R ¬P", "S ¬Q", "¬R"],
        "3": ["R", "S ¬P", "¬Q"],
        "4.5": ["S", "¬P"],
    }


@pytest.mark.parametrize(
    ("proof", "score"),
    [
        ("T; Q; R; S; NIL", 6),
        ("T", 0),
        ("Q; R", 3),
        ("T; Q; R; S", 4.5),
        ("T; ¬R; ¬P ∨ R; Q; R", 1.5),
        ("Q; ¬R; R", 4.5),
        ("Q; ¬T; R; S; NIL", 4.5),
        ("R; S; NIL", 3),
        ("S; NIL", 0),
        ("NIL", 0),
    ],
)
def test_a_proof_earns_by_the_best_listed_clause_in_its_first_lines(proof, score):
    assert checked("resolution", CHAIN, "proof", 6, proof)["score"] == score


@pytest.mark.parametrize("level", LEVELS)
def test_listing_resolvents_blindly_earns_a_quarter_at_most(level):
    for index in range(5):
        problem = dealt("resolution", level, index=index).asking(["proof"])
        pairs = combinations(problem.answers["proof"].basis.clauses, 2)
        lines = dict.fromkeys(show_clause(found.clause) for pair in pairs for found in resolvents(*pair, Effort()))
        assert mark(problem, {"proof": "\n".join(islice(lines, 12))}).score <= problem.total / 4


@pytest.mark.parametrize("level", LEVELS)
def test_a_plan_or_a_proof_that_stops_earns_what_the_scheme_lists_beside_its_last_line(level):
    problem = dealt("state-space", level).asking(["plan"])
    states, rows = problem.key("en")["plan"].split(" → "), rule_of(problem, "plan").rows
    for end in range(2, len(states)):
        listed = [Fraction(re.search(NUMBER, row.en)[1]) for row in rows if states[end - 1] in row.en]
        assert mark(problem, {"plan": " → ".join(states[:end])}).score == max(listed, default=0)
    problem = dealt("resolution", level).asking(["proof"])
    all_but_the_end = problem.key("en")["proof"].rpartition("\n")[0]
    nearly = Fraction(re.search(NUMBER, rule_of(problem, "proof").rows[-1].en)[1])
    assert mark(problem, {"proof": all_but_the_end}).score == nearly


def same(*words):
    return tuple(Text(word, word) for word in words)


@pytest.mark.parametrize(
    ("points", "marks", "said"),
    [
        (("定义（3分）", "原理(2 分)。", "1分：举例"), 6, "各要点依次为 3、2、1 分。"),
        (("Defines it (3 marks)", "An example (1 mark)"), 2, "按本题分值折算，各要点依次为 1.5、0.5 分。"),
        (("定义", "原理", "举例"), 6, "共 3 个要点，每点 2 分。"),
        (("定义（3分）", "把数据按 8:2 分"), 6, "共 2 个要点，每点 3 分。"),
        (("定义", "原理", "举例"), 2, "共 3 个要点，缺 1 点得 1.5 分，2 点得 0.5 分，再多不得分。"),
    ],
)
def test_a_rubrics_points_may_have_their_own_marks(points, marks, said):
    key = Essay(Text("", ""), same(*points))
    assert type_of(key).rule(key, Fraction(marks), HALVES).note.zh == said + "意思相同即可。"


def test_a_synonym_that_only_pads_the_key_is_not_printed():
    key = Blanks((same("softmax", "Soft-max", "softmax function", "normalised exponential"),), (), False, False)
    assert key.markdown("zh") == "softmax / normalised exponential"


def test_a_number_is_printed_once_in_a_key():
    assert Blanks((same("9", "9.0", "nine", "九", "10"),), (), False, False).markdown("zh") == "9 / 10"

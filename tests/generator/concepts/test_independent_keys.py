"""Knowing some of the keys on a paper tells a student nothing about the others."""

from collections import Counter
from pathlib import Path

import pytest
import yaml

from examsmith.banks.reading import BankReader
from examsmith.exams.blueprint import Blueprint
from examsmith.exams.dealing import Dealer
from generator.registry import read_problem


def dealer(questions, seed="seed", folder=Path()):
    return Dealer(Blueprint.read({"questions": questions}), BankReader(folder), seed)


def keys(questions, count, **more):
    one = dealer(questions, **more)
    return [tuple(problem.key("en")["answer"] for problem in one.paper(str(code)).values()) for code in range(count)]


def is_even(values, kinds):
    """Whether so many kinds of value come about equally often: within four standard deviations."""
    counts = Counter(values)
    mean = counts.total() / kinds
    return len(counts) == kinds and all(abs(count - mean) < 4 * mean**0.5 for count in counts.values())


def test_three_single_choices_do_not_give_the_fourth():
    papers = keys([{"kind": "concept", "count": 4, "options": {"type": "single"}}], 400)
    # By chance, 24 papers in 256 use each letter once.
    assert 15 < sum(len(set(paper)) == 4 for paper in papers) < 60
    assert is_even([paper[2:] for paper in papers], 16)


def test_a_run_of_true_claims_does_not_call_for_a_false_one():
    assert is_even(keys([{"kind": "concept", "count": 4, "options": {"type": "true-false"}}], 400), 16)


@pytest.mark.parametrize("seed", "abcd")
def test_nor_does_a_level_that_has_few_claims(seed):
    options = {"type": "true-false", "topic": ["heuristic-search", "problem-reduction", "games"]}
    assert is_even(keys([{"kind": "concept", "count": 2, "options": options}], 100, seed=seed), 4)


def test_a_bank_whose_claims_are_mostly_true_does_not_pay_for_writing_true(tmp_path):
    claims = [{"type": "true-false", "text": f"Claim {n}", "answer": n > 2} for n in range(20)]
    (tmp_path / "own.yaml").write_text(yaml.safe_dump({"questions": claims}), encoding="utf-8")
    assert is_even(keys([{"kind": "concept", "count": 3, "bank": "own.yaml"}], 200, folder=tmp_path), 8)


def test_the_wording_of_her_own_question_does_not_settle_its_letter():
    def own(right):
        return {"kind": "concept", "given": {"type": "single", "text": "Which?", "right": right, "wrong": ["x", "y"]}}

    assert is_even(keys([own("p"), own("q")], 150), 9)


def test_one_pair_of_three_does_not_give_the_others():
    given = {"type": "matching", "text": "Match.", "pairs": [["a", "x"], ["b", "y"], ["c", "z"]]}
    assert is_even(keys([{"kind": "concept", "given": given}], 100), 6)


def test_a_stored_question_with_no_order_stays_as_it_was_printed():
    given = {"type": "matching", "text": "Match.", "pairs": [["a", "x"], ["b", "y"], ["c", "z"]]}
    stored = read_problem({"kind": "concept", "given": given})
    redrawn = dealer([{"id": "old", "kind": "concept", "given": given}, {"id": "new", "kind": "concept"}])
    assert {redrawn.paper(str(code), {"old": stored})["old"].key("en")["answer"] for code in range(9)} == {
        "1-A, 2-C, 3-B"
    }

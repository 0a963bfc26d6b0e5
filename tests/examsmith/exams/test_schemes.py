"""The marking scheme, its slips and rules, and the key by question."""

import io
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from pypdf import PdfReader

from examsmith.banks.reading import BankReader
from examsmith.documents.formats import text_files, typst_source
from examsmith.documents.pdf import TypstCompiler
from examsmith.exams import keys_by_question
from examsmith.exams.blueprint import Blueprint
from examsmith.exams.dealing import Dealer
from examsmith.exams.keys_by_question import KeysByQuestion
from examsmith.exams.marker_pages import key_cell
from examsmith.exams.schemes import scheme_page
from examsmith.exams.style import Style
from generator.answers.selection import Terms, from_the_start
from generator.kind import attempt
from generator.registry import read_problem
from generator.text import Text
from graders.marking import mark
from graders.registry import type_of
from graders.slips import slips
from tests.helpers import KINDS, drawn

NETWORK = {"input": [1, 2], "layers": [{"weights": [[1, 1], [2, -3]], "bias": [1, 0], "activation": "relu"}]}


def exam(questions, papers=1, language="en"):
    blueprint = Blueprint.read({"questions": questions})
    dealer = Dealer(blueprint, BankReader(Path()), "1")
    return Style(blueprint, language), {f"P{n:03}": dealer.paper(f"P{n:03}") for n in range(1, papers + 1)}


def markdown(page):
    return "\n".join(q.statement.markdown for section in page.sections for q in section.questions)


def keys(style, papers):
    collected = KeysByQuestion(style)
    for code, problems in papers.items():
        collected.add(code, problems)
    return list(collected.pages())


def test_a_slip_costs_marks_once():
    found = slips(read_problem({"kind": "fnn", "given": NETWORK, "parts": {"z1": 4, "a1": 2}}))
    no_bias = {
        part: (slip.answer.key("en"), slip.status, slip.score)
        for part in found
        for slip in found[part]
        if slip.mistakes[0].name == "bias-left-out"
    }
    assert no_bias == {"z1": ("[3, -4]", "partial", 2), "a1": ("[3, 0]", "carried", 2)}


def test_mistakes_that_coincide_share_a_slip():
    found = slips(read_problem({"kind": "pooling", "given": {"input": [[-9, 2], [-3, 1]], "window": 2}}))["output"]
    assert {slip.answer.key("en"): [m.name for m in slip.mistakes] for slip in found} == {
        "-2.25": ["average-for-max"],
        "-9": ["sign-ignored"],
    }
    tree = slips(read_problem({"kind": "alpha-beta", "given": {"tree": [[3, 5], [2, 9]]}}))
    assert any(len(slip.mistakes) > 1 for slip in tree["pruned"])


@pytest.mark.parametrize("kind", KINDS)
def test_slips_earn_what_the_grader_gives(kind):
    for problem in drawn(kind, 2)[1:]:
        listed = {
            (p, m.name): (s.status, s.score) for p, some in slips(problem).items() for s in some for m in s.mistakes
        }
        marked = {}
        for mistake in problem.kind.mistakes:
            typed = {p: a.key("en") for p, a in attempt(mistake.solve, problem.given).items() if a.has_key()}
            for part, verdict in mark(problem, typed).parts.items():
                if part in typed and verdict.status != "correct" and typed[part] != problem.key("en")[part]:
                    marked[part, mistake.name] = (verdict.status, verdict.score)
        assert listed == marked


@pytest.mark.parametrize(
    ("kind", "part", "between"),
    [
        ("alpha-beta", "pruned", ", "),
        ("alpha-beta", "nodes", ", "),
        ("a-star", "order", ", "),
        ("clause-form", "clauses", "\n"),
        ("resolution", "proof", "\n"),
        ("state-space", None, " → "),
        ("knowledge-graph", None, "; "),
    ],
)
def test_leaving_off_the_last_item_costs_what_the_rule_says(kind, part, between):
    problem = drawn(kind, 2)[1]
    part = part or next(name for name, key in problem.key("en").items() if between in key)
    short = problem.key("en") | {part: problem.key("en")[part].rpartition(between)[0]}
    marks = problem.marks[part]
    rule = type_of(problem.answers[part]).marking_rule(problem.answers[part], marks)
    assert marks - mark(problem, short).parts[part].score == rule.each


def test_a_tolerance_is_given_only_where_the_grader_has_one():
    layer = {"weights": [[1, 1], [1, 0]], "activation": "sigmoid"}
    answers = read_problem({"kind": "fnn", "given": {"input": [1, 2], "layers": [layer]}}).answers
    assert (
        type_of(answers["z1"]).marking_rule(answers["z1"], Fraction(3)).note.en == "1.5 for each of 2 entries. Exact."
    )
    assert type_of(answers["a1"]).marking_rule(answers["a1"], Fraction(3)).note.en.endswith("Within ±0.002.")


def test_other_right_answers_are_shown():
    assert key_cell(from_the_start([("S", "A", "G"), ("S", "B", "G")], "SABG"), "en").lines == ("S, A, G", "or S, B, G")
    words = (Text("a|b", "a|b"),)
    assert key_cell(Terms((words,), words), "en").lines == ("a\\|b",)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_kind_has_a_rule_and_prints(language):
    style = Style(Blueprint.read({"questions": [{"kind": kind} for kind in KINDS]}), language)
    problems = {kind: (p := drawn(kind, 2)[language == "zh"]).asking(list(p.work.parts)) for kind in KINDS}
    for problem in problems.values():
        for answer in problem.answers.values():
            assert "judgement" not in type_of(answer).marking_rule(answer, Fraction(6)).note.en or not answer.has_key()
    scheme, by_question = scheme_page(style, "A", problems), keys(style, {"A": problems})
    together = replace(scheme, sections=(*scheme.sections, *(page.sections[0] for page in by_question)))
    assert TypstCompiler().pdf(typst_source(together)).startswith(b"%PDF")
    assert "| --- |" not in text_files(together, "html")["A.html"]
    assert markdown(scheme).count(Text("Follow-through:", "同一处错误只扣一次分")[language]) == 1


def test_the_scheme_gives_key_rule_and_slips():
    style, papers = exam([{"kind": "fnn", "given": NETWORK, "parts": {"z1": 4, "a1": 2}}])
    text = markdown(scheme_page(style, "A", papers["P001"])).replace("\\[", "[").replace("\\]", "]")
    assert "**Key**\xa0\xa0\xa0[4, −4]\\\n**Marking**\xa0\xa0\xa02 entries: take off 2 for each that is wrong" in text
    assert "Method, 1.5: the weighted sum and any bias, with the values put in." in text
    assert "| [3, −4] | 2 | Bias left out |" in text
    assert "| [3, 0] | 2 | Carried: Bias left out |" in text
    assert "Proofs:" not in text


def test_each_paper_has_its_own_row_and_choices_share_a_table():
    style, papers = exam(
        [{"kind": "concept", "count": 3, "options": {"type": "single"}}, {"kind": "a-star", "id": "CON"}], 4
    )
    choices, search = keys(style, papers)
    assert (choices.code, search.code) == ("01-03", "04-CON")
    for code, problems in papers.items():
        *letters, route = (list(problem.key("en").values()) for problem in problems.values())
        assert f"| **{code}** | {' | '.join(key for (key,) in letters)} |" in markdown(choices)
        assert f"| **{code}** | {' | '.join(route)} |" in markdown(search)


def test_a_large_class_is_split_and_every_page_has_a_header(monkeypatch):
    monkeypatch.setattr(keys_by_question, "PAPERS_A_FILE", 50)
    style, papers = exam([{"kind": "pooling", "id": "pool"}], 60)
    first, second = keys(style, papers)
    assert (first.code, second.code) == ("01-pool-1", "01-pool-2")
    pages = [
        p.extract_text()
        for page in (first, second)
        for p in PdfReader(io.BytesIO(TypstCompiler().pdf(typst_source(page)))).pages
    ]
    assert len(pages) > 3 and all("Paper Answers" in text for text in pages)
    assert all(code in "".join(pages) for code in papers)


def test_a_teachers_words_stay_text_in_a_table():
    words = "a|b <b> 50% & #1"
    given = {"type": "fill-in", "text": "Say ___.", "blanks": [[words]]}
    style, papers = exam([{"kind": "concept", "given": given}] * 2, 2)
    for page in (scheme_page(style, "A", papers["P001"]), *keys(style, papers)):
        assert "<td>a|b &lt;b&gt; 50% &amp; #1</td>" in text_files(page, "html")[f"{page.code}.html"]

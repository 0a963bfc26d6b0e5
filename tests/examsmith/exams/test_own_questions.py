"""A teacher's own wording, her own problems for lettered papers, and papers that would share problems."""

import json
from random import Random
from zipfile import ZipFile

import openpyxl
import pytest

import examsmith
from examsmith import InputError
from examsmith.banks.reading import BankReader
from examsmith.exams.blueprint import Blueprint, Question
from examsmith.exams.exam import read_exam
from examsmith.lms.pools import pools
from examsmith.workflows.generating import Sitting, start_exam
from generator.drawing import draw_problem
from generator.own_wording import OwnWording
from generator.registry import all_kinds, read_problem
from generator.wording import asks, statement
from tests.helpers import make_exam, write_csv

FIRST = "{input: [[1, 5, 2, 0], [3, 4, 8, 6]], window: 2}"
SECOND = "{input: [[7, 1, 2, 9], [3, 4, 0, 6]], window: 2}"
POOLING = {"kind": "pooling", "given": {"input": [[1, "1/3"], [-2, 0.5]], "window": 2}}
MATRIX = r"\begin{bmatrix} 1 & \frac{1}{3} \\ -2 & 0.5 \end{bmatrix}"
WORDED = """questions:
- id: pool
  kind: pooling
  text: 'A camera shrinks its image. {{statement}}'
  prompts: {output: Find the small image.}
  wording_checked: true
"""
TWO_PAPERS = (
    "questions:\n- {id: mine, kind: pooling, level: hard, marks: 4, given: FIRST, papers: {B: {given: SECOND}}}"
).replace("FIRST", FIRST).replace("SECOND", SECOND)  # fmt: skip
SHARING = "questions: [{id: mine, kind: pooling, marks: 2, given: " + FIRST + "}, {kind: fnn, marks: 8}]\n"


def worded(text, language="en", problem=POOLING):
    return statement(read_problem({**problem, "wording": {"text": text}}), language).markdown


def update(home, blueprint, **choices):
    (home / "b.yaml").write_text(blueprint, encoding="utf-8")
    return examsmith.generate(home / "b.yaml", home / "exam", update=True, **choices)


def page(home, name):
    return (home / "exam" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("Pool $X = {{input}}$ by {{ window }}.", "Pool $X = {" + MATRIX + "}$ by $2$."),
        ("One\ntwo\n\n$$X = {{input}}$$\nthree", "One\\\ntwo\n\n$$\nX = {" + MATRIX + "}\n$$\n\nthree"),
        ("Row 2 is {{input.2}}, so ${{input.2.1}}^2$", "Row 2 is $(-2, 0.5)$, so ${-2}^2$"),
        ("*a* <b> << 1 + 1 >> $e^{\\frac{1}{2}}$", r"\*a\* \<b\> \<\< 1 + 1 \>\> $e^{\frac{1}{2}}$"),
        ("Look: {{data}}", "Look:\n\n$$\nX = " + MATRIX + "\n$$"),
    ],
)
def test_placeholders_are_filled_and_all_else_stays_text(text, markdown):
    assert worded(text) == markdown


def test_each_language_gets_its_own_text():
    text = {"en": "Window {{window}}", "zh": "窗口边长为 {{window}}"}
    assert (worded(text), worded(text, "zh")) == ("Window $2$", "窗口边长为 $2$")


def test_a_name_in_the_data_is_never_taken_for_math():
    given = {"sentence": r"$\input{x}$", "symbols": {"P": "it rains"}, "formula": "P"}
    assert worded("{{sentence}}", problem={"kind": "translation", "given": given}) == r"\$\\input{x}\$"
    with pytest.raises(InputError, match="outside the formula"):
        worded("$x {{sentence}}$", problem={"kind": "translation", "given": given})


@pytest.mark.parametrize("kind", [kind for kind in all_kinds() if not kind.draw_paper], ids=lambda kind: kind.name)
def test_the_excerpts_lose_nothing_but_the_opening_sentence(kind):
    problem = draw_problem(kind, kind.options_at("easy"), Random(0))
    for language in ("en", "zh"):
        usual = statement(problem, language)
        whole, rest, both = (
            statement(problem.worded(OwnWording.read({"text": text})), language)
            for text in ("{{statement}}", "{{rest}}", "{{data}} {{rules}}")
        )
        assert whole == usual and rest.figures == both.figures == usual.figures
        assert sorted(both.markdown.split()) == sorted(rest.markdown.split())
        usual_text, rest_text = "".join(usual.markdown.split()), "".join(rest.markdown.split())
        assert usual_text.endswith(rest_text) and 0 < len(usual_text) - len(rest_text) < 200


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("kind: convolution, text: 'Convolve {{input}}'", r"text: .*differs from paper to paper: kernel\b"),
        ("kind: minimax, text: Find the value", "differs from paper to paper: tree.*the figure"),
        ("kind: fnn, level: easy, text: '{{input}} {{layers.1.weights}} {{rules}}'", "layers.1.bias"),
        ("kind: state-space, text: 'A puzzle. {{rest}}'", "differs from paper to paper"),
        ("kind: pooling, text: '{{inptu}}'", r"nothing to show for \{\{inptu\}\}.*input, window"),
        ("kind: pooling, text: '{{mode}}'", "nothing to show"),
        ("kind: pooling, text: '{{input.__class__}}'", "nothing to show"),
        ("kind: pooling, text: '{{input | upper}}'", "just a name"),
        ("kind: pooling, text: '{{figure}} {{statement}}'", "has no {{figure}}"),
        ("kind: pooling, text: '$x {{data}}$'", "outside the formula"),
        (r"kind: pooling, text: '$\input{a}$'", "not a TeX command"),
        ("kind: pooling, prompts: {outptu: Find it}", "did you mean 'output'"),
        ("kind: pooling, prompts: {output: '{{data}}'}", "only in 'text'"),
        ("kind: concept, text: Why", "for computed problems"),
        ("kind: pooling, papers: {b: {text: Why}}", "one capital letter"),
        ("kind: pooling, papers: {B: {given: {input: [[1]], window: x}}}", "papers > B > given > window"),
        (f"kind: pooling, count: 2, papers: {{B: {{given: {FIRST}}}}}", "more than once"),
        (f"kind: pooling, given: {FIRST}, level: tough", "unknown level"),
        (f"kind: pooling, text: 1 5 2 0, given: {FIRST}, papers: {{B: {{given: {SECOND}}}}}", "to paper: input"),
    ],
)
def test_a_faulty_question_is_refused_at_its_line(tmp_path, question, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        make_exam(tmp_path, f"questions:\n- {{{question}}}", ab=True)
    assert not (tmp_path / "exam").exists()


def test_what_her_text_leaves_out_is_quoted_until_she_has_checked_it(tmp_path):
    blueprint = "questions:\n- kind: softmax\n  level: easy\n  text: 'Logits {{logits}}, class {{target}}.'\n"
    with pytest.warns(UserWarning, match="softmax: check that your wording .*decimal places"):
        make_exam(tmp_path, blueprint)
    assert "decimal places" in examsmith.lint(tmp_path / "b.yaml")["notes"][0]
    (tmp_path / "b.yaml").write_text(blueprint + "  wording_checked: true")
    assert examsmith.lint(tmp_path / "b.yaml")["notes"] == []


def test_her_wording_is_stored_and_reaches_every_page_and_export(tmp_path):
    make_exam(tmp_path, WORDED.replace("pooling", "convolution"), solutions=True)
    folder = tmp_path / "exam"
    for name in ("papers", "solutions"):
        assert "A camera shrinks" in page(tmp_path, f"{name}/P001.md")
    for name in ("papers", "solutions", "keys", "schemes"):
        assert "Find the small image." in page(tmp_path, f"{name}/P001.md")
    assert asks(read_exam(folder).papers[0].pose("pool"), "en")["output"] == "Find the small image."
    examsmith.export(folder, to="moodle", output=tmp_path / "bank.xml")
    examsmith.export(folder, to="qti21", output=tmp_path / "bank.zip")
    with ZipFile(tmp_path / "bank.zip") as package:
        qti = b"".join(map(package.read, package.namelist()))
    for exported in ((tmp_path / "bank.xml").read_bytes(), qti):
        assert b"A camera shrinks" in exported and b"Find the small image." in exported


def test_rewording_draws_nothing_and_a_graded_paper_keeps_its_words(tmp_path):
    before = make_exam(tmp_path, "questions: [{id: pool, kind: pooling}]", ab=True)
    tokens = pools(read_exam(tmp_path / "exam"))["pool"].keys()
    after = update(tmp_path, WORDED)
    for old, new in zip(before["papers"], after["papers"], strict=True):
        assert new["problems"][0].pop("wording") and new == old
    assert pools(read_exam(tmp_path / "exam"))["pool"].keys() == tokens
    with pytest.raises(InputError, match="differs from paper to paper"):
        update(tmp_path, WORDED.replace("{{statement}}", ""))
    examsmith.grade(tmp_path / "exam", write_csv(tmp_path / "m.csv", [{"student": "001", "1": 1}]))
    with (
        pytest.warns(UserWarning, match="graded papers keep the wording .*: pool"),
        pytest.warns(match="B has changed"),
    ):
        update(tmp_path, WORDED.replace("camera", "phone"))
    assert "A camera" in page(tmp_path, "papers/A.md") and "A phone" in page(tmp_path, "papers/B.md")


def test_paper_b_has_its_own_problem_and_takes_it_to_the_make_up(tmp_path):
    make_exam(tmp_path, TWO_PAPERS.replace("B: {", "B: {text: 'Again. {{statement}}', "), ab=True)
    keys = [paper.pose("mine").answers["output"].key("en") for paper in read_exam(tmp_path / "exam").papers]
    assert [json.loads(key) for key in keys] == [[5, 8], [7, 9]]
    assert "Again." not in page(tmp_path, "papers/A.md")
    examsmith.grade(tmp_path / "exam", write_csv(tmp_path / "m.csv", [{"student": "001", "1": 1}]))
    examsmith.makeup(tmp_path / "exam", tmp_path / "resit")
    examsmith.generate(output=tmp_path / "resit", update=True)
    resit = (tmp_path / "resit/papers/B.md").read_text(encoding="utf-8")
    assert "Again." in resit and "7 & 1 & 2 & 9" in resit


def test_a_problem_for_a_paper_that_is_not_made_is_pointed_out(tmp_path):
    with pytest.warns(UserWarning, match="has no paper B"):
        make_exam(tmp_path, TWO_PAPERS)


def test_the_level_of_her_problem_is_only_a_label(tmp_path):
    make_exam(tmp_path, TWO_PAPERS, ab=True)
    for level in ("hard", "easy"):
        update(tmp_path, TWO_PAPERS.replace("hard", level))
        rows = openpyxl.load_workbook(tmp_path / "exam/coverage.xlsx").worksheets[0].values
        assert level.title() in next(row for row in rows if str(row[0]).startswith("1. "))
    with pytest.raises(InputError, match="--redraw mine"):
        update(tmp_path, TWO_PAPERS.replace("7, 1", "6, 1"))
    # As version 1 of exam.json recorded it.
    assert Question.read({**POOLING, "level": "easy", "text": "Pool"}).digest() == "5fcc683bbd359c16"


def test_a_corrected_key_of_paper_b_reaches_only_that_paper(tmp_path):
    blueprint = (
        "questions: [{kind: concept, options: {type: true-false}, "
        "papers: {B: {given: {type: true-false, text: It is, answer: 'no'}}}}]"
    )
    before = make_exam(tmp_path, blueprint, ab=True)["papers"]
    with pytest.warns(UserWarning, match="the key of 'It is'") as notices:
        after = update(tmp_path, blueprint.replace("'no'", "'yes'"))["papers"]
    assert len(notices) == 1 and after[0] == before[0] and after[1]["problems"][0]["given"]["answer"] == "yes"


@pytest.mark.parametrize("sitting", [{"ab": True}, {"shared": 2}])
@pytest.mark.parametrize("allowed", ["", "allow_overlap: false", "allow_overlap: 19%"])
def test_papers_that_would_share_a_problem_stop_with_the_list(tmp_path, sitting, allowed):
    with pytest.raises(InputError, match=r"A and B would share problems worth 20% .*\nYour own problems: 1 \(mine\)\."):
        make_exam(tmp_path, SHARING + allowed, **sitting)
    assert not (tmp_path / "exam").exists()


def test_more_than_two_papers_get_a_warning_unless_there_is_a_limit(tmp_path):
    with pytest.raises(InputError, match="worth 20%"):
        make_exam(tmp_path, SHARING + "allow_overlap: 10%", shared=3)
    with pytest.warns(UserWarning, match="worth 20%"):
        make_exam(tmp_path, SHARING, shared=3)


def test_paper_a_leaves_a_like_question_for_paper_b(tmp_path):
    claims = "".join(f"- {{type: true-false, text: Claim {number}, answer: 'true'}}\n" for number in (1, 2))
    (tmp_path / "bank.yaml").write_text(claims + "- {type: short, text: Why, answer: So}")
    blueprint = Blueprint.read({"questions": [{"kind": "concept", "bank": "bank.yaml"}]})
    for seed in range(12):
        _, dealt = start_exam(blueprint, BankReader(tmp_path), Sitting(ab=True), str(seed), None, [])
        assert {problems["concept"].given.text.en for _, problems in dealt} == {"Claim 1", "Claim 2"}


def test_a_bank_that_is_too_small_for_two_papers_is_named(tmp_path):
    (tmp_path / "bank.yaml").write_text("- {type: true-false, text: It is, answer: 'true'}")
    with pytest.raises(InputError, match=r"too few: 2 \(concept\)"):
        make_exam(tmp_path, "questions: [{kind: pooling}, {kind: concept, bank: bank.yaml}]", ab=True)


@pytest.mark.parametrize("allowed", ["true", "20%"])
def test_an_exam_that_shares_problems_updates_but_may_not_share_more(tmp_path, allowed):
    before = make_exam(tmp_path, f"{SHARING}allow_overlap: {allowed}", ab=True)
    assert update(tmp_path, SHARING)["papers"] == before["papers"]
    with pytest.raises(InputError, match=r"2 \(more\)"):
        update(tmp_path, SHARING.replace("{kind: fnn", f"{{id: more, kind: pooling, given: {SECOND}}}, {{kind: fnn"))


def test_lint_says_what_lettered_papers_would_share(tmp_path):
    path = tmp_path / "b.yaml"
    path.write_text(SHARING)
    assert "--ab will stop, since papers A and B" in examsmith.lint(path)["notes"][0]
    path.write_text(TWO_PAPERS.replace(SECOND, FIRST))
    with pytest.raises(InputError, match="worth 100%"):
        examsmith.lint(path)

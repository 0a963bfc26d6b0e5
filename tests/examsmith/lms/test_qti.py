import os
import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
import yaml
from lxml import etree, html
from PIL import Image

from examsmith.exams.blueprint import read_blueprint
from examsmith.exams.exam import Exam, Paper, read_exam
from examsmith.exams.style import Style
from examsmith.lms import qti12, qti21, text_answers
from examsmith.lms.choosing_variants import papers_to_export
from examsmith.lms.exporting import export_folder
from examsmith.lms.forms import form_of, missteps
from examsmith.lms.pools import TOKEN, variant
from examsmith.lms.spellings import spellings
from generator import rich_text
from generator.errors import InputError
from generator.kind import attempt
from generator.real import short
from generator.registry import read_problem
from graders.facets.forms import Number, Pick
from graders.marking import mark
from tests.examsmith.lms.qti_players import bare, items_of, unzipped
from tests.helpers import KINDS, drawn, make_exam

SHARED = Path(__file__).parents[4] / "shared"
EXPORTS = {"qti12": qti12.export, "qti21": qti21.export}
AWKWARD = r"a<b & c>d, P <-> Q, ~ } # [b1] [x] </div> ]]> &amp;"
POOLING = {"kind": "pooling", "given": {"input": [[1, 2, 0], [3, 4, 9], [5, 0, 1]], "window": 3}}
TREE = {"kind": "alpha-beta", "given": {"tree": [[8, 9], [2, 7, 6], [1, 5]]}}

either = pytest.mark.parametrize("target", EXPORTS)
with_schemas = pytest.mark.skipif(
    not (SHARED / "schemas").is_dir() and not (os.environ.get("CI") and SHARED.is_dir()),
    reason="the IMS schemas, which may not be shipped, are not in ../shared/schemas",
)


def read_back(export, exam, target):
    files = unzipped(export.data)
    variants = [
        variant(name, paper, target, exam.language) for name, pool in papers_to_export(exam).items() for paper in pool
    ]
    items = items_of(files)
    assert list(items) == [one.token for one in variants]
    pairs = [(one, items[one.token]) for one in variants]
    return SimpleNamespace(export=export, files=files, pairs=pairs, language=exam.language)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """Exports papers, which are lists of problems."""
    path = tmp_path_factory.mktemp("qti") / "blueprint.yaml"

    def exported(target, *papers, language="en"):
        questions = [{"id": f"q{n}", "kind": one.kind.name} for n, one in enumerate(papers[0])]
        path.write_text(yaml.safe_dump({"questions": questions}), encoding="utf-8")
        stored = [Paper.of(str(code), {f"q{n}": p for n, p in enumerate(one)}) for code, one in enumerate(papers)]
        exam = Exam(language=language, papers=stored, students=[])
        return read_back(EXPORTS[target](exam, Style(read_blueprint(path)[0], language)), exam, target)

    return exported


@pytest.fixture(scope="module")
def of_kind(exported):
    """Whole problems, and each part of one alone, as Canvas grades those otherwise."""

    @cache
    def of_kind(target, kind):
        problems = drawn(kind, 12 if kind == "concept" else 2)
        alone = [problems[0].asking([part]) for part in problems[0].marks if len(problems[0].marks) > 1]
        language = ("en", "zh")[(KINDS.index(kind) + (target == "qti12")) % 2]
        return exported(target, problems + alone, language=language)

    return of_kind


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """An exam folder with a teacher's own bank."""
    folder = tmp_path_factory.mktemp("awkward")
    Image.new("RGB", (60, 40), "red").save(folder / "curve.jpg")
    alone = sorted(rich_text._COMMANDS - {"left", "right", "big", "Big", "begin", "end", "limits", "arg"})
    math = " ".join(rf"$\{name}{{a}}{{b}}$" for name in alone) + r" $\begin{cases}1 & x\\2 & y\end{cases} \big(x\big)$"
    bank = [
        {"id": "one", "type": "single", "text": AWKWARD + " $x[b2]<1$", "right": AWKWARD, "wrong": ["u", "v"]}
        | {"picture": "curve.jpg", "explanation": math},
        {"id": "two", "type": "fill-in", "text": AWKWARD + " $x[b2]<1$ ____ ____", "blanks": [["P <-> Q"], ["~}#&"]]},
        {"id": "three", "type": "fill-in", "text": "Say ____", "blanks": [["a<b & c>d", "other"]]},
    ]
    (folder / "bank.yaml").write_text(yaml.safe_dump(bank), encoding="utf-8")
    questions = [{"kind": "concept", "bank": "bank.yaml", "options": {"item": one["id"]}} for one in bank]
    questions += [{"kind": "alpha-beta", "title": AWKWARD, "marks": 7}]
    blueprint = {"title": AWKWARD, "instructions": AWKWARD, "questions": questions}
    make_exam(folder, yaml.safe_dump(blueprint))

    @cache
    def awkward(target, name="out.zip"):
        export = export_folder(folder / "exam", target, folder / name, None)
        return read_back(export, read_exam(folder / "exam"), target)

    return awkward


def fields_of(one):
    return [field for form in one.forms.values() for field in form.fields]


def right(field, places=3):
    if isinstance(field, Number):
        return short(Fraction(field.value), places)
    if isinstance(field, Pick):
        return list(field.right) if field.several else field.right[-1]
    return field.accepted[-1]


def key_of(one):
    """Rounded as the question asks."""
    return [right(field, getattr(one.problem.given, "decimals", 3)) for field in fields_of(one)]


def wrong(field):
    if isinstance(field, Number):
        return short(Fraction(field.value) + field.tolerance + Fraction(1, 1000), 9)
    if isinstance(field, Pick):
        other = next(option for option in field.options if option not in field.right)
        return [other] if field.several else other
    return "nonsense"


def our_marks(one, entries):
    left = iter(", ".join(entry) if isinstance(entry, list) else entry for entry in entries)
    answers = {part: form.answer([next(left) for _ in form.fields]) for part, form in one.forms.items()}
    return sum(part.score for part in mark(one.problem, answers).parts.values())


@either
@pytest.mark.parametrize("kind", KINDS)
def test_the_file_gives_the_key_full_marks_and_a_wrong_answer_less(of_kind, target, kind):
    package = of_kind(target, kind)
    for (one, item), pool in zip(package.pairs, package.export.pools, strict=True):
        total = pytest.approx(float(one.problem.total), abs=1e-9)
        assert item.marks == total
        assert TOKEN.findall(item.text) == [one.token]
        assert pool.graded_by_the_lms == (one.forms is not None)
        if one.forms is None:
            score, feedback = item.play(["anything"])
            assert score == 0
            assert {"en": "Answer", "zh": "答案"}[package.language] in feedback
            assert all(heading in item.text for heading in text_answers.template(one.problem).split())
            continue
        fields = fields_of(one)
        key = key_of(one)
        assert item.play(key)[0] == total
        assert our_marks(one, key) == one.problem.total
        assert item.play([""] * len(key))[0] == 0
        for n in {0, len(key) // 2, len(key) - 1}:
            assert item.play([*key[:n], wrong(fields[n]), *key[n + 1 :]])[0] < one.problem.total - 1e-6


@either
@pytest.mark.parametrize("kind", KINDS)
def test_a_mistake_loses_marks_and_gets_advice_that_the_key_does_not(of_kind, target, kind):
    package = of_kind(target, kind)
    for one, item in package.pairs:
        for misstep in missteps(one.problem, one.forms, package.language):
            forms = one.forms | {misstep.part: misstep.form}
            score, feedback = item.play([right(field, 9) for form in forms.values() for field in form.fields])
            assert score < one.problem.total - 1e-6
            for advice in misstep.advice:
                assert advice in feedback
                assert advice not in item.play(key_of(one))[1]


def check_references(package):
    files, manifest = package.files, bare(package.files["imsmanifest.xml"])
    names = manifest.xpath("//@identifier")
    assert len(set(names)) == len(names)
    assert set(manifest.xpath("//@identifierref")) <= set(names)
    assert set(manifest.xpath("//@href")) == set(files) - {"imsmanifest.xml"}
    shown = set()
    for one, item in package.pairs:
        root = item.item
        if root.tag == "item":
            assert set(root.xpath(".//@linkrefid")) == set(item.comments)
            responses = {response.get("ident"): response for response in item.responses}
            for test in root.xpath(".//*[@respident]"):
                response = responses[test.get("respident")]
                assert response.tag == "response_str" or test.text in response.xpath(".//response_label/@ident")
            blanks = [f"b{n + 1}" for n in range(len(responses)) if len(responses) > 1]
            assert re.findall(r"\[([\w.-]+)\]", item.source) == blanks
            assert list(responses) == ([f"response_{name}" for name in blanks] or ["response1"])
            for text in (item.source, *item.comments.values()):
                shown |= {
                    unquote(src).removeprefix("$IMS-CC-FILEBASE$/") for src in html.fromstring(text).xpath("//@src")
                }
            continue
        declared = root.xpath("(responseDeclaration | outcomeDeclaration)/@identifier")
        values = root.xpath("(modalFeedback | .//simpleChoice | .//inlineChoice)/@identifier")
        assert len({*declared, *values}) == len(declared) + len(values)
        assert [response.get("responseIdentifier") for response in item.responses] == list(item.declared)
        assert set(root.xpath("responseProcessing//@identifier | .//@outcomeIdentifier")) <= set(declared)
        used = ".//baseValue[@baseType='identifier']/text() | .//@mapKey | *[@baseType='identifier']//value/text()"
        assert set(root.xpath(used)) <= set(values)
        listed = manifest.xpath(f"//resource[@identifier='{one.token}']/file/@href")
        assert set(root.xpath(".//@src | .//@href")) == set(listed[1:])
        shown |= set(root.xpath(".//@src"))
    assert shown == {name for name in files if name.startswith("images/")}
    if "test.xml" in files:
        references = bare(files["test.xml"]).iter("assessmentItemRef")
        assert [bare(files[one.get("href")]).get("identifier") for one in references] == list(items_of(files))


@either
@pytest.mark.parametrize("kind", KINDS)
def test_nothing_dangles(of_kind, target, kind):
    check_references(of_kind(target, kind))


@cache
def schema(name):
    path = str(SHARED / "schemas" / name)
    return etree.DTD(path) if name.endswith(".dtd") else etree.XMLSchema(etree.parse(path))


@with_schemas
@either
@pytest.mark.parametrize("kind", [*KINDS, None])
def test_the_package_is_valid(of_kind, awkward, target, kind):
    files = (of_kind(target, kind) if kind else awkward(target)).files
    # Canvas's manifest differs from the standard's by its namespace.
    manifest = files["imsmanifest.xml"].replace(b"imsccv1p1/", b"")
    schema("imscp_v1p1.xsd").assertValid(etree.fromstring(manifest))
    documents = [data for name, data in files.items() if name.endswith(".xml") and name != "imsmanifest.xml"]
    if target == "qti12":
        quiz, settings = map(bare, documents)
        assert settings.get("identifier") == quiz[0].get("ident")
        etree.strip_elements(quiz, "points_per_item")
        schema("ims_qtiasiv1p2p1.dtd").assertValid(quiz)
    else:
        for data in documents:
            schema("qtiv2p1/imsqti_v2p1.xsd").assertValid(etree.fromstring(data))


@either
def test_a_teachers_text_and_picture_survive(awkward, target):
    package = awkward(target)
    (_, choice), *others = package.pairs
    assert choice.text.count(AWKWARD) == 2
    by_blanks = {len(item.responses): item for one, item in others if "Say" in item.text or len(item.responses) == 2}
    assert AWKWARD in by_blanks[2].text
    assert by_blanks[2].play(["p <-> q", "~}#&"])[0] == by_blanks[2].marks
    assert by_blanks[1].play(["a<b & c>d"])[0] == by_blanks[1].marks
    titles = [bare(data).xpath("//@title") for name, data in package.files.items() if name.endswith(".xml")]
    assert {AWKWARD, f"4. {AWKWARD}"} <= {title for found in titles for title in found}
    starts = {(name.rpartition(".")[2], data[:3]) for name, data in package.files.items() if "images/" in name}
    assert starts == {("jpeg", b"\xff\xd8\xff"), ("png", b"\x89PN")}
    check_references(package)


@either
def test_a_question_selects_one_variant_and_the_bytes_repeat(awkward, target):
    package = awkward(target)
    assert package.export.data == awkward(target, "again.zip").export.data
    test = bare(list(package.files.values())[1])
    groups = test.xpath("//section[selection_ordering//selection_number=1] | //*[selection/@select=1]")
    sizes = [len(group.xpath("item | assessmentItemRef")) for group in groups]
    assert sizes == [pool.variants for pool in package.export.pools]
    assert (len(sizes), sizes[-1], package.pairs[-1][1].marks) == (4, 3, 7)


@either
def test_variants_of_different_worth_are_refused(exported, target):
    with pytest.raises(InputError, match="different marks"):
        exported(target, [read_problem(TREE).asking(total=Fraction(4))], [drawn("alpha-beta", 2)[0].asking(total=5)])


@either
def test_the_tolerance_is_ours(exported, target):
    third = {"kind": "pooling", "given": POOLING["given"] | {"mode": "average"}, "parts": {"output": 2}}
    ((one, item),) = exported(target, [read_problem(third)]).pairs
    for entry, marks in {"2.7757": 0, "2.7758": 2, "2.778": 2, "2.7797": 2, "2.7798": 0}.items():
        assert item.play([entry])[0] == our_marks(one, [entry]) == marks


def test_canvas_gets_the_type_that_fits_and_the_report_says_so(exported):
    tree = read_problem(TREE)
    problems = [*(tree.asking([part]) for part in ("value", "pruned", "nodes")), tree, drawn("convolution", 2)[1]]
    package = exported(
        "qti12", [*problems, tree.asking({"value": 3, "move": 1}), drawn("fnn", 2)[0].asking(["z1", "a1"])]
    )
    types = [item.type for _, item in package.pairs]
    assert types[:5] == ["numerical", "multiple_answers", "fill_in_multiple_blanks", "essay", "fill_in_multiple_blanks"]
    notes = ["; ".join(note.en for note in pool.notes) for pool in package.export.pools]
    assert notes[:4] == ["numerical", "multiple answers", "fill in multiple blanks", "essay"]
    assert "size is not asked" in notes[4]
    assert "weigh the same" in notes[5]
    assert "no follow-through" in notes[6]


def test_canvas_is_given_no_wrong_number_as_an_answer(exported):
    """It would import it as a right one."""
    problem = read_problem(POOLING)
    ((_, item),) = exported("qti12", [problem]).pairs
    assert set(item.item.xpath(".//*[@respident]/text()")) == {"9"}
    assert "If you answered 2.778" in item.play(["2.778"])[1]


def test_a_mistake_gets_its_own_advice_only(exported):
    problem = drawn("convolution", 2)[1]
    ((_, item),) = exported("qti21", [problem]).pairs
    told = 0
    for mistake in problem.kind.mistakes:
        answer = attempt(mistake.solve, problem.given).get("output")
        if answer and answer != problem.answers["output"] and len(form_of(answer, "en").fields) == len(item.responses):
            feedback = item.play([right(field) for field in form_of(answer, "en").fields])[1]
            ours = mark(problem, {"output": answer.key("en")}).parts["output"].feedback.en
            advice = [other.advice.en for other in problem.kind.mistakes]
            assert [text in feedback for text in advice] == [text in ours for text in advice]
            told += mistake.advice.en in feedback
    assert told


def test_ticks_and_shares_are_scored_as_we_score_them(exported):
    letters = {"type": "multiple", "text": "Which?", "options": ["p", "q", "r", "s"], "answer": "ABC"}
    problems = [
        read_problem(TREE).asking({"value": 1, "pruned": 6}),
        read_problem({"kind": "concept", "given": letters}),
    ]
    (tree, tree_item), (choice, choice_item) = exported("qti21", problems).pairs
    pruned = list(tree.forms["pruned"].fields[0].right)
    for ticks in (pruned, pruned[:2], [*pruned[:2], "E"], ["E"], ["none"]):
        assert tree_item.play(["8", ticks])[0] == pytest.approx(float(our_marks(tree, ["8", ticks])))
    for ticks in map(list, ("ABC", "AB", "ABD", "AD", "ABCD")):
        assert choice_item.play([ticks])[0] == pytest.approx(float(our_marks(choice, [ticks])))


def test_canvas_is_warned_of_a_text_that_it_would_drop(exported):
    long = {"kind": "concept", "given": {"type": "true-false", "text": "[" * 1900, "answer": True}}
    assert "past Canvas's 16,384" in exported("qti12", [read_problem(long)]).export.pools[0].notes[-1].en


def test_a_text_box_starts_with_its_headings(of_kind):
    one, item = of_kind("qti21", "a-star").pairs[0]
    assert item.item.findtext("responseDeclaration/defaultValue/value") == text_answers.template(one.problem) != ""


def test_the_usual_spellings_of_a_number():
    assert spellings("4") == ["4", "4.0", "4.00", "4.000", "+4"]
    assert {"-0.5", "−0.5", "-.5", "-0.500", "-1/2"} <= set(spellings("-0.5"))
    assert "1,200" in spellings("1200")
    assert "-0" in spellings("0")


@pytest.mark.parametrize(
    ("cells", "decimals", "typed", "kind"),
    [
        ([1, 0, 0], 4, "0.3333", "numerical"),
        ([1, 0, 0], 5, "0.33333", "essay"),
        ([0.00006, 0, 0], 6, "0.00002", "short_answer"),
        ([1.5, 0, 0], 6, "0.5", "numerical"),
    ],
)
def test_canvas_is_asked_for_no_number_that_its_rounding_would_spoil(exported, cells, decimals, typed, kind):
    given = {"input": [cells], "window": [1, 3], "mode": "average", "decimals": decimals}
    ((_, item),) = exported("qti12", [read_problem({"kind": "pooling", "given": given, "parts": {"output": 2}})]).pairs
    assert item.type == kind
    assert item.play([typed])[0] == (0 if kind == "essay" else 2)


def test_canvas_hides_the_solutions_until_she_shows_them(exported):
    files = exported("qti12", [read_problem(POOLING)]).files
    [settings] = [bare(data) for name, data in files.items() if name.endswith("assessment_meta.xml")]
    assert settings.findtext("hide_results") == "always"


@either
def test_at_one_place_the_tolerance_is_one_unit(exported, target):
    given = {"input": [[1, 1, 0]], "window": [1, 3], "mode": "average", "decimals": 1}
    ((one, item),) = exported(target, [read_problem({"kind": "pooling", "given": given, "parts": {"output": 2}})]).pairs
    for entry, marks in {"0.6": 2, "0.7": 2, "0.8": 0}.items():
        assert item.play([entry])[0] == our_marks(one, [entry]) == marks


def test_a_negative_sigmoid_is_wrong_however_near(exported):
    problem = read_problem({"kind": "activation", "given": {"input": [-8], "functions": ["sigmoid"]}})
    ((_, item),) = exported("qti21", [problem.asking({"sigmoid": 2})]).pairs
    assert [item.play([entry])[0] for entry in ("-0.001", "0", "0.001")] == [0, 2, 2]

import re
from fractions import Fraction

import pytest
import yaml
from click.testing import CliRunner
from PIL import Image

import examsmith
from examsmith.cli import examsmith as command
from examsmith.documents.pages import NO_TEACHER_FILES
from examsmith.exams.exam import Paper, read_exam
from examsmith.lms import moodle, moodle_cloze, text_answers
from examsmith.lms.forms import Misstep
from examsmith.lms.moodle_html import MoodleWriter, guarded
from examsmith.lms.moodle_questions import Job, write
from examsmith.lms.pools import pools, variant
from generator import wording
from generator.registry import read_problem
from generator.wording import Passage
from graders.facets.forms import Form, Number, Pick, Word
from graders.marking import mark
from tests.examsmith.lms.qti_players import unzipped
from tests.helpers import KINDS, drawn, make_exam
from tests.moodle_reference import EMOTICONS, Page, extract, read

AWKWARD = ["a<b & c>d", "P <-> Q", "~P", "a}b", "#1", "A*", "a\\", "\\}", "\\*", "=1+1", "%50%", "R&", "&lt;", "P(y))"]
AWKWARD += ["{1:SHORTANSWER:=x}", "{#1}", "]]>", "@@PLUGINFILE@@", "<b>", "\\[x\\]"]
CATEGORY = b'<quiz><question type="category"><category><text>$course$/top/q</text></category></question>'


def exported(problem, language="en"):
    """The question as Moodle reads it, the variant as a download's reader has it, and the notes."""
    paper = Paper.of("A", {"q": problem})
    [written] = write(Job("q", None, [paper], language, NO_TEACHER_FILES))
    [question] = read(CATEGORY + written.xml + b"</quiz>")["q",]
    return question, variant("q", paper, "moodle", language), tuple(note.en for note in written.notes)


def posed(kind, **given):
    return read_problem({"kind": kind, "given": given})


def right(blank):
    """By the file alone."""
    if blank.type.startswith("MULTI"):
        options = [option for option, one in zip(blank.options, blank.alternatives, strict=True) if one.right]
        return options[0] if blank.type == "MULTICHOICE" else options
    text = blank.alternatives[0].text
    return text.partition(":")[0] if blank.type == "NUMERICAL" else text.replace("\\*", "*")


def key_of(field):
    if isinstance(field, Pick):
        return list(field.right) if field.several else field.right[0]
    return field.value if isinstance(field, Number) else field.accepted[-1]


def wrong_for(field):
    if isinstance(field, Pick):
        others = [option for option in field.options if option not in field.right]
        return others if field.several else "".join(others[:1])
    return f"{float(field.value) + 2 * field.tolerance + 0.001:.9f}" if isinstance(field, Number) else "wrong"


def our_share(one, entries):
    left = iter(", ".join(entry) if isinstance(entry, list) else entry for entry in entries)
    verdict = mark(
        one.problem, {part: form.answer([next(left) for _ in form.fields]) for part, form in one.forms.items()}
    )
    return sum(part.score for part in verdict.parts.values()) / one.problem.total


@pytest.mark.parametrize("kind", KINDS)
def test_the_file_grades_the_key_and_a_wrong_answer(kind):
    for number, problem in enumerate(drawn(kind, 8 if kind == "concept" else 3)):
        language = ("en", "zh")[number % 2]
        question, one, _ = exported(problem, language)
        assert question.page.text.startswith(one.token)
        assert "$" not in question.page.text + question.solution.text
        if not one.forms:
            assert question.mark == problem.total
            assert question.template == text_answers.template(problem)
            assert all(heading in question.page.text for heading in question.template.split())
            keys = (MoodleWriter(language).passage(Passage(a.markdown(language), {})) for a in problem.answers.values())
            assert all(Page(key).text in question.guide.text for key in keys)
            continue
        fields = [(field, one.problem.marks[p] / len(f.fields)) for p, f in one.forms.items() for field in f.fields]
        key = [key_of(field) for field, _ in fields]
        assert question.grade(key) == 1
        assert our_share(one, map(right, question.blanks)) == 1
        assert question.grade([wrong_for(field) for field, _ in fields]) == 0
        for blank, (field, marks) in zip(question.blanks, fields, strict=True):
            assert Fraction(blank.weight, question.mark) == marks / problem.total
            assert not isinstance(field, Pick) or tuple(blank.options) == field.options
        assert question.grade([*key[:-1], wrong_for(fields[-1][0])]) == 1 - fields[-1][1] / problem.total


@pytest.mark.parametrize("kind", KINDS)
def test_the_quick_way_writes_the_same_html(kind):
    for number, problem in enumerate(drawn(kind, 8 if kind == "concept" else 3)):
        writer = MoodleWriter(("zh", "en")[number % 2])
        for passage in (wording.statement(problem, writer.language), wording.solution(problem, writer.language)):
            assert writer.cached_passage(passage) == writer.passage(passage)


@pytest.mark.parametrize(
    "markdown",
    [
        "1. a\n\n2. b",
        "- a\n\n  b",
        "$$\na\n\nb\n$$",
        "| a | b |\n|---|---|\n| 1. | - 2 |",
        "| a |\n|---|\n| 1 \\| 2 |",
        "",
    ],
)
def test_the_quick_way_gives_up_where_it_must(markdown):
    writer, passage = MoodleWriter("en"), Passage(markdown, {})
    assert writer.cached_passage(passage) == writer.passage(passage)


def test_an_inexact_value_has_our_tolerance_and_an_exact_one_none():
    question, *_ = exported(posed("fnn", input=[1], layers=[{"weights": [[1]], "activation": "sigmoid"}]))
    z, a = question.blanks
    assert [z.share(entry) for entry in ("1", "1.0", "1.001")] == [1, 1, 0]
    assert [a.share(entry) for entry in ("0.729", "0.730", "0.731", "0.733", "0.734")] == [0, 1, 1, 1, 0]


def test_a_named_mistake_gets_its_advice_and_no_marks():
    given = {"input": [[1, 2, 0], [3, 5, 1]], "kernel": [[1, 0], [2, -1]]}
    problem = posed("convolution", **given)
    question, _, notes = exported(problem)
    flipped = examsmith.solve({"kind": "convolution", "given": given | {"flip": True}})["key"]["output"]
    name = mark(problem, {"output": flipped}).parts["output"].mistake
    advice = next(mistake.advice.en for mistake in problem.kind.mistakes if mistake.name == name)
    entries = re.findall(r"-?\d+", flipped)
    assert question.grade(entries) == 0
    assert all(advice in Page(b.matched(e).feedback).text for b, e in zip(question.blanks, entries, strict=True))
    assert "'size' is not asked" in notes[0]


def test_a_mistake_too_near_the_key_is_left_out():
    def form(value):
        return Form(((Number("", value, Fraction(2, 1000)),),), "".join)

    wrong = [Misstep("a", form("0.5039"), ("near",)), Misstep("a", form("0.505"), ("far",))]
    _, [blank] = extract(moodle_cloze.blanks(form("0.5"), 1, wrong, "en"))
    assert [one.feedback.split()[-1] for one in blank.alternatives if one.feedback] == ["far"]


def test_the_width_of_a_box_gives_nothing_away():
    question, *_ = exported(drawn("alpha-beta", 3)[1])
    words = [blank for blank in question.blanks if blank.type == "SHORTANSWER"][1:]
    assert len({max(len(one.text) for one in blank.alternatives) for blank in words}) == 1
    assert len({len(right(blank)) for blank in words}) > 1


def test_weights_are_the_marks_if_they_can_be_and_fit_moodles_column():
    assert moodle_cloze.weights(((Fraction(8), 4), (Fraction(4), 1))) == (2, 4)
    assert moodle_cloze.weights(((Fraction(1), 3), (Fraction(1, 2), 1))) == (2, 3)
    shares = tuple((Fraction(1), count) for count in (49, 81, 64, 25))
    parts = [weight * count for weight, (_, count) in zip(moodle_cloze.weights(shares), shares, strict=True)]
    assert sum(parts) < 100_000
    assert max(parts) / min(parts) < 1.01


@pytest.mark.parametrize("text", AWKWARD)
def test_a_teachers_text_survives_in_the_statement_the_solution_and_the_key(text):
    given = {"type": "fill-in", "text": f"Say {text} ____", "blanks": [[text]], "explanation": f"So {text} it is"}
    question, _, notes = exported(posed("concept", **given))
    assert f"Say {text} " in question.page.text
    assert f"So {text} it is" in question.solution.text
    assert not question.page.math
    assert [question.grade([entry]) for entry in (text, f"{text}x", text[:-1])] == [1, 0, 0]
    assert not notes


@pytest.mark.parametrize("text", [*AWKWARD, "a ~ b~"])
def test_it_survives_in_an_option_a_label_and_feedback(text):
    key, other = (Form(((Pick(text, (text, "b"), (option,)),),), "".join) for option in ("b", text))
    html, [blank] = extract(moodle_cloze.blanks(key, 1, [Misstep("a", other, (text,))], "en"))
    assert blank.options == [text, "b"]
    assert Page(blank.matched(text).feedback).text == f"A likely cause: {text}"
    assert Page(html).text == f"{text}\xa0{{#1}}"


def test_tex_is_not_taken_for_a_field_or_an_emoticon():
    tex = r"\text{1:SA:=a} + P(y) < \frac{1}{:MC:b}"
    question, *_ = exported(posed("concept", type="fill-in", text=f"${tex}$ ____", blanks=[["a"]]))
    assert question.page.math == [tex]
    assert len(question.blanks) == 1


def test_formulas_side_by_side_can_wrap_but_none_is_torn():
    whole = r"\left( a \quad b \right)"
    assert Page(MoodleWriter("en").math(r"X = 1, \quad Y < 2", display=True)).math == ["X = 1,", "Y < 2"]
    assert Page(MoodleWriter("en").math(whole, display=True)).math == [whole]


def test_no_emoticon_is_left_and_none_is_made():
    text = " ".join(f"{one})) {one}-)" for one in EMOTICONS)
    assert not [one for one in EMOTICONS if one in guarded(text)]
    assert Page(guarded(text)).text == text


def test_a_word_that_cannot_be_written_is_reported():
    question, _, notes = exported(posed("concept", type="fill-in", text="____ ____", blanks=[["a~b", "c"], ["P|~Q"]]))
    assert question.grade(["c", "P|¬Q"]) == 1
    assert question.grade(["a", "P|"]) == 0
    assert notes == (
        "a cloze cannot hold the ~ in 'a~b', so Moodle marks it wrong",
        "a cloze cannot hold the ~ in 'P|~Q', so Moodle marks it wrong and wants ¬ for ~",
    )
    assert not list(moodle_cloze.warnings({"a": Form(((Word("", ("~P",)),),), "".join)}))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("moodle")
    Image.new("RGB", (40, 30), "red").save(home / "red.png")
    item = {"id": "red", "topic": "colour", "type": "fill-in", "text": "It is ____", "blanks": [["red"]]}
    (home / "bank.yaml").write_text(yaml.safe_dump([item | {"picture": "red.png"}]), encoding="utf-8")
    questions = [
        {"id": "tree", "kind": "alpha-beta", "marks": 7.5, "title": "a<b & c>d {#1}\x0b"},
        {"id": "proof", "kind": "resolution", "marks": 10},
        {"id": "own", "kind": "concept", "bank": "bank.yaml", "marks": 1},
    ]
    make_exam(home, yaml.safe_dump({"title": "AI/ML <b>", "questions": questions}))
    return home / "exam"


def test_the_command_writes_one_category_a_question(folder, tmp_path):
    result = CliRunner().invoke(command, ["export", str(folder), "--to", "moodle", "-o", str(tmp_path / "q.xml")])
    assert result.exit_code == 0, result.output
    categories = read((tmp_path / "q.xml").read_bytes())
    assert [name for _, name in categories] == ["1 tree (7.5\xa0marks)", "2 proof (10\xa0marks)", "3 own (1\xa0mark)"]
    assert all(top.startswith("AI／ML ＜b＞ ") for top, _ in categories)
    tokens = [list(pool) for pool in pools(read_exam(folder)).values()]
    assert [[question.idnumber for question in pool] for pool in categories.values()] == tokens
    trees, proofs, [own] = categories.values()
    assert "a<b & c>d {#1}" in trees[0].page.text
    assert list(trees[0].files["questiontext"]) == ["tree.svg"]
    assert "keep the headings" in proofs[0].page.text
    assert own.files["questiontext"] == {"picture.png": next(folder.glob("pictures/*")).read_bytes()}


def test_the_report_says_who_grades_what(folder, tmp_path):
    report = examsmith.export(folder, "moodle", tmp_path / "q.xml")
    told = [(pool["variants"], pool["graded_by_the_lms"], pool["notes"][0]) for pool in report["pools"]]
    assert told == [(3, 3, "cloze"), (3, 0, "essay"), (1, 1, "cloze")]
    assert all(words in " ".join(report["notes"]) for words in ("follow-through", "1/3", "guess", "synonym", "essay"))


@pytest.mark.parametrize("target", ["moodle", "qti12", "qti21"])
def test_no_student_can_draw_an_item_twice_or_one_that_gives_another_away(tmp_path, target):
    words = ["ant", "bee", "cat", "dog", "eel", "fox"]
    items = [{"id": word, "type": "fill-in", "text": f"Say {word} ____", "blanks": [["yes"]]} for word in words]
    items[0]["reveals"] = ["bee"]
    (tmp_path / "bank.yaml").write_text(yaml.safe_dump(items), encoding="utf-8")
    questions = [{"id": name, "kind": "concept", "bank": "bank.yaml"} for name in ("one", "two")]
    make_exam(tmp_path, yaml.safe_dump({"title": "T", "questions": questions}), students=20)
    examsmith.export(tmp_path / "exam", target, tmp_path / "out")
    data = (tmp_path / "out").read_bytes()
    text = data if target == "moodle" else b"".join(unzipped(data).values())
    one, two = (
        {paper.problem(name)["given"]["id"] for token, paper in pool.items() if token.encode() in text}
        for name, pool in pools(read_exam(tmp_path / "exam")).items()
    )
    assert one and two and one.isdisjoint(two) and one | two == set(words)
    assert ("ant" in one) == ("bee" in one)


def test_a_second_process_writes_the_same_bytes(folder, tmp_path, monkeypatch):
    examsmith.export(folder, "moodle", tmp_path / "one.xml")
    monkeypatch.setattr(moodle, "_WORTH_A_WORKER", 1)
    monkeypatch.setattr(moodle, "_VARIANTS_A_JOB", 1)
    examsmith.export(folder, "moodle", tmp_path / "two.xml")
    assert (tmp_path / "two.xml").read_bytes() == (tmp_path / "one.xml").read_bytes()

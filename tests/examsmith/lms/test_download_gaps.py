"""What a download does not show is never marked as if it did."""

import pytest

import examsmith
from tests.helpers import make_exam, read_csv
from tests.lms_downloads import but, canvas_rows, drawn, grade, moodle_rows, save, work

MONDAY, TUESDAY = "2 June 2025  1:00 PM", "3 June 2025  1:00 PM"


def unanswered(sat):
    return [(one, "-") for one, _ in sat]


def one_question(folder, question, target="moodle"):
    make_exam(folder, f"questions:\n- {{id: t, {question}}}", students=1)
    return drawn(folder / "exam", target, lambda papers: papers[0])[0]


@pytest.mark.parametrize(("lang", "word"), [("en", "Submitted"), ("zh", "已提交")])
def test_an_attempt_that_moodle_has_not_graded_waits_for_the_next_download(quiz, lang, word):
    folder, sat = quiz
    rows = moodle_rows([("7", unanswered(sat), word, MONDAY), ("8", unanswered(sat))], lang)
    marks, said = grade(folder, save(folder / "r.html", rows))
    assert [(row["status"], row["total"]) for row in marks.values()] == [("provisional", None), ("final", 0)]
    assert "download again" in said
    assert [row["ID number"] for row in read_csv(folder / "gradebook-moodle.csv")] == ["8"]
    marks, _ = grade(folder, save(folder / "r.html", moodle_rows([("7", sat), ("8", unanswered(sat))], lang)))
    assert (marks["7"]["status"], marks["7"]["total"]) == ("final", 12)


def test_an_earlier_attempt_is_not_final_while_a_later_one_is_not_graded(quiz):
    folder, sat = quiz
    attempts = [("7", but(sat, 0, "-"), "Finished", MONDAY), ("7", unanswered(sat), "Submitted", TUESDAY)]
    marks, said = grade(folder, save(folder / "r.html", moodle_rows(attempts)))
    assert marks["7"]["status"] == "provisional"
    assert "goes against her; then grade a file with only that row: 7 (row 2)" in said


def test_the_best_attempt_counts_as_in_the_lms(quiz):
    folder, sat = quiz
    attempts = [("7", but(sat, 0, "-"), "Finished", MONDAY), ("7", unanswered(sat), "Finished", TUESDAY)]
    assert grade(folder, save(folder / "r.html", moodle_rows(attempts)))[0]["7"]["total"] == 9


@pytest.mark.parametrize("name", ["r.csv", "r.xlsx"])
@pytest.mark.parametrize("line_break", ["   ", "\n"])
@pytest.mark.parametrize(
    ("question", "typed"),
    [
        ("kind: clause-form, given: {formula: 'P & (Q | R)'}", "P\nQ <- ~R"),
        ("kind: a-star, parts: [path, cost]", "@path: S, A\n@cost: 99 <100, or rather 7"),
        ("kind: a-star, parts: [path, cost]", "@path: S, A\n@cost: 99<100, or rather 7"),
        ("kind: a-star, parts: [path, cost]", "@path: S, A\n@cost: <7"),
    ],
)
def test_an_answer_whose_end_is_cut_off_goes_to_review(tmp_path, name, line_break, question, typed):
    one = one_question(tmp_path, question)
    grade(tmp_path / "exam", save(tmp_path / name, moodle_rows([("001", [(one, typed)])]), line_break))
    last = read_csv(tmp_path / "exam" / "feedback.csv")[-1]
    assert (last["status"], "drops" in last["feedback"]) == ("review", True)


def test_a_part_that_is_cut_out_between_line_breaks_goes_to_review(tmp_path):
    one = one_question(tmp_path, "kind: a-star, parts: [path, cost]")
    typed = f"@path: <S, A>\n\n@cost: {one.problem.key('en')['cost']}"
    grade(tmp_path / "exam", save(tmp_path / "r.csv", moodle_rows([("001", [(one, typed)])]), "\n"))
    assert read_csv(tmp_path / "exam" / "feedback.csv")[0]["status"] == "review"


def test_what_is_whole_is_marked_in_a_csv_that_keeps_its_line_breaks(tmp_path):
    one = one_question(tmp_path, "kind: clause-form, given: {formula: 'P & (Q | R)'}")
    rows = moodle_rows([("001", [(one, "P\nQ | ~R")])])
    as_csv, as_html = (grade(tmp_path / "exam", save(tmp_path / name, rows, "\n"))[0] for name in ("r.csv", "r.html"))
    assert as_csv["001"]["t"] == as_html["001"]["t"] is not None


@pytest.mark.parametrize(("typed", "marks"), [("0.333333", 2), ("0.3333", None), ("0.25", 0)])
def test_what_canvas_may_have_rounded_goes_to_review(tmp_path, typed, marks):
    given = "{input: [[1, 0, 0]], window: [1, 3], mode: average, decimals: 6}"
    one = one_question(tmp_path, f"kind: pooling, marks: 2, parts: [output], given: {given}", "qti12")
    rows, _ = grade(tmp_path / "exam", save(tmp_path / "canvas.csv", canvas_rows([("001", [(one, typed)])])))
    assert rows["001"]["t"] == marks


@pytest.mark.parametrize(("target", "name"), [("moodle", "r.html"), ("qti12", "canvas.csv")])
def test_another_exams_download_stops_with_that_cause(quiz, tmp_path, target, name):
    examsmith.generate(tmp_path / "b.yaml", tmp_path / "other", versions=2, formats="md", solutions=False, seed=2)
    sat = [(one, work(one)) for one in drawn(tmp_path / "other", target, lambda papers: papers[0])]
    rows = (moodle_rows if target == "moodle" else canvas_rows)([("7", sat)])
    with pytest.raises(examsmith.InputError, match="from another exam"):
        grade(quiz[0], save(tmp_path / name, rows))
    assert not (quiz[0] / "grading.json").exists()


@pytest.mark.parametrize(("last_name", "totals"), [("Li", {"7": 12}), ("Wu", {"7": 9, "new@example.org": 12})])
def test_a_new_email_address_is_the_same_student_unless_the_name_differs_too(quiz, last_name, totals):
    folder, sat = quiz
    grade(folder, save(folder / "first.html", moodle_rows([("7", but(sat, 0, "-"))])))
    header, row = moodle_rows([("7", sat)])
    row[0], row[3] = last_name, "new@example.org"
    marks, _ = grade(folder, save(folder / "second.html", [header, row]))
    assert {student: row["total"] for student, row in marks.items()} == totals


def test_a_download_from_before_a_key_was_corrected_is_graded_by_the_new_key(tmp_path):
    question = "kind: concept, marks: 2, given: {type: fill-in, text: 'It is ____', blanks: [[seven]]}"
    rows = moodle_rows([("001", [(one_question(tmp_path, question), "part 1: nine")])])
    blueprint = tmp_path / "b.yaml"
    for old, new in (("seven", "eight"), ("eight", "nine")):
        blueprint.write_text(blueprint.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        examsmith.generate(blueprint, tmp_path / "exam", update=True, formats="md")
    assert grade(tmp_path / "exam", save(tmp_path / "r.html", rows))[0]["001"]["t"] == 2

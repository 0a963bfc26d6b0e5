import pytest
from openpyxl.comments import Comment

import examsmith
from examsmith import InputError
from examsmith.grading.remarks import standing_in
from examsmith.running.notices import collect_notices
from tests.helpers import answer_rows, editing, make_exam, read_csv, write_csv

BLUEPRINT = "questions: [{id: pool, kind: pooling, marks: 4}, {id: net, kind: fnn, marks: 6}]"
STANDINGS = {
    "disqualified": ["作弊", "违纪", "取消资格", "考试作弊，成绩无效", "违纪（携带手机）", "缺考 作弊", "Cheating"],
    "deferred": ["缓考", "因病缓考", "缓考(已批准)", " Deferred ", "缺考（已办理缓考）"],
    "exempt": ["免考", "免修", "exempt"],
    "absent": ["缺考", "缺考（病假）", "缺考（未请假）", "旷考", "Absent (ill)", "no show", "张三（缺考）"],
    None: [
        "疑似作弊",
        "未作弊",
        "作弊？",
        "缓考（未批准）",
        "申请缓考",
        "not absent",
        "cheating suspected",
        "违纪：无",
        "违纪（警告，成绩有效）",
        "作弊（调查中）",
        "免考（第3题）",
        "迟到",
        "",
    ],
}


@pytest.mark.parametrize(("remark", "standing"), [(one, name) for name in STANDINGS for one in STANDINGS[name]])
def test_only_a_plain_remark_is_a_status(remark, standing):
    assert standing_in(remark) == standing


@pytest.fixture
def folder(tmp_path):
    make_exam(tmp_path, BLUEPRINT, students=6)
    return tmp_path / "exam"


def grade(folder, text):
    (folder.parent / "m.csv").write_text(f"{text}\n", encoding="utf-8")
    with collect_notices() as notices:
        rows = examsmith.grade(folder, folder.parent / "m.csv")
    return [(row["total"], row["status"]) for row in rows], "\n".join(notices)


SHEET = """学号,pool,net,总分,备注
001,4,6,,作弊
002,缓考,,,
003,,,免考,
004,0,0,0,缺考（病假）
005,4,5,,迟到
006,4,4,,疑似作弊"""


def test_remarks_become_statuses_wherever_they_stand_and_the_rest_are_listed(folder):
    marks, said = grade(folder, SHEET)
    assert marks == [
        (0, "disqualified"),
        (None, "deferred"),
        (None, "exempt"),
        (None, "absent"),
        (9, "final"),
        (8, "final"),
    ]
    assert "005 (迟到)" in said
    assert "state no status plainly, so none is set; a regrade can set one: 006 (疑似作弊)" in said
    remarks = [row["remarks"] for row in read_csv(folder / "gradebook.csv")]
    assert remarks == ["作弊", "缓考", "免考", "缺考（病假）", "迟到", "疑似作弊"]
    report = examsmith.report(folder, formats="html")
    assert [row["status"] for row in report["students"]] == [status for _, status in marks]
    assert report["overall"]["summary"]["mean"] == 8.5


def test_later_work_ends_an_absence_but_not_a_disqualification(folder):
    grade(folder, SHEET)
    marks, _ = grade(folder, "学号,pool,net,备注\n001,,,缺考\n002,,,缺考\n003,,,缺考\n004,0,0,")
    assert [status for _, status in marks[:4]] == ["disqualified", "deferred", "exempt", "absent"]
    marks, said = grade(folder, "学号,pool,net\n001,4,6\n002,4,6\n004,1,0")
    assert [marks[index] for index in (0, 1, 3)] == [(0, "disqualified"), (10, "final"), (1, "final")]
    assert "002's status (deferred → none)" in said
    [change] = examsmith.regrade(folder, status={"001": "auto"}, reason="cleared on appeal")
    assert (change["after"], change["status"]) == (10, "final")


def test_remarks_beside_typed_answers_and_in_a_list_of_their_own(tmp_path):
    rows = [row | {"备注": ""} for row in answer_rows(make_exam(tmp_path, BLUEPRINT))]
    folder, empty = tmp_path / "exam", {name: "" for name in rows[0] if "." in name}
    typed = [rows[0] | {"备注": "违纪"}, rows[1] | empty | {"pool.output": "缓考"}, rows[2]]
    with pytest.warns(UserWarning, match="kept but do not count: 001"):
        book = examsmith.grade(folder, write_csv(tmp_path / "t.csv", typed))
    assert [row["status"] for row in book] == ["disqualified", "deferred", "final"]
    assert grade(folder, "学号,姓名,备注\n003,Name 3,作弊")[0][2] == (0, "disqualified")
    with collect_notices():
        sheet = write_csv(tmp_path / "marks.csv", [{"student": "003", "pool": 4}])
        assert examsmith.grade(folder, sheet, add=False)[2]["status"] == "disqualified"
    with pytest.raises(InputError, match="row 2: the student is marked absent, and has answers too"):
        examsmith.grade(folder, write_csv(tmp_path / "t.csv", [rows[1] | {"备注": "缺考"}]))


def test_an_unchanged_sheet_undoes_no_later_decision(folder):
    grade(folder, SHEET)
    examsmith.regrade(folder, status={"001": "auto", "005": "deferred"}, reason="the office says")
    grade(folder, "学号,pool,net\n004,4,3")
    marks, said = grade(folder, SHEET)
    assert [marks[index] for index in (0, 3, 4)] == [(10, "final"), (7, "final"), (None, "deferred")]
    assert "overruled since; a regrade can set the status: 001 (disqualified), 004 (absent)" in said


def test_a_remark_in_a_comment_in_the_class_or_under_the_table_is_not_dropped(folder):
    with editing(folder / "marks.xlsx", 3) as rows:
        for row in rows:
            row["1. pool\n(4 marks)"].value, row["2. net\n(6 marks)"].value = 4, 6
        rows[0]["name"].comment = Comment("Wu:\n作弊，成绩无效", "Wu")
        rows[1]["class"].value = "违纪"
        rows[0]["name"].parent["A11"] = "注：Name 3（003）作弊，成绩记零分"
    with pytest.warns(UserWarning) as caught:
        book = examsmith.grade(folder, folder / "marks.xlsx")
    assert [row["status"] for row in book[:3]] == ["disqualified", "disqualified", "final"]
    assert any("state no status plainly" in str(one.message) and "003 (注" in str(one.message) for one in caught)


def test_strokes_beside_an_absence_are_no_marks(folder):
    assert grade(folder, "学号,pool,net,备注\n001,/,—,缺考")[0][0] == (None, "absent")


@pytest.mark.parametrize("text", ["(1) ¬Cheat(x) ∨ Pass(x)\n(2) Cheat(a)", "Cheat(x)", "作弊(张三)", "缺考(张三)"])
def test_an_answer_about_cheating_is_an_answer(tmp_path, text):
    rows = answer_rows(make_exam(tmp_path, BLUEPRINT))
    alone = [{"student": "002", "question": "pool", "part": "output", "answer": text}]
    files = [write_csv(tmp_path / "a.csv", [rows[0] | {"pool.output": text}]), write_csv(tmp_path / "b.csv", alone)]
    with collect_notices():
        book = examsmith.grade(tmp_path / "exam", files)
    assert [row["status"] for row in book[:2]] == ["provisional", "provisional"]


def test_a_bare_remark_among_her_answers_is_listed_for_the_teacher(tmp_path):
    rows = answer_rows(make_exam(tmp_path, BLUEPRINT))
    with pytest.warns(UserWarning, match=r"so none is set.*001 \(作弊\)"):
        book = examsmith.grade(tmp_path / "exam", write_csv(tmp_path / "a.csv", [rows[0] | {"pool.output": "作弊"}]))
    assert book[0]["status"] == "provisional"

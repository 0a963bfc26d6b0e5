import openpyxl
import pytest

import examsmith
from examsmith import InputError
from tests.helpers import KINDS, make_exam

HEADER = [
    "目录",
    "题目类型*",
    "大题题干",
    "小题题型",
    "正确答案",
    "答案解析",
    "难易度",
    "选项数",
    *(f"选项{x}\t" for x in "ABCD"),
]
OWN = """
title: 期末/A
language: zh
questions:
- {id: pick, kind: concept, given: {type: single, text: "=1+1 a<b & c>d", options: ["P <-> Q", "~}#"], answer: B}}
- {id: claim, kind: concept, given: {type: true-false, text: 对吗, answer: 错}}
- {id: word, kind: concept, given: {type: fill-in, text: "____ 和 ____", blanks: [[甲, a], 乙]}}
- {id: few, kind: pooling, given: {input: [[1, 2], [3, 9]], window: [1, 2]}}
- {id: many, kind: pooling, given: {input: [[1, 2, 3, 4, 5]], window: 1}}
- {id: inexact, kind: softmax}
"""


def exported(home, blueprint, header=HEADER):
    make_exam(home, blueprint, students=2)
    book = openpyxl.Workbook()
    book.active.append(["填写说明"])
    sheet = book.create_sheet("课程题库")
    for row in (["请勿改动表头"], header, ["单选题" if "类型" in name else "示例" for name in header]):
        sheet.append(row)
    book.save(home / "模板.xlsx")
    said = examsmith.export(home / "exam", "chaoxing", home / "out.xlsx", template=home / "模板.xlsx")
    book = openpyxl.load_workbook(home / "out.xlsx")
    assert book.sheetnames == ["Sheet", "课程题库"]
    assert all(cell.data_type != "f" for row in book["课程题库"] for cell in row)
    return said, [
        dict(zip(header, row, strict=True)) for row in book["课程题库"].iter_rows(min_row=3, values_only=True)
    ]


@pytest.mark.parametrize("header", [HEADER, HEADER[::-1]])
def test_the_template_is_filled_by_its_headings(tmp_path, header):
    said, rows = exported(tmp_path, OWN, header)
    assert [[row[name] for name in ("题目类型*", "正确答案", "选项A\t", "选项B\t")] for row in rows[:4]] == [
        ["单选题", "B", "P <-> Q", "~}#"],
        ["判断题", "B", "正确", "错误"],
        ["填空题", "AB", "甲；a", "乙"],
        ["填空题", "AB", "2；2.0；2.00；2.000；+2", "9；9.0；9.00；9.000；+9"],
    ]
    assert (rows[0]["目录"], rows[0]["大题题干"]) == ("/期末 A/1-pick", "=1+1 a<b & c>d")
    assert [row["题目类型*"] for row in rows[4:]] == ["简答题"] * 3 and "[1, 2, 3, 4, 5]" in rows[4]["正确答案"]
    assert [(pool["variants"], pool["graded_by_the_lms"]) for pool in said["pools"]][3:] == [(1, 1), (1, 0), (2, 0)]


def test_every_kind_has_a_statement_a_key_and_a_solution(tmp_path):
    _, rows = exported(tmp_path, "questions:\n" + "".join(f"- {{kind: {kind}, level: easy}}\n" for kind in KINDS))
    assert len({row["目录"] for row in rows}) == len(KINDS)
    assert all(row["大题题干"] and row["正确答案"] and row["答案解析"] for row in rows)


def test_a_word_with_a_semicolon_is_not_split_into_two_right_answers(tmp_path):
    given = "{type: fill-in, text: Say ____, blanks: ['a; b']}"
    _, [row] = exported(tmp_path, f"questions: [{{kind: concept, given: {given}}}]")
    assert row["题目类型*"] == "简答题"


def test_another_workbook_is_no_template(tmp_path):
    with pytest.raises(InputError, match="no row has columns headed 题目类型"):
        exported(tmp_path, OWN, ["学号", "姓名"])
    with pytest.raises(InputError, match="needs the template"):
        examsmith.export(tmp_path / "exam", "chaoxing", tmp_path / "out.xlsx")


def test_the_reference_values_go_with_the_question(tmp_path):
    _, rows = exported(tmp_path, "calculator: false\nlanguage: zh\nquestions: [{kind: attention, level: easy}]")
    assert "参考数据：e ≈ 2.718" in rows[0]["大题题干"]

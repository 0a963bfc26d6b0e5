"""A table is read as the teacher sees it, whichever way she saves it."""

import shutil
import subprocess
import warnings
from datetime import date

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from xlsxwriter import Workbook

import examsmith
from examsmith import InputError
from examsmith.banks.reading import BankReader
from examsmith.exams.roster import Student, read_roster
from examsmith.running.notices import collect_notices
from examsmith.tables.reading import has_students, read_tables
from tests.helpers import answer_rows, make_exam, needs, write_csv

HEADER = ["学号", "姓名", "班级"]
ROWS = [
    ["0240101", "学生甲", "智能1班"],
    ["0240102", "学生乙", "智能1班"],
    ["0240201", "学生丙", "智能2班"],
    ["0240202", "学生丁", "智能2班"],
]
CLASS = [Student(*row) for row in ROWS]


def sheet_of(path, rows, merges=(), formats=None, change=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merges:
        book.active.merge_cells(cells)
    for cell, number_format in (formats or {}).items():
        book.active[cell].number_format = number_format
    if change:
        change(book.active)
    book.save(path)
    return path


def text_of(path, text):
    path.write_bytes(text.encode())
    return path


def table_of(path):
    (table,) = read_tables(path, has_students, "no header")
    return table


def cells_of(path):
    return [row.cells for row in table_of(path).rows]


def merged_roster(path):
    return sheet_of(path, [["学生名单"], HEADER, *ROWS], ["A1:C1", "C3:C4", "C5:C6"])


def roster_with_zeros_by_format(path):
    rows = [[int(student), name, int(group[2])] for student, name, group in ROWS]
    formats = {f"A{n}": "0000000" for n in range(2, 6)} | {f"C{n}": '"智能"0"班"' for n in range(2, 6)}
    return sheet_of(path, [HEADER, *rows], formats=formats)


def roster_of_two_pages(path):
    rows = [["学生名单"], HEADER, *ROWS[:2], ["合计", "2人"], [], ["学生名单"], HEADER, *ROWS[2:], ["任课教师签字"]]
    return sheet_of(path, rows)


def roster_whose_second_class_has_other_columns(path):
    return sheet_of(path, [HEADER, *ROWS[:2], ["Name", "Student ID", "Class"], *([b, a, c] for a, b, c in ROWS[2:])])


def roster_with_two_rows_a_student(path):
    rows = [HEADER, *(line for row in ROWS for line in (row, []))]
    return sheet_of(path, rows, [f"{column}{n}:{column}{n + 1}" for column in "ABC" for n in (2, 4, 6, 8)])


def roster_with_other_merged_columns(path):
    rows = [["基本信息", None, None, "辅导员"], HEADER, *([*row, "王老师"] for row in ROWS), ["教师签名", "王老师"]]
    return sheet_of(path, rows, ["A1:C1", "D1:D2", "D3:D6"])


@pytest.mark.parametrize(
    "write",
    [
        merged_roster,
        roster_with_zeros_by_format,
        roster_of_two_pages,
        roster_whose_second_class_has_other_columns,
        roster_with_two_rows_a_student,
        roster_with_other_merged_columns,
    ],
)
def test_a_roster_is_read_as_it_shows(tmp_path, write):
    with collect_notices() as notices:
        assert read_roster(write(tmp_path / "class.xlsx")) == CLASS
    assert notices == []


def test_captions_within_a_roster_are_no_students(tmp_path):
    rows = [HEADER, ["智能1班"], *ROWS[:2], ["班级：智能2班"], *ROWS[2:]]
    with pytest.warns(UserWarning, match=r"row\(s\) 2, 5 name no student"):
        assert read_roster(sheet_of(tmp_path / "class.xlsx", rows, ["A2:C2"])) == CLASS


def test_a_list_of_bare_names_and_a_student_called_max_are_kept(tmp_path):
    assert len(read_roster(text_of(tmp_path / "a.csv", "student\n张三\n李四\nAnn Lee\n"))) == 3
    assert len(read_roster(text_of(tmp_path / "b.csv", "student\nann\nmax\nmin\ndate.k\n"))) == 4


def test_merged_classes_that_were_saved_as_csv_are_filled_with_a_warning(tmp_path):
    text = "学号,姓名,班级\n0240101,学生甲,智能1班\n0240102,学生乙,\n0240201,学生丙,智能2班\n0240202,学生丁,\n"
    with pytest.warns(UserWarning, match="each class is named only once"):
        assert read_roster(text_of(tmp_path / "class.csv", text)) == CLASS


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["0240203", "#N/A", "智能2班"], "row 6: '#N/A' is an error"),
        (["=A5+1", "学生戊", "智能2班"], "row 6: '=A5\\+1' is an error, or a formula with no result"),
        (["0240203", "学生戊", date(2026, 1, 2)], "row 6: the spreadsheet has made the date 2026-01-02"),
    ],
)
def test_a_roster_with_a_lost_cell_is_refused(tmp_path, row, message):
    with pytest.raises(InputError, match=message):
        read_roster(sheet_of(tmp_path / "class.xlsx", [HEADER, *ROWS, row]))


def test_a_hidden_sheet_is_left_and_hidden_or_struck_rows_are_read_with_a_warning(tmp_path):
    def change(sheet):
        sheet.row_dimensions[3].hidden = True
        sheet["B5"].font = Font(strike=True)
        old = sheet.parent.create_sheet("去年")
        old.append(HEADER)
        old.append(["0230101", "学长", "智能1班"])
        old.sheet_state = "hidden"

    with collect_notices() as notices:
        assert read_roster(sheet_of(tmp_path / "class.xlsx", [HEADER, *ROWS], change=change)) == CLASS
    expected = ["sheet '去年' is hidden", "row(s) 3 are hidden", "row(s) 5 have text that is struck"]
    assert all(words in notice for words, notice in zip(expected, notices, strict=True))


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.8, "0%", "80%"),
        (0.87654, "0%", "87.654%"),
        (1, "0.00%;[Red]-0.00%", "100%"),
        (80, '0"%"', "80%"),
        (7.25, "0.0", "7.25"),
        (8, "0_);[Red]\\(0\\)", "8"),
        (1234, '_ * #,##0_ ;_ * \\-#,##0_ ;_ * "-"_ ;_ @_ ', "1234"),
        (240101, "000\\-0000", "024-0101"),
        (240101, '"S"General', "S240101"),
        (202400000123, "0000", "202400000123"),
        (7.5, "00", "7.5"),
        (7.5, "# ?/?", "7.5"),
        ("0.8", "0%", "0.8"),
    ],
)
def test_a_number_says_what_its_format_shows_and_keeps_its_digits(tmp_path, value, number_format, text):
    path = sheet_of(tmp_path / "m.xlsx", [["学号", "1"], ["001", value]], formats={"B2": number_format})
    assert cells_of(path) == [["001", text]]


def test_formulas_and_superscripts(tmp_path):
    with Workbook(tmp_path / "m.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["学号", "1", "2", "3", "4", "总分"])
        sheet.write(1, 0, "001")
        sheet.write_formula(1, 1, "=3+4", None, 7)
        sheet.write_formula(1, 2, "=3+5")
        sheet.write_formula(1, 3, "=-P(x)", None, "#NAME?")
        sheet.write_rich_string(1, 4, "2", book.add_format({"font_script": 1}), "10")
        sheet.write_formula(1, 5, "=SUM(B2:E2)", None, "")
    assert cells_of(tmp_path / "m.xlsx") == [["001", "7", "=3+5", "=-P(x)", "2^10", ""]]


MARKS = [["学号", "姓名", "班级", "1", "2", "3", "总分", "备注"], *([*row, 5, 6, 7] for row in ROWS)]


@pytest.mark.parametrize(
    ("cells", "text", "doubt"),
    [("D2:D3", 5, "row"), ("D3:E3", 5, "column"), ("D3:F3", "AB", "column"), ("D3:E3", "正确", "column")],
)
def test_a_merge_over_several_marks_or_answers_is_refused(tmp_path, cells, text, doubt):
    def change(sheet):
        sheet[cells[:2]] = text

    with pytest.raises(InputError, match=f"m.xlsx, row .: cells {cells} are merged, so it is not clear which {doubt}"):
        table_of(sheet_of(tmp_path / "m.xlsx", MARKS, [cells], change=change))


def test_remarks_labels_and_averages_may_be_merged(tmp_path):
    def change(sheet):
        sheet["D2"], sheet["E3"], sheet["D4"], sheet["H4"] = "缺考（病假）", "作弊", "参加竞赛", "迟到"

    rows, merges = [*MARKS, ["平均分", None, None, 5, 6, 7]], ["C2:C3", "D2:G2", "E3:F3", "D4:F4", "H4:H5", "A6:C6"]
    assert cells_of(sheet_of(tmp_path / "m.xlsx", rows, merges, change=change)) == [
        [*ROWS[0], "缺考（病假）", "", "", "", ""],
        [*ROWS[1], "5", "作弊", "", "", ""],
        [*ROWS[2], "参加竞赛", "", "", "", "迟到"],
        [*ROWS[3], "5", "6", "7", "", "迟到"],
    ]


def test_a_student_and_a_question_merged_over_their_answers(tmp_path):
    rows = [["student", "question", "part", "answer"], ["001", "q", "a", "1"], [None, None, "b", "total"]]
    path = sheet_of(tmp_path / "r.xlsx", rows, ["A2:A3", "B2:B3"])
    assert cells_of(path) == [["001", "q", "a", "1"], ["001", "q", "b", "total"]]


TWO_TIERS = ["学号", "姓名", "一、选择题\n1", "一、选择题\n2", "二、计算题\n1", "总分"]


def two_tiers(path):
    rows = [
        ["登分表"],
        ["学号", "姓名", "一、选择题", None, "二、计算题", "总分"],
        [None, None, 1, 2, 1],
        ["001", "甲", 1, 2, 3],
    ]
    return sheet_of(path, rows, ["A1:F1", "A2:A3", "B2:B3", "C2:D2", "F2:F3"])


@pytest.mark.parametrize(
    "header",
    [
        None,
        "学号,姓名,一、选择题,,二、计算题,总分\n,,1,2,1,",
        "学号,姓名,一、选择题,一、选择题,二、计算题,总分\n学号,姓名,1,2,1,总分",
        ",,一、选择题,,二、计算题,\n学号,姓名,1,2,1,总分",
        "学生,,一、选择题,,二、计算题,总分\n学号,姓名,1,2,1,",
    ],
)
def test_a_header_of_two_tiers(tmp_path, header):
    path = tmp_path / "marks"
    table = table_of(text_of(path, f"登分表\n{header}\n001,甲,1,2,3,\n") if header else two_tiers(path))
    assert (table.above, table.header.cells) == (["登分表"], TWO_TIERS)
    assert [(row.number, row.cells) for row in table.rows] == [(4, ["001", "甲", "1", "2", "3", ""])]


def test_a_line_of_particulars_and_a_row_with_no_id_are_no_tiers(tmp_path):
    table = table_of(text_of(tmp_path / "m.csv", "课程：人工智能,,教师：王,\n学号,姓名,1,2\n,,5,6\n"))
    assert (table.header.cells, len(table.rows)) == (["学号", "姓名", "1", "2"], 1)


@needs("soffice")
@pytest.mark.parametrize("suffix", ["xls", "ods", "xlsx"])
def test_the_same_is_read_after_libreoffice_has_saved_it(tmp_path, suffix):
    def change(sheet):
        sheet.row_dimensions[2].hidden = True

    power = CellRichText("2", TextBlock(InlineFont(vertAlign="superscript"), "10"))
    rows = [["学号", "1", "2", "3", "4"], ["001", 0.875, "=1/0", "=3+4", power]]
    originals = [
        merged_roster(tmp_path / "merged.xlsx"),
        roster_with_zeros_by_format(tmp_path / "zeros.xlsx"),
        two_tiers(tmp_path / "tiers.xlsx"),
        sheet_of(tmp_path / "marks.xlsx", rows, formats={"B2": "0%"}, change=change),
    ]
    profile, saved = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", tmp_path / "saved"
    command = [shutil.which("soffice"), profile, "--headless", "--convert-to", suffix, "--outdir", saved, *originals]
    subprocess.run(command, check=True, capture_output=True)
    assert read_roster(saved / f"merged.{suffix}") == read_roster(saved / f"zeros.{suffix}") == CLASS
    assert table_of(saved / f"tiers.{suffix}").header.cells == TWO_TIERS
    with pytest.warns(UserWarning, match=r"row\(s\) 2 are hidden"):
        ((_, share, error, seven, raised),) = cells_of(saved / f"marks.{suffix}")
    assert (share, seven, raised) == ("87.5%", "7", "2^10") and error in ("=1/0", "#DIV/0!")


def test_no_cut_through_the_last_row_of_a_response_file_is_silent(tmp_path):
    exam = make_exam(tmp_path, "title: T\nquestions: [{kind: pooling}, {kind: softmax}]")
    whole = write_csv(tmp_path / "r.csv", answer_rows(exam)).read_bytes().rstrip()
    for end in range(whole.rindex(b"\n") + 2, len(whole)):
        (tmp_path / "cut.csv").write_bytes(whole[:end])
        if whole[:end].endswith(b",") and b',"' not in whole[end:]:
            continue  # This is also how a row with an empty last cell ends.
        with pytest.raises((InputError, UserWarning), match=r"cut short|not closed"), warnings.catch_warnings():
            warnings.simplefilter("error")
            table_of(tmp_path / "cut.csv")
    (tmp_path / "cut.csv").write_bytes(whole[: whole.rindex(b"Name 3") + 6])
    with pytest.raises(InputError, match=r"cut\.csv, row 4: it has fewer cells than the header"):
        examsmith.grade(tmp_path / "exam", tmp_path / "cut.csv")


def test_a_file_cut_within_a_character_is_refused(tmp_path):
    (tmp_path / "class.csv").write_bytes("student,name\n1,林晓\n2,王玥".encode()[:-1])
    with pytest.raises(InputError, match=r"class\.csv: the file ends in the middle of a character"):
        read_roster(tmp_path / "class.csv")


def test_a_short_row_among_whole_ones_is_named(tmp_path):
    with pytest.warns(UserWarning, match=r"row\(s\) 3 have fewer cells"):
        table_of(text_of(tmp_path / "m.csv", "student,1,2\n001,5,6\n002,56\n003,5,6\n"))


def questions_of(path):
    return BankReader(path.parent).bank([path.name]).sections["questions"]


def test_a_thirteenth_option_is_refused(tmp_path):
    rows = [["question", *"ABCDEFGHIJKLM", "answer"], ["Which?", *range(13), "A"]]
    with pytest.raises(InputError, match="row 2: there should be from 2 to 12 options, not 13"):
        questions_of(sheet_of(tmp_path / "b.xlsx", rows))


def test_an_option_under_no_heading_is_refused(tmp_path):
    with pytest.raises(InputError, match="row 2: 'z' follows the options, but its column has no heading"):
        questions_of(text_of(tmp_path / "b.csv", "question,A,B,,answer\nWhich?,x,y,z,A\n"))


def test_a_bank_with_two_tiers_a_repeated_header_and_an_option_called_key(tmp_path):
    header = [["题干", "选项", None, "答案"], [None, "A", "B"]]
    rows = [*header, ["Which?", "query", "key", "B"], *header, ["And?", "A", "B", "A"]]
    found = questions_of(sheet_of(tmp_path / "b.xlsx", rows, ["A1:A2", "B1:C1", "D1:D2"]))
    assert [item.data()["options"] for item in found] == [["query", "key"], ["A", "B"]]


def test_an_error_among_a_banks_options_is_refused(tmp_path):
    rows = [["question", "A", "B", "C", "answer"], ["Which?", "P(x)", "Q(x)", "=-P(x)", "A"]]
    with pytest.raises(InputError, match=r"row 2: '=-P\(x\)' is an error, or a formula"):
        questions_of(sheet_of(tmp_path / "b.xlsx", rows))


def test_a_column_headed_q_is_no_option(tmp_path):
    (item,) = questions_of(text_of(tmp_path / "b.csv", "Q,question,A,B,answer\n1,Which?,x,y,A\n"))
    assert item.data()["options"] == ["x", "y"]


def test_a_class_on_a_sheet_with_no_header_is_told_of(tmp_path):
    def change(sheet):
        second = sheet.parent.create_sheet("2班")
        for row in ROWS[2:]:
            second.append(row)

    with pytest.warns(UserWarning, match="sheet '2班' has no header, and was not read"):
        assert read_roster(sheet_of(tmp_path / "class.xlsx", [HEADER, *ROWS[:2]], change=change)) == CLASS[:2]


def test_a_teachers_own_marks_sheet_is_graded_as_it_shows(tmp_path):
    make_exam(tmp_path, "questions: [{kind: pooling, marks: 10}, {kind: softmax, marks: 10}]")
    rows = [["学号", "一、计算题", None, "总分"], [None, 1, 2], ["001", 0.8, 5], ["002", "缺考"], ["003", 1, 2]]
    path = sheet_of(tmp_path / "m.xlsx", [*rows, ["平均分", 4, 4]], ["A1:A2", "B1:C1", "B4:C4"], {"B3": "0%"})
    book = examsmith.grade(tmp_path / "exam", path)
    assert [(row["total"], row["status"]) for row in book] == [(13, "final"), (None, "absent"), (3, "final")]
    with pytest.raises(InputError, match="cells B5:C5 are merged"):
        examsmith.grade(tmp_path / "exam", sheet_of(tmp_path / "n.xlsx", rows, ["B5:C5"]))

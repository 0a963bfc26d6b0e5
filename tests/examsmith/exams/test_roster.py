import pytest
from xlsxwriter import Workbook

from examsmith import InputError
from examsmith.exams.roster import Student, read_roster

CLASS = [Student("0017", "林晓", "智能2班"), Student("0230", "Anna Müller", "智能2班")]


def saved(tmp_path, text, encoding="utf-8"):
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    return tmp_path / "class.csv"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("student,name,class\n0017,林晓,智能2班\n0230,Anna Müller,智能2班\n\n合计,2人,\n,,签字", "utf-8"),
        ("学号,姓名,班级\r\n0017,林晓,智能2班\r\n0230,Anna Müller,智能2班\r\n", "gb18030"),
        ("sep=;\nName;Student ID;Class\n林晓 ; 0017;智能2班\n;;\nAnna  Müller;0230;智能2班\n", "utf-8-sig"),
        (
            "选课名单\r\n\r\n序号\t学 号\t姓名\t行政班\r\n1\t0017\t林晓\t智能2班\r\n2\t0230\tAnna Müller\t智能2班",
            "utf-16",
        ),
        ("ID,Student,Section\r'0017,林晓,智能2班\r０２３０,Anna Müller,智能2班", "utf-8"),
    ],
)
def test_rosters_as_they_are_saved(tmp_path, text, encoding):
    assert read_roster(saved(tmp_path, text, encoding)) == CLASS


def test_names_in_two_columns_and_a_count_under_the_ids(tmp_path):
    text = "No,Student ID,First name,Last name\n1,0017,晓,林\n2,0230,Anna,Müller\n合计,2人,,"
    assert read_roster(saved(tmp_path, text)) == [Student(one.id, one.name) for one in CLASS]


def test_a_workbook_with_a_title_on_its_second_sheet(tmp_path):
    with Workbook(tmp_path / "class.xlsx") as workbook:
        workbook.add_worksheet().write(0, 0, "说明")
        sheet = workbook.add_worksheet()
        for number, row in enumerate([["名单"], [], ["学号", "姓名"], ["0017", "林晓"], [202400000123, "Ann"]]):
            sheet.write_row(number, 1, row)
    assert read_roster(tmp_path / "class.xlsx") == [Student("0017", "林晓"), Student("202400000123", "Ann")]


def test_a_sheet_for_each_class(tmp_path):
    with Workbook(tmp_path / "class.xlsx") as workbook:
        for student in (*CLASS, CLASS[0]):
            sheet = workbook.add_worksheet()
            sheet.write_row(0, 0, ["学号", "姓名", "班级"])
            sheet.write_row(1, 0, [student.id, student.name, student.group])
    with pytest.warns(UserWarning, match="Sheet2: its 1 student"):
        assert read_roster(tmp_path / "class.xlsx") == CLASS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("student,name\n2.024E+11,A", "row 2: a spreadsheet has rounded the id"),
        ("student,name\n1,A\n2,B\n1,C", "row 4: student 1 is already in row 2"),
        ("student,name\n,A", "row 2: the student's id is empty"),
        ("student,name\n1,Lee, Ann", "row 2: it has more cells than the header"),
        ('student,name\n1,"Lee\n2,Ann', "row 2: a quotation mark is not closed"),
        ("student,name\n", "it lists 0 students"),
        ("1,Ann\n2,Bo", "no column is headed 'student'"),
        ("PK\x03\x04broken", "cannot be opened"),
    ],
)
def test_a_bad_roster_names_the_row_and_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=f"class.csv.*{message}"):
        read_roster(saved(tmp_path, text))

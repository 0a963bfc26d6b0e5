"""What the headings of a list of students mean, and the rows in it that are no student's."""

import re
from unicodedata import normalize

from examsmith.tables.grid import Row

HEADINGS = {
    "student": "student studentid studentno studentnumber id idnumber sid sisuserid "
    "学号 学生学号 学生编号 考号 准考证号 学工号 学号工号",
    "name": "name studentname fullname 姓名 学生姓名 名字",
    "first name": "firstname givenname 名",
    "last name": "lastname surname familyname 姓 姓氏",
    "class": "class classname group section 班级 班级名称 行政班 行政班级 教学班 专业班级",
    "paper": "paper 试卷 试卷编号 卷别",
    "question": "question 题目 题号",
    "part": "part 小题 小问",
    "answer": "answer 答案 作答",
    "total": "total sum 总分 合计 总成绩 卷面成绩 卷面分",
    "remark": "remark remarks note notes status 备注",
    "serial": "no 序号",
    "particulars": "school college department major year grade room seat gender sex teacher marker course "
    "学院 院系 系别 专业 年级 考场 座位 座位号 性别 教师 任课教师 阅卷人 阅卷教师 课程 课程名称 组别 小组",
}
_MEANINGS = {name: meaning for meaning, names in HEADINGS.items() for name in names.split()}
_STATISTIC = re.compile(
    r"(class|overall)?(total|subtotal|average|median|maximum|minimum|pointspossible|outof|fullmarks)"
    r"|(班级|全班|各题|每题)?(合计|总计|小计|总分|满分|分值|平均|平均分|平均值|均分|最高分?|最低分?|标准差|得分率|及格率)"
)
_NO_ID = re.compile(r"\W*|.*:.*|(total|合计|总计|共|人数).*|\d+ ?[人名]", re.IGNORECASE)
_SIGNATURE = re.compile(
    r"\D*(签[字名章]|教师|监考|阅卷|制表|审核|登分|日期|应到|实到)|(signature|signed|teacher's|instructor|date)\b(?![\w.@-])",
    re.IGNORECASE,
)


def tidy(cell: str) -> str:
    """An id or a heading, without what exports wrap it in to keep it text."""
    text = re.sub("[\u200b-\u200f\ufeff]", "", normalize("NFKC", cell)).strip().removeprefix("'")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def letters_and_digits(text: str) -> str:
    """Only its letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", tidy(text).casefold())


def meaning_of(heading: str) -> str | None:
    return _MEANINGS.get(letters_and_digits(heading))


def columns_meaning(header: Row, meaning: str) -> list[int]:
    """The columns with this meaning, the surest first: 'ID' may be a mere serial number beside 'Student ID'."""
    names = sorted(HEADINGS[meaning].split(), key=lambda name: name == "id")
    headings = list(map(letters_and_digits, header.cells))
    if meaning == "student" and "student" in headings and "name" not in headings:
        names = [*names[1:], "student"]
    return [index for name in names for index, heading in enumerate(headings) if heading == name]


def labelling_columns(header: Row) -> list[int]:
    """The columns that say whose a row is, or what it is about. They hold no answer or mark."""
    not_labels = (None, "answer", "total", "remark")
    return [index for index, heading in enumerate(header.cells) if meaning_of(heading) not in not_labels]


def is_statistic(row: Row, whose: list[int]) -> bool:
    """Tell whether the row is one of totals, averages or full marks, by the first of these columns that is filled."""
    label = next((row[column] for column in whose if row[column].strip()), "")
    return not label[-1:].isdigit() and bool(_STATISTIC.fullmatch(letters_and_digits(label)))


def is_note(student: str, name: str) -> bool:
    """Tell whether these cells of a row hold a signature, a count or the like, and no student's id and name."""
    student = tidy(student)
    if _SIGNATURE.match(student):
        return True
    return not re.search(r"[^\W\d人]", name) and bool(_NO_ID.fullmatch(student))

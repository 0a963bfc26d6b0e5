"""Recognises the parts of a list of students, in Chinese or English.

It says what a heading means ("学号" and "Student ID" are both "student"), and which rows are no student's.
"""

import re
from unicodedata import normalize

from examsmith.tables.grid import Row

# Each meaning of a column, with the headings that it may have, as `letters_and_digits` leaves them.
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
_MEANINGS = {heading: meaning for meaning, headings in HEADINGS.items() for heading in headings.split()}

# The label of a row of statistics: "Class average", "Points Possible" or 平均分.
_STATISTIC = re.compile(
    r"(class|overall)?(total|subtotal|average|median|maximum|minimum|pointspossible|outof|fullmarks)"
    r"|(班级|全班|各题|每题)?(合计|总计|小计|总分|满分|分值|平均|平均分|平均值|均分|最高分?|最低分?|标准差|得分率|及格率)"
)
# What cannot be an id: mere signs, "Room: 3", "Total 45" or "45人".
_NO_ID = re.compile(r"\W*|.*:.*|(total|合计|总计|共|人数).*|\d+ ?[人名]", re.IGNORECASE)
# The start of a line at the foot of a form: "任课教师签名：", "Signature" or "Date".
_SIGNATURE = re.compile(
    r"\D*(签[字名章]|教师|监考|阅卷|制表|审核|登分|日期|应到|实到)|(signature|signed|teacher's|instructor|date)\b(?![\w.@-])",
    re.IGNORECASE,
)
# Any letter but the 人 of a count such as "45人".
_LETTER_OF_A_NAME = re.compile(r"[^\W\d人]")
_INVISIBLE = re.compile("[\u200b-\u200f\ufeff]")


def tidy(cell: str) -> str:
    """Clean up an id or a heading: its spaces, its full-width signs, and the '007 or ="007" that keeps it text."""
    text = _INVISIBLE.sub("", normalize("NFKC", cell)).strip().removeprefix("'")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def letters_and_digits(text: str) -> str:
    """Return only the letters and digits of a text, in lower case: "Student ID" becomes "studentid"."""
    return re.sub(r"[\W_]", "", tidy(text).casefold())


def meaning_of(heading: str) -> str | None:
    """Return the heading's meaning in `HEADINGS`, or None if it has none there."""
    return _MEANINGS.get(letters_and_digits(heading))


def columns_meaning(header: Row, meaning: str) -> list[int]:
    """Return the columns with this meaning, the likeliest first."""
    headings = [letters_and_digits(cell) for cell in header.cells]
    names = HEADINGS[meaning].split()
    if meaning == "student":
        # "ID" may be a mere serial number. And with no column "Name", the column "Student" may hold the names.
        doubtful = ["id"] if "name" in headings else ["id", "student"]
        names = [name for name in names if name not in doubtful] + doubtful
    return [index for name in names for index, heading in enumerate(headings) if heading == name]


def labelling_columns(header: Row) -> list[int]:
    """Return the columns that say whose a row is, or what it is about. They hold no answer or mark."""
    not_labels = (None, "answer", "total", "remark")
    return [index for index, heading in enumerate(header.cells) if meaning_of(heading) not in not_labels]


def is_statistic(row: Row, label_columns: list[int]) -> bool:
    """Tell whether the row is one of totals, averages or full marks, by the first of these columns that is filled."""
    label = next((row[column] for column in label_columns if row[column].strip()), "")
    ends_like_an_id = label[-1:].isdigit()
    return not ends_like_an_id and _STATISTIC.fullmatch(letters_and_digits(label)) is not None


def is_note(student: str, name: str) -> bool:
    """Tell whether a row's cells for the id and the name hold a note instead, such as a signature or a count."""
    student = tidy(student)
    if _SIGNATURE.match(student):
        return True
    has_name = _LETTER_OF_A_NAME.search(name) is not None
    return not has_name and _NO_ID.fullmatch(student) is not None

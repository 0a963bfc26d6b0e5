"""The report's two sections on the questions: how each of them worked, and the commonest mistakes."""

from collections.abc import Iterator
from fractions import Fraction

from examsmith.reports.blocks import Cell, Paragraph, Plot, Section, Table, decimal, marks, percent
from examsmith.reports.report import Flag, MistakeCount, Report
from examsmith.reports.sections.by_class import tables_by_class
from examsmith.reports.words import (
    CLASS,
    MARKS,
    MEAN,
    QUESTION,
    SHARE,
    STUDENTS,
    class_name,
    number_ranges,
    numbered_title,
)
from generator.text import Text, comma_separated

_MISTAKES_SHOWN = 10
# For each flag: a short remark for the table, and a sentence for the findings, which come in this order.
_FLAGS: dict[Flag, tuple[Text, Text]] = {
    "reversed": (
        Text("check the key", "请核对答案"),
        Text(
            "students who did well elsewhere did worse here. Check the key, the marking and the wording.",
            "其他题得分高的学生在此反而得分低，请核对答案、评分和题目表述。",
        ),
    ),
    "hard": (
        Text("hard", "偏难"),
        Text(
            "under 30% of the marks were earned. Check the key and how it was taught.",
            "得分率低于 30%，请核对答案并回顾相关教学。",
        ),
    ),
    "weak": (
        Text("separates little", "区分度低"),
        Text("the marks say little about who did well on the rest.", "得分与其他题的表现关系不大，难以区分学生水平。"),
    ),
    "blank": (
        Text("often blank", "空答较多"),
        Text("at least 30% wrote nothing. Time may have run out.", "至少 30% 的学生未作答，可能是时间不够。"),
    ),
    "easy": (Text("easy", "偏易"), Text("over 90% of the marks were earned.", "得分率高于 90%。")),
    "same": (
        Text("all alike", "得分相同"),
        Text("everyone has the same mark, which separates nobody.", "所有学生得分相同，不起区分作用。"),
    ),
    "pending": (
        Text("in review", "待评阅"),
        Text(
            "some marks are in review; the mean is of the settled ones and may move.",
            "尚有答卷待评阅，平均分只含已定分数，可能变动。",
        ),
    ),
    "void": (Text("void", "已作废"), Text("void, and in no figure.", "已作废，不计入任何统计。")),
}
_NOTE = Text(
    "Difficulty P is the mean over the question's marks: the higher, the easier. Discrimination D is P among the top "
    "27% by total less P among the bottom 27%: 0.4 or more is very good, and under 0.2 is weak. r is the correlation "
    "with the total on the other questions.",
    "难度 P = 平均分 ÷ 分值，越大越容易。区分度 D = 总分前 27% 学生的得分率 − 后 27% 学生的得分率，"
    "0.4 及以上为很好，低于 0.2 为偏低。r 为本题得分与其余各题总分的相关系数。",
)
_ON_PAPER = Text(
    "The exam was marked on paper, so there are no answers in which to find mistakes.",
    "本次考试为纸面阅卷，未录入学生答案，因此无法统计错误类型。",
)
_NONE_NAMED = Text("No answer matched a known mistake.", "没有答案与已知的典型错误相符。")
_MISTAKES_NOTE = Text(
    "A student counts once for each question. A wrong answer that matches no known mistake is not listed.",
    "每名学生在每题上的同一种错误只计一次；与已知典型错误不符的错答未列入。",
)


def question_labels(report: Report) -> dict[str, Text]:
    """Return each question's number and title, by its id."""
    return {question.question: numbered_title(question.number, question.title) for question in report.overall.questions}


def findings(report: Report) -> Iterator[Text]:
    """Name the questions that were flagged, with a sentence for each flag."""
    for flag, (_, meaning) in _FLAGS.items():
        numbers = [question.number for question in report.overall.questions if flag in question.flags]
        if numbers:
            english = "Questions {numbers}: {meaning}" if len(numbers) > 1 else "Question {numbers}: {meaning}"
            yield Text(english, "第 {numbers} 题：{meaning}").format(numbers=number_ranges(numbers), meaning=meaning)


def section(report: Report) -> Section:
    difficulty, discrimination = Text("Difficulty P", "难度 P"), Text("Discrim. D", "区分度 D")
    header = [Text("No.", "题号"), QUESTION, MARKS, STUDENTS, MEAN, difficulty, discrimination]
    header += [Text("r", "相关 r"), Text("Remarks", "提示")]
    rows = []
    for question in report.overall.questions:
        remarks = [_FLAGS[flag][0] for flag in question.flags]
        row: list[Cell] = [question.number, question.title, marks(question.max), question.students]
        row += map(decimal, (question.mean, question.difficulty, question.discrimination, question.correlation))
        rows.append([*row, comma_separated(remarks)])
    charted = (header.index(difficulty), header.index(discrimination))
    plot = Plot(Text("Difficulty and discrimination, by question", "各题难度与区分度"), charted, of_shares=True)
    numbers = [Text("Q{n}", "题 {n}").format(n=question.number) for question in report.overall.questions]

    tables = [Table(Text("Each question", "各题统计"), header, rows, _NOTE, plot)]
    tables += tables_by_class(
        report,
        Text("Difficulty P, by class", "各班各题得分率（难度 P）"),
        numbers,
        lambda cohort: [decimal(question.difficulty) for question in cohort.questions],
    )
    tables += tables_by_class(
        report,
        Text("Discrimination D, by class", "各班各题区分度 D"),
        numbers,
        lambda cohort: [decimal(question.discrimination) for question in cohort.questions],
        workbook_only=True,
    )
    return Section(Text("Questions", "试题分析"), tables)


def mistakes_section(report: Report) -> Section:
    """List the commonest mistakes on the page. The workbook lists them all, and by class too."""
    title, labels = Text("Commonest mistakes", "常见错误"), question_labels(report)
    if not report.overall.mistakes:
        return Section(title, [Paragraph(_NONE_NAMED if report.typed else _ON_PAPER)])

    def row_of(mistake: MistakeCount) -> list[Cell]:
        share = Fraction(mistake.students, mistake.out_of)
        return [labels[mistake.question], mistake.advice, mistake.students, percent(share)]

    header = [QUESTION, Text("Mistake and advice", "错误与建议"), STUDENTS, SHARE]
    caption = Text("Mistakes, by number of students", "典型错误（按人数排序）")
    rows = [row_of(mistake) for mistake in report.overall.mistakes]
    tables = [
        Table(caption, header, rows[:_MISTAKES_SHOWN], _MISTAKES_NOTE, only="pages"),
        Table(caption, header, rows, _MISTAKES_NOTE, only="workbook"),
    ]
    class_rows = []
    for cohort in report.classes:
        class_rows += [[*row_of(mistake), class_name(cohort.group)] for mistake in cohort.mistakes]
    if class_rows:
        tables.append(Table(Text("Mistakes, by class", "各班典型错误"), [*header, CLASS], class_rows, only="workbook"))
    return Section(title, tables)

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
    column_heading,
    labelled_title,
    name_questions,
)
from generator.text import Text, comma_separated, joined

_MISTAKES_SHOWN, _MISTAKES_IN_FINDINGS = 10, 3
# For each flag: a short remark for the table, and a sentence for the findings, which come in this order.
_FLAGS: dict[Flag, tuple[Text, Text]] = {
    "reversed": (
        Text("check the key", "请核对答案"),
        Text(
            "students who did well elsewhere did worse here. Check the key, the marking and the wording.",
            "总体成绩好的学生反而得分较低，请核对答案、评分和题目表述。",
        ),
    ),
    "hard": (
        Text("hard", "偏难"),
        Text(
            "under 30% of the marks were earned. Check the key and how it was taught.",
            "得分率低于 30%，难度偏大，建议核对答案，并加强相关内容的教学。",
        ),
    ),
    "weak": (
        Text("separates little", "区分度低"),
        Text("the marks say little about who did well on the rest.", "区分度偏低，难以区分不同水平的学生。"),
    ),
    "blank": (
        Text("often blank", "空答较多"),
        Text("at least 30% wrote nothing. Time may have run out.", "至少 30% 的学生未作答，可能是答题时间不足。"),
    ),
    "easy": (Text("easy", "偏易"), Text("over 90% of the marks were earned.", "得分率高于 90%，难度偏小。")),
    "same": (
        Text("all alike", "得分相同"),
        Text("everyone has the same mark, which separates nobody.", "所有学生得分相同，没有区分度。"),
    ),
    "pending": (
        Text("in review", "待评阅"),
        Text(
            "some marks are in review; the mean is of the settled ones and may move.",
            "尚有答卷待评阅，平均分仅按已评定的分数计算，仍可能变动。",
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
_MARKED_TOGETHER = Text(
    "One mark was entered for several questions in {groups}. Each of these counts as one question here and in the "
    "reliability. A question within it has figures of its own only from the students who have a mark for it alone.",
    "{groups}登记的是合计分，本表和信度均按合计分统计。其中未单独登分的小题，无法给出难度和区分度。",
)
_COMMONEST = Text("The commonest mistakes: {mistakes}.", "学生的主要错误有：{mistakes}。")
_MISTAKE = Text("{title} (question {number}, {students} students)", "{title}（第 {number} 题，{students} 人）")
_ON_PAPER = Text(
    "The exam was marked on paper, so there are no answers in which to find mistakes.",
    "本次考试为纸面阅卷，未录入学生答案，因此无法统计错误类型。",
)
_NONE_NAMED = Text("No answer matched a known mistake.", "学生的作答中未发现已知的典型错误。")
_MISTAKES_NOTE = Text(
    "A student counts once for each question. A wrong answer that matches no known mistake is not listed.",
    "每名学生在每题上的同一种错误只计一次；与已知典型错误不符的错答未列入。",
)


def question_labels(report: Report) -> dict[str, Text]:
    """Return each question's number and title, by its id."""
    return {question.question: labelled_title(question) for question in report.overall.questions}


def findings(report: Report) -> Iterator[Text]:
    """Name the questions that were flagged, with a sentence for each flag."""
    for flag, (_, meaning) in _FLAGS.items():
        if flagged := [question for question in report.overall.questions if flag in question.flags]:
            names = name_questions(flagged)
            yield Text(names.en[0].upper() + names.en[1:], names.zh) + Text(": ", "：") + meaning
    if repeated := [mistake for mistake in report.overall.mistakes[:_MISTAKES_IN_FINDINGS] if mistake.students > 1]:
        numbers = {question.question: question.number for question in report.overall.questions}
        listed = [
            _MISTAKE.format(title=mistake.title, number=numbers[mistake.question], students=mistake.students)
            for mistake in repeated
        ]
        yield _COMMONEST.format(mistakes=joined(listed, Text("; ", "；")))


def section(report: Report) -> Section:
    difficulty, discrimination = Text("Difficulty P", "难度 P"), Text("Discrim. D", "区分度 D")
    header = [Text("No.", "题号"), QUESTION, MARKS, STUDENTS, MEAN, difficulty, discrimination]
    header += [Text("r", "相关 r"), Text("Remarks", "提示")]
    groups = [question for question in report.overall.questions if len(question.numbers) > 1]

    rows = []
    for question in report.overall.questions:
        remarks = [_FLAGS[flag][0] for flag in question.flags]
        row: list[Cell] = [
            question.label if groups else question.number,
            question.title,
            marks(question.max),
            question.students,
        ]
        row += map(decimal, (question.mean, question.difficulty, question.discrimination, question.correlation))
        rows.append([*row, comma_separated(remarks)])
    charted = (header.index(difficulty), header.index(discrimination))
    plot = Plot(Text("Difficulty and discrimination, by question", "各题难度与区分度"), charted, of_shares=True)
    numbers = list(map(column_heading, report.overall.questions))

    tables: list[Paragraph | Table] = [Table(Text("Each question", "各题统计"), header, rows, _NOTE, plot)]
    if groups:
        tables.insert(0, Paragraph(_MARKED_TOGETHER.format(groups=name_questions(groups))))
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
        advice = "" if mistake.advice == mistake.title else mistake.advice
        return [labels[mistake.question], mistake.title, mistake.students, percent(share), advice]

    header = [QUESTION, Text("Mistake", "错因"), STUDENTS, SHARE, Text("Advice", "讲评要点")]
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

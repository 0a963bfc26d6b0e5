"""The headings and labels that several of the report's tables share, in both languages."""

from collections.abc import Sequence

from examsmith.reports.report import QuestionAnalysis
from generator.text import Text, comma_separated

CLASS = Text("Class", "班级")
EVERYONE = Text("Everyone", "全体")
MARKS = Text("Marks", "分值")
MEAN = Text("Mean", "平均分")
NUMBERS = Text("Questions", "题号")
OBJECTIVE = Text("Objective", "课程目标")
QUESTION = Text("Question", "题目")
SHARE = Text("Share", "占比")
STUDENTS = Text("Students", "人数")
TOTAL = Text("Total", "合计")


def class_name(group: str | None) -> Text:
    """Return a class's label. None stands for all the classes, and "" for the students who are in none."""
    return EVERYONE if group is None else Text(group or "No class", group or "未分班")


def _is_section(question: QuestionAnalysis) -> bool:
    return not question.label.en[0].isdigit()


def numbered_title(number: int, title: Text) -> Text:
    return Text(f"{number}. {title.en}", f"{number}. {title.zh}")


def labelled_title(question: QuestionAnalysis) -> Text:
    """Return "3. Pooling" or, for a section, 一、单项选择题."""
    return question.label + Text(". ", "、" if _is_section(question) else ". ") + question.title


def column_heading(question: QuestionAnalysis) -> Text:
    """Return a short heading for a question, a range or a section: Q3, Q1–10 or II."""
    return question.label if _is_section(question) else Text("Q{n}", "题 {n}").format(n=question.label)


def name_questions(questions: Sequence[QuestionAnalysis]) -> Text:
    """Name some questions in a sentence: "questions 1–4, 7", or "sections I, III" where marks go by section."""
    names = []
    if sections := [question.label for question in questions if _is_section(question)]:
        words = Text("sections {n}" if len(sections) > 1 else "section {n}", "第{n}大题")
        names.append(words.format(n=comma_separated(sections)))
    for group in (question for question in questions if len(question.numbers) > 1 and not _is_section(question)):
        names.append(Text("questions {n} together", "第 {n} 题（合计）").format(n=group.label))
    if numbers := [question.number for question in questions if question.label.en.isdecimal()]:
        words = Text("questions {n}" if len(numbers) > 1 else "question {n}", "第 {n} 题")
        names.append(words.format(n=number_ranges(numbers)))
    return comma_separated(names)


def objective_label(name: str) -> Text:
    """Return "Objective 1" for an objective called 1, since a bare number would read as a figure."""
    return Text(f"Objective {name}", f"目标 {name}") if name[:1].isdigit() else Text(name, name)


def objective_with_title(name: str, title: Text) -> Text:
    return Text("{label}: {title}", "{label}：{title}").format(label=objective_label(name), title=title)


def number_ranges(numbers: Sequence[int]) -> Text:
    """List rising numbers, with three or more in a row as a range: "1–4, 7, 8"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    texts = []
    for run in runs:
        if len(run) > 2:
            texts.append(f"{run[0]}–{run[-1]}")
        else:
            texts.extend(map(str, run))
    return comma_separated(texts)

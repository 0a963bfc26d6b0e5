"""The headings and labels that several of the report's tables share, in both languages."""

from collections.abc import Sequence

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


def numbered_title(number: int, title: Text) -> Text:
    return Text(f"{number}. {title.en}", f"{number}. {title.zh}")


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

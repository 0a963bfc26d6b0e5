"""Words that several tables share."""

from collections.abc import Sequence
from itertools import groupby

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
    return EVERYONE if group is None else Text(group or "No class", group or "未分班")


def numbered(number: int, title: Text) -> Text:
    return Text(f"{number}. {title.en}", f"{number}. {title.zh}")


def objective_label(name: str) -> Text:
    """A bare number would read as a figure."""
    return Text(f"Objective {name}", f"目标 {name}") if name[:1].isdigit() else Text(name, name)


def titled(name: str, title: Text) -> Text:
    return Text("{label}: {title}", "{label}：{title}").format(label=objective_label(name), title=title)


def ranges(numbers: Sequence[int]) -> Text:
    """1–4, 7, 8."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return comma_separated(
        [text for run in runs for text in ([f"{run[0]}–{run[-1]}"] if len(run) > 2 else map(str, run))]
    )

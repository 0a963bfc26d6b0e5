"""Writes downloads in the shapes that Moodle's and Canvas's source give them."""

import csv
import html
import io
import json
import re
from zipfile import ZipFile

import xlsxwriter

import examsmith
from examsmith.exams.exam import read_exam
from examsmith.grading.record import read_record
from examsmith.lms.pools import variant
from examsmith.running.notices import collect_notices
from graders.facets.forms import Number, Pick
from tests import students

HEADINGS = {
    "en": "Last name,First name,ID number,Email address,Status,Started,Completed,Duration,Grade,Question ,Response ",
    "old": "Surname,First name,ID number,Email address,State,Started on,Completed,Time taken,Grade,Question ,Response ",
    "zh": "姓,名,学号,电子邮件地址,状态,开始于,完成,考试时长,成绩/10.00,试题 ,回答",
}
SMALL = """
title: Quiz
questions:
- {id: pool, kind: pooling, marks: 3, given: {input: [[1, 2, 3, 4]], window: [1, 2], mode: average}}
- {id: tree, kind: alpha-beta, marks: 7}
- {id: say, kind: translation, marks: 2}
"""


def entries_of(form):
    def right(field):
        if isinstance(field, Pick):
            return ", ".join(field.right) if field.several else field.right[0]
        return field.value if isinstance(field, Number) else field.accepted[0]

    return [right(field) for field in form.fields]


def slipped(field, entry, rng):
    if isinstance(field, Pick):
        return rng.choice(field.options)
    return rng.choice(["7", "1/3", "", entry]) if isinstance(field, Number) else rng.choice(["3", "x"])


def work(one, rng=None):
    """By part: the entries of its blanks, or its text. All right, with no `rng`."""
    if one.forms is None:
        return students.answers(one.problem, rng, 0.4) if rng else one.problem.key("en")
    return {
        part: [
            slipped(field, entry, rng) if rng and rng.random() < 0.15 else entry
            for field, entry in zip(form.fields, entries_of(form), strict=True)
        ]
        for part, form in one.forms.items()
    }


def summary(one, done, lms="moodle", lang="en"):
    if isinstance(done, str):
        return done
    if one.forms is None:
        return "\n\n".join(
            (f"@{part}: " * (len(done) > 1) + text).strip() for part, text in done.items()
        ).strip() or "-" * (lms == "moodle")
    blanks = [pair for part, form in one.forms.items() for pair in zip(form.fields, done[part], strict=True)]
    ticks = [isinstance(field, Pick) and field.several for field, _ in blanks]
    if lms == "canvas":
        return ",".join(
            text.replace(", ", ",") if many else text.replace(",", "\\,")
            for many, (_, text) in zip(ticks, blanks, strict=True)
        )
    label = "子问题 {}：{}" if lang == "zh" else "part {}: {}"
    texts = [text.replace(", ", "; ") if many else text for many, (_, text) in zip(ticks, blanks, strict=True)]
    return "; ".join(label.format(n, text) for n, text in enumerate(texts, start=1)).strip()


def moodle_rows(attempts, lang="en"):
    """An attempt is a student, her variants with her work, and perhaps its state and time."""
    *fixed, question, response = HEADINGS[lang].split(",")
    rows = [fixed + [f"{word}{n + 1}" for n in range(len(attempts[0][1])) for word in (question, response)]]
    for student, sat, *more in attempts:
        state, when = more or ("已结束" if lang == "zh" else "Finished", "5 May 2025  9:00 AM")
        cells = [cell for one, done in sat for cell in (f"Find _____\n\n[{one.token}]", summary(one, done, lang=lang))]
        rows.append(
            ["Li", f"N{student}", student, student and f"s{student}@example.org", state, when, when, "", "-", *cells]
        )
    return rows


def stripped(cell, line_break):
    """As PHP's strip_tags leaves it."""
    return html.unescape(re.sub(r"<(?!\s)[^>]*>?", "", cell.replace("\n", line_break)))


def save_workbook(path, rows):
    """With inline strings that do not ask for their spaces to be kept, as Moodle's are."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    with ZipFile(data) as written, ZipFile(path, "w") as saved:
        for name in written.namelist():
            saved.writestr(name, written.read(name).replace(b' xml:space="preserve"', b""))


def save(path, rows, line_break="   "):
    """Recent versions of Moodle keep a line break."""
    if path.suffix == ".html":
        lines = ("<tr>" + "".join(f"<td>{html.escape(cell)}</td>" for cell in row) + "</tr>" for row in rows)
        path.write_text(f"<!DOCTYPE html><html><body><table>{''.join(lines)}</table></body></html>", encoding="utf-8")
        return path
    rows = rows if path.stem == "canvas" else [[stripped(cell, line_break) for cell in row] for row in rows]
    if path.suffix == ".json":
        keys = [re.sub(r"\W", "", cell.lower()) for cell in rows[0]]
        path.write_text(json.dumps([[dict(zip(keys, row, strict=True)) for row in rows[1:]]]), encoding="utf-8")
    elif path.suffix == ".xlsx":
        save_workbook(path, [[re.sub("^(?=[-=+@])", "'", cell) for cell in row] for row in rows])
    else:
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(rows)
    return path


def canvas_rows(attempts):
    worth = {one.token: str(float(one.problem.total)) for _, sat, *_ in attempts for one, _ in sat}
    asked = [cell for n, token in enumerate(worth) for cell in (f"{100 + n}: Find it.{token}A", worth[token])]
    fixed = ["name", "id", "sis_id", "section", "section_id", "section_sis_id", "submitted", "attempt"]
    rows = [[*fixed, *asked, "n correct", "n incorrect", "score"]]
    for student, sat, *number in attempts:
        own = {one.token: (summary(one, done, "canvas"), "0.0") for one, done in sat}
        cells = [cell for token in worth for cell in own.get(token, ("", ""))]
        who = [f"N{student}", f"9{student}", student, "A", "1", "", "2025-05-05 09:00:00 UTC", *(number or "1")]
        rows.append([*who, *cells, "0", "0", "0"])
    return rows


def drawn(folder, target, choose):
    exam = read_exam(folder)
    return [variant(name, choose(exam.papers), target, exam.language) for name in exam.questions()]


def grade(folder, *paths, **more):
    with collect_notices() as notices:
        rows = examsmith.grade(folder, paths, **more)
    return {row["student"]: row for row in rows}, "\n".join(notices)


def parts(folder):
    return {
        (result.student, question, name): part
        for result in read_record(folder).results
        for question, marked in result.questions.items()
        for name, part in marked.parts.items()
    }


def but(sat, index, done):
    return [(one, done if n == index else own) for n, (one, own) in enumerate(sat)]

import io
import re
from dataclasses import replace
from html import escape
from zipfile import ZipFile

import docx
import pytest

from examsmith.grading.record import NAME, Record
from examsmith.reports.analysis import analyse
from examsmith.reports.writing import report_files, write_report
from generator.errors import InputError
from tests.examsmith.reports.classes import SMALL, dealt, on_paper, own_codes, sheets, simulated
from tests.helpers import needs

ODD = ["=1+1", "<b>", "50% & #1", r"\input{x}", "../x", "{n}"]


def odd_report():
    style, exam = dealt(SMALL.replace("{en: Quiz, zh: 测验}", r'"<script>{n}\x01"').replace("Recall", "<i>*x*"))
    results = simulated(exam, 24, groups=ODD)
    return analyse(style, exam, [replace(one, name=one.group) for one in results])


@pytest.fixture
def folder(tmp_path):
    _, exam = dealt()
    (tmp_path / "exam.json").write_text(exam.json_text(), encoding="utf-8")
    (tmp_path / "blueprint.yaml").write_text(SMALL, encoding="utf-8")
    record = Record(results=simulated(exam, 12, groups=("../x", "..:x", "计科1班")))
    (tmp_path / NAME).write_text(record.model_dump_json(), encoding="utf-8")
    return tmp_path


def test_html_stands_alone_and_keeps_text_as_text():
    page = report_files(odd_report(), ["html"])["report.html"].decode()
    assert not re.search(r"<script|<i>|\x01|\s(style|src|href)=", page)
    assert page.count("<style>") == 1
    assert page.count("<svg") == page.count('role="img" aria-label="Bar chart') == 3
    assert all(f">{escape(text)}</th>" in page for text in ODD)


def test_the_workbook_has_numbers_charts_and_no_formula():
    report = odd_report()
    data = report_files(report, ["xlsx"])["report.xlsx"]
    book, archive, first = sheets(data), ZipFile(io.BytesIO(data)), report.students[0]
    row = next(row for row in book["Students"] if row[:1] == ["0000000"])
    assert row[1:7] == ["=1+1", "=1+1", "A", "final", first.total, first.objectives["1"]]
    assert sum(name.startswith("xl/charts/chart") for name in archive.namelist()) == 3
    assert not any(b"<f>" in archive.read(name) for name in archive.namelist() if "worksheets" in name)


@needs("pandoc")
def test_word_has_described_plots_and_keeps_text_as_text():
    document = docx.Document(io.BytesIO(report_files(odd_report(), ["docx"])["report.docx"]))
    assert [cell.text for cell in document.tables[0].columns[0].cells] == ["Class", *ODD, "Everyone"]
    assert "Objective 1: <i>*x*" in [paragraph.text for paragraph in document.paragraphs]
    descriptions = document.element.xpath("//wp:docPr/@descr")
    assert len(descriptions) == 3
    assert all(text.startswith("Bar chart") for text in descriptions)


@pytest.mark.parametrize(
    ("rows", "english", "chinese"),
    [
        ([(2, 8, 10, 5)], "The mean is 25.0 out of 25", "满分 25 分，平均 25.0 分"),
        ([(0, 0, 0, 0)] * 25, "everyone has the same mark", "所有学生得分相同"),
        ([(1, None, 1, 1), ()], "in review for 1 of the 1 who sat", "实考 1 人中有 1 人"),
        ([(None,) * 4] * 2, "no marks", "无数据"),
        ([(2, 3.199, 0, 0)], "0.6999 against a target of 0.70", "达成度 0.6999"),
    ],
)
def test_awkward_classes(rows, english, chinese):
    for language, expected in (("en", english), ("zh", chinese)):
        results = [on_paper(n, row, paper="AB"[n % 2]) for n, row in enumerate(rows)] + [on_paper("x", (), group="x")]
        files = report_files(analyse(*dealt(language=language), results), ["html", "xlsx"])
        assert expected in files["report.html"].decode()
        assert expected in str(sheets(files["report.xlsx"]))
        assert not re.search("None|nan", files["report.html"].decode())


def test_many_shared_papers_are_summed_up():
    style, exam = dealt(SMALL, own_codes(8))
    assert b"Lowest paper" in report_files(analyse(style, exam, simulated(exam, 48)), ["html"])["report.html"]


def test_each_class_gets_a_safe_file_of_its_own(folder):
    names = [write_report(folder, "zh", ["html"], group).files[0] for group in (None, "计科1班", "../x", "..:x")]
    assert names[:2] == ["report.html", "report-计科1班.html"]
    assert all(re.fullmatch(r"report-x-\w{6}\.html", name) for name in names[2:])
    assert sorted(path.name for path in folder.glob("report*")) == sorted(names)


def test_without_pandoc_word_is_skipped_unless_asked_for(folder, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.warns(UserWarning, match="winget install"):
        assert write_report(folder).files == ("report.html", "report.xlsx")
    with pytest.raises(InputError, match="need pandoc"):
        write_report(folder, formats=["docx"])
    with pytest.raises(InputError, match="format 'pdf'"):
        write_report(folder, formats=["pdf"])

import re
import subprocess
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from docx.shared import Cm, Pt
from PIL import Image

from examsmith.documents.pandoc import word_equations
from examsmith.documents.pictures import svg_to_png
from examsmith.exams.exam import Seat
from generator.errors import InputError
from tests.examsmith.documents.printed import NASTY, UNIVERSITY, page_texts, printed, scanned, squeezed
from tests.helpers import KINDS, needs

POOLING = [{"kind": "pooling"}]


def part(path, name):
    with ZipFile(path) as archive:
        return archive.read(f"word/{name}.xml").decode()


def school_document():
    """As Chinese Word saves one: its styles are numbered, and those that it does not use are missing."""
    document, logo, out = docx.Document(), BytesIO(), BytesIO()
    Image.new("RGB", (9, 9), "red").save(logo, "PNG")
    section = document.sections[0]
    section.left_margin, section.right_margin = Cm(4), Cm(2.5)
    section.header.paragraphs[0].add_run("教务处制").add_picture(logo)
    section.footer.paragraphs[0].text = "诚信考试"
    document.styles["Title"].font.size = Pt(21)
    document.styles["Title"].style_id = "a3"
    document.styles["Heading 2"].delete()
    document.add_paragraph("去年的试题")
    document.save(out)
    return out.getvalue(), logo.getvalue()


@needs("pandoc")
@needs("soffice")
def test_a_chinese_paper_opens_in_libreoffice(tmp_path):
    seat = Seat(student="0240101", name=NASTY[:20], paper="A")
    paper = printed(tmp_path, "docx", [seat], title=NASTY, **UNIVERSITY) / "papers/A.docx"
    assert {"宋体", "黑体"} <= set(re.findall('eastAsia="(.*?)"', part(paper, "styles")))
    assert "<m:m>" in part(paper, "document")
    assert len(docx.Document(paper).inline_shapes) == 2
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "pdf", paper], cwd=tmp_path, check=True)
    pages = page_texts(tmp_path / "A.pdf")
    for wanted in (squeezed(NASTY), "示例大学", "题号", "评卷人", "一、搜索", "0240101"):
        assert wanted in pages[0]
    for number, text in enumerate(pages, start=1):
        assert f"第{number}页共{len(pages)}页" in text
        assert "密封线" in text
        assert ("0240101" in text) == (number % 2 == 1)
    assert len(pages) > 1
    assert scanned(tmp_path / "A.pdf") == [["A"]] * len(pages)


@needs("pandoc")
def test_every_kind_and_edition_prints(tmp_path):
    exam = printed(tmp_path, "docx", lang="en", solutions=True, questions=[{"kind": kind} for kind in KINDS])
    for edition in ("papers", "keys", "solutions", "schemes"):
        xml = part(exam / edition / "A.docx", "document")
        assert "<m:oMath>" in xml
        assert not re.search(r"[\\$]|\*\*|None", re.sub("<.*?>", "", xml))
    assert len(list(exam.glob("keys-by-question/*.docx"))) == len(KINDS)


@needs("pandoc")
def test_a_schools_document_is_kept_and_the_bytes_repeat(tmp_path):
    reference, logo = school_document()
    one, two = (
        printed(tmp_path / name, "docx", reference=reference, questions=POOLING, size="A3", **UNIVERSITY)
        for name in "12"
    )
    assert (one / "papers/A.docx").read_bytes() == (two / "papers/A.docx").read_bytes()
    with ZipFile(one / "papers/A.docx") as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
    document = docx.Document(one / "papers/A.docx")
    [section] = document.sections
    lengths = (section.page_width, section.left_margin, section.right_margin)
    assert [round(length.cm, 1) for length in lengths] == [42, 4, 2.5]
    for header, footer in ((section.header, section.footer), (section.even_page_header, section.even_page_footer)):
        [link] = header._element.xpath(".//a:blip/@r:embed")
        assert header.part.related_parts[link].blob == logo
        assert (header.paragraphs[0].text, footer.paragraphs[0].text) == ("教务处制", "诚信考试")
    styles = {paragraph.style.name: paragraph.style for paragraph in document.paragraphs}
    assert styles["Title"].font.size == Pt(21)
    assert "去年的试题" not in document.element.xml
    assert "heading 2" in [paragraph.style.name.lower() for paragraph in docx.Document(one / "keys/A.docx").paragraphs]


def archive_of(name, data):
    with ZipFile(out := BytesIO(), "w") as archive:
        archive.writestr(name, data)
    return out.getvalue()


@needs("pandoc")
@pytest.mark.parametrize(
    "reference",
    [b"", b"\xd0\xcf\x11\xe0 an old .doc", archive_of("a.txt", "a"), archive_of("[Content_Types].xml", "<")],
    ids=["empty", "doc", "zip", "broken"],
)
def test_a_reference_that_is_no_docx_is_refused_first(tmp_path, reference):
    with pytest.raises(InputError, match=r"not a \.docx file"):
        printed(tmp_path, "md,docx", reference=reference, questions=POOLING)
    assert not list(tmp_path.iterdir())


def test_a_missing_pandoc_is_reported_first(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="winget install"):
        printed(tmp_path, "md,docx", questions=POOLING)
    assert not list(tmp_path.iterdir())


@needs("pandoc")
def test_equations_are_native_or_refused():
    [matrix] = word_equations([r"\begin{bmatrix} 1 & 2 \end{bmatrix}"])
    assert re.findall(r"<m:(beg|sep|end)Chr", matrix) == ["beg", "sep", "end"]
    with pytest.raises(InputError, match="nonsense"):
        word_equations(["x", r"\nonsense", "y"])


def test_a_png_has_its_svgs_size_and_chinese_text():
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="72pt" height="36pt"><text y="30">{}</text></svg>'
    one, other = (Image.open(BytesIO(svg_to_png(svg.format(text), 100))) for text in "甲乙")
    assert one.size == (100, 50)
    assert one.tobytes() != other.tobytes()


@needs("pandoc")
def test_a_half_open_interval_is_one_pair_of_brackets(tmp_path):
    """LibreOffice shows only an error mark for a formula whose brackets do not pair up."""
    given = {"type": "true-false", "text": r"$[0, +\infty)$, $(0, 1]$, $\left[2, 3\right)$", "answer": True}
    exam = printed(tmp_path, "docx", questions=[{"kind": "concept", "given": given}])
    body = docx.Document(exam / "papers/A.docx").element
    assert len(body.xpath(".//m:oMath/m:d")) == 3

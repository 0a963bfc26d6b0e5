"""Prints small exams, and reads them back."""

import re
import subprocess
from pathlib import Path

import zxingcpp
from PIL import Image
from pypdf import PdfReader

from examsmith.banks.reading import BankReader
from examsmith.documents.pages import TeacherFiles
from examsmith.exams.blueprint import Blueprint
from examsmith.exams.dealing import Dealer
from examsmith.exams.destinations import FolderDestination
from examsmith.exams.exam import Seat
from examsmith.exams.printing import print_exam
from examsmith.exams.style import Style

NASTY = r"""=1+1 <b>&amp; 50% & #1 \input{x} ../x "q" $x$"""
UNIVERSITY = {"layout": "university", "school": "示例大学", "term": "第一学期", "course": "人工智能", "duration": 120}
SECTIONS = [
    {"title": "搜索", "questions": [{"kind": "alpha-beta", "marks": 30}]},
    {"title": "网络", "questions": [{"kind": "convolution", "marks": 45}, {"kind": "fnn", "marks": 25}]},
]
WANG = Seat(student="0240101", name="王玥", group="计科1班", paper="A")


def printed(folder, formats, seats=(WANG,), codes="A", lang="zh", reference=None, solutions=False, **entries):
    blueprint = Blueprint.read(entries if "questions" in entries else {"sections": SECTIONS, **entries})
    dealer = Dealer(blueprint, BankReader(Path()), "1")
    style = Style(blueprint, lang, TeacherFiles(reference=reference))
    print_exam(
        FolderDestination(folder),
        style,
        ((code, dealer.paper(code)) for code in codes),
        seats,
        formats.split(","),
        solutions,
        solutions,
    )
    return folder


def squeezed(text):
    return re.sub(r"\s", "", text)


def page_texts(path):
    return [squeezed(page.extract_text()) for page in PdfReader(path).pages]


def scanned(path):
    """What the QR codes on each page say, at a poor scanner's resolution."""
    subprocess.run(["pdftoppm", "-r", "150", "-gray", path, path.with_name("scan")], check=True)
    codes = []
    for scan in sorted(path.parent.glob("scan-*")):
        with Image.open(scan) as image:
            codes.append([found.text for found in zxingcpp.read_barcodes(image, zxingcpp.BarcodeFormat.QRCode)])
        scan.unlink()
    return codes

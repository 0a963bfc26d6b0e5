from io import BytesIO

from pikepdf import Pdf
from pypdf import PdfReader

from examsmith.documents.merging import merge_for_duplex

BLANK = 1000


def pdf_of(widths):
    """A page's width serves as its name."""
    with Pdf.new() as pdf:
        for width in widths:
            pdf.add_blank_page(page_size=(width, 100))
        pdf.save(data := BytesIO())
    return data.getvalue()


def test_each_odd_paper_gets_its_own_blank_page_in_a_class_of_several_batches():
    # None of the first 60 needs a blank page.
    lengths = {owner: 2 if owner < 70 else 1 + owner % 3 for owner in range(10, 130)}
    parts = ((pdf_of([owner] * length), owner) for owner, length in lengths.items())
    merge_for_duplex(merged := BytesIO(), parts, lambda owners: pdf_of(BLANK + owner for owner in owners), "Exam")
    expected = []
    for owner, length in lengths.items():
        expected += [owner] * length
        if length % 2:
            expected.append(BLANK + owner)
    assert [page.mediabox.width for page in PdfReader(merged).pages] == expected

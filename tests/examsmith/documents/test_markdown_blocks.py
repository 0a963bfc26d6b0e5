"""Markdown is read into the blocks that the writers lay out."""

import pytest

from examsmith.documents.markdown_blocks import Formula, Items, Paragraph, Picture, Table, blocks_in
from examsmith.documents.typst_writer import TypstWriter
from examsmith.documents.writer import Writer
from generator.errors import InputError


def test_each_sort_of_block():
    markdown = (
        "One\n\n![A tree](tree.svg)\n\n$$\nx^2\n$$\n\n| a | b |\n|---|---|\n| \\|z\\| | |\n\n![a](b.svg) and more"
    )
    assert blocks_in(markdown) == [
        Paragraph("One"),
        Picture("tree.svg", "A tree"),
        Formula("x^2"),
        Table([["a", "b"], ["|z|", ""]]),
        Paragraph("![a](b.svg) and more"),
    ]


def test_a_list_within_a_list_ends_where_it_should():
    inner = Items([[Paragraph("b")], [Paragraph("c")]], numbered=False)
    outer = Items([[Paragraph("a"), inner], [Paragraph("d")]], numbered=False)
    last = Items([[Paragraph("e")]], numbered=True)
    assert blocks_in("- a\n  - b\n  - c\n- d\n\n1. e\n\nf") == [outer, last, Paragraph("f")]


@pytest.mark.parametrize("cell", ["[1, -2]", "a < b & c", "x ≤ 3", "*a*", "`b`", "$c$", "a\\\nb", "\\*", "a\r\nb", ""])
def test_a_remembered_cell_is_written_as_a_parsed_one(cell):
    writer = TypstWriter("en")
    assert writer.cell(cell) == Writer.cell(writer, cell)


def test_a_label_cannot_be_a_picture():
    with pytest.raises(InputError, match="a paragraph of its own"):
        TypstWriter("en").phrase("![A tree](tree.svg)")

import pytest

from examsmith.files.disk import decode

SIGNS = "student,tree.nodes,conv.size\n" + 'P1,"A=1, B≤2, C≥3",2×2\n' * 5


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(SIGNS, "utf-8"), (SIGNS, "gbk"), (SIGNS, "utf-16"), ("id,name\n1,Müller", "cp1252"), ("id,name\n1,王玥", "gbk")],
)
def test_short_files_and_files_full_of_signs(text, encoding):
    assert decode(text.encode(encoding)) == text

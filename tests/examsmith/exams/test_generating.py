import json
import os
import subprocess
import sys

import pytest

import examsmith
from examsmith import InputError
from tests.helpers import contents, read_csv


def generate(tmp_path, text, **more):
    (tmp_path / "b.yaml").write_text(text, encoding="utf-8")
    return examsmith.generate(tmp_path / "b.yaml", tmp_path / "exam", formats="md", **more)


def test_the_folder_holds_what_the_interface_says(tmp_path):
    text = (
        "questions:\n- {kind: pooling, marks: 4}\n- {kind: pooling, id: '007'}\n- {kind: convolution, parts: [output]}"
    )
    exam = generate(tmp_path, text, versions=2)
    assert exam == json.loads((tmp_path / "exam/exam.json").read_text(encoding="utf-8"))
    assert exam["format"] == 2
    assert exam["students"][1] == {"student": "P002", "name": "", "class": "", "paper": "P002"}
    assert list(exam["papers"][0]["problems"][0]) == ["question", "kind", "given", "parts", "mark_step"]
    header = list(read_csv(tmp_path / "exam/responses.csv")[0])
    assert header[:6] == ["student", "name", "paper", "pooling.output", "007.output", "convolution.output"]
    assert {"blueprint.yaml", "responses.xlsx", "keys/P002.md", "solutions/P001.md"} < contents(
        tmp_path / "exam"
    ).keys()


def test_the_same_seed_gives_the_same_bytes(tmp_path):
    for name, hash_seed, threads in (("a", "1", 1), ("b", "2", 4)):
        script = f"import os, examsmith; os.cpu_count = lambda: {threads}; "
        script += f"examsmith.generate(output='{name}', versions=3, seed='s', lang='zh', formats='pdf,tex,md,html')"
        subprocess.run(
            [sys.executable, "-c", script], cwd=tmp_path, env={**os.environ, "PYTHONHASHSEED": hash_seed}, check=True
        )
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_without_a_seed_exams_differ_and_the_stored_seed_repeats_one(tmp_path):
    first, second = (examsmith.generate(output=tmp_path / name, formats="md") for name in "ab")
    assert first["papers"] != second["papers"]
    assert examsmith.generate(output=tmp_path / "c", formats="md", seed=first["seed"]) == first


def test_an_exam_is_not_overwritten_unless_asked_and_then_it_is_kept(tmp_path):
    generate(tmp_path, "questions: [{kind: pooling}]")
    before = contents(tmp_path / "exam")
    with pytest.raises(InputError, match="already holds an exam"):
        generate(tmp_path, "questions: [{kind: fnn}]")
    with pytest.raises(InputError, match="unknown kind"):
        generate(tmp_path, "questions: [{kind: fnn}, {kind: x}]", force=True)
    assert contents(tmp_path / "exam") == before
    generate(tmp_path, "questions: [{kind: fnn}]", force=True)
    assert contents(tmp_path / "exam.old") == before != contents(tmp_path / "exam")


def test_another_folder_is_never_replaced_but_an_empty_one_is_filled(tmp_path):
    (tmp_path / "exam").mkdir()
    (tmp_path / "exam/notes.txt").touch()
    with pytest.raises(InputError, match="is not an exam folder"):
        generate(tmp_path, "questions: [{kind: fnn}]", force=True)
    (tmp_path / "exam/notes.txt").unlink()
    generate(tmp_path, "questions: [{kind: fnn}]")
    assert "exam.json" in contents(tmp_path / "exam")


BOMB = "a: &a [x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 8)}]\n" for old, new in zip("abcdefghi", "bcdefghij", strict=True)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", r"b\.yaml: the file is empty"),
        ("title: x", "needs either 'sections' or 'questions'"),
        ("questions:\n- kind: fnn\n- kind: atention", r"b\.yaml, line 3: questions #2 > kind: .*mean 'attention'"),
        ("questions:\n- kind: fnn\n  levle: easy", "line 3: .*did you mean 'level'"),
        ("questions:\n- kind: fnn\n  level: esy", "line 3: .*did you mean 'easy'"),
        ("sections:\n- questions:\n  - kind: pooling\n    options:\n      strid: 2", "line 5: .*did you mean 'stride'"),
        ("questions:\n- kind: pooling\n  given:\n    input: [[1, 2], [3]]\n    window: 1", "line 4: .*input #2"),
        ("questions:\n- {kind: fnn, marks: ten}", "line 2: .*'ten' is not a number"),
        ("questions:\n- {kind: fnn, marks: 5, parts: {z1: 2}}", "add up to 2, not 5"),
        ("questions:\n- kind: gnn", "unknown kind 'gnn'; choose from"),
        ("questions:\n- kind: conv", "did you mean 'conv-pool' or 'convolution'"),
        ("questions:\n- {kind: pooling, stride: 2}", "write it as 'options: {stride: ...}'"),
        ("questions:\n- {kind: fnn, space: 3cm}", "a number with no unit"),
        ("questions: [{kind: fnn, title: Why?}]", "put quotes around a value that holds '\\?'"),
        ("questions: [{kind: fnn, objectives: 2}]", "unknown objective '2'; list the course's"),
        ("title: AI: final", "put quotes around"),
        ("questions:\n- {kind: fnn, id: a.b}", "no dot"),
        ("questions:\n- {kind: fnn, id: total}", "none of student"),
        ("questions:\n- {kind: fnn, id: a}\n- {kind: fnn, id: A}", "line 3: .*two questions have the id"),
        ("questions:\n- kind: fnn\n  marks: 1\n  marks: 2", "line 4: 'marks' is given twice"),
        ("questions:\n\t- kind: fnn", "line 2: .*not tabs"),
        ("title：期末\nquestions: []", "ASCII colon"),
        ("questions: " + "[" * 100_000, "nested deeper than the limit"),
        ("questions: &a [*a]", "nested deeper than the limit"),
        (BOMB, "limit of 200,000 values"),
        ("#" * 2**21, "larger than the limit of 1 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_blueprint_names_the_place_and_leaves_nothing(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        generate(tmp_path, text)
    assert [path.name for path in tmp_path.iterdir()] == ["b.yaml"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_a_blueprint_as_notepad_saves_it(tmp_path, encoding):
    (tmp_path / "b.yaml").write_bytes("title: 期末考试\r\nquestions:\r\n- {kind: fnn, id: no}\r\n".encode(encoding))
    exam = examsmith.generate(tmp_path / "b.yaml", tmp_path / "exam", formats="md")
    assert (exam["title"], exam["papers"][0]["problems"][0]["question"]) == ("期末考试", "no")

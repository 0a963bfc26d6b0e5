"""With --lang zh, no English is left in the help, the messages, the papers or the banks."""

import re
import shlex
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

import examsmith
from examsmith.cli import examsmith as command
from generator.banks import built_in_bank, built_in_bank_names
from generator.concepts.concept import built_in
from generator.registry import all_kinds, find_kind
from tests.english import english_in, has_chinese
from tests.helpers import KINDS, LEVELS, drawn

BLUEPRINT = "title: 测验\nquestions: [{kind: pooling, id: q, level: easy}]\n"
POOLING = "kind: pooling\ngiven: {input: [[1, 2], [3, 4]], window: 2}\n"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EXAMSMITH_DATABASE", str(tmp_path / "class.db"))
    write("b.yaml", BLUEPRINT)
    write("class.csv", "学号,姓名\n001,张三\n002,李四\n")


def write(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def run(line, succeeds=True, **environment):
    result = CliRunner().invoke(command, shlex.split(line), env=environment, catch_exceptions=False)
    assert (result.exit_code == 0) == succeeds, result.output
    return result.output


def assert_chinese(text):
    assert has_chinese(text), text
    assert not english_in(text), text


@pytest.mark.parametrize("name", ["", *command.commands])
def test_help(name):
    assert_chinese(run(f"{name} --help --lang zh"))
    assert run(f"--lang zh {name} --help") == run(f"{name} --help", EXAMSMITH_LANG="zh") == run(f"{name} -h --lang=zh")
    assert not has_chinese(run(f"{name} --help"))


def test_the_variable_changes_the_messages_but_not_the_papers():
    generate = "generate b.yaml --versions 1 --format md --no-solutions --no-schemes -o"
    assert_chinese(run(f"{generate} first", EXAMSMITH_LANG="zh_CN.UTF-8"))
    assert "Pooling" in next(Path("first/papers").glob("*.md")).read_text("utf-8")
    assert_chinese(run(f"--lang zh {generate} second"))
    assert "池化" in next(Path("second/papers").glob("*.md")).read_text("utf-8")
    assert "Error: " in run("lint nothing.yaml --lang en", succeeds=False, EXAMSMITH_LANG="zh")


@pytest.mark.parametrize(
    ("rest", "roster", "expected"),
    [
        ("minutes: [", "class.csv", "不是有效的 YAML"),
        ("calculator: 不", "class.csv", "错误：zh.yaml 第 4 行：calculator：应为“true”或“false”，但写的是“不”"),
        ("", "nothing.csv", "错误：nothing.csv：找不到该文件或文件夹"),
    ],
)
def test_errors_follow_the_blueprint(rest, roster, expected):
    write("zh.yaml", f"{BLUEPRINT}language: zh\n{rest}")
    assert expected in run(f"generate zh.yaml -o exam --roster {roster}", succeeds=False)


def test_warnings_follow_the_lang_of_the_python_api():
    examsmith.generate("b.yaml", "exam", roster="class.csv", formats="md", solutions=False, schemes=False)
    write("answers.csv", "student,q.output\n001,1\n999,1\n")
    with pytest.warns(UserWarning, match="999") as warned:
        examsmith.grade("exam", "answers.csv", lang="zh")
    for warning in warned:
        assert_chinese(str(warning.message))


def test_a_chinese_exam_speaks_chinese_from_start_to_end():
    assert_chinese(run("init zh.yaml --lang zh"))
    assert_chinese("\n".join(re.findall("# .*", Path("zh.yaml").read_text("utf-8"))))
    write("zh.yaml", f"{BLUEPRINT}language: zh\n")
    write("answers.csv", "student,q.output\n001,不知道怎么算 1\n999,1\n")
    write("late.csv", "学号,姓名\n001,张三\n002,李四\n003,王五\n")
    for line in (
        "lint zh.yaml",
        "generate zh.yaml -o exam --roster class.csv --ab --format md --seed 1",
        "generate -o exam --roster late.csv --update",
        "export exam --to moodle -o bank.xml",
        "export exam --to qti12 -o bank.zip",
        "export exam --to qti21 -o bank21.zip",
        "grade exam --imports",
        "grade exam answers.csv --dry-run",
        "grade exam answers.csv",
        "regrade exam --full q --dry-run",
        "regrade exam --full q --status 002=deferred --reason 题目有误",
        "feedback exam --format md",
        "report exam --format html",
        "makeup exam -o again --format md",
        "grade exam --undo 1",
        "grade exam --imports",
    ):
        assert_chinese(run(line))
    assert_chinese(Path("exam/changes.csv").read_text("utf-8-sig").partition("\n")[2])


@pytest.mark.parametrize(
    "line",
    [
        "",
        "grde",
        "draw",
        "draw fnn more",
        "draw fnn --levl easy",
        "draw fnn --level tough",
        "draw fnn --count 0",
        "draw fnn --count many",
        "draw fnn --count 200000",
        "draw fnn --json=1",
        "draw fnn --seed",
        "draw fnn --set sizes",
        "draw fnn --set size=2",
        "draw fnn --set decimals=99",
        "draw fnn --set decimals=-1",
        "draw fnn --set bias=maybe",
        "draw fnn --set sizes=2",
        "draw fnn --set hidden=1",
        "draw fnn --set bank=1",
        "draw fnn --set sizes=2,1 --set output=softmax",
        "draw attention --set decimals=0",
        "draw and-or --set layers=9,9,9",
        "draw and-or --set layers=1,9",
        "draw translation --set topic=zz",
        "draw translation --set theme=zz",
        "draw concept --set topic=zz",
        "draw resolution --set decide=true --set extract=true",
        "draw gnn",
        "draw concept --bank nothing.yaml",
        "solve .",
        "solve b.yaml/inside",
        "init b.yaml",
        "gallery -o gallery.txt",
        "generate b.yaml",
        "generate b.yaml -o exam --roster class.csv --versions 2",
        "generate b.yaml -o exam --ab --shared 2",
        "generate b.yaml -o exam --versions 1 --format doc",
        "generate b.yaml -o class.csv --versions 1",
        "generate b.yaml -o exam --roster b.yaml",
        "generate -o exam --update",
        "generate b.yaml -o exam --versions 20000",
        "generate b.yaml -o exam --roster class.csv --shared 27",
        "makeup exam -o again --roster class.csv --below 60",
        "grade exam",
        "grade exam --imports --undo 1",
        "grade exam --replace",
        "regrade exam",
        "regrade exam --void 1",
        "regrade exam --marks 1",
        "regrade exam --give 001",
        "export exam -o bank.xml",
        "export exam --to chaoxing -o bank.xlsx",
        "practice zz",
        "practice --minutes 5",
        "practice fnn --mock quiz",
        "serve --url nowhere",
        "token --revoke",
        "token nobody --revoke",
        "token --database b.yaml",
        "token --database mysql:///class",
    ],
)
def test_a_faulty_command_line(line):
    assert_chinese(run(f"--lang zh {line}", succeeds=False).partition("错误：")[2])


FAULTY_FILES = {
    "empty.yaml": "",
    "tab.yaml": "kind: pooling\n\tgiven: 1",
    "colon.yaml": "kind: a: b",
    "wide-colon.yaml": "kind: pooling\ngiven：1\nparts: 1",
    "bracket.yaml": "kind: [1,\n  2\ngiven: 1",
    "quote.yaml": 'kind: "pooling',
    "escape.yaml": r'kind: "\q"',
    "alias.yaml": "kind: *other",
    "indent.yaml": "kind:\n  - a\n b: 1",
    "control.yaml": "kind: \x01",
    "twice.yaml": "kind: a\nkind: b",
    "key.yaml": "[a]: b",
    "deep.yaml": "[" * 50,
    "large.yaml": "#" * 2**21,
    "list.yaml": "[]",
    "number.yaml": "1",
    "no-given.yaml": "kind: pooling",
    "no-input.yaml": "kind: pooling\ngiven: {window: 2}",
    "no-rows.yaml": "kind: pooling\ngiven: {input: [], window: 2}",
    "not-a-mapping.yaml": "kind: pooling\ngiven: 1",
    "ragged.yaml": POOLING.replace("[3, 4]", "[3]"),
    "word.yaml": POOLING.replace("4", "4 5"),
    "huge.yaml": POOLING.replace("4", "1e12"),
    "window.yaml": POOLING.replace("window: 2", "window: [1, 2, 3]"),
    "answers.yaml": POOLING + "answers: 4",
    "part.yaml": POOLING + "answers: {out: 4}",
    "nested.yaml": POOLING + "answers: {output: " + "[" * 12 + "]" * 12 + "}",
    "answer.yaml": POOLING + "answer: 4",
    "parts.yaml": POOLING + "parts: 4",
    "step.yaml": POOLING + "mark_step: 0.3",
    "calculator.yaml": POOLING + "calculator: 0.3",
    "padding.yaml": POOLING.replace("window: 2", "window: 2, padding: 2"),
    "cut.yaml": "题目".encode()[:-1],
    "comma.json": '{"kind": 1 "given": 2}',
    "deep.json": "[" * 100_000,
    "lines.jsonl": '{"kind"}',
    "long.jsonl": "1" * 2**21,
}


@pytest.mark.parametrize("name", FAULTY_FILES)
def test_a_faulty_file(name):
    write(name, FAULTY_FILES[name])
    assert_chinese(run(f"check {name} --lang zh", succeeds=False).partition("错误：")[2])


QUESTION = "questions: [{kind: pooling, %s}]"
ITEM = "- {type: %s, text: 题干, %s}"
FAULTY_BLUEPRINTS_AND_BANKS = [
    ("b.yaml", QUESTION % "level: tough"),
    ("b.yaml", QUESTION % "title: [1]"),
    ("b.yaml", QUESTION % "bank: bank.csv"),
    ("b.yaml", QUESTION % "marks: -1"),
    ("b.yaml", QUESTION % "level: easy, given: {input: [[1]], window: 1}, options: {window: 1}"),
    ("b.yaml", "questions: [{kind: pooling, count: 150}, {kind: fnn, count: 150}]"),
    ("b.yaml", BLUEPRINT + "allow_overlap: 很多"),
    ("b.yaml", BLUEPRINT + "templates: class.csv"),
    ("bank.yaml", "[]"),
    ("bank.yaml", "12"),
    ("bank.yaml", "themes: 1"),
    ("bank.yaml", ITEM % ("true-false", "answer: 也许")),
    ("bank.yaml", ITEM % ("true-false", "answer: 对, blanks: [甲]")),
    ("bank.yaml", ITEM % ("short", "topic: 搜索")),
    ("bank.yaml", ITEM % ("short", "answer: " + "长" * 5001)),
    ("bank.yaml", ITEM % ("short", r'answer: "$\beta$"')),
    ("bank.yaml", (ITEM % ("short", "answer: 甲, id: x") + "\n") * 2),
    ("bank.csv", "题干,答案\n"),
    ("bank.csv", "题干,答案\n题目,对,多余\n"),
    ("bank.csv", "题干,题干,答案\n甲,乙,对\n"),
    ("bank.csv", "题型,题干,答案\n单选题,题目,A\n"),
]


@pytest.mark.parametrize(("name", "content"), FAULTY_BLUEPRINTS_AND_BANKS, ids=lambda value: value[:50])
def test_a_faulty_blueprint_or_bank(name, content):
    write("bank.csv", "题干,答案\n题目,对\n")
    write(name, content)
    assert_chinese(run(f"lint {name} --lang zh", succeeds=False).partition("错误：")[2])


def test_the_faults_with_an_exam_folder():
    write("zh.yaml", f"{BLUEPRINT}language: zh\n")
    run("generate zh.yaml -o exam --roster class.csv --ab --format md --no-solutions --no-schemes --seed 1")
    write("marks.csv", "学号,q\n001,1\n002,1\n")
    write("twice.csv", "学号,q.output,q.output\n001,1,2\n")
    write("long.csv", "学号,姓名\n001," + "长" * 999)
    write("error.csv", "学号,姓名\n001,#N/A")
    before_grading = ["grade exam", "regrade exam --void q --reason 有误", "grade exam exam/gradebook.csv"]
    after_grading = [
        "generate zh.yaml -o exam --roster class.csv",
        "generate -o exam --update --seed 2",
        "generate zh.yaml -o other --roster long.csv",
        "generate zh.yaml -o other --roster error.csv",
        "grade exam exam/gradebook.csv",
        "grade exam twice.csv",
        "grade exam zh.yaml",
        "grade exam --undo 9",
        "grade exam --redo 1",
        "regrade exam --dry-run --void 9",
        "regrade exam --dry-run --void q --full q",
        "regrade exam --dry-run --marks q=2 --marks 1=3",
        "regrade exam --dry-run --accept q.zz=1",
        "regrade exam --dry-run --accept q.output=",
        "regrade exam --dry-run --accept q.output=1",
        "regrade exam --dry-run --give 001 q.zz 1",
        "regrade exam --dry-run --give 001 q.output 1",
        "regrade exam --dry-run --status 001=zz",
        "report exam --class 二班",
        "makeup exam -o again",
        "makeup exam -o again --below 600",
        "makeup exam -o exam --roster class.csv",
        "makeup exam -o class.csv --roster class.csv",
        "export exam --to chaoxing -o class.csv --template class.csv",
        "export exam --to chaoxing -o bank.xlsx --template class.csv",
    ]
    errors = [run(line, succeeds=False) for line in before_grading]
    run("grade exam marks.csv")
    errors += [run(line, succeeds=False) for line in after_grading]
    for error in errors:
        assert_chinese(error.partition("错误：")[2])


def spoiled(value):
    """Yield copies of a problem's data, each with one thing missing, repeated or changed."""
    if isinstance(value, dict):
        for name in list(value)[:12]:
            yield {other: value[other] for other in value if other != name}
            yield from ({**value, name: changed} for changed in spoiled(value[name]))
        yield from ({**value, "Zz": copied} for copied in list(value.values())[:1])
    elif isinstance(value, list) and value:
        yield from (value[:-1], [*value, value[0]])
        yield from ([changed, *value[1:]] for changed in spoiled(value[0]))
        if all(isinstance(row, list) for row in value):
            yield [row[:-1] for row in value]
    elif isinstance(value, str):
        yield from ("Zz", value + "(")
    elif isinstance(value, bool):
        yield not value
    else:
        yield from (0, -1, 31, "1/3")


@pytest.mark.parametrize("kind", KINDS)
def test_the_faults_of_spoiled_options_and_problems(kind):
    errors = set()
    for model in (find_kind(kind).options_at("hard"), *(problem.given for problem in drawn(kind, 2))):
        for data in spoiled(model.data()):
            try:
                model.read(data)
            except examsmith.InputError as error:
                errors.add(error.message("zh"))
    assert errors
    for message in errors:
        assert_chinese(message)


def test_every_option_and_mistake_is_listed_in_chinese():
    untranslated = []
    for kind in all_kinds():
        meanings = kind.option_meanings("zh") | {mistake.name: mistake.advice.zh for mistake in kind.mistakes}
        for name, meaning in meanings.items():
            if meaning and (english_in(meaning) or not has_chinese(meaning)):
                untranslated.append((kind.name, name))
    assert not untranslated
    assert_chinese(run("kinds fnn --lang zh"))


@pytest.mark.parametrize("level", LEVELS)
def test_the_papers_keys_solutions_and_schemes_of_every_kind(level):
    questions = [{"kind": kind, "level": level} for kind in KINDS]
    write("all.yaml", yaml.safe_dump({"title": "测验", "language": "zh", "questions": questions}))
    assert_chinese(run("generate all.yaml -o exam --versions 1 --seed 1 --format md"))
    pages = {path: path.read_text("utf-8") for path in Path("exam").rglob("*.md")}
    assert {path.parent.name for path in pages} >= {"papers", "keys", "solutions", "schemes"}
    assert not [(str(path), english) for path, text in pages.items() for english in english_in(text)]


def test_every_built_in_question_as_it_is_printed():
    printed = {}
    for item in built_in():
        solved = examsmith.solve({"kind": "concept", "given": item.data()}, "zh")
        texts = [solved["statement"], solved["solution"], *solved["asks"].values(), *solved["key"].values()]
        # A paper prints only some of these.
        texts += [choice.zh for choice in (*(item.right or ()), *(item.wrong or ()))]
        printed[item.id] = "\n".join(texts)
    assert printed
    assert not [(name, english_in(text)) for name, text in printed.items() if english_in(text) or not has_chinese(text)]


def chinese_in(data, is_chinese=False):
    """Yield every text that stands under a `zh` in a bank."""
    if isinstance(data, dict):
        for name, value in data.items():
            yield from chinese_in(value, is_chinese or name == "zh")
    elif isinstance(data, list):
        for value in data:
            yield from chinese_in(value, is_chinese)
    elif is_chinese:
        yield data


def test_the_banks_of_words_stories_and_hints():
    names = [f"{folder}/{name}" for folder in ("logic", "knowledge") for name in built_in_bank_names(folder)]
    texts = list(chinese_in([built_in_bank(name) for name in (*names, "hints", "labels", "topics")]))
    assert texts
    assert not list(filter(english_in, texts))

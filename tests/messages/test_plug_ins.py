"""The faulty plug-ins of tests/examsmith/test_faulty_plugins.py, in this process and in Chinese."""

import sys

import pytest

from generator import registry
from generator.plug_in_errors import installed_plug_ins
from tests.examsmith.test_faulty_plugins import FAULTY, install, plug_in
from tests.messages.teacher import refusal

PLUG_INS = {name: files for name, (files, _) in FAULTY.items()} | {
    "draws-another": plug_in("class Other(Model): n: int = 2\ndef draw(rng, options): return Other()"),
    "plain-title-of": plug_in("def title_of(given): return 'Doubling'"),
}
EXPECTED = {
    "bad-syntax": "Python 报错：“SyntaxError",
    "two-levels": "LEVELS：缺少“hard”",
    "bad-type": "且其“key_class”是“Answer”的子类",
    "draws-another": "“draw”应返回“Given”",
    "asks-nothing": "按难度“easy”试出题时：“solve”没有设置任何小问",
    "unmarkable": "没有能批改它的答案类型",
    "plain-title-of": "“title_of”应返回“Text”",
    "draw-fails": "行出错：“ZeroDivisionError",
    "no-templates": "没有“templates”文件夹",
    "no-chinese": "缺少模板 templates/no-chinese/zh.md.j2",
    "no-macro": "中没有宏“ask”",
    "no-figure": "但“FIGURES”中没有“sum”",
    "not-a-figure": "应是“Figure”，现在是“str”",
}


def forget_plug_ins():
    for cached in (installed_plug_ins, registry._plug_in_kind_or_fault, registry.all_kinds):
        cached.cache_clear()


@pytest.fixture(params=EXPECTED)
def installed(request, tmp_path, monkeypatch):
    """The name of the one plug-in that is installed."""
    package = f"plug_{request.param.replace('-', '_')}"
    install(tmp_path, package, request.param, *PLUG_INS[request.param])
    monkeypatch.syspath_prepend(tmp_path)
    forget_plug_ins()
    yield request.param
    sys.modules.pop(package, None)
    forget_plug_ins()


def test_a_faulty_plug_in(installed):
    assert EXPECTED[installed] in refusal(f"draw {installed}")

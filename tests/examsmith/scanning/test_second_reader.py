"""The second reader, with a tiny network in the place of PP-OCRv6 and a stand-in for the hub."""

import huggingface_hub
import numpy as np
import onnx
import pytest
import yaml
from onnx import helper, numpy_helper

from examsmith.exams.answer_sheets.geometry import Region
from examsmith.running.notices import collect_notices
from examsmith.scanning.numbers import Readers
from examsmith.scanning.second_reader import NO_DOWNLOAD, SecondReader
from examsmith.scanning.simulation.glyphs import Hand, overlaid
from examsmith.scanning.support import is_supported
from generator.errors import InputError

CHARACTERS = [*"0123456789-.,O，好"]


def model_that_reads(text, folder):
    """Write a model that sees this text in any picture, and return its folder."""
    columns = [column for character in text for column in (1 + CHARACTERS.index(character), 0)]
    steps = numpy_helper.from_array(np.eye(len(CHARACTERS) + 2, dtype=np.float32)[None, columns])
    graph = helper.make_graph(
        [helper.make_node("Constant", [], ["steps"], value=steps)],
        "reader",
        [helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, [1, 3, 48, "width"])],
        [helper.make_tensor_value_info("steps", onnx.TensorProto.FLOAT, None)],
    )
    onnx.save(
        helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)]), folder / "inference.onnx"
    )
    settings = yaml.safe_dump({"PostProcess": {"character_dict": CHARACTERS}}, allow_unicode=True)
    (folder / "inference.yml").write_text(settings, "utf-8")
    return folder


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """Turn the download on, from a hub that is a folder. Return the list of what is asked of it."""
    asked = []

    def download(repository, name, token):
        asked.append((repository, name, token))
        return str(model_that_reads("1", tmp_path) / name)

    def cached(repository, name):
        return str(tmp_path / name) if (tmp_path / name).exists() else None

    monkeypatch.delenv(NO_DOWNLOAD)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", cached)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", lambda *_, **__: asked.append("is it there?"))
    return asked


@pytest.mark.parametrize(("seen", "numbers"), [("-O，55", {"-0.55": 1}), ("5好", {}), ("5-5", {})])
def test_look_alikes_count_and_other_characters_do_not(tmp_path, seen, numbers):
    found = SecondReader(model_that_reads(seen, tmp_path)).read(np.ones((40, 40), np.float32))
    assert found == numbers


@pytest.mark.parametrize(("seen", "supported"), [("35", "35"), ("36", None)])
def test_a_number_is_accepted_only_if_the_readers_agree(tmp_path, seen, supported):
    page = overlaid([(np.full((160, 320), 255, np.uint8), 0, 0), (Hand(np.random.default_rng(0)).write("35"), 70, 55)])
    readers = Readers(model_that_reads(seen, tmp_path))
    (reading,) = readers.read(page, [Region(page=1, x=5, y=5, width=30, height=10)])
    assert is_supported(reading.evidence, ["35", "36"]) == supported


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("inference.onnx", None),
        ("inference.onnx", "<html>"),
        ("inference.yml", None),
        ("inference.yml", "{"),
        ("inference.yml", "PostProcess: {character_dict: [a, b]}"),
    ],
)
def test_a_folder_without_the_model_is_refused(tmp_path, name, content):
    path = model_that_reads("1", tmp_path) / name
    path.unlink() if content is None else path.write_text(content, "utf-8")
    with pytest.raises(InputError, match="this folder must hold") as refusal:
        Readers(tmp_path)
    assert str(tmp_path) in str(refusal.value)


def test_it_is_downloaded_once_and_without_her_token(hub, tmp_path):
    assert Readers().model == Readers().model == tmp_path
    repository = "PaddlePaddle/PP-OCRv6_small_rec_onnx"
    assert hub == ["is it there?", (repository, "inference.yml", False), (repository, "inference.onnx", False)]


def test_without_the_hub_there_is_one_notice_and_no_download(hub, monkeypatch):
    def unreachable(*_, **__):
        raise TimeoutError

    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", unreachable)
    with collect_notices() as notices:
        assert not Readers().has_second
    (notice,) = notices
    assert "PP-OCRv6, is missing" in notice
    assert "--model DIR" in notice
    assert hub == []


def test_the_download_can_be_turned_off(hub, monkeypatch):
    assert not Readers(download=False).has_second
    monkeypatch.setenv(NO_DOWNLOAD, "1")
    with pytest.warns(UserWarning, match="is missing"):
        assert not Readers().has_second
    assert hub == []

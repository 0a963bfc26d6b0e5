"""The second reader, PP-OCRv6, which is too large to ship: where to get it, and how to run it."""

import os
from pathlib import Path

import numpy as np
import yaml
from numpy.typing import NDArray

from examsmith.running.notices import warn
from examsmith.scanning.cutting import Writing, fitted
from examsmith.scanning.decoding import SYMBOLS, Chances, likely_numbers
from examsmith.scanning.shipped_reader import open_network
from generator.errors import InputError
from generator.text import Text

REPOSITORY = "PaddlePaddle/PP-OCRv6_small_rec_onnx"
NETWORK, SETTINGS = "inference.onnx", "inference.yml"
NO_DOWNLOAD = "EXAMSMITH_NO_DOWNLOAD"
"""With this environment variable set, the hub and its cache are left alone."""

_SECONDS_TO_ANSWER = 3
_HEIGHT = 48
# It knows thousands of characters, and is not told that a number is meant, so what looks like a symbol counts as one.
_LOOKS_LIKE = {
    "_": " ",
    "0": "0OoОо〇",
    "1": "1lI|丨",
    "2": "2Zz",
    "5": "5Ss",
    "6": "6b",
    "9": "9gq",
    "-": "-−–—－一",
    ".": ".,·，。、．",
}


class SecondReader:
    """PP-OCRv6's recogniser, from a folder that holds its two files."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            settings = yaml.load((folder / SETTINGS).read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
            # Its first output is "no new character here", and its last is a space.
            characters = [" ", *map(str, settings["PostProcess"]["character_dict"]), " "]
            self._network = open_network(folder / NETWORK)
            self._input = self._network.get_inputs()[0].name
            outputs = self._run(np.zeros((_HEIGHT, _HEIGHT), np.float32)).shape[1]
        # ONNX Runtime's errors share no narrower class.
        except Exception as error:
            raise _not_the_model(folder) from error
        if outputs != len(characters):
            raise _not_the_model(folder)
        symbol_of = {alike: symbol for symbol in SYMBOLS[:-1] for alike in _LOOKS_LIKE.get(symbol, symbol)}
        self._columns = [column for column, character in enumerate(characters) if character in symbol_of]
        symbols = [SYMBOLS.index(symbol_of[characters[column]]) for column in self._columns]
        self._to_symbols = np.eye(len(SYMBOLS), dtype=np.float32)[symbols]

    def read(self, writing: Writing) -> Chances:
        return likely_numbers(self._run(writing)[:, self._columns] @ self._to_symbols)

    def _run(self, writing: Writing) -> NDArray[np.float32]:
        line = 1 - 2 * fitted(writing, _HEIGHT, above=8, beside=10)
        steps: NDArray[np.float32] = self._network.run(None, {self._input: np.stack([line] * 3)[None]})[0][0]
        return steps


def fetch_second_reader() -> SecondReader | None:
    """Return the reader from the hub's cache, downloading it on first use. Give a notice if it cannot be had."""
    try:
        if not os.environ.get(NO_DOWNLOAD):
            return SecondReader(_from_the_hub())
    # The hub's errors come from whichever HTTP library its version uses. Scanning goes on after any of them.
    except Exception:
        pass
    page = f"https://huggingface.co/{REPOSITORY}"
    warn(
        Text(
            "the second handwriting reader, PP-OCRv6, is missing and was not downloaded. Scanning works without it,"
            f" but leaves you more numbers to confirm. To add it, save {NETWORK} and {SETTINGS} from {page}"
            " in a folder, and give that as --model DIR",
            "缺少第二个手写识别模型 PP-OCRv6，且未能下载。没有它也能扫描，但需要您确认的数字会多一些。"
            f"如需使用，请从 {page} 下载 {NETWORK} 和 {SETTINGS}，放入同一个文件夹，再用 --model DIR 指定",
        )
    )
    return None


def _from_the_hub() -> Path:
    """Return the cache's folder that holds both files."""
    import huggingface_hub as hub

    cached = [hub.try_to_load_from_cache(REPOSITORY, name) for name in (NETWORK, SETTINGS)]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    # A download tries again and again, so one short request first finds out whether the hub can be reached.
    hub.get_hf_file_metadata(hub.hf_hub_url(REPOSITORY, SETTINGS), token=False, timeout=_SECONDS_TO_ANSWER)
    paths = [hub.hf_hub_download(REPOSITORY, name, token=False) for name in (SETTINGS, NETWORK)]
    return Path(paths[0]).parent


def _not_the_model(folder: Path) -> InputError:
    cause = Text(
        f"this folder must hold {NETWORK} and {SETTINGS} of {REPOSITORY}, but one is missing or is not that file",
        f"此文件夹中应有 {REPOSITORY} 的 {NETWORK} 和 {SETTINGS}，但其中有文件缺失、损坏或属于其他模型",
    )
    return InputError(cause, place=str(folder))

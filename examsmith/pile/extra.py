"""Says how to install the libraries that reading scans needs. Confirming and marking work without them."""

from importlib.util import find_spec

from generator.errors import InputError
from generator.text import Text

_MODULES = ("cv2", "onnxruntime", "pypdfium2", "threadpoolctl", "zxingcpp")


def require_scan_extra() -> None:
    if not all(map(find_spec, _MODULES)):
        raise InputError(
            Text(
                'reading scans needs more libraries: install examsmith again as "examsmith[scan]"',
                "识别扫描件还需要其他程序库：请改用“examsmith[scan]”重新安装",
            )
        )

"""Keeps a user's `graders.py` or `generator.py` from being imported in place of our packages of those names.

Python looks beside the running script before it looks among the installed packages, so it would find the user's file.
Ours are therefore loaded from where examsmith itself is. One program cannot have two modules of one name, so if it
needs the user's module too, it gets a message that names the file to rename.
"""

import sys
import warnings
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import NoReturn

_INSTALLED_IN = Path(__file__).parents[2]


def load_own_package(name: str) -> None:
    """Make sure that importing this name gives examsmith's package, whatever else has the name."""
    own, found = PathFinder.find_spec(name, [str(_INSTALLED_IN)]), find_spec(name)
    if own is None or own.loader is None or found is None or _location(found) == _location(own):
        return
    advice = f"{_location(found)} has the name of examsmith's own package '{name}'; rename it to use both"
    if name in sys.modules:
        raise ImportError(advice)
    package = sys.modules[name] = module_from_spec(own)
    own.loader.exec_module(package)
    vars(package)["__getattr__"] = partial(_explain_missing_attribute, name, advice)


def _location(spec: ModuleSpec) -> Path:
    """Return a package's folder, or a module's file."""
    folders = list(spec.submodule_search_locations or ())
    return Path(folders[0] if folders else str(spec.origin)).resolve()


def _explain_missing_attribute(package: str, advice: str, attribute: str) -> NoReturn:
    """Tell a program that looks in our package for something from the user's file why it is not there."""
    # Python also asks for special names, and for one of our modules just before it imports that module.
    if not attribute.startswith("_") and not find_spec(f"{package}.{attribute}"):
        # `from graders import x` drops the error's own message, so it is given as a warning too.
        warnings.warn(advice, stacklevel=2)
    raise AttributeError(f"module '{package}' has no attribute '{attribute}': {advice}")

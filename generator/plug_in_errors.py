"""Turns an exception in a plug-in's code or templates into an error that names the plug-in and the line."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from traceback import walk_tb

from generator.errors import InputError, at_line, brief
from generator.text import Text


@cache
def installed_plug_ins() -> tuple[EntryPoint, ...]:
    """Return an entry point for each kind that another package offers, with the kind's name and its module's."""
    return tuple(entry_points(group="examsmith.kinds"))


def describe(error: BaseException) -> str:
    """Return an exception as Python's last line would give it, such as `KeyError: 'z'`."""
    return f"{type(error).__name__}: {brief(error, 300)}".removesuffix(": ")


def _last_place_in(plug_in: EntryPoint, error: Exception) -> Text | None:
    """Return the last file and line of the plug-in that the error passed through, if it passed through any."""
    from generator.templating import source_line

    package, place = plug_in.module.partition(".")[0], None
    for frame, line in walk_tb(error.__traceback__):
        file = Path(frame.f_code.co_filename)
        is_its_code = str(frame.f_globals.get("__name__")).partition(".")[0] == package
        is_its_template = file.parts[-3:-1] == ("templates", plug_in.name)
        if is_its_code or is_its_template:
            # A student may see the message, so it leaves out where the plug-in is installed.
            place = at_line(f"{file.parent.name}/{file.name}", source_line(frame, line))
    return place


@contextmanager
def blaming_plug_ins() -> Iterator[None]:
    """Raise an InputError in place of any other exception that came through a plug-in. Ours pass unchanged."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        modules = [frame.f_globals.get("__name__") for frame, _ in walk_tb(error.__traceback__)]
        # One package may offer several kinds: the one whose own module was running comes first.
        running = [plug_in for plug_in in installed_plug_ins() if plug_in.module in modules]
        for plug_in in (*running, *installed_plug_ins()):
            if place := _last_place_in(plug_in, error):
                cause = Text("the plug-in '{name}' failed at {place}: {error}", "插件“{name}”在 {place}出错：“{error}”")
                raise InputError(cause.format(name=plug_in.name, place=place, error=describe(error))) from error
        raise

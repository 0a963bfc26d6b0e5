"""Sets up Jinja as examsmith's templates use it, and lets a teacher's own templates take the place of ours."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from traceback import walk_tb
from types import FrameType
from typing import Any

from jinja2 import BaseLoader, ChoiceLoader, Environment, FunctionLoader, PrefixLoader, StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import BaseModel

from generator.errors import InputError, at_line, brief
from generator.text import Text, as_text


def source_line(frame: FrameType, line: int) -> int:
    """Return the line of the source file that a traceback's line stands for.

    The two differ in a template's macro, where Python reports a line of the code that Jinja compiled it to.
    """
    template = frame.f_globals.get("__jinja_template__")
    return int(template.get_corresponding_lineno(line)) if template else line


class _Sandbox(ImmutableSandboxedEnvironment):
    """The environment for a teacher's templates, which may read a problem's data but not reach beyond it."""

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        # A model inherits methods that read files.
        inherited = isinstance(obj, BaseModel) and attr in dir(BaseModel)
        return not inherited and super().is_safe_attribute(obj, attr, value)


@dataclass(frozen=True)
class Overlay:
    """A teacher's own templates. Each is used in place of the built-in one that has the same path.

    Such a template can still import or extend the built-in one, as `built-in/PATH`.
    """

    folder: str = ""
    sources: tuple[tuple[str, str], ...] = ()
    """Each template's path within the folder, and its text."""

    def environment(self, built_in: BaseLoader, within: str = "") -> Environment:
        """Return a Jinja environment that looks for a template in the overlay's subfolder `within`, then in `built_in`.

        Its tags are `<< >>` and `<% %>`, because TeX and Typst are full of braces and `#`.
        """
        sources = dict(self.sources)

        def load_from_overlay(name: str) -> tuple[str, str, None] | None:
            path = within + name
            return (sources[path], f"{self.folder}/{path}", None) if path in sources else None

        environment_class, loader = Environment, built_in
        if sources:
            environment_class = _Sandbox
            loader = ChoiceLoader([FunctionLoader(load_from_overlay), PrefixLoader({"built-in": built_in}), built_in])
        return environment_class(
            loader=loader,
            block_start_string="<%",
            block_end_string="%>",
            variable_start_string="<<",
            variable_end_string=">>",
            comment_start_string="<#",
            comment_end_string="#>",
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            undefined=StrictUndefined,
        )

    @contextmanager
    def blaming(self) -> Iterator[None]:
        """Turn whatever goes wrong in one of the teacher's templates into an InputError that names the line."""
        try:
            yield
        except Exception as error:
            places = [
                at_line(frame.f_code.co_filename, source_line(frame, line))
                for frame, line in walk_tb(error.__traceback__)
                if frame.f_code.co_filename.startswith(f"{self.folder}/")
            ]
            if not self.sources or (isinstance(error, InputError) and not places):
                raise
            place = places[-1] if places else self.folder
            cause = error.text if isinstance(error, InputError) else as_text(str(error))
            failed = Text(f"the template failed: {brief(cause.en, 200)}", f"模板运行出错：“{brief(cause.zh, 200)}”")
            raise InputError(failed, place=place) from None


NO_OVERLAY = Overlay()

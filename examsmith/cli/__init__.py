"""The `examsmith` command. Heavy modules are imported inside the commands, to keep `--help` quick."""

import io
import sys
import warnings

import click

from examsmith.cli import authoring, exams, lms, marking, practice, problems, serving
from examsmith.cli.options import say
from examsmith.running.collector import collect_seldom
from examsmith.running.language import current_language, speaking
from generator.errors import InputError


class _Commands(click.Group):
    """The group of commands. It prints a warning or an error as one plain message, with no traceback."""

    def invoke(self, ctx: click.Context) -> object:
        from generator.plug_in_errors import blaming_plug_ins

        with speaking(None):
            try:
                with warnings.catch_warnings(action="always", category=UserWarning), blaming_plug_ins():
                    warnings.showwarning = lambda message, *place, **more: say(f"Warning: {message}")
                    return super().invoke(ctx)
            except InputError as error:
                raise click.ClickException(error.message(current_language())) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="examsmith")
def examsmith() -> None:
    """Print a different paper for every student, and mark the answers.

    To see what it does, run: examsmith generate -o exam --versions 3
    """


for command in (
    problems.kinds,
    problems.draw,
    problems.solve,
    problems.check,
    exams.init,
    authoring.gallery,
    authoring.lint,
    exams.generate,
    exams.makeup,
    marking.grade,
    marking.regrade,
    marking.feedback,
    marking.report,
    lms.export,
    practice.practice,
    serving.serve,
    serving.token,
):
    examsmith.add_command(command)


def main() -> None:
    """Run the command, writing UTF-8 whatever the terminal's own encoding is."""
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    examsmith(prog_name="examsmith")

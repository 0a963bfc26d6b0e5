"""The command for practice in the terminal."""

from pathlib import Path

import click

from examsmith.cli.options import LANGUAGES, PATH
from generator.text import Language


@click.command()
@click.argument("names", nargs=-1, metavar="[KIND]...")
@click.option("--level", type=click.Choice(["easy", "medium", "hard"]), help="[default: the one that suits you]")
@click.option("--lang", type=LANGUAGES, default="en", show_default=True, help="Language.")
@click.option("--seed", help="The same seed gives the same problems, whatever you have done before.")
@click.option("--count", type=click.IntRange(min=1), help="Stop after so many problems.")
@click.option("--bank", type=PATH, metavar="FILE", help="Add a bank of your own.")
@click.option("--mock", metavar="NAME|FILE", help="Sit a timed mock exam: quiz, midterm, final, or a blueprint.")
@click.option("--minutes", type=click.IntRange(1, 1440), help="In place of the mock exam's own time.")
@click.option("--progress", is_flag=True, help="List the topics with your mastery, and your repeated mistakes.")
def practice(
    names: tuple[str, ...],
    level: str | None,
    lang: Language,
    seed: str | None,
    count: int | None,
    bank: Path | None,
    mock: str | None,
    minutes: int | None,
    progress: bool,
) -> None:
    """Practise in the terminal.

    KIND is a kind, a topic that --progress lists, or one problem's name, such as fnn.medium.k3x9.
    With none, problems are chosen from your weak topics.
    """
    if mock and (names or level or count or bank or progress):
        raise click.UsageError("--mock goes only with --minutes, --seed and --lang")
    if minutes and not mock:
        raise click.UsageError("--minutes goes with --mock")
    from examsmith.banks.reading import BUILT_IN, BankReader
    from examsmith.classroom.accounts import solo_user
    from examsmith.classroom.library import practice_bank
    from examsmith.practice.terminal import drill, mock_exam
    from examsmith.practice.terminal.screen import Screen
    from examsmith.store.database import open_database, session

    own_bank = BankReader(Path()).bank([str(bank), BUILT_IN]) if bank else None
    engine, screen = open_database(), Screen(lang)
    try:
        with session(engine) as db:
            user = solo_user(db)
            offered_bank = own_bank or practice_bank(db)
            if mock:
                mock_exam.sit(db, user, screen, mock, seed, minutes)
            elif progress:
                drill.show_progress(db, user, screen, names, offered_bank)
            else:
                tasks = drill.tasks(db, user, names, level, seed, offered_bank)
                drill.run(db, user, screen, tasks, count)
    finally:
        engine.dispose()

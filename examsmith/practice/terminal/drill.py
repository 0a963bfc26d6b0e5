"""A run of problems, one part at a time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count as counting
from itertools import islice
from random import Random

from sqlalchemy import orm

from examsmith.practice.catalogue import LEVELS, catalogue, named
from examsmith.practice.choosing import next_exercise
from examsmith.practice.exercises import Task, exercise, seeded_slugs
from examsmith.practice.history import Mastery, habits, history, mastery, recent
from examsmith.practice.sessions import Session
from examsmith.practice.terminal.keyboard import Command, Keyboard, guidance
from examsmith.practice.terminal.screen import Screen, marks_in
from examsmith.practice.withholding import Withheld, Withholding
from examsmith.store.tables import User
from generator.banks import Bank
from generator.text import Text

_HELP = Text(
    "Commands:  :hint  :solution  :next (part)  :part N  :skip (problem)  :quit",
    "命令：:hint 提示  :solution 解答  :next 下一问  :part N 转到第 N 问  :skip 跳过本题  :quit 退出",
)
_AGAIN = Text("Try again, or type :hint, :next or :solution.", "请再试一次，或输入 :hint、:next、:solution。")
_NO_HINT = Text("There are no more hints for this part.", "这一问没有更多提示了。")
_END = Text(
    "{marks} marks. Press Enter to go on, or type :solution, :part N or :quit.",
    "得分 {marks}。按回车继续，或输入 :solution、:part N、:quit。",
)
_MOST_WITHHELD = 100
"""In a row, before a seed is taken to give nothing else."""
_PROBLEM, _MARKS = Text("problem", "题目"), Text("marks", "得分")


def tasks(
    db: orm.Session, user: User, names: Sequence[str], level: str | None, seed: str | None, bank: Bank | None
) -> Iterator[Task]:
    """The problems that are named by their slugs, then endless ones of the named topics. Names are checked now."""
    first = [exercise(db, name, bank) for name in names if "." in name]
    topics = [name for name in names if "." not in name]
    chosen = named(catalogue(bank), topics)
    if Withholding(db, bank).open_topics().keys().isdisjoint(topic.name for topic in chosen):
        raise Withheld

    def endless() -> Iterator[Task]:
        yield from first
        if first and not topics:
            return
        adapted = (next_exercise(db, user, topics, level, bank=bank) for _ in counting())
        withheld = 0
        for slug in adapted if seed is None else seeded_slugs(chosen, level or "medium", Random(seed)):
            try:
                task, withheld = exercise(db, slug, bank), 0
            except Withheld:
                withheld += 1
                if withheld > _MOST_WITHHELD:
                    raise
            else:
                yield task

    return endless()


class _Desk:
    """One problem. `:quit` raises EOFError, as the end of input does."""

    def __init__(self, work: Session, screen: Screen, keyboard: Keyboard) -> None:
        self._work, self._screen, self._keyboard = work, screen, keyboard
        self._problem, self._passed = work.task.problem, set[str]()

    def _open_part(self) -> str | None:
        state = self._work.state
        waiting = (name for name, part in state.parts.items() if not part.done and name not in self._passed)
        return None if state.revealed else next(waiting, None)

    def _answer(self, part: str, text: str) -> None:
        before, after = self._work.state.parts, self._work.answer(part, text).parts
        for name, now in after.items():
            if name == part or now.verdict.status != before[name].verdict.status:
                self._screen.verdict(self._problem, name, now.verdict)

    def _hint(self, part: str) -> None:
        seen = len(self._work.state.parts[part].hints)
        new = self._work.hint(part).parts[part].hints[seen:]
        self._screen.say(self._screen.phrase(new[0][self._screen.language]) if new else _NO_HINT, "cyan")

    def _work_on(self, part: str) -> Command | None:
        """Until it is right, or she gives a command that leaves it."""
        key, state = self._problem.answers[part], self._work.state.parts[part]
        self._screen.ask(self._problem, part)
        self._screen.say(guidance(key), "dim")
        for hint in state.hints:
            self._screen.say(self._screen.phrase(hint[self._screen.language]), "cyan")
        if state.answer:
            self._screen.verbatim(Text("Your last answer:\n{text}", "你上次的答案：\n{text}").format(text=state.answer))
        try:
            while True:
                typed = self._keyboard.answer(key)
                if isinstance(typed, str):
                    self._answer(part, typed)
                    if self._work.state.parts[part].done:
                        return None
                    self._screen.say(_AGAIN, "dim")
                elif typed.name == "hint":
                    self._hint(part)
                elif typed.name == "help":
                    self._screen.say(_HELP)
                else:
                    return typed
        finally:
            if lines := self._keyboard.unfinished():
                self._work.answer(part, lines, unfinished=True)

    def run(self) -> None:
        part = self._open_part()
        while True:
            if not part:
                self._screen.say()
                self._screen.say(_END.format(marks=marks_in([self._work.state.verdict])))
            match command := self._work_on(part) if part else self._keyboard.command():
                case Command("quit"):
                    raise EOFError
                case Command("skip"):
                    self._work.skip()
                    return
                case None | Command("next") if not part:
                    return
                case Command("next") if part:
                    self._passed.add(part)
                case Command("solution"):
                    self._work.reveal()
                    self._screen.solution(self._problem)
                case Command("part") if command and (wanted := command.part_of(list(self._problem.marks))):
                    part = wanted
                    continue
                case Command():
                    self._screen.say(_HELP)
            part = self._open_part()


def _summary(screen: Screen, works: Sequence[Session]) -> None:
    def row(work: Session) -> list[Text | str]:
        state, parts = work.state, work.state.parts.values()
        tries, hints = sum(part.tries for part in parts), sum(len(part.hints) for part in parts)
        ended = Text("skipped", "已跳过") if state.skipped else Text("unfinished", "未完成")
        ended = Text("solution seen", "已看解答") if state.revealed else Text("done", "完成") if state.solved else ended
        return [work.task.slug, marks_in([state.counted]), str(tries), str(hints), ended]

    screen.say()
    screen.say(Text("Summary", "小结"), "bold")
    screen.table([_PROBLEM, _MARKS, Text("tries", "尝试"), Text("hints", "提示"), Text("", "")], map(row, works))
    if works and not works[-1].state.done:
        onward = Text("To go on: examsmith practice {slug}", "继续这道题：examsmith practice {slug} --lang zh")
        screen.verbatim(onward.format(slug=works[-1].task.slug))


def _show_habits(db: orm.Session, user: User, screen: Screen, bank: Bank | None) -> None:
    if repeated := habits(history(db, user), catalogue(bank))[:5]:
        screen.say()
        screen.say(Text("Mistakes that you repeat", "你反复犯的错误"), "bold")
    for habit in repeated:
        line = Text("{topic}, {times} times: {advice}", "{topic}，{times} 次：{advice}")
        screen.say(line.format(topic=habit.topic.title, times=habit.times, advice=habit.mistake.advice))


def run(db: orm.Session, user: User, screen: Screen, problems: Iterator[Task], count: int | None) -> None:
    keyboard, works = Keyboard(screen), []
    screen.say(_HELP, "dim")
    with suppress(EOFError, KeyboardInterrupt):
        for task in islice(problems, count):
            works.append(Session(db, user, task))
            heading = Text("{title} ({level})  {slug}", "{title}（{level}）  {slug}")
            level = LEVELS.get(task.level, task.level)
            screen.statement(heading.format(title=task.title, level=level, slug=task.slug), task.problem)
            _Desk(works[-1], screen, keyboard).run()
    # Ctrl+C may have come in the middle of a transaction.
    db.rollback()
    _summary(screen, works)
    _show_habits(db, user, screen, None)


def show_progress(db: orm.Session, user: User, screen: Screen, names: Sequence[str], bank: Bank | None) -> None:
    goes, topics = history(db, user), named(catalogue(bank), names)
    known = mastery(goes)
    rows: list[Sequence[Text | str]] = []
    for topic in topics:
        hers = known.get(topic.name, Mastery())
        done = [f"{hers.value:.0%}", str(hers.problems)] if hers.problems else ["", ""]
        rows.append([topic.name, topic.title, *done])
    screen.table([Text("topic", "主题"), Text("", ""), Text("mastery", "掌握度"), Text("problems", "题数")], rows)
    shown = {topic.name for topic in topics}
    if latest := recent(db, user, [go for go in goes if go.topic in shown]):
        screen.say()
        screen.say(Text("Recent problems", "最近做的题"), "bold")
        screen.table([_PROBLEM, _MARKS], [[one.go.slug, marks_in([one.verdict])] for one in latest])
    _show_habits(db, user, screen, bank)

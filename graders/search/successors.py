"""Marks the states that are one move away: each illegal one cancels a right one, and is told why."""

from fractions import Fraction

from generator.answers.puzzles import Successors, written
from generator.keyboard import even_out
from generator.text import Text
from graders.judgement import NO_REMARK, RIGHT, Expected, Judgement, sentences
from graders.reading.habits.phrases import refuse
from graders.reading.names import says_none
from graders.reading.parsing import Undecided
from graders.search.state_lists import UNFINISHED, StateList, read_states

_FALSE = Text("{state} is not a successor.", "{state} 不是后继状态。")
_MISSING = Text("Missing states: {count}.", "遗漏了 {count} 个状态。")
OTHER_NOTATION = Text(
    "This is right if states are written in another way than the statement says.",
    "若按与题目不同的方式理解状态的写法，此答案是正确的。",
)


def read(text: str, key: Successors) -> StateList:
    text = UNFINISHED.sub("", text)
    if not text.strip(" ,;\n") or says_none(text, key.called):
        return StateList(())
    refuse(even_out(text), "denial")
    return read_states(text, len(key.state), key.puzzle)


def judge(reply: StateList, expected: Expected[Successors]) -> Judgement:
    puzzle, origin = expected.key.puzzle, expected.key.state
    right = set(puzzle.successors(origin))
    # The state itself is often written first, before an arrow.
    states = [state for state in dict.fromkeys(reply.states) if state != origin]
    if set(states) == right:
        return RIGHT
    reply.check_all_read()
    if any(set(map(translate, reply.states)) - {origin} == right for translate in puzzle.other_notations()):
        raise Undecided(OTHER_NOTATION)
    false, missing = [state for state in states if state not in right], len(right - set(states))
    share = Fraction(max(0, len(right) - missing - len(false)), len(right))
    remark = _MISSING.format(count=missing) if missing else NO_REMARK
    if not false:
        return Judgement(share, remark, mistake="move-overlooked" if states else None)
    fault = puzzle.fault(origin, false[0])
    return Judgement(share, sentences(remark, _FALSE.format(state=written(false[0])), fault.why), mistake=fault.mistake)

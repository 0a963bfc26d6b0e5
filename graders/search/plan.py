"""Replays a plan. One that fails earns for how much nearer to the goal its legal steps come."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby, pairwise

from generator.answers.puzzles import Plan, State, breadth_first, meets, written
from generator.keyboard import even_out
from generator.text import Text
from graders.judgement import RIGHT, Expected, Judgement, sentences
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.phrases import without_label_or_reason
from graders.reading.names import says_none
from graders.reading.parsing import Undecided
from graders.search.state_lists import UNFINISHED, StateList, read_states
from graders.search.successors import OTHER_NOTATION

_ILLEGAL = Text("Step {number}, {before} → {after}, is illegal.", "第 {number} 步 {before} → {after} 不合法。")
_STOPS = Text("Every step is legal, but {state} is not the goal.", "每一步都合法，但 {state} 不是目标状态。")
_GOES_ON = Text("The plan reaches the goal, but then goes on.", "方案已到达目标状态，但其后还有别的步骤。")
_EXISTS = Text("The goal can be reached.", "目标状态是可以到达的。")
_BACKWARDS = Text("This is a right plan, written from the goal back.", "这是一个正确的方案，但是从目标倒着写的。")


def read(text: str, key: Plan) -> StateList:
    # A plan counts as far as its first unfinished state.
    text = UNFINISHED.split(text)[0]
    if (
        not text.strip()
        or says_none(text, key.called)
        or text.strip(" .。").lower() in ("no solution", "impossible", "无解")
    ):
        return StateList(())
    try:
        return read_states(text, len(key.goal), key.puzzle)
    except Undecided:
        moves = without_label_or_reason(even_out(without_list_numbers(text)), key.called).removesuffix(".")
        if states := key.puzzle.replayed(key.route[0], re.split(r" ?(?:[,;\n]|\bthen\b|然后|再)[ ,\n]*", moves)):
            return StateList(tuple(states))
        raise


def _route(states: Iterable[State], key: Plan) -> list[State]:
    """The start may be left out, and a state may end one line and begin the next."""
    return [state for state, _ in groupby([key.route[0], *states])]


def _legal_part(route: list[State], key: Plan) -> list[State]:
    for index, (before, after) in enumerate(pairwise(route), start=1):
        if after not in key.puzzle.successors(before):
            return route[:index]
    return route


def _succeeds(states: Iterable[State], key: Plan) -> bool:
    route = _route(states, key)
    return _legal_part(route, key) == route and meets(route[-1], key.goal)


def _progress(legal: list[State], key: Plan) -> Fraction:
    """As for an unfinished proof, at the plan's best point: going on never earns less than stopping."""
    shortest, best = len(key.route) - 1, Fraction(0)
    for state in dict.fromkeys(legal[1 : 4 * shortest]):
        for left, layer in zip(range(shortest), breadth_first(key.puzzle, state), strict=False):
            if any(meets(reached, key.goal) for reached in layer):
                best = max(best, Fraction(shortest - left, legal.index(state) + left))
                break
    return best


def judge(reply: StateList, expected: Expected[Plan]) -> Judgement:
    key = expected.key
    if not reply.states:
        return Judgement(Fraction(0), _EXISTS)
    states = reply.states
    restates_the_task = len(states) > 3 and states[0] == states[2] == key.route[0] and meets(states[1], key.goal)
    if _succeeds(states[2 * restates_the_task :], key):
        return RIGHT
    reply.check_all_read()
    if any(_succeeds(map(translate, reply.states), key) for translate in key.puzzle.other_notations()):
        raise Undecided(OTHER_NOTATION)
    if _succeeds(reversed(reply.states), key):
        raise Undecided(_BACKWARDS)
    route = _route(reply.states, key)
    legal = _legal_part(route, key)
    if any(meets(state, key.goal) for state in legal):
        raise Undecided(_GOES_ON)
    if legal == route:
        return Judgement(_progress(legal, key), _STOPS.format(state=written(route[-1])), mistake="goal-not-reached")
    before, after = legal[-1], route[len(legal)]
    fault = key.puzzle.fault(before, after)
    where = _ILLEGAL.format(number=len(legal), before=written(before), after=written(after))
    return Judgement(_progress(legal, key), sentences(where, fault.why), mistake=fault.mistake)

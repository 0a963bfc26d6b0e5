"""Search in a state space: missionaries and cannibals, and water jugs.

The student lists the start's successors and gives a plan. Any legal plan is right, so the grader replays it
against the puzzle's rules, and names the mistakes itself.
"""

from collections.abc import Mapping
from itertools import islice, pairwise
from random import Random
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainValidator, model_validator

from generator.answers.puzzles import Goal, Plan, State, Successors, breadth_first, meets, write_state
from generator.errors import InputError, NotApplicable, brief
from generator.fields import Model
from generator.figures import Figure
from generator.graph_figure import Edge, Vertex, graph_figure
from generator.kind import Mistake
from generator.real import Real
from generator.search.shared.jugs import Jugs
from generator.search.shared.river import River
from generator.text import Text
from generator.work import Work

TITLE = Text("State-space search", "状态空间搜索")
NAMES = {
    "successors": "successor, 后继",
    "plan": "plan, path, 方案, 路径",
    "fewest": "steps, moves, crossings, fewest, minimum, 步数, 最少",
}
MAX_STEPS = 40
# The largest search tree that is drawn as a figure.
_WIDEST, _DEEPEST = 7, 12


def _read_goal_entry(value: object) -> int | Literal["any"]:
    if value == "any":
        return "any"
    if str(value).isascii() and str(value).isdigit() and len(str(value)) < 4:
        return int(str(value))
    raise InputError(f"'{brief(value)}' should be a small whole number, or 'any'")


class Given(Model):
    river: River | None = None
    jugs: Jugs | None = None
    start: tuple[int, ...]
    goal: tuple[Annotated[int | Literal["any"], PlainValidator(_read_goal_entry)], ...]

    def puzzle(self) -> River | Jugs:
        puzzle = self.river or self.jugs
        if puzzle is None or (self.river and self.jugs):
            raise InputError("give either 'river' or 'jugs'")
        return puzzle

    def search(self) -> list[dict[State, State]]:
        """Return the layers of a breadth-first search, down to the first that holds a goal."""
        layers = []
        for layer in breadth_first(self.puzzle(), self.start):
            layers.append(layer)
            if any(meets(state, self.goal) for state in layer):
                return layers
        raise InputError(f"it is none of the {sum(map(len, layers))} states that can be reached from the start", "goal")

    @model_validator(mode="after")
    def _check_solvable(self) -> Self:
        puzzle = self.puzzle()
        width = len(puzzle.capacities) if isinstance(puzzle, Jugs) else 3
        for name, state in (("start", self.start), ("goal", self.goal)):
            if len(state) != width:
                raise InputError(f"a state of this puzzle has {width} entries, but this has {len(state)}", name)
        if fault := puzzle.state_fault(self.start):
            raise InputError(f"it breaks the rules. {fault.why.en}", "start")
        steps = len(self.search()) - 1
        if not 1 <= steps <= MAX_STEPS:
            raise InputError(f"it is {steps} steps from the start, but should be 1 to {MAX_STEPS}", "goal")
        return self


class Options(Model):
    puzzle: Literal["river", "two-jugs", "three-jugs"] = Field(
        "two-jugs", description="river (missionaries and cannibals), two-jugs (with a tap) or three-jugs (without)"
    )
    steps: int = Field(4, ge=3, le=9, description="steps in a shortest plan")


LEVELS: dict[str, dict[str, object]] = {
    "easy": {},
    "medium": {"puzzle": "river", "steps": 6},
    "hard": {"puzzle": "three-jugs", "steps": 7},
}


def _draw_river(rng: Random) -> tuple[River, State]:
    missionaries = rng.randint(3, 12)
    cannibals = rng.randint(max(2, missionaries - 4), missionaries)
    river = River(missionaries=missionaries, cannibals=cannibals, boat=rng.randint(2, 3))
    start = rng.randint(0, missionaries), rng.randint(0, cannibals), rng.randint(0, 1)
    if river.state_fault(start):
        raise NotApplicable
    return river, start


def _draw_jugs(rng: Random, count: int) -> tuple[Jugs, State]:
    capacities = tuple(sorted(rng.sample(range(3, 21 if count == 2 else 16), count), reverse=True))
    start = [rng.randint(0, size) for size in capacities]
    # As after any move, some jug is full or empty.
    jug = rng.randrange(count)
    start[jug] = rng.choice([0, capacities[jug]])
    return Jugs(capacities=capacities, tap=count == 2), tuple(start)


def draw(rng: Random, options: Options) -> Given:
    count = 2 if options.puzzle == "two-jugs" else 3
    puzzle, start = _draw_river(rng) if options.puzzle == "river" else _draw_jugs(rng, count)
    *before, last = islice(breadth_first(puzzle, start), options.steps + 1)
    if len(before) < options.steps:
        raise NotApplicable
    if isinstance(puzzle, River):
        # If only cannibals need to cross, there is no puzzle.
        goals = [state for state in last if state[0] != start[0]]
        if not goals:
            raise NotApplicable
        return Given.model_construct(river=puzzle, start=start, goal=rng.choice(goals))
    # The goal is so many litres in one jug, which no shorter plan leaves there.
    sooner = {amount for layer in before for state in layer for amount in enumerate(state)}
    amounts = sorted({amount for state in last for amount in enumerate(state)} - sooner)
    if not amounts:
        raise NotApplicable
    jug, litres = rng.choice(amounts)
    goal: Goal = tuple(litres if index == jug else "any" for index in range(count))
    return Given.model_construct(jugs=puzzle, start=start, goal=goal)


def worth_asking(given: Given, work: Work) -> bool:
    """Tell whether there is a choice at the start, and the search is small enough to do by hand."""
    layers = work.steps["layers"]
    steps, states = len(layers) - 1, sum(map(len, layers))
    fewest_moves = 2 if given.river else 3
    has_choice = fewest_moves <= len(layers[1]) <= fewest_moves + 1
    return has_choice and work.steps["fits"] and 2 * steps < states <= 4 * steps


def solve(given: Given, work: Work) -> None:
    """Search breadth first, then trace the route back from the goal."""
    puzzle, layers = given.puzzle(), given.search()
    route = [next(state for state in layers[-1] if meets(state, given.goal))]
    for layer in reversed(layers[1:]):
        route.insert(0, layer[route[0]])
    work.part("successors", Successors(puzzle, given.start), marks=3)
    work.part("plan", Plan(puzzle, tuple(route), given.goal), marks=7)
    # Every version of a question has the same answer here, so it is asked only on request.
    work.part("fewest", Real(len(route) - 1), marks=1, optional=True)
    for before, after in pairwise(route):
        move = next(words for words, reached in puzzle.moves(before) if reached == after)
        work.step("moves", move=move, after=after)
    fits = len(layers) <= _DEEPEST + 1 and max(map(len, layers)) <= _WIDEST
    work.note(layers=layers, route=route, fits=fits)


MISTAKES = (
    Mistake.seen(
        "outnumbered",
        "After each crossing check every group, including the bank that the state does not show.",
        "每次渡河后都要检查各处的人数，包括状态中没有写出的右岸。",
    ),
    Mistake.seen(
        "boat-empty", "The boat cannot cross by itself: someone must row it.", "船不能自己过河，必须有人划船。"
    ),
    Mistake.seen(
        "boat-overloaded",
        "Whoever rows counts towards the boat's load.",
        "划船的人也要计入船的载客人数。",
    ),
    Mistake.seen(
        "boat-misplaced",
        "Each step takes the boat to the other bank, with people from the bank where it was.",
        "每一步船都要驶到对岸，而且只能载走它原来所在一岸的人。",
    ),
    Mistake.seen(
        "measured-by-eye",
        "The jugs have no marks, so water flows until a jug is full or empty.",
        "水壶没有刻度，每次操作都要进行到某个壶装满或倒空为止。",
    ),
    Mistake.seen(
        "water-not-kept",
        "In pouring, one jug gains exactly what the other loses.",
        "倒水时，一个壶增加的水量恰好等于另一个壶减少的水量。",
    ),
    Mistake.seen("moves-merged", "Write the state after every single move.", "每做一次操作，都要写出所得的状态。"),
    Mistake.seen(
        "no-such-state",
        "Check each number of a state against the limits in the statement.",
        "状态中的每个数都不能超出题目给定的范围。",
    ),
    Mistake.seen(
        "move-overlooked",
        "Try every operator in turn, even one that seems to lead away from the goal.",
        "应逐一尝试所有算符，包括看起来远离目标的算符。",
    ),
    Mistake.seen(
        "goal-not-reached",
        "Go on until the state meets the goal; expanding only new states keeps you from going in circles.",
        "应一直写到目标状态；只扩展没有出现过的状态，就不会兜圈子。",
    ),
)


def _search_tree_figure(given: Given, steps: Mapping[str, Any]) -> Figure:
    layers, route = steps["layers"], steps["route"]
    widest = max(map(len, layers))
    vertices, edges = {}, []
    for depth, layer in enumerate(layers):
        for index, (state, parent) in enumerate(layer.items()):
            at = 32 + 64 * (index + (widest - len(layer)) / 2), 12 + 36 * depth
            vertices[write_state(state)] = Vertex(at, write_state(state), shaded=state in route)
            if depth:
                edges.append(Edge(write_state(parent), write_state(state), style="bold" if state in route else "plain"))
    outline = "\n".join(f"{depth}: {' '.join(map(write_state, layer))}" for depth, layer in enumerate(layers))
    return graph_figure(vertices, edges, outline)


FIGURES = {"search": _search_tree_figure}

"""Finds the numbers to ring in an answer that has lost marks. A number that might be right is never ringed."""

from decimal import Decimal

from examsmith.grading.results import QuestionResult
from examsmith.pile.pile import Pile
from examsmith.store.tables import Reading, WrittenPart
from graders.facets.sheet import PLAIN_NUMBER
from graders.on_sheet import expected_in

_PLACES_OF_A_WHOLE_NUMBER = 2
_UNITS_FOR_ROUNDING = 2


def _places(number: str) -> int:
    return len(number.partition(".")[2]) or _PLACES_OF_A_WHOLE_NUMBER


def is_far_from(written: str, right: str) -> bool:
    """Say whether two decimals differ by more than rounding explains. Of any other text, that is not known."""
    if not (PLAIN_NUMBER.fullmatch(written) and PLAIN_NUMBER.fullmatch(right)):
        return False
    unit = Decimal(10) ** -min(_places(written), _places(right))
    return abs(Decimal(written) - Decimal(right)) > _UNITS_FOR_ROUNDING * unit


def wrong_cells(pile: Pile, page_id: int, question: str, name: str, earned: QuestionResult) -> set[tuple[int, int]]:
    """Return the row and column of each number that is neither the key's, nor follows from her earlier answers."""
    part = pile.db.scalars(pile.select(WrittenPart).filter_by(page_id=page_id, question=question, part=name)).one()
    # What was marked may have been typed in place of what the boxes hold.
    if not part.text or part.text != earned.parts[name].answer:
        return set()
    names = list(earned.parts)
    earlier = {before: earned.parts[before].answer for before in names[: names.index(name)]}
    expected = expected_in(pile.problem_at(part.paper, question), name, earlier)
    cells = pile.db.scalars(pile.select(Reading).filter_by(part_id=part.id, type="number"))
    written = {(cell.row, cell.column): cell.text for cell in cells if cell.text}
    # The cells of an answer of another shape are not the key's cells.
    if not written.keys() <= expected.keys():
        return set()
    return {at for at, text in written.items() if all(is_far_from(text, right) for right in expected[at])}

"""What the named mistakes put into a variant's blanks."""

from dataclasses import dataclass
from fractions import Fraction

from examsmith.lms.forms import Field, Form, Number, Pick, Word, form_of
from examsmith.lms.pools import Variant
from generator.kind import attempt
from generator.text import Language


@dataclass(frozen=True)
class Misstep:
    part: str
    form: Form
    """It has the key's shape, and nothing that fits it is wholly right."""
    advice: tuple[str, ...]


def _layout(form: Form) -> list[list[object]]:
    return [[field and (type(field), field.label) for field in row] for row in form.rows]


def _is_offered(key: Field, wrong: Field) -> bool:
    return not (isinstance(key, Pick) and isinstance(wrong, Pick)) or set(wrong.right) <= set(key.options)


def _apart(key: Field, wrong: Field) -> bool:
    """Whether no entry fits both."""
    if isinstance(key, Number) and isinstance(wrong, Number):
        return abs(Fraction(key.value) - Fraction(wrong.value)) > key.tolerance + wrong.tolerance
    if isinstance(key, Word) and isinstance(wrong, Word):
        return set(map(str.casefold, key.accepted)).isdisjoint(map(str.casefold, wrong.accepted))
    if isinstance(key, Pick) and isinstance(wrong, Pick):
        return set(key.right) != set(wrong.right) if key.several else set(key.right).isdisjoint(wrong.right)
    return False


def missteps(variant: Variant, language: Language) -> list[Misstep]:
    """In the order of the parts. Mistakes that give one answer are one misstep."""
    problem, forms = variant.problem, variant.forms or {}
    found: list[Misstep] = []
    outcomes = [(one.advice[language], attempt(one.solve, problem.given)) for one in problem.kind.mistakes if forms]
    for part, key in forms.items():
        # A wrong guess says little; our own marking asks the other parts before it names a cause.
        if problem.answers[part].guessable and len(forms) > 1:
            continue
        by_rows: dict[object, Misstep] = {}
        for advice, answers in outcomes:
            wrong = form_of(answers[part], language) if part in answers else None
            if wrong is None or _layout(wrong) != _layout(key):
                continue
            pairs = list(zip(key.fields, wrong.fields, strict=True))
            if all(_is_offered(*pair) for pair in pairs) and any(_apart(*pair) for pair in pairs):
                earlier = by_rows[wrong.rows].advice if wrong.rows in by_rows else ()
                by_rows[wrong.rows] = Misstep(part, wrong, tuple(dict.fromkeys((*earlier, advice))))
        found += by_rows.values()
    return found

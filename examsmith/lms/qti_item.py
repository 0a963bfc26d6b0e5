"""Writes a variant as a QTI 2.1 item: an interaction for each field, and the rules that score them."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from examsmith.lms import text_answers
from examsmith.lms.forms import missteps
from examsmith.lms.qti_mathml import XhtmlWriter
from examsmith.lms.qti_package import decimal, tag, xml
from examsmith.lms.qti_text import Item, body, solution
from graders.facets.forms import Field, Number, Pick, Word

QTI = "http://www.imsglobal.org/xsd/imsqti_v2p1"
STYLESHEET = "style.css"
_ESSAY, _FEEDBACK, _SOLUTION = "RESPONSE", "FEEDBACK", "SOLUTION"


def _value(value: object, base: str = "float") -> str:
    return tag("baseValue", xml(str(value)), baseType=base)


def _variable(name: str) -> str:
    return tag("variable", identifier=name)


def _values(name: str, values: Iterable[str]) -> str:
    return tag(name, *(tag("value", xml(value)) for value in values))


def _set(name: str, expression: str) -> str:
    return tag("setOutcomeValue", expression, identifier=name)


def _if(test: str, rule: str) -> str:
    return tag("responseCondition", tag("responseIf", test, rule))


def outcome(name: str, default: Fraction = Fraction(0), **attributes: str) -> str:
    """Declare a number that the rules set, such as SCORE."""
    value = _values("defaultValue", [decimal(default)])
    return tag("outcomeDeclaration", value, identifier=name, cardinality="single", baseType="float", **attributes)


def _option_identifiers(name: str, field: Pick) -> dict[str, str]:
    """Give each option of a field an identifier."""
    return {text: f"{name}_{number}" for number, text in enumerate(field.options, start=1)}


def _declaration(name: str, field: Field) -> str:
    """Declare a field's response, with what is right."""
    cardinality, mapping = "single", ""
    match field:
        case Number():
            base, right = "float", [field.value]
        case Word():
            base, right = "string", [field.accepted[0]]
        case Pick():
            options = _option_identifiers(name, field)
            base, right = "identifier", [options[field.right[0]]]
            if field.several:
                right = [options[text] for text in field.right]
                entries = (
                    tag("mapEntry", mapKey=option, mappedValue=1 if option in right else -1)
                    for option in options.values()
                )
                cardinality, mapping = "multiple", tag("mapping", *entries, lowerBound=0, defaultValue=0)
    correct = _values("correctResponse", right)
    return tag("responseDeclaration", correct, mapping, identifier=name, cardinality=cardinality, baseType=base)


def _interaction(name: str, field: Field) -> str:
    """Write the box, menu or ticks in which a field is answered."""
    if not isinstance(field, Pick):
        return tag(
            "textEntryInteraction", responseIdentifier=name, expectedLength=8 if isinstance(field, Number) else 20
        )
    kind = "inlineChoice" if field.label else "simpleChoice"
    choices = (tag(kind, xml(text), identifier=option) for text, option in _option_identifiers(name, field).items())
    if field.label:
        return tag("inlineChoiceInteraction", *choices, responseIdentifier=name, shuffle="false")
    return tag(
        "choiceInteraction", *choices, responseIdentifier=name, shuffle="false", maxChoices=0 if field.several else 1
    )


def _fits(name: str, asked: Field, wanted: Field) -> str:
    """Write the test that the response to the `asked` field fits `wanted`: that same field, or a mistake's."""
    response = _variable(name)
    if isinstance(wanted, Number):
        if not wanted.tolerance:
            return tag("equal", response, _value(wanted.value), toleranceMode="exact")
        tolerance = " ".join([decimal(wanted.tolerance)] * 2)
        near = tag("equal", response, _value(wanted.value), toleranceMode="absolute", tolerance=tolerance)
        limits = zip(("gte", "lte"), wanted.within, strict=True)
        inside = [tag(test, response, _value(limit)) for test, limit in limits if limit is not None]
        # A mistake may well lead out of the range.
        return tag("and", near, *inside) if inside and wanted is asked else near
    if isinstance(wanted, Word):
        texts = (_value(text, "string") for text in wanted.accepted)
        return tag("or", *(tag("stringMatch", response, text, caseSensitive="false") for text in texts))
    options = _option_identifiers(name, asked if isinstance(asked, Pick) else wanted)
    right = [_value(options[text], "identifier") for text in wanted.right]
    if wanted.several:
        return tag("match", response, tag("multiple", *right))
    return tag("or", *(tag("match", response, option) for option in right))


def _counting_rules(hits: str, fields: dict[str, Field]) -> Iterator[str]:
    """Yield the rules that count a part's right fields in `hits`. Ticks are one field, which may be partly right."""
    for name, field in fields.items():
        if isinstance(field, Pick) and field.several:
            ticked = tag("containerSize", _variable(name))
            most = len(field.options) - 1 if field.ticking_all_earns_nothing else len(field.options)
            test = tag("lte", ticked, _value(most, "integer"))
            gain = tag("divide", tag("mapResponse", identifier=name), _value(len(field.right)))
        else:
            test, gain = _fits(name, field, field), _value(1)
        yield _if(test, _set(hits, tag("sum", _variable(hits), gain)))


def _essay(item: Item) -> tuple[str, str]:
    """Return the declaration and the box of a text question."""
    problem = item.variant.problem
    template = text_answers.template(problem)
    start = _values("defaultValue", [template]) if template else ""
    lines = 2 + sum(answer.lines() + 1 for answer in problem.answers.values())
    return (
        tag("responseDeclaration", start, identifier=_ESSAY, cardinality="single", baseType="string"),
        tag("extendedTextInteraction", responseIdentifier=_ESSAY, expectedLines=lines, format="plain"),
    )


def assessment_item(item: Item, write: XhtmlWriter) -> str:
    """Write a variant as one <assessmentItem>.

    QTI scores by rules that are written as XML. These count each part's right fields, add the parts' shares up to
    SCORE, and list in FEEDBACK what to show: the solution, and the advice on each mistake that fits.
    """
    problem, parts = item.variant.problem, item.fields
    declarations = [_declaration(name, field) for fields in parts.values() for name, field in fields.items()]
    essay, box = ("", "") if parts else _essay(item)
    outcomes = [outcome("SCORE", normalMaximum=decimal(problem.total)), outcome("MAXSCORE", problem.total)]
    outcomes.append(tag("outcomeDeclaration", identifier=_FEEDBACK, cardinality="multiple", baseType="identifier"))
    rules, scores, feedback = [_set(_FEEDBACK, tag("multiple", _value(_SOLUTION, "identifier")))], [], {}
    for number, (part, fields) in enumerate(parts.items(), start=1):
        hits = f"HITS{number}"
        outcomes.append(outcome(hits))
        rules += [_set(hits, _value(0)), *_counting_rules(hits, fields)]
        # Whole numbers until the one division, so that a right answer is not 0.999 of its marks.
        numerator, denominator = (problem.marks[part] / len(fields)).as_integer_ratio()
        scores.append(tag("divide", tag("product", _variable(hits), _value(numerator)), _value(denominator)))
    if scores:
        rules.append(_set("SCORE", tag("sum", *scores)))
    for number, wrong in enumerate(missteps(problem, item.variant.forms or {}, write.language), start=1):
        name, pairs = f"MISTAKE{number}", zip(parts[wrong.part].items(), wrong.form.fields, strict=True)
        test = tag("and", *(_fits(blank, asked, wanted) for (blank, asked), wanted in pairs))
        rules.append(_if(test, _set(_FEEDBACK, tag("multiple", _variable(_FEEDBACK), _value(name, "identifier")))))
        label = [write.phrase(item.boxes[wrong.part].label)] if len(parts) > 1 else []
        feedback[name] = "".join(map(write.paragraph, [*label, *map(write.text, wrong.advice)]))
    feedback[_SOLUTION] = solution(item, write)
    return tag(
        "assessmentItem",
        essay,
        *declarations,
        *outcomes,
        tag("stylesheet", href=STYLESHEET, type="text/css"),
        tag("itemBody", tag("div", body(item, write, _interaction), box, class_="examsmith")),
        tag("responseProcessing", *rules),
        *(
            tag(
                "modalFeedback",
                tag("div", text, class_="examsmith"),
                outcomeIdentifier=_FEEDBACK,
                identifier=name,
                showHide="show",
            )
            for name, text in feedback.items()
        ),
        xmlns=QTI,
        identifier=item.variant.token,
        title=item.title,
        adaptive="false",
        timeDependent="false",
        xml_lang=write.language,
    )

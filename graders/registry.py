"""Lists the answer types, and finds the one that belongs to a key."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from generator.answers.answer import Answer
from generator.registry import plug_in_kinds
from generator.text import Text
from graders.answer_type import AnswerType
from graders.bank.blanks import BLANKS
from graders.bank.essay import ESSAY
from graders.bank.letters import LETTERS
from graders.bank.matching import MATCHING
from graders.logic.claim import CLAIM
from graders.logic.clauses import CLAUSES
from graders.logic.proof import PROOF
from graders.logic.unifier import UNIFIER
from graders.logic.witness import WITNESS
from graders.numeric.count import COUNT
from graders.numeric.numbers import NUMBERS
from graders.numeric.size import SIZE
from graders.numeric.volume import VOLUME
from graders.reading.parsing import Undecided
from graders.search.cuts import CUTS
from graders.search.evaluations import EVALUATIONS
from graders.search.labels import LABELS
from graders.search.plan import PLAN
from graders.search.successors import SUCCESSORS
from graders.selection.choice import CHOICE
from graders.selection.decision import DECISION
from graders.selection.findings import FINDINGS
from graders.selection.subset import SUBSET
from graders.selection.terms import TERMS
from graders.selection.triples import TRIPLES

_FAILED = Text("The plug-in failed on this answer ({error}).", "插件处理这个答案时出错（{error}）。")

BUILT_IN: tuple[AnswerType[Any, Any], ...] = (
    *(NUMBERS, COUNT, SIZE, VOLUME),
    *(CHOICE, DECISION, SUBSET, TERMS, FINDINGS, TRIPLES),
    *(LABELS, CUTS, EVALUATIONS, SUCCESSORS, PLAN),
    *(CLAIM, UNIFIER, CLAUSES, PROOF, WITNESS),
    *(LETTERS, MATCHING, BLANKS, ESSAY),
)


def type_of(key: Answer) -> AnswerType[Any, Any]:
    """Return the answer type of a key."""
    return _type_for(type(key))


@cache
def _type_for(key_class: type) -> AnswerType[Any, Any]:
    """Find the type that is registered for the class, or else for its nearest parent."""
    known = {answer_type.key_class: answer_type for answer_type in BUILT_IN}
    if key_class not in known:
        for kind in plug_in_kinds():
            for plug_in_type in kind.answer_types:
                guarded = replace(
                    plug_in_type, read=_or_review(plug_in_type.read), judge=_or_review(plug_in_type.judge)
                )
                known.setdefault(plug_in_type.key_class, guarded)
    return next(known[parent] for parent in key_class.__mro__ if parent in known)


def _or_review(facet: Callable[..., Any]) -> Callable[..., Any]:
    """Guard a plug-in's facet, so that a text on which it fails goes to a person, and the rest are marked."""

    def guarded(*arguments: object) -> Any:
        try:
            return facet(*arguments)
        except Undecided:
            raise
        except Exception as error:
            raise Undecided(_FAILED.format(error=type(error).__name__)) from error

    return guarded

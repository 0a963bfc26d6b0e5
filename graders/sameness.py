"""Tells whether two replies to one question say the same."""

from contextlib import suppress
from dataclasses import replace
from string import ascii_uppercase

from generator.answers.answer import Answer
from generator.answers.bank import Blanks, Letters
from generator.answers.logic import Claim
from generator.keyboard import even_out
from graders.bank.blanks import plainly
from graders.judgement import Expected
from graders.marking import grader_of
from graders.reading.parsing import Undecided, check_limits


def _meaning(key: Answer, text: str) -> object:
    check_limits(text)
    reply = grader_of(key).read(text, key)
    if isinstance(key, Letters) and isinstance(reply, str):
        return {key.options[ascii_uppercase.index(letter)] for letter in reply}
    return list(map(plainly, reply)) if isinstance(key, Blanks) and isinstance(reply, list) else reply


def say_the_same(key: Answer, text: str, other_key: Answer, other_text: str) -> bool:
    """The keys are those of one problem on two papers, where its options may stand in another order."""
    if key != other_key and not isinstance(key, Letters):
        return False
    with suppress(Undecided):
        meaning, other = _meaning(key, text), _meaning(other_key, other_text)
        if meaning != other and isinstance(key, Claim):
            return grader_of(key).judge(meaning, Expected(replace(key, readings=(other,)))).share == 1  # type: ignore[arg-type]
        return meaning == other
    return key == other_key and even_out(text) == even_out(other_text)

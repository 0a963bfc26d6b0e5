"""Tells whether two replies to one question say the same, so that a ruling on one can hold for the other."""

from contextlib import suppress

from generator.answers.answer import Answer
from generator.keyboard import even_out
from graders.reading.parsing import Undecided
from graders.registry import type_of


def say_the_same(key: Answer, text: str, other_key: Answer, other_text: str) -> bool:
    """Tell whether the texts mean the same. The keys are those of one question on two papers."""
    answer_type = type_of(key)
    if answer_type is not type_of(other_key) or (key != other_key and not answer_type.say_the_same):
        return False
    with suppress(Undecided):
        reply, other_reply = answer_type.find(text, key).reply, answer_type.find(other_text, other_key).reply
        if answer_type.say_the_same:
            return answer_type.say_the_same(reply, key, other_reply, other_key)
        return bool(reply == other_reply)
    return key == other_key and even_out(text) == even_out(other_text)

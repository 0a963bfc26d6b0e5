"""Marks the choice of lettered options."""

import re
from contextlib import suppress
from fractions import Fraction
from string import ascii_uppercase

from generator.answers.bank import Letters
from generator.keyboard import even_out, without_lead_in
from generator.text import Text
from graders.bank.blanks import plainly
from graders.judgement import READ_AS, RIGHT, Expected, Judgement, sentences
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.listings import Form, find_listing, refuse_half_meant
from graders.reading.habits.phrases import without_label_or_reason
from graders.reading.parsing import Undecided

_NOT_LETTERS = Text("This is not letters from A to {last}.", "这不是 A 到 {last} 之间的选项字母。")
_AROUND = re.compile(r"[\s,;.&+/()\[\]{}]")


def _spelt_out(text: str, key: Letters) -> str | None:
    """An option's own words, with its letter or without."""
    for letter, option in zip(ascii_uppercase, key.options, strict=False):
        glossed = re.sub(rf"^{letter} ?\((.*)\)$", r"\1", text)
        for words in (text, glossed, re.sub(rf"(?i)^\(?{letter}[.):, ] ?", "", text)):
            if plainly(words) in (plainly(option.en), plainly(option.zh)):
                return letter
    return None


def _letters(text: str, known: str) -> str:
    letters = _AROUND.sub("", text).upper()
    if not letters or not set(letters) <= set(known) or len(set(letters)) < len(letters):
        raise Undecided(_NOT_LETTERS.format(last=known[-1]))
    return "".join(sorted(letters))


def read(text: str, key: Letters) -> str:
    text, known = without_lead_in(even_out(without_list_numbers(text))), ascii_uppercase[: len(key.options)]
    if key.several:
        refuse_half_meant(text)
    with suppress(Undecided):
        return _letters(text, known)
    if letter := _spelt_out(text, key) or _spelt_out(without_label_or_reason(text, key.called), key):
        return letter
    text = without_label_or_reason(text, key.called)
    entry = re.compile(rf"(?<![A-Za-z'])(?:[A-{known[-1]}]+|[b-{known[-1].lower()}]|a(?! ?[a-z]))(?![A-Za-z0-9])")
    if not entry.search(text):
        raise Undecided(_NOT_LETTERS.format(last=known[-1]))
    form: Form = "set" if key.several else "one"
    found = find_listing(text, entry, lambda letters: _letters(letters.replace("→", "?"), known), key.called, form)
    # Words that are not known may be those of another option.
    if found.doubt:
        raise Undecided(found.doubt)
    return found.reply


def judge(letters: str, expected: Expected[Letters]) -> Judgement:
    key = expected.key
    if letters == key.right:
        return RIGHT
    hits = len(set(letters) & set(key.right))
    earns = key.several and len(letters) < len(key.options)
    if hits == len(letters):
        remark = Text("There are more right options.", "还有正确的选项没有选。")
    elif key.several:
        remark = Text("Not all of these are right.", "所选的并非都正确。")
    else:
        remark = Text("That is not the one right option.", "这不是唯一正确的选项。")
    share = Fraction(max(0, 2 * hits - len(letters)) * earns, len(key.right))
    return Judgement(share, sentences(READ_AS.format(reading=letters), remark))

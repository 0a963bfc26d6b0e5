"""Marks the pairing of numbers with letters."""

import re
from fractions import Fraction
from itertools import pairwise
from string import ascii_uppercase

from generator.answers.bank import Matching
from generator.keyboard import bracket_circled_numbers, even_out, without_lead_in
from generator.text import Text, comma_separated
from graders.judgement import READ_AS, RIGHT, Expected, Judgement, sentences
from graders.reading.habits.phrases import words_in
from graders.reading.parsing import Undecided

_HARMLESS = ("filler", "link", "break", "lead", "own")
_UNCLEAR = Text(
    "This is not a letter from A to {last} for each of the numbers 1 to {count}.",
    "无法把它读成编号 1 到 {count} 各自对应的字母（A 到 {last}）。",
)
_WRONG = Text("Wrong or missing: {numbers}.", "第 {numbers} 项有误或未答。")


def read(typed: str, key: Matching) -> dict[int, str]:
    words = words_in(bracket_circled_numbers(without_lead_in(even_out(typed))), key.called)
    text = " ".join(word.text for word in words if word.role not in _HARMLESS or re.search(r"\d|^[A-Za-z]$", word.text))
    tokens, count, known = re.findall(r"\d{1,3}|[^\W\d]|\?", text.upper()), len(key.right), ascii_uppercase[: key.count]
    numbers, letters = [int(token) for token in tokens if token.isdecimal()], [t for t in tokens if not t.isdecimal()]
    # In a table, a row of numbers stands over a row of letters.
    is_table = "\n" in typed.strip() and tokens[:count] == [str(number) for number in range(1, count + 1)]
    alternate = len(numbers) == len(letters) and (
        is_table or all(a.isdecimal() != b.isdecimal() for a, b in pairwise(tokens))
    )
    sound = alternate and len(set(numbers)) == len(numbers) if numbers else len(letters) == count
    if not (
        sound
        and set(letters) - {"?"}
        and set(letters) <= {*known, "?"}
        and all(1 <= number <= count for number in numbers)
    ):
        raise Undecided(_UNCLEAR.format(last=known[-1], count=count))
    pairs = zip(numbers or range(1, count + 1), letters, strict=True)
    return {number: letter for number, letter in pairs if letter != "?"}


def judge(pairs: dict[int, str], expected: Expected[Matching]) -> Judgement:
    right = expected.key.right
    wrong = [str(number) for number, letter in enumerate(right, start=1) if pairs.get(number) != letter]
    if not wrong:
        return RIGHT
    # One letter for everything is sure of a hit.
    hits = 0 if len(pairs) > 1 == len(set(pairs.values())) else len(right) - len(wrong)
    reading = ", ".join(f"{number}-{letter}" for number, letter in sorted(pairs.items()))
    return Judgement(
        Fraction(hits, len(right)),
        sentences(READ_AS.format(reading=reading), _WRONG.format(numbers=comma_separated(wrong))),
    )

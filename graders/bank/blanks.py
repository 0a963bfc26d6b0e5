"""Marks words that fill blanks. No list of synonyms is whole, so a word that is on none goes to a person."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction

from generator.answers.bank import Blanks
from generator.errors import InputError, brief
from generator.fields import read_number
from generator.keyboard import even_out, without_lead_in
from generator.matrices import shape
from generator.real import MAX_DECIMALS, places_of, short
from generator.text import Text, comma_separated
from graders.judgement import RIGHT, Expected, Judgement
from graders.reading.array_answers import find_array
from graders.reading.brackets import pieces
from graders.reading.habits.choosing import RIVALS
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.phrases import subject_and_predicate, without_label_or_reason, words_in
from graders.reading.parsing import Undecided

_UNLISTED = Text(
    "“{words}” is not among the accepted answers, but may mean the same as {key}.",
    "“{words}”不在可接受的答案之列，但可能与 {key} 同义。",
)
_HOW_MANY = Text("This cannot be split into {count} answers.", "无法把它分成 {count} 个空的答案。")
_WRONG = Text("Wrong or missing: blank {numbers}.", "第 {numbers} 空有误或未答。")
_NUMBERED = re.compile(r"(?:^|(?<=[\s;,]))(?:\((\d)\)|(\d)[.):](?!\d))|([①-⑨])")


def _greek(command: re.Match[str]) -> str:
    with suppress(KeyError):
        return unicodedata.lookup(f"GREEK SMALL LETTER {command[1].replace('lambda', 'lamda')}")
    return command[0]


def plainly(text: str) -> str | Fraction:
    """Without what does not change a word or a number: case, spaces, hyphens, quotes, an article."""
    text = re.sub(r"\\([a-zA-Z]+)", _greek, text)
    text = re.sub(r"(?<=\d) ?[年个层次种]$", "", even_out(text)).casefold().strip(" .\"'“”「」《》")
    with suppress(InputError):
        return Fraction(read_number(text.removesuffix("%")).value) / (100 if text.endswith("%") else 1)
    return re.sub(r"^(the|an?) (?=\w\w)|(?<=[a-z]{2})-(?=[a-z])|(?<=[a-z])-(?=[a-z]{2})|·|\s", "", text)


def _is_one_of(words: str, texts: tuple[Text, ...]) -> bool:
    """A name with its abbreviation in brackets is right if both are."""
    known = {plainly(spelling) for text in texts for spelling in (text.en, text.zh)}
    glossed = re.fullmatch(r"([^()]+)\(([^()]+)\)", words)
    return plainly(words) in known or bool(glossed and known.issuperset(map(plainly, glossed.groups())))


def _split(typed: str, key: Blanks) -> list[str]:
    count = len(key.accepted)
    numbered = without_list_numbers(typed)
    text = even_out(
        numbered if len(numbered.splitlines()) == count and not _is_one_of(typed, key.accepted[0]) else typed
    )
    if count == 1:
        return [text if _is_one_of(text, key.accepted[0]) else without_lead_in(text)]
    text = without_lead_in(text)
    marks = list(_NUMBERED.finditer(text))
    numbers = [ord(mark[3]) - ord("①") + 1 if mark[3] else int(mark[1] or mark[2]) for mark in marks]
    if marks and marks[0].start() == 0 and numbers == sorted(set(numbers)) and 1 <= numbers[0] <= numbers[-1] <= count:
        ends = [*(mark.start() for mark in marks[1:]), len(text)]
        written = {n: text[mark.end() : end].strip(" \n;,") for n, mark, end in zip(numbers, marks, ends, strict=True)}
        return [written.get(number, "") for number in range(1, count + 1)]
    by_signs = [pieces(text, between) for between in (";\n", ";\n,")]
    by_words = re.split(r",? and |[;\n,和]", text)
    for words in (re.split(r"[;\n]", text), *by_signs, by_words, pieces(text, ";\n, ")):
        if len(words) == count:
            return [one.strip() for one in words]
    raise Undecided(_HOW_MANY.format(count=count))


def _number_among_words(words: str, key: Blanks) -> str:
    """Read it as any other number is read. Words that are not known may be part of the answer."""
    # What is counted is passed over, but "tenths" and "dozens" count nothing.
    counted = re.fullmatch(r"(\d+) ([a-z]{3,}s)(?<!ths)", words)
    if counted and words_in(counted[2])[0].role == "unknown":
        return counted[1]
    found = find_array(words, (1, 1), key.called)
    value = found.reply[0][0]
    if found.doubt or shape(found.reply) != (1, 1):
        raise Undecided(found.doubt or RIVALS)
    return short(value, MAX_DECIMALS) if places_of(value) <= MAX_DECIMALS else str(value)


def _filling(words: str, synonyms: tuple[Text, ...], key: Blanks) -> str:
    """What fills one blank, without the words around it."""
    # A listed term may itself hold "is" or "from".
    listed_terms = (*key.wrong, *(term for terms in key.accepted for term in terms))
    if _is_one_of(words, listed_terms) or isinstance(plainly(words), Fraction):
        return words
    # Bare arithmetic may be a range: 5-6.
    is_worded = re.search(r"[=≈]|[^\W\d]", words)
    wants_a_number = bool(synonyms) and isinstance(plainly(synonyms[0].en), Fraction)
    if wants_a_number and is_worded and re.search(r"\d", words):
        with suppress(Undecided):
            return _number_among_words(words, key)
    words = without_label_or_reason(words, key.called)
    sides = None if _is_one_of(words, listed_terms) else subject_and_predicate(words, key.called)
    return sides[1] if sides and not _is_one_of(sides[0], listed_terms) else words


def read(text: str, key: Blanks) -> list[str]:
    return [_filling(words, synonyms, key) for words, synonyms in zip(_split(text, key), key.accepted, strict=True)]


def _is_surely_wrong(words: str, synonyms: tuple[Text, ...], key: Blanks) -> bool:
    another_number = isinstance(plainly(words), Fraction) and isinstance(plainly(synonyms[0].en), Fraction)
    # A rounded value may be near enough.
    near = (
        another_number
        and "." in words
        and abs(Fraction(plainly(words)) - Fraction(plainly(synonyms[0].en))) < Fraction(1, 100)
    )
    listed_elsewhere = any(_is_one_of(words, texts) for texts in (key.wrong, *key.accepted))
    return key.strict or not words.strip(" ?_-") or (another_number and not near) or listed_elsewhere


def judge(written: list[str], expected: Expected[Blanks]) -> Judgement:
    key, wrong = expected.key, []
    unfilled = list(key.accepted)
    for number, (words, synonyms) in enumerate(zip(written, key.accepted, strict=True), start=1):
        filled = next((one for one in (unfilled if key.any_order else [synonyms]) if _is_one_of(words, one)), None)
        if filled in unfilled and filled:
            unfilled.remove(filled)
        elif _is_surely_wrong(words, synonyms, key):
            wrong.append(str(number))
        else:
            raise Undecided(_UNLISTED.format(words=brief(words), key=synonyms[0]))
    return (
        Judgement(1 - Fraction(len(wrong), len(written)), _WRONG.format(numbers=comma_separated(wrong)))
        if wrong
        else RIGHT
    )

"""The answer type of words that fill blanks.

No list of synonyms is whole, so a word that is on none goes to a person.
"""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import ceil

from generator.answers.bank import Blanks
from generator.errors import InputError, brief
from generator.fields import read_number
from generator.keyboard import even_out, without_lead_in
from generator.matrices import shape
from generator.problem import Problem
from generator.real import MAX_DECIMALS, places_of, short
from generator.steps import EXACT
from generator.text import Language, Text, comma_separated
from graders.answer_type import AnswerType
from graders.facets.controls import Control, Statement, Typing
from graders.facets.forms import Form, Word
from graders.facets.rules import Rule, equal_shares
from graders.facets.scales import Things
from graders.facets.sheet import (
    PLAIN_NUMBER,
    Filled,
    OnSheet,
    SheetForm,
    Spot,
    area,
    as_written,
    room_for,
)
from graders.judgement import NO_REMARK, RIGHT, Expected, Judgement, sentences
from graders.reading.array_answers import find_array
from graders.reading.brackets import split_outside_brackets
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
# The number of a blank: (1), 1. or ①.
_NUMBERED = re.compile(r"(?:^|(?<=[\s;,]))(?:\((\d)\)|(\d)[.):](?!\d))|([①-⑨])")

_BLANKS = Things(Text("blanks", "空"), "空")
_ANY_ORDER = Text("In any order.", "顺序不限。")
SYNONYMS = Text("Accept words that mean the same.", "意思相同即可。")
_OTHER_WORDS = Text(
    "These words are not among the accepted ones. Try the course's own term, or compare with the solution.",
    "所填的词不在可接受的答案之列。请换用课程中的术语，或对照解答自行检查。",
)

# A Chinese word for what a number counts, as in 1956年 or 3层.
_MEASURE_WORD = re.compile(r"(?<=\d) ?[年个层次种]$")
# A number with what it counts, as in 37个参数 or 六步.
_COUNTED_IN_CHINESE = re.compile(
    r"(\d+|[零一二两三四五六七八九十百]+) ?[个层次种步格行列条]"
    r"(参数|权重|通道|像素|元素|词元?|神经元|[节结]点|(注意力)?子?层|预测|移动)?"
)
# An article, a hyphen within a word, the dot within a foreign name in Chinese, or a space.
_IGNORED = re.compile(r"^(the|an?) (?=\w\w)|(?<=[a-z]{2})-(?=[a-z])|(?<=[a-z])-(?=[a-z]{2})|·|\s")
# A name with a gloss: "support vector machine (SVM)".
_GLOSSED = re.compile(r"([^()]+)\(([^()]+)\)")
# A decimal that is nearer to the key than this may be a rounding of it, which a person decides.
_ROUNDING_MARGIN = Fraction(1, 100)
# On the answer sheet: characters in a cell, and blanks in a line of an area.
_ROOM_FOR_A_NUMBER, _BLANKS_TO_A_LINE = 8, 3


def _greek_letter(command: re.Match[str]) -> str:
    """Return the letter that a TeX command such as `alpha` stands for."""
    # Unicode spells λ without the b.
    with suppress(KeyError):
        return unicodedata.lookup(f"GREEK SMALL LETTER {command[1].replace('lambda', 'lamda')}")
    return command[0]


def normal_form(text: str) -> str | Fraction:
    """Reduce a word or a number to the form in which it is compared: no case, spaces, hyphens, quotes or article."""
    text = re.sub(r"\\([a-zA-Z]+)", _greek_letter, text)
    text = _MEASURE_WORD.sub("", even_out(text)).casefold().strip(" .\"'“”「」《》")
    with suppress(InputError):
        return Fraction(read_number(text.removesuffix("%")).value) / (100 if text.endswith("%") else 1)
    return _IGNORED.sub("", text)


def _is_one_of(words: str, texts: tuple[Text, ...]) -> bool:
    """Tell whether the words are among the texts. A name with its abbreviation in brackets is if both are."""
    known = {normal_form(spelling) for text in texts for spelling in (text.en, text.zh)}
    glossed = _GLOSSED.fullmatch(words)
    return normal_form(words) in known or bool(glossed and known.issuperset(map(normal_form, glossed.groups())))


def _split(typed: str, key: Blanks) -> list[str]:
    """Cut the text into one piece for each blank: by their numbers, or else by the punctuation that gives enough."""
    count = len(key.accepted)
    unnumbered = without_list_numbers(typed)
    has_a_line_for_each = len(unnumbered.splitlines()) == count and not _is_one_of(typed, key.accepted[0])
    text = even_out(unnumbered if has_a_line_for_each else typed)
    if count == 1:
        return [text if _is_one_of(text, key.accepted[0]) else without_lead_in(text)]
    text = without_lead_in(text)
    labels = list(_NUMBERED.finditer(text))
    numbers = [ord(label[3]) - ord("①") + 1 if label[3] else int(label[1] or label[2]) for label in labels]
    starts_with_a_number = bool(labels) and labels[0].start() == 0
    numbers_rise = numbers == sorted(set(numbers))
    if starts_with_a_number and numbers_rise and 1 <= numbers[0] <= numbers[-1] <= count:
        ends = [*(label.start() for label in labels[1:]), len(text)]
        pieces = {
            n: text[label.end() : end].strip(" \n;,") for n, label, end in zip(numbers, labels, ends, strict=True)
        }
        return [pieces.get(number, "") for number in range(1, count + 1)]
    by_signs = [split_outside_brackets(text, between) for between in (";\n", ";\n,")]
    by_words = re.split(r",? and |[;\n,和]", text)
    for words in (re.split(r"[;\n]", text), *by_signs, by_words, split_outside_brackets(text, ";\n, ")):
        if len(words) == count:
            return [piece.strip() for piece in words]
    raise Undecided(_HOW_MANY.format(count=count))


def _number_among_words(words: str, key: Blanks) -> str:
    """Read a number that has words around it, as any other number is read."""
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
    """Return what fills one blank, without the words around it."""
    # A listed term may itself hold "is" or "from".
    listed_terms = (*key.wrong, *(term for terms in key.accepted for term in terms))
    if _is_one_of(words, listed_terms) or isinstance(normal_form(words), Fraction):
        return words
    # Bare arithmetic may be a range: 5-6.
    has_letter_or_equals = re.search(r"[=≈]|[^\W\d]", words)
    wants_a_number = bool(synonyms) and isinstance(normal_form(synonyms[0].en), Fraction)
    counted = _COUNTED_IN_CHINESE.fullmatch(words)
    if wants_a_number and counted:
        return counted[1]
    if wants_a_number and has_letter_or_equals and re.search(r"\d", words):
        with suppress(Undecided):
            return _number_among_words(words, key)
    words = without_label_or_reason(words, key.called)
    if _is_one_of(words, listed_terms):
        return words
    # In "the search is complete", what counts comes after the "is".
    sides = subject_and_predicate(words, key.called)
    return sides[1] if sides and not _is_one_of(sides[0], listed_terms) else words


def read(text: str, key: Blanks) -> list[str]:
    """Return the words in each blank, in order."""
    return [_filling(words, synonyms, key) for words, synonyms in zip(_split(text, key), key.accepted, strict=True)]


def _is_surely_wrong(words: str, synonyms: tuple[Text, ...], key: Blanks) -> bool:
    """Tell whether words that are not accepted can be marked wrong without asking a person."""
    written, right = normal_form(words), normal_form(synonyms[0].en)
    if isinstance(written, Fraction) and isinstance(right, Fraction):
        may_be_rounded = "." in words and abs(written - right) < _ROUNDING_MARGIN
        if not may_be_rounded:
            return True
    is_listed_elsewhere = any(_is_one_of(words, texts) for texts in (key.wrong, *key.accepted))
    return key.strict or not words.strip(" ?_-") or is_listed_elsewhere


def judge(fillings: list[str], expected: Expected[Blanks]) -> Judgement:
    """Give each blank an equal share. A word that is neither accepted nor surely wrong goes to a person."""
    key, wrong = expected.key, []
    unfilled = list(key.accepted)
    for number, (words, synonyms) in enumerate(zip(fillings, key.accepted, strict=True), start=1):
        open_blanks = unfilled if key.any_order else [synonyms]
        filled = next((blank for blank in open_blanks if _is_one_of(words, blank)), None)
        if filled and filled in unfilled:
            unfilled.remove(filled)
        elif _is_surely_wrong(words, synonyms, key):
            wrong.append(str(number))
        else:
            raise Undecided(_UNLISTED.format(words=brief(words), key=synonyms[0]))
    if not wrong:
        return RIGHT
    return Judgement(1 - Fraction(len(wrong), len(fillings)), _WRONG.format(numbers=comma_separated(wrong)))


def preview(text: str, key: Blanks, problem: Problem) -> str | None:
    """Say which words go into which blank. The accepted words guide `read`, so they are hidden from it."""
    if len(key.accepted) == 1:
        return None
    fillings = read(text, replace(key, accepted=tuple(() for _ in key.accepted), wrong=()))
    return "; ".join(f"({number}) {words}" for number, words in enumerate(fillings, start=1))


def marking_rule(key: Blanks, marks: Fraction, step: Fraction = EXACT) -> Rule:
    order_note = _ANY_ORDER if key.any_order else NO_REMARK
    are_numbers = all(isinstance(normal_form(synonyms[0].en), Fraction) for synonyms in key.accepted)
    synonyms_note = NO_REMARK if key.strict or are_numbers else SYNONYMS
    return equal_shares(marks, step, len(key.accepted), _BLANKS, order_note, synonyms_note)


def hint(key: Blanks, problem: Problem) -> Text:
    """Give the length of each word, and the first letter of a long one."""
    hints = []
    for number, (word, *_) in enumerate(key.accepted, start=1):
        english, chinese = f"Blank {number} has {len(word.en)} characters", f"第 {number} 空有 {len(word.zh)} 个字符"
        if len(word.en) > 3:
            english += f" and begins with “{word.en[0]}”"
        if len(word.zh) > 2:
            chinese += f"，以“{word.zh[0]}”开头"
        hints.append(Text(f"{english}.", f"{chinese}。"))
    return sentences(*hints)


def control(key: Blanks, statement: Statement) -> Control:
    return Control("blanks", {"count": len(key.accepted)}) if len(key.accepted) > 1 else Control()


def export(key: Blanks, language: Language) -> Form | None:
    """Give each blank a field that accepts its synonyms in both languages. An LMS cannot take them in any order."""
    spellings = [
        tuple(dict.fromkeys(text for word in synonyms for text in (word[language], word.en, word.zh)))
        for synonyms in key.accepted
    ]
    if len(spellings) == 1:
        return Form(((Word("", spellings[0]),),), replaces_ask=True)
    if key.any_order:
        return None
    rows = tuple((Word(f"({number})", accepted),) for number, accepted in enumerate(spellings, start=1))

    def joined(entries: Sequence[str]) -> str:
        return "\n".join(f"({number}) {entry}" for number, entry in enumerate(entries, start=1))

    return Form(rows, joined, replaces_ask=True)


def say_the_same(fillings: list[str], key: Blanks, other_fillings: list[str], other_key: Blanks) -> bool:
    return key == other_key and list(map(normal_form, fillings)) == list(map(normal_form, other_fillings))


def _plain_numbers(key: Blanks) -> list[str]:
    """List the blanks' keys if every one is a plain number, and else none."""
    keys = [synonyms[0] for synonyms in key.accepted]
    are_numbers = all(word.en == word.zh and PLAIN_NUMBER.fullmatch(word.en) for word in keys)
    return [word.en for word in keys] if are_numbers else []


def sheet_form(key: Blanks, statement: Statement) -> SheetForm:
    """Give each blank a cell if all are numbers. Words are written in an area, three blanks to a line."""
    count, numbers = len(key.accepted), _plain_numbers(key)
    if not numbers:
        return area(ceil(count / _BLANKS_TO_A_LINE))
    size = room_for(numbers, _ROOM_FOR_A_NUMBER)
    labels = [f"({number})" if count > 1 else "" for number in range(1, count + 1)]
    return SheetForm(tuple(Spot("number", 1, index + 1, label=label, size=size) for index, label in enumerate(labels)))


def fill(key: Blanks, form: SheetForm) -> Filled | None:
    return {(1, column): number for column, number in enumerate(_plain_numbers(key), start=1)} or None


def sheet_text(filled: Filled, form: SheetForm, key: Blanks) -> str:
    if len(key.accepted) == 1:
        return as_written(filled, form, key)
    columns = range(1, max(len(key.accepted), *(column for _, column in filled)) + 1)
    return "\n".join(f"({column}) {filled.get((1, column), '?')}" for column in columns)


BLANKS = AnswerType[Blanks, list[str]](
    key_class=Blanks,
    read=read,
    judge=judge,
    preview=preview,
    marking_rule=marking_rule,
    rule_on_step=marking_rule,
    hint=hint,
    typing=Typing(Text("Put semicolons between the answers to several blanks.", "多个空的答案用分号分开。")),
    control=control,
    export=export,
    method=Text(
        "Decide what sort of thing each blank is (a name, a number, a method), and use the course's own term.",
        "先判断每个空要填什么（名称、数还是方法），再用课程中的术语作答。",
    ),
    instead_of_doubt=_OTHER_WORDS,
    say_the_same=say_the_same,
    sheet=OnSheet(sheet_form, fill, sheet_text),
)

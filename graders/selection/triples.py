"""Marks a set of triples, typed as (head, relation, tail) or relation(head, tail), in either language."""

import re
from dataclasses import replace
from fractions import Fraction

from generator.answers.triples import Triple, Triples, one_way
from generator.errors import brief
from generator.keyboard import even_out, without_lead_in
from generator.text import Text
from graders.judgement import NO_REMARK, Expected, Judgement, sentences
from graders.reading.habits.choosing import Found
from graders.reading.habits.list_numbers import without_list_numbers
from graders.reading.habits.listings import plain_or_listed
from graders.reading.names import says_none
from graders.reading.parsing import Undecided
from graders.selection.terms import read_terms

_LISTED = 8
_NUMBERING = re.compile(r"\(\d{1,2}\)|[①-⑳•]|^ ?\d{1,2}[.)](?!\d)", re.MULTILINE)
# A bracket before a dash does not end a triple: (David)-[Father]->(Mike).
_END = re.compile(r"\)(?! ?[-→])|[;\n]")
_CITATION = re.compile(r"(?i)(?:\b(?:by|from) |由|根据)?(?<![a-z])\(?r\d{1,2}\b\)?(?:可?得)? ?:?", re.ASCII)
_DRESS = str.maketrans("<〈⟨《〉⟩》∧", "(((())) ")

_NOT_A_TRIPLE = Text("“{text}” is not one relation and two entities.", "“{text}”不是由一个关系和两个实体组成的。")
_LEFTWARDS = Text("An arrow points to the left.", "有箭头指向左边。")
_FALSE = Text("These do not belong: {triples}.", "不应包含：{triples}。")
_MISSING = Text("Missing triples: {count}.", "遗漏了 {count} 个三元组。")


def _triples(text: str, key: Triples) -> list[Triple]:
    if "<-" in text:
        raise Undecided(_LEFTWARDS)
    entities = {word: name for name, word in key.entities.items()}
    relations = {word: name for name, word in key.relations.items()}
    triples: list[Triple] = []
    for piece in _END.split(text.translate(_DRESS)):
        terms = read_terms(piece, [*entities, *relations])
        for group in (terms[at : at + 3] for at in range(0, len(terms), 3)):
            ends = [entities[term] for term in group if term in entities]
            if len(group) != 3 or len(ends) != 2:
                raise Undecided(_NOT_A_TRIPLE.format(text=brief(piece.strip(" ,("))))
            triples.append((ends[0], next(relations[term] for term in group if term in relations), ends[1]))
    if not triples:
        raise Undecided(_NOT_A_TRIPLE.format(text=brief(text)))
    return triples


def find(text: str, key: Triples) -> Found[list[Triple]]:
    if says_none(text, key.called):
        return Found([])
    text = _CITATION.sub(" ", _NUMBERING.sub(" ", without_lead_in(even_out(without_list_numbers(text)))))
    relations = "|".join(re.escape(even_out(word)) for name in key.relations.values() for word in (name.en, name.zh))
    bracketed = re.compile(rf"(?i:{relations})?[(<〈⟨][^()<>,]+(?:,[^()<>,]+){{1,2}}[)>〉⟩]")
    return plain_or_listed(text, bracketed, lambda triples: _triples(triples, key), key.called, "set")


def read(text: str, key: Triples) -> list[Triple]:
    return find(text, key).reply


def _against(reply: list[Triple], key: Triples) -> Judgement:
    right, harmless = key.as_set(key.members), key.as_set(key.harmless)
    written = {one_way(triple, key.symmetric): triple for triple in reply}
    kept = tuple(triple for form, triple in written.items() if form in right or form not in harmless)
    false = [triple for triple in kept if one_way(triple, key.symmetric) not in right]
    hits = len(kept) - len(false)
    # A triple that is only the wrong way round is one slip, not a miss and a false entry.
    turned = [triple for triple in false if triple[::-1] in right and triple[::-1] not in written]
    share = Fraction(max(0, hits - len(false) + len(turned)), len(right)) if right else Fraction(not false)
    shown = Text(key.written(false[:_LISTED], "en"), key.written(false[:_LISTED], "zh"))
    missing = len(right) - hits - len(turned)
    remark = sentences(
        _FALSE.format(triples=shown) if false else NO_REMARK, _MISSING.format(count=missing) if missing else NO_REMARK
    )
    # A graph that is mostly made up would make the later parts as easy as its author liked.
    own = replace(key, members=kept) if 2 * hits >= max(len(right), len(kept)) else None
    return Judgement(share, remark, mistake="direction-reversed" if turned else None, as_written=own)


def judge(reply: list[Triple], expected: Expected[Triples]) -> Judgement:
    if expected.naming and not reply:
        # "None" shows no working, so it points to no mistake.
        return Judgement(Fraction(0))
    on_key = _against(reply, expected.key)
    best = max([on_key, *(_against(reply, own) for own in expected.followed)], key=lambda judgement: judgement.share)
    return replace(best, off_key=best is not on_key)

"""Reads a grading.json of format 1, which kept what held at the end and not the files that it came from."""

from typing import Any

Json = dict[str, Any]

_NAMES_A_PAPER = "The answer to this question matches the key of paper"


def _answers(old: Json, sheets: set[str]) -> Json:
    return {
        "source": "answers from an earlier examsmith",
        "sorts": ["answers"],
        "scripts": old["scripts"],
        "sitters": old["sitters"],
        "variants": old["variants"],
        "swaps": {student: swap for student, swap in old["swaps"].items() if swap["origin"] == "responses"},
        "strays": [stray for stray in old["strays"] if stray["source"] not in sheets],
    }


def _sheet(old: Json, source: str) -> Json:
    marks: dict[str, Json] = {}
    for student, own in old["marks"].items():
        for question, mark in own.items():
            if mark["source"] == source:
                marks.setdefault(student, {})[question] = mark
    strays = [stray for stray in old["strays"] if stray["source"] == source]
    return {"source": source, "sorts": ["marks"], "marks": marks, "strays": strays}


def _decisions(old: Json) -> Json:
    for question, rule in old["rules"].items():
        rule["accepted"] = [{**one, "question": question} for one in rule["accepted"]]
    swaps = {student: swap for student, swap in old["swaps"].items() if swap["origin"] != "responses"}
    return {"rulings": old["rulings"], "rules": old["rules"], "seen": old["seen"], "swaps": swaps}


def _hide_suspicions(results: list[Json]) -> None:
    """Format 1 had them in the feedback, which students read."""
    for result in results:
        for question in result["questions"].values():
            for part in question["parts"].values():
                if part["feedback"]["en"].startswith(_NAMES_A_PAPER):
                    part["suspicion"] = part.pop("feedback")


def upgrade_record(old: Json) -> Json:
    """Turn format 1 into format 2: the typed answers become one import, and each marks sheet another."""
    sheets = dict.fromkeys(mark["source"] for marks in old["marks"].values() for mark in marks.values())
    imports = [_sheet(old, source) for source in sheets]
    answers = _answers(old, set(sheets))
    if any(answers[name] for name in ("scripts", "sitters", "swaps", "strays")):
        imports.insert(0, answers)
    entries = [{**entry, "number": number} for number, entry in enumerate(imports, start=1)]
    _hide_suspicions(old["results"])
    return {"entries": [*entries, _decisions(old)], "log": old["log"], "results": old["results"]}

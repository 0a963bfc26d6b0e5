"""Upgrades a grading.json of format 1, so that an exam that an early release graded still opens.

Format 1 stored only the final answers and marks. Format 2 stores the imports and decisions that led to them, so the
upgrade makes up entries that lead to the same end.
"""

from typing import Any

Json = dict[str, Any]

_START_OF_SUSPICION = "The answer to this question matches the key of paper"


def _answers_import(old: Json, sheets: set[str]) -> Json:
    """Make one import of all the typed answers. `sheets` are the names of the marks sheets."""
    return {
        "source": "answers from an earlier examsmith",
        "sorts": ["answers"],
        "scripts": old["scripts"],
        "sitters": old["sitters"],
        "variants": old["variants"],
        "swaps": {student: swap for student, swap in old["swaps"].items() if swap["origin"] == "responses"},
        "strays": [stray for stray in old["strays"] if stray["source"] not in sheets],
    }


def _marks_import(old: Json, sheet: str) -> Json:
    """Make an import of the marks that came from one marks sheet."""
    marks: dict[str, Json] = {}
    for student, by_question in old["marks"].items():
        for question, mark in by_question.items():
            if mark["source"] == sheet:
                marks.setdefault(student, {})[question] = mark
    strays = [stray for stray in old["strays"] if stray["source"] == sheet]
    return {"source": sheet, "sorts": ["marks"], "marks": marks, "strays": strays}


def _decisions_entry(old: Json) -> Json:
    """Make one entry of all the reviews and regrades."""
    for question, rule in old["rules"].items():
        rule["accepted"] = [{**accepted, "question": question} for accepted in rule["accepted"]]
    swaps = {student: swap for student, swap in old["swaps"].items() if swap["origin"] != "responses"}
    return {"rulings": old["rulings"], "rules": old["rules"], "seen": old["seen"], "swaps": swaps}


def _hide_suspicions(results: list[Json]) -> None:
    """Move each suspicion of copying out of the feedback, which students read, to where only markers see it."""
    for result in results:
        for question in result["questions"].values():
            for part in question["parts"].values():
                if part["feedback"]["en"].startswith(_START_OF_SUSPICION):
                    part["suspicion"] = part.pop("feedback")


def upgrade_record(old: Json) -> Json:
    """Turn format 1 into format 2: the typed answers become one import, and each marks sheet another."""
    sheets = dict.fromkeys(mark["source"] for marks in old["marks"].values() for mark in marks.values())
    imports = [_marks_import(old, sheet) for sheet in sheets]
    answers = _answers_import(old, set(sheets))
    if any(answers[name] for name in ("scripts", "sitters", "swaps", "strays")):
        imports.insert(0, answers)
    entries = [{**entry, "number": number} for number, entry in enumerate(imports, start=1)]
    _hide_suspicions(old["results"])
    return {"entries": [*entries, _decisions_entry(old)], "log": old["log"], "results": old["results"]}

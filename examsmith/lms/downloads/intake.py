"""Takes downloads into an exam's record: each student's last finished attempt, on the variants that she drew."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from examsmith.grading.clerk import Clerk
from examsmith.grading.record import Script, Sitter, Stray
from examsmith.lms.downloads.answers import RUN_TOGETHER, STRIPPED, read_response
from examsmith.lms.downloads.attempts import Attempt, Download, Response
from examsmith.lms.downloads.people import People, identity, usable_ids
from examsmith.lms.downloads.variants import Variants
from examsmith.lms.pools import Variant
from examsmith.notices import warn
from generator.errors import InputError, brief
from generator.text import Text

_NOT_THERE = Text("The download does not have this question.", "下载的文件中没有此题。")

Found = tuple[Download, Attempt]


def _warn(names: Iterable[str], cause: str) -> None:
    if listed := ", ".join(dict.fromkeys(names)):
        warn(f"{cause}: {brief(listed, 400)}")


def _last(finished: Sequence[Found]) -> Found:
    """Where the times do not tell: Moodle lists the latest last, and Canvas first."""
    rows = finished[::-1] if finished[0][0].lms == "moodle" else finished
    return max(rows, key=lambda one: one[1].order) if all(one.order for _, one in rows) else rows[0]


class _Intake:
    def __init__(self, clerk: Clerk, earlier: Mapping[str, Sitter]) -> None:
        self.exam, self.variants = clerk.printed, Variants(clerk.printed)
        self.people = People(clerk.printed, earlier)
        self.attempts: defaultdict[str, list[Found]] = defaultdict(list)
        self.strays, self.foreign, self.lacking = list[Stray](), list[str](), list[str]()

    def read(self, download: Download, source: str) -> None:
        for attempt in download.attempts:
            who, cause = brief(attempt.name) or "this row", ""
            if not (ids := usable_ids(attempt)):
                cause = f"{who} has no id"
            else:
                self.attempts[self.people.student(download.lms, ids, attempt.name)].append((download, attempt))
                cause = f"an attempt by {who} is not finished" * (attempt.state == "unfinished")
            if cause:
                self.strays.append(Stray(source, attempt.row.number, cause, attempt.row.cells))

    def drawn(self, download: Download, attempt: Attempt) -> dict[str, tuple[Variant, Response]]:
        drawn: dict[str, tuple[Variant, Response]] = {}
        for response in attempt.responses:
            try:
                variant = self.variants.find(response.question, download.lms)
            except InputError as error:
                raise download.table.error(attempt.row, f"{response.column}: {error.cause}") from None
            if variant is None:
                self.foreign.append(response.column)
            elif drawn.setdefault(variant.question, (variant, response))[1] is not response:
                cause = f"it has two variants of {variant.question}; the quiz must draw one question from each pool"
                raise download.table.error(attempt.row, cause)
        return drawn

    def script(self, download: Download, attempt: Attempt) -> tuple[dict[str, str], Script]:
        """With the names of her variants."""
        drawn, names, script = self.drawn(download, attempt), {}, Script()
        for question in self.exam.questions():
            if question in drawn:
                variant, response = drawn[question]
                answers, doubts = read_response(variant, response, download.lms)
            else:
                variant = self.variants.any_of(question, download.lms)
                answers, doubts = {}, dict.fromkeys(variant.problem.marks, _NOT_THERE)
                self.lacking.append(question)
            names[question] = self.variants.name(variant)
            script.answers |= {f"{question}.{part}": text for part, text in answers.items()}
            script.doubts |= {f"{question}.{part}": why for part, why in doubts.items()}
        return names, script

    def chosen(self) -> tuple[dict[str, Sitter], dict[str, Script]]:
        sitters, scripts, several = {}, {}, []
        for student, found in self.attempts.items():
            finished = [one for one in found if one[1].state == "finished"]
            (download, attempt), names = _last(finished or found), dict[str, str]()
            if finished:
                names, scripts[student] = self.script(download, attempt)
            sitters[student] = Sitter(download.lms, usable_ids(attempt), attempt.name, attempt.group, names)
            several += [f"{student} (row {attempt.row.number})"] * (len(finished) > 1)
        _warn(several, "of several attempts, the last finished one is graded")
        return sitters, scripts


def _tell(intake: _Intake, sitters: Mapping[str, Sitter], scripts: Mapping[str, Script]) -> None:
    _warn(intake.foreign, "these have no examsmith token in their text, and are not graded")
    _warn(intake.lacking, "not in every attempt, so in review (regrade --void takes a question out)")
    if roster := intake.people.roster:
        _warn((one for one in sitters if one not in roster), "not on the roster by any id, and added")
    in_moodle = (script for student, script in scripts.items() if sitters[student].lms == "moodle")
    if spoilt := sum(why in (STRIPPED, RUN_TOGETHER) for script in in_moodle for why in script.doubts.values()):
        cause = (
            f"this format drops <...> and line breaks, so {spoilt} answer(s) that it may have destroyed go to review"
        )
        warn(f"{cause}; download the report as an HTML table instead, and grade that")


def take_downloads(clerk: Clerk, downloads: Mapping[str, Sequence[Download]], why: str, add: bool) -> None:
    """They take the place of all earlier answers or, with `add`, of those of the students in them."""
    record, place = clerk.record, ", ".join(downloads)
    here = {identity(one.lms, usable_ids(row)) for some in downloads.values() for one in some for row in one.attempts}
    earlier = {student: one for student, one in record.sitters.items() if add or identity(one.lms, one.ids) in here}
    intake = _Intake(clerk, earlier)
    for source, tables in downloads.items():
        for download in tables:
            intake.read(download, source)
    sitters, scripts = intake.chosen()
    if not scripts:
        raise InputError("the download has no finished attempt by a student with an id", place=place)
    if len(intake.lacking) == len(scripts) * len(clerk.printed.questions()):
        cause = "no question's text has a token such as ESABC234DEFG, which tells each student's variant"
        raise InputError(f"{cause}; the quiz must be made of what examsmith export wrote", place=place)
    _tell(intake, sitters, scripts)
    if add:
        sat_before = record.scripts.keys() - scripts.keys()
        sitters = record.sitters | {student: one for student, one in sitters.items() if student not in sat_before}
        scripts = record.scripts | scripts
    record.variants |= intake.variants.stored
    clerk.take_scripts(scripts, why, add=False)
    clerk.take_sitters(sitters, why)
    with_marks = {ruling.source for marks in record.marks.values() for ruling in marks.values()}
    kept = [one for one in record.strays if one.source not in downloads and (add or one.source in with_marks)]
    record.strays = kept + intake.strays

"""Works out the results: the program's marks, under the regrades' rules, under a person's marks."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from operator import add

from examsmith.exams.exam import Exam, ProblemCache, Seat
from examsmith.grading.automatic_marks import mark_class
from examsmith.grading.copying import CopyFinder, Signatures
from examsmith.grading.earlier_marks import Bases, with_earlier_marks
from examsmith.grading.entries import Rule, Ruling, Script
from examsmith.grading.record import Record
from examsmith.grading.results import ACCEPTED, PartResult, QuestionResult, Result
from examsmith.grading.sitting import code_of
from examsmith.running.progress import Progress, ignore_progress
from generator.errors import brief
from generator.text import Text
from graders.judgement import NO_REMARK, sentences
from graders.sameness import say_the_same
from graders.verdict import PartVerdict, Verdict, shown

_VOID = Text("This question is void, and counts for nobody.", "此题作废，不计入总分。")
_FULL = Text("Everyone has full marks for this question.", "此题全体给满分。")
_UNMARKED = Text("No mark has been entered.", "尚未登分。")
_DISQUALIFIED = Text("The student is disqualified.", "该生已被取消考试资格。")
_AWAITS = Text("A teacher will look at this answer.", "此处作答待教师评阅。")
_RETYPED = Text("The teacher read this as “{reading}”.", "教师将其认读为“{reading}”。")
_MATCHES = Text(
    "The answer to this question matches the key of paper {other}, and not that of this paper, {own}.",
    "本题的作答与试卷 {other} 的答案一致，而与本卷 {own} 的答案不一致。",
)
_OTHERWISE = Text("Against this paper, the part would earn {marks}.", "若按本卷评阅，此问得 {marks} 分。")
_NO_RULE = Rule()
# In a smaller class, a question may well be too hard for everyone.
_TELLING_CLASS = 10


def _said(ruling: Ruling) -> Text:
    return Text(ruling.comment, ruling.comment)


def _marked_on_paper(exam: Exam, record: Record) -> set[str]:
    """Name the questions for which no answer means no mark yet, and not a blank."""
    typed = Counter(question for script in record.scripts.values() for question in script.questions())
    entered = Counter(question for marks in record.marks.values() for question in marks)
    if entered:
        return {question for question in exam.questions() if entered[question] >= typed[question]}
    files = (entry for entry in record.imports() if not (entry.taken_back or entry.sitters))
    if len({student for entry in files for student in entry.scripts}) >= _TELLING_CLASS:
        return {question for question in exam.questions() if not typed[question]}
    return set()


class _Scoring:
    def __init__(self, exam: Exam, record: Record) -> None:
        self.record, self.solved = record, ProblemCache(exam)
        self.papers, self.bases = {paper.code: paper for paper in exam.papers}, Bases(exam)
        self.worth = {paper.code: paper.worth() for paper in exam.papers}
        self.on_paper = _marked_on_paper(exam, record)

    def rule(self, seat: Seat, question: str) -> Rule:
        return self.record.rule_for(self.papers[seat.paper].problem(question)) if self.record.rules else _NO_RULE

    def is_accepted(self, seat: Seat, question: str, part: str, text: str) -> bool:
        for one in self.rule(seat, question).accepted:
            if one.part == part and text and one.paper in self.papers:
                problem, model = self.solved(seat.paper, question), self.solved(one.paper, one.question)
                same = problem.given.identity() == model.given.identity()
                if same and say_the_same(problem.answers[part], text, model.answers[part], one.answer):
                    return True
        return False

    def part(
        self, seat: Seat, question: str, part: str, verdict: PartVerdict, scale: Fraction, other: str
    ) -> PartResult:
        """`other` is the paper whose key the question's answer matches, if there is one."""
        name = f"{question}.{part}"
        answer, ruling = self.record.answer(seat.student, name), self.record.ruling(seat.student, seat.paper, name)
        score, most = verdict.score, verdict.max
        if scale != 1:
            score, most = None if score is None else score * scale, most * scale
        result = PartResult(answer, verdict.status, score, most, verdict.feedback, verdict.mistake)
        if ruling and ruling.share is not None:
            if score == ruling.share * most:
                return replace(result, feedback=sentences(result.feedback, _said(ruling)), by=ruling.by)
            status = "correct" if ruling.share == 1 else "partial" if ruling.share else "wrong"
            return PartResult(answer, status, ruling.share * most, most, _said(ruling), by=ruling.by)  # type: ignore[arg-type]
        if score != most and self.is_accepted(seat, question, part, ruling.reading if ruling else answer):
            return PartResult(answer, "correct", most, most, ACCEPTED)
        if ruling:
            read = _RETYPED.format(reading=brief(ruling.reading, 200))
            # A mark that stands from an earlier run has all this in its feedback already.
            if result.feedback.en.startswith(read.en):
                return result
            return replace(result, feedback=sentences(read, result.feedback, _said(ruling)))
        if other and verdict.status != "blank":
            otherwise = NO_REMARK if score is None else _OTHERWISE.format(marks=shown(score, 2))
            fact = _MATCHES.format(other=other, own=seat.paper)
            return PartResult(answer, "review", None, most, _AWAITS, suspicion=sentences(fact, otherwise))
        return result

    def question(self, seat: Seat, question: str, verdict: Verdict | None, other: str, basis: str) -> QuestionResult:
        rule, printed = self.rule(seat, question), self.worth[seat.paper][question]
        most = rule.marks or printed
        if rule.standing == "void":
            return QuestionResult(Fraction(0), Fraction(0), {}, remark=_VOID)
        if self.record.standings.get(seat.student) == "disqualified":
            return QuestionResult(Fraction(0), most, {}, remark=_DISQUALIFIED)
        whole = self.record.whole_mark(seat.student, question)
        if rule.standing == "full":
            return QuestionResult(most, most, {}, remark=_FULL)
        if whole and whole.share is not None:
            return QuestionResult(whole.share * most, most, {}, remark=_said(whole), by=whole.by, basis=basis)
        if (
            whole
            or verdict is None
            or (question in self.on_paper and question not in self.record.scripts[seat.student].questions())
        ):
            return QuestionResult(None, most, {}, to_review=1, remark=_said(whole) if whole else _UNMARKED)
        scale = most / printed
        parts = {name: self.part(seat, question, name, part, scale, other) for name, part in verdict.parts.items()}
        scores = [part.score for part in parts.values() if part.score is not None]
        total = reduce(add, scores) if scores else None
        return QuestionResult(total, most, parts, len(parts) - len(scores), basis=basis)

    def result(self, seat: Seat, verdicts: dict[str, Verdict], neighbours: CopyFinder) -> Result:
        script = self.record.script_as_read(seat.student, seat.paper) if verdicts else Script()
        answers = {
            question: {
                name: text
                for name, part in verdict.parts.items()
                if part.status != "blank" and (text := script.answers.get(f"{question}.{name}"))
            }
            for question, verdict in verdicts.items()
        }
        others = neighbours.matches(seat.paper, answers, verdicts)
        bases = {question: self.bases.of(seat.paper, question, script) for question in self.worth[seat.paper]}
        verdicts = {name: with_earlier_marks(one, bases[name], self.record) for name, one in verdicts.items()}
        asked, standing = self.worth[seat.paper], self.record.standings.get(seat.student)
        has_work = verdicts or any(self.record.whole_mark(seat.student, question) for question in asked)
        questions = {}
        if standing == "disqualified" or (has_work and not standing):
            for name in asked:
                questions[name] = self.question(seat, name, verdicts.get(name), others.get(name, ""), bases[name])
        remark = "; ".join(self.record.remarks.get(seat.student, []))
        return Result(seat.student, seat.name, seat.group, seat.paper, questions, standing, remark)


def score(exam: Exam, record: Record, progress: Progress = ignore_progress) -> list[Result]:
    scoring = _Scoring(exam, record)
    seats = [record.seated(seat) for seat in exam.students]
    scripts: defaultdict[str, dict[str, Script]] = defaultdict(dict)
    for seat in (seat for seat in seats if seat.student in record.scripts):
        scripts[seat.paper][seat.student] = record.script_as_read(seat.student, seat.paper)
    verdicts, keys = dict[str, dict[str, Verdict]](), dict[str, dict[str, Signatures]]()
    for marked in mark_class(exam.papers, scripts, exam.language) if scripts else ():
        keys |= marked.keys
        for student, own in marked.verdicts.items():
            verdicts[student] = own
            progress(len(verdicts), len(record.scripts))
    neighbours = CopyFinder(keys, scoring.solved, set(map(code_of, record.sitters.values())))
    return [scoring.result(seat, verdicts.pop(seat.student, {}), neighbours) for seat in seats]

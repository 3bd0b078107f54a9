"""What a contestant may see."""

from enum import IntEnum

from msgspec import Struct, structs

from judge.contest.students import position_of
from judge.model import InputError, Verdict, msg
from judge.model.contest import Contest, ScoringRule
from judge.model.explanation import Explanation
from judge.model.report import ClassReport, FeedbackSheet, Report, Standing
from judge.model.result import Result, TestResult
from judge.model.student import Student
from judge.model.term import TermReport, TermSheet, TermStanding


class Feedback(IntEnum):
    """Each level shows all that the one before it does."""

    NONE = 0  # only that the submission was received
    VERDICT = 1  # and the compiler's words
    TESTS = 2  # each test's verdict, but no answer and no hidden data
    DIAGNOSIS = 3  # and the explanation
    SHEET = 4  # also time and memory, which a program could use to spell out a hidden test
    ALL = 5


_UNTIL_THE_END = {
    ScoringRule.PRACTICE: Feedback.DIAGNOSIS,
    ScoringRule.OI: Feedback.NONE,
    ScoringRule.IOI: Feedback.TESTS,
    ScoringRule.ICPC: Feedback.VERDICT,
}


class Access(Struct, frozen=True):
    problems: bool
    feedback: Feedback
    frozen: bool  # whether the scoreboard stops at the freeze


def access_to(contest: Contest, now: float, organiser: bool) -> Access:
    if organiser:
        return Access(True, Feedback.ALL, False)
    if contest.has_ended(now):
        return Access(contest.has_started(now), Feedback.DIAGNOSIS, False)
    return Access(contest.has_started(now), _UNTIL_THE_END[contest.rule], contest.is_frozen(now))


def shows_explanations(contest: Contest, now: float) -> bool:
    return access_to(contest, now, organiser=False).feedback >= Feedback.DIAGNOSIS


def visible(result: Result, feedback: Feedback) -> Result:
    """The one function that decides how much of a result is shown."""
    if feedback is Feedback.ALL:
        return result
    shown = Result(problem=result.problem, solution=result.solution, verdict=Verdict.SKIP)
    if feedback is Feedback.NONE:
        return shown
    scores = {"score": result.score, "max_score": result.max_score}
    shown = structs.replace(shown, language=result.language, verdict=result.verdict, **scores)
    if feedback is Feedback.VERDICT and result.verdict is not Verdict.CE:
        return shown
    diagnosis = result.diagnosis if feedback >= Feedback.DIAGNOSIS else None
    if diagnosis and diagnosis.quotes_a_test:
        diagnosis = structs.replace(diagnosis, counterexample="")
    failed_in_secret = any(test.hidden and test.name == result.failed_test for test in result.tests)
    usage = feedback is Feedback.SHEET or not any(test.hidden for test in result.tests)
    return structs.replace(
        result,
        message=result.public_message,
        details="" if failed_in_secret else result.details,
        cpu_seconds=result.cpu_seconds if usage else 0,
        memory_bytes=result.memory_bytes if usage else 0,
        tests=tuple(_visible_test(test, feedback) for test in result.tests),
        diagnosis=diagnosis,
        mismatch=None if result.mismatch and result.mismatch.is_secret else result.mismatch,
        explanation=_visible_explanation(result.explanation, feedback),
    )


def _visible_explanation(explanation: Explanation | None, feedback: Feedback) -> Explanation | None:
    if explanation is None or feedback < Feedback.DIAGNOSIS:
        return None
    findings = (structs.replace(each, message=each.public_message) for each in explanation.findings)
    found = explanation.counterexample
    found = found if found and found.test is None else None
    return Explanation(tuple(findings), found, ran_out=explanation.ran_out)


def _visible_test(test: TestResult, feedback: Feedback) -> TestResult:
    if feedback is not Feedback.SHEET:
        return TestResult(test.name, test.verdict)
    test = structs.replace(test, message=test.public_message, output_digest="", feedback="")
    return structs.replace(test, error_text="") if test.hidden else test


def sheet_for(report: Report, contestant: str) -> Report:
    """One contestant's part of a class's or a term's report, by student number, name or both."""
    return sheets_for(report, contestant)[0][1]


def sheets_for(report: Report, contestant: str | None) -> list[tuple[Student, Report]]:
    """Everyone's, unless a contestant is given."""
    if not isinstance(report, ClassReport | TermReport):
        raise InputError(msg("--contestant needs a grading; start with `judge grade`"))
    students = [each.student for each in report.standings]
    chosen = range(len(students)) if contestant is None else [position_of(contestant, students)]
    if isinstance(report, TermReport):
        return [(students[n], _term_sheet(report, report.standings[n])) for n in chosen]
    return [(students[n], _sheet(report, report.standings[n])) for n in chosen]


def _sheet(report: ClassReport, own: Standing) -> FeedbackSheet:
    results = [visible(report.results[index], Feedback.SHEET) for index in own.results]
    # A notice that gives only a shared name may be about the other student.
    is_unique = sum(each.contestant == own.contestant for each in report.standings) == 1
    numbers = (own.id, None) if is_unique else (own.id,)
    return FeedbackSheet(
        *(report.sandbox, report.problems, results, [], report.finished_at),
        title=report.title,
        standings=[structs.replace(own, results=tuple(range(len(results))))],
        notices=[e for e in report.notices if e.contestant == own.contestant and e.id in numbers],
        contest=report.contest,
    )


def _term_sheet(term: TermReport, own: TermStanding) -> TermSheet:
    """Without the class's means, which in a small class give away the others' scores."""
    contests = [structs.replace(each, present=0, mean_percent=None) for each in term.contests]
    return TermSheet(
        term.sandbox,
        [],
        [],
        [],
        term.finished_at,
        contests=contests,
        standings=[own],
        hardest=[],
        notices=[],
    )

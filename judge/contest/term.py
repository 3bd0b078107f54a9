"""From the contests' reports to the term's: totals, trends, mistakes and the hardest problems."""

import math
import statistics
from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from judge.contest.scoreboard import ranked
from judge.contest.students import follow_students
from judge.model import N_, Verdict, counted, msg
from judge.model.report import ClassReport, Notice, Standing
from judge.model.result import Result
from judge.model.student import Student
from judge.model.term import (
    Entry,
    Mistake,
    MistakeMade,
    Place,
    ProblemOutcome,
    TermContest,
    TermReport,
    TermStanding,
    Trend,
)

_STEADY = 10  # percentage points over the whole term


def term_of(
    reports: Sequence[ClassReport], listed: Sequence[Student] = (), notices: Sequence[Notice] = ()
) -> TermReport:
    """`reports` are in the term's order. `listed` gives the present names and classes."""
    contests = list(map(_contest, reports))
    followed, unclear = follow_students(reports, listed)
    standings = [_standing(student, own, reports, contests) for student, own in followed]
    totals = ranked([Standing("", each.total) for each in standings])
    outcomes = (each for report in reports for each in _problem_outcomes(report))
    return TermReport(
        *(", ".join(dict.fromkeys(each.sandbox for each in reports)), []),
        finished_at=max(each.finished_at for each in reports),
        contests=contests,
        standings=[structs.replace(standings[n], rank=each.rank) for n, each in totals],
        hardest=sorted(outcomes, key=lambda each: (each.mean_percent, each.solved / each.present)),
        notices=[*notices, *unclear, *_unfinished(reports)],
    )


def _max_scores(report: ClassReport) -> dict[str, float]:
    """By problem. Where a score has no bound, the best one stands in for it."""
    best = {problem.id: 0.0 for problem in report.problems}
    for result, points in zip(report.results, report.points(), strict=True):
        best[result.problem] = max(best[result.problem], points)
    return best | {each.id: each.points for each in report.problems if each.points is not None}


def _percent(score: float, max_score: float) -> float:
    return 100 * score / max_score if max_score else 0


def _contest(report: ClassReport) -> TermContest:
    full = math.fsum(_max_scores(report).values())
    percents = [_percent(each.score, full) for each in report.standings if not each.absent]
    mean = statistics.fmean(percents) if percents else None
    is_icpc = any(each.penalty is not None for each in report.standings)
    return TermContest(report.contest, report.title, full, is_icpc, len(percents), mean)


def _standing(
    student: Student,
    own: Sequence[Standing | None],
    reports: Sequence[ClassReport],
    contests: Sequence[TermContest],
) -> TermStanding:
    entries, results = list[Entry | None](), list[tuple[str, Result]]()
    for standing, report, contest in zip(own, reports, contests, strict=True):
        if standing is None and not any(each.id or each.absent for each in report.standings):
            # Without a class list, whoever handed in nothing has no row.
            standing = Standing(student.name, 0, absent=True)
        entries.append(
            Entry(standing, _percent(standing.score, contest.max_score)) if standing else None
        )
        results += [
            (contest.name, report.results[n]) for n in (standing.results if standing else ())
        ]
    # A contest that is worth nothing says nothing of anyone's progress.
    scored = [e for e, contest in zip(entries, contests, strict=True) if e and contest.max_score]
    total = round(math.fsum(each.standing.score for each in entries if each), 4)
    mean = statistics.fmean([each.percent for each in scored] or [0])
    trend = trend_of([each.percent for each in scored if not each.standing.absent])
    return TermStanding(student, 0, total, mean, entries, trend, _mistakes(results))


def trend_of(percents: Sequence[float]) -> Trend | None:
    """By the least-squares line, so that one bad week does not decide it."""
    if len(percents) < 2:
        return None
    slope = statistics.linear_regression(range(len(percents)), percents).slope
    change = round(slope * (len(percents) - 1))
    if abs(change) < _STEADY:
        return Trend("steady", change)
    return Trend("rising" if change > 0 else "falling", change)


def _mistakes(results: Iterable[tuple[str, Result]]) -> list[MistakeMade]:
    """Each result comes with its contest's name. The commonest mistake is first."""
    found: dict[object, MistakeMade] = {}
    for contest, result in results:
        place = Place(contest, result.problem)
        for mistake in _mistakes_in(result):
            # Two problems' wrong.py are one approach only if they are explained alike.
            why = frozenset(mistake.why.values())
            key = why or (mistake.kind, mistake.name, mistake.kind == "approach" and place.problem)
            found.setdefault(key, MistakeMade(mistake, [])).places.append(place)
    return sorted(found.values(), key=lambda each: -len(each.places))


def _mistakes_in(result: Result) -> list[Mistake]:
    if result.verdict in (Verdict.AC, Verdict.JE, Verdict.SKIP):
        return []
    kinds = dict.fromkeys(each.kind.value for each in result.findings)
    known = [Mistake("finding", kind) for kind in kinds]
    if result.diagnosis:
        known.insert(0, Mistake("approach", result.diagnosis.solution, result.diagnosis.why))
    return known or [Mistake("verdict", result.verdict.value)]


def _problem_outcomes(report: ClassReport) -> Iterator[ProblemOutcome]:
    present = sum(not each.absent for each in report.standings)
    scored, full = list(zip(report.results, report.points(), strict=True)), _max_scores(report)
    for problem in report.problems if present else ():
        own = [result for result, _ in scored if result.problem == problem.id]
        solved = sum(result.verdict is Verdict.AC for result in own)
        points = math.fsum(points for result, points in scored if result.problem == problem.id)
        earned, most = (points, full[problem.id]) if full[problem.id] else (solved, 1)
        commonest = next(iter(_mistakes((report.contest, result) for result in own)), None)
        place, mean = Place(report.contest, problem.id), _percent(earned / present, most)
        yield ProblemOutcome(place, problem.title, present, len(own), solved, mean, commonest)


def _unfinished(reports: Sequence[ClassReport]) -> Iterator[Notice]:
    template = N_("scores may be too low ({0}); see `judge report --contest {1}`")
    for report in reports:
        if count := len(report.errors) + sum(each.ungraded for each in report.notices):
            what = counted(count, "{0} notice", "{0} notices")
            yield Notice(
                None, report.contest or "contest.yaml", msg(template, what, report.contest or "''")
            )

"""`judge grade`: grading a whole class."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import ExitStack

from msgspec import structs

from judge.backends.batch import explain_all, judge_all, open_backend
from judge.backends.interface import Invocation
from judge.contest.collection import GradeRequest, collect
from judge.contest.scoreboard import ranked
from judge.contest.similarity.search import with_similar
from judge.contest.visibility import Feedback, visible
from judge.model import InputError, Text, Verdict, clauses, joined, located, msg
from judge.model.report import ClassReport, Report, Standing
from judge.model.result import Result
from judge.model.student import Student


def grade(call: Invocation, request: GradeRequest, explain: bool = False) -> ClassReport:
    with ExitStack() as stack:
        title, problems, errors, found, place, top = collect(call, request, stack)
        if not found.students:
            message = msg("it holds no contestants; put each file at CONTESTANT/PROBLEM.EXT")
            first = (located(each.file, each.message) for each in found.notices[:1])
            raise InputError(joined("\n", (message, *first)), place)
        hidden = [top, *(each.folder for each in problems)]
        backend = stack.enter_context(open_backend(call, hidden))
        assignments = [(each, [*found.submissions[each.id].values()]) for each in problems]
        call = structs.replace(call, policy=structs.replace(call.policy, score_counts=True))
        problems, results = judge_all(backend, assignments, call)
        if explain:
            timed = list(zip(problems, (each for _, each in assignments), strict=True))
            results = explain_all(backend, timed, results, call)
        summaries = call.workspace.summarise(problems)

    owners = [owner for each in problems for owner in found.submissions[each.id]]
    for owner, result in zip(owners, results, strict=True):
        if result.verdict in (Verdict.SKIP, Verdict.JE):
            found.note(owner, result.solution, _remedy(result))
    order = {(each.name, each.id): index for index, each in enumerate(found.students)}
    notices = sorted(found.notices, key=lambda e: order.get((f"{e.contestant}", e.id), -1))
    report = ClassReport(backend.sandbox, summaries, results, errors, notices=notices, title=title)
    standings = standings_of(report, found.students, owners, found.absent)
    name = call.workspace.contest_name
    return with_similar(structs.replace(report, standings=standings, contest=name))


def standings_of(
    report: Report,
    students: Sequence[Student],
    owners: Sequence[Student],
    absent: Collection[Student] = (),
) -> list[Standing]:
    """`owners` holds each result's student."""
    points, positions = report.points(), defaultdict(list)
    for position, owner in enumerate(owners):
        positions[owner].append(position)
    totals = [
        Standing(
            each.name,
            math.fsum(points[position] for position in positions[each]),
            results=tuple(positions[each]),
            id=each.id,
            class_name=each.class_name,
            absent=each in absent,
        )
        for each in students
    ]
    return [standing for _, standing in ranked(totals)]


def _remedy(result: Result) -> Text:
    # A notice goes onto the contestant's sheet.
    what = located(result.verdict, visible(result, Feedback.SHEET).message)
    remedy = result.verdict is Verdict.JE and msg("see `judge run {0}`, mend it", result.problem)
    return clauses(what, remedy or None, msg("then grade again"))

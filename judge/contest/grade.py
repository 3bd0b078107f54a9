"""`judge grade`: grading a whole class."""

import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from judge.backends.batch import explain_all, judge_all, open_backend
from judge.backends.interface import Invocation
from judge.contest.handins import HandInFinder, is_folder
from judge.contest.scoreboard import ranked
from judge.contest.similarity.search import with_similar
from judge.contest.visibility import Feedback, visible
from judge.formats.archive import unpack
from judge.formats.place import Found
from judge.formats.scratch import Scratch
from judge.model import InputError, Text, Verdict, clauses, joined, located, msg
from judge.model.report import ClassReport, Notice, Report, Standing
from judge.model.result import Result
from judge.storage.reading import is_junk


def grade(call: Invocation, place: Path | None, explain: bool = False) -> ClassReport:
    workspace = call.workspace
    place = place or workspace.problems_folder.with_name("solutions")
    if not place.exists():
        message = msg("there is no such folder; put each file at CONTESTANT/PROBLEM.EXT in it")
        raise InputError(message, place)
    with ExitStack() as stack:
        scratch = stack.enter_context(workspace.scratch())
        top, damaged = place, dict[str, Text]()
        if not place.is_dir() and place.suffix.lower() != ".cdf":
            top = unpack(place, scratch, damaged.__setitem__)
        if own := _own_problems(call, top, scratch):
            contest = own[0].contest
            assert contest and contest.hand_ins
            problems, errors = workspace.read_all(own, call.observer.warn)
            top, title, ids = contest.hand_ins, contest.title, [each.id for each in own]
        else:
            title, ids = workspace.contest.title, list(workspace.contest.points)
            problems, errors = workspace.open_all(ids, stack, call.observer.warn)
        if not problems:
            raise InputError(joined("\n", errors))
        hidden = [top, *(problem.folder for problem in problems)]
        backend = stack.enter_context(open_backend(call, hidden))
        places = {each.id: each.hand_in for each in own if each.hand_in}
        finder = HandInFinder(problems, backend.languages, ids or workspace.problem_ids(), places)
        found = finder.find(top)
        for name, reason in damaged.items():
            contestant = next((part for part in name.split("/") if part in found.contestants), None)
            found.notices.append(Notice(contestant, name, reason))
        if not found.contestants:
            message = msg("it holds no contestants; put each file at CONTESTANT/PROBLEM.EXT")
            raise InputError(message, place)
        assignments = [(each, [*found.submissions[each.id].values()]) for each in problems]
        call = replace(call, policy=structs.replace(call.policy, score_counts=True))
        problems, results = judge_all(backend, assignments, call)
        if explain:
            timed = list(zip(problems, (each for _, each in assignments), strict=True))
            results = explain_all(backend, timed, results, call)
        summaries = workspace.summarise(problems)

    owners = [owner for each in problems for owner in found.submissions[each.id]]
    names, notices = found.contestants, found.notices
    for owner, result in zip(owners, results, strict=True):
        if result.verdict in (Verdict.SKIP, Verdict.JE):
            notices.append(_notice(names[owner], result))
    order = {name: index for index, name in enumerate(names)}
    notices.sort(key=lambda each: order.get(f"{each.contestant}", -1))
    report = ClassReport(backend.sandbox, summaries, results, errors, notices=notices)
    standings = standings_of(report, names, owners)
    report = structs.replace(report, title=title, standings=standings)
    return with_similar(report)


def _own_problems(call: Invocation, top: Path, scratch: Scratch) -> list[Found]:
    """A LemonLime contest holds its problems beside its hand-ins."""
    while len(inner := [e for e in top.glob("*") if not is_junk(e.name)]) == 1 and is_folder(
        inner[0]
    ):
        top = inner[0]
    files = [each for each in (top, *inner) if each.suffix.lower() == ".cdf" and each.is_file()]
    if not files or not files[0].with_name("data").is_dir():
        return []
    if len(files) > 1:
        raise InputError(
            msg("it holds several .cdf files; name the one to grade"), scratch.shown(top)
        )
    found = list(call.workspace.find(str(files[0].absolute()), scratch))
    if not found[0].contest:
        found[0].read()  # raises what is wrong with the file
    return found


def standings_of(report: Report, names: Sequence[str], owners: Sequence[int]) -> list[Standing]:
    """`owners` holds, for each result, its contestant's position among the names."""
    points, positions = report.points(), defaultdict(list)
    for position, owner in enumerate(owners):
        positions[owner].append(position)
    scores = (math.fsum(points[each] for each in positions[n]) for n in range(len(names)))
    totals = [Standing(names[n], score, results=(*positions[n],)) for n, score in enumerate(scores)]
    return [standing for _, standing in ranked(totals)]


def _notice(contestant: str, result: Result) -> Notice:
    # A notice goes onto the contestant's sheet.
    what = located(result.verdict, visible(result, Feedback.SHEET).message)
    remedy = result.verdict is Verdict.JE and msg("see `judge run {0}`, mend it", result.problem)
    message = clauses(what, remedy or None, msg("then grade again"))
    return Notice(contestant, result.solution, message)

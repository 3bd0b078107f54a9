"""Grading a whole class."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path

from msgspec import structs

from judge.contest.handins import Finder
from judge.contest.standings import rank
from judge.errors import InputError
from judge.grading.batch import Assignment, Observer, judge_all
from judge.operations import Settings, check_fit, open_problems, start_engine
from judge.problem.archive import unpacked
from judge.result import Notice, Report, Result
from judge.sandbox.facts import Level
from judge.verdict import Verdict
from judge.workspace import Workspace


def grade(
    workspace: Workspace, place: Path | None, settings: Settings, observer: Observer
) -> Report:
    default = workspace.problems_folder.with_name("solutions")
    place = place or default
    if not place.exists():
        raise InputError(
            "there is no such folder; put each file at CONTESTANT/PROBLEM.EXT in it", place
        )
    with ExitStack() as stack:
        problems, errors = open_problems(workspace, list(workspace.contest.points), stack, observer)
        if not problems:
            raise InputError("\n".join(errors))
        top = (
            place
            if place.is_dir()
            else stack.enter_context(unpacked(place, workspace.state / "unpacked"))
        )
        hidden = [top, *(problem.folder for problem in problems)]
        engine = stack.enter_context(start_engine(workspace, settings, hidden, observer))
        if engine.sandbox.level is Level.NONE and settings.level is None:
            raise InputError(
                "this machine cannot confine the contestants' programs; `judge doctor` says why. "
                "If you trust them all, add --sandbox none."
            )
        found = Finder(problems, partial(check_fit, catalogue=engine.builder.catalogue)).find(top)
        if not found.contestants:
            raise InputError(
                "it holds no contestants; put each file at CONTESTANT/PROBLEM.EXT", place
            )
        assignments = [Assignment(each, found.submissions[each.id]) for each in problems]
        report = judge_all(engine, "grade", assignments, observer)
    unjudged = [
        _notice(each) for each in report.results if each.verdict in (Verdict.SKIP, Verdict.JE)
    ]
    order = {name: index for index, name in enumerate(found.contestants)}
    return structs.replace(
        report,
        title=workspace.contest.title,
        standings=rank(found.contestants, report.results),
        notices=sorted(
            found.notices + unjudged, key=lambda each: order.get(f"{each.contestant}", -1)
        ),
        errors=errors,
    )


def _notice(result: Result) -> Notice:
    # A JE's own words may quote a hidden test, and a notice goes onto the contestant's sheet.
    remedy = (
        "" if result.verdict is Verdict.SKIP else f"; see `judge run {result.problem}`, mend it"
    )
    message = f"{result.verdict}: {result.discreet_message}{remedy}; then grade again"
    return Notice(result.contestant, result.solution, message)

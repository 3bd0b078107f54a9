"""The last report of each command and of each contest, kept so that it can be printed again."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import msgspec
from msgspec import structs

from judge.model import N_, InputError, msg, text_of
from judge.model.report import ClassReport, Report, StoredReport
from judge.storage.writing import keep_out_of_git, locked, write_atomically
from judge.workspace import Workspace

RESULTS_VERSION = 2


class _Envelope(msgspec.Struct):
    format: int
    report: msgspec.Raw


def save(state: Path, report: Report) -> None:
    if isinstance(report, ClassReport):
        path = _grading_path(state, report.contest)
    else:
        path = state / "results" / f"{report.__struct_config__.tag}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    envelope = _Envelope(RESULTS_VERSION, msgspec.Raw(msgspec.json.encode(report)))
    with locked(path.parent) as alone:
        for abandoned in path.parent.glob(".*.unfinished") if alone else ():
            abandoned.unlink()
        write_atomically(path, msgspec.json.encode(envelope), durable=True)
    keep_out_of_git(state)


def _grading_path(state: Path, contest: str) -> Path:
    return state / "results" / (f"contests/{contest}.json" if contest else "grade.json")


def graded_contests(state: Path) -> list[str]:
    named = sorted(each.stem for each in state.glob("results/contests/*.json"))
    return [name for name in ("", *named) if _grading_path(state, name).exists()]


def served_activity(workspace: Workspace) -> dict[str, float]:
    """By name, when each served contest last took or judged a submission, or 0."""
    if not workspace.has_database:
        return {}
    from judge.contest.database import Database
    from judge.contest.store import served_contests

    return served_contests(Database(workspace.database))


def load(workspace: Workspace, *commands: str, contest: str | None = None) -> Report:
    """The latest report of one of `commands`; with `contest`, the latest of that contest."""
    state = workspace.state
    paths = [state / "results" / f"{each}.json" for each in commands if each != "grade"]
    if "grade" in commands:
        graded = (name for name in graded_contests(state) if contest in (None, name))
        paths += [_grading_path(state, name) for name in graded]
    path = max(filter(Path.exists, paths), key=lambda each: each.stat().st_mtime_ns, default=None)
    stored = _read(path) if path else None
    served = served_activity(workspace) if "serve" in commands else {}
    name = max(served, key=served.__getitem__, default="") if contest is None else contest
    if commands == ("serve",) or served.get(name, -1) > (stored.finished_at if stored else -1):
        from judge.contest.served import open_served, served_report

        return served_report(open_served(workspace.database, name), name)
    if stored is None:
        command = f"{commands[0]} --contest {contest}" if contest else commands[0]
        raise InputError(msg("nothing has been judged here yet; start with `judge {0}`", command))
    return stored


def _read(path: Path) -> Report:
    try:
        envelope = msgspec.json.decode(path.read_bytes(), type=_Envelope)
        if envelope.format > RESULTS_VERSION:
            message = msg("format {0} is from a newer judge; upgrade judge", envelope.format)
            raise InputError(message, path)
        report: Report = msgspec.json.decode(envelope.report, type=StoredReport)
        if envelope.format == 1 and isinstance(report, ClassReport):
            report = _with_positions(report, msgspec.json.decode(envelope.report)["results"])
        _check_references(report)
        return report
    except (ValueError, OSError) as error:
        message = msg("the stored results are damaged ({0}); judge again", text_of(error))
        raise InputError(message, path) from None


def _check_references(report: Report) -> None:
    ids, positions = {problem.id for problem in report.problems}, range(len(report.results))
    standings = report.standings if isinstance(report, ClassReport) else []
    owned = (position in positions for each in standings for position in each.results)
    held = {position for each in standings for position in each.results}
    similar = report.similar if isinstance(report, ClassReport) else []
    paired = (position in held for pair in similar for position in pair.results)
    if (
        not all(owned)
        or not all(paired)
        or any(result.problem not in ids for result in report.results)
    ):
        raise ValueError(N_("a part is missing"))


def _with_positions(report: ClassReport, stored: list[dict[str, Any]]) -> ClassReport:
    """In format 1, each result named its contestant."""
    positions = defaultdict(list)
    for position, result in enumerate(stored):
        positions[result.get("contestant")].append(position)
    rows = [structs.replace(e, results=tuple(positions[e.contestant])) for e in report.standings]
    return structs.replace(report, standings=rows)

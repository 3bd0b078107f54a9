"""`judge report --term`: which contests make up the term, and in which order."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from judge.contest import history
from judge.contest.roster import roster_of
from judge.contest.term import term_of
from judge.model import InputError, clauses, msg, text_of
from judge.model.report import ClassReport, Notice
from judge.model.student import Student
from judge.model.term import TermReport
from judge.workspace import Workspace


def load_term(workspace: Workspace, *commands: str) -> TermReport:
    """Of each contest, the latest report of one of `commands`."""
    stored, files = _with_results(workspace, commands), workspace.contest_files()
    names = [name for name in dict.fromkeys(["", *files]) if name in stored]
    if not names:
        raise InputError(msg("--term needs a contest's results; start with `judge grade`"))
    # Else a contest that was renamed and graded again would count twice.
    gone = msg("its results are left out, since problems/contests/ no longer has its file")
    notices = [Notice(None, name, gone, ungraded=False) for name in stored if name not in names]
    starts, rosters = dict[str, float | None](), dict[str, list[Student]]()
    for name in names:
        own, starts[name] = Workspace(workspace.root or Path(), name), None
        try:
            starts[name] = own.contest.start
            rosters[name] = roster_of(own) or []
        except InputError as error:
            message = clauses(text_of(error), msg("its stored results still count"))
            notices.append(Notice(None, name or "contest.yaml", message, ungraded=False))
    order = in_order(starts)
    reports = (history.load(workspace, *commands, contest=name) for name in order)
    listed = [student for name in order for student in rosters.get(name, ())]
    return term_of([each for each in reports if isinstance(each, ClassReport)], listed, notices)


def _with_results(workspace: Workspace, commands: Sequence[str]) -> list[str]:
    graded = history.graded_contests(workspace.state) if "grade" in commands else []
    served = history.served_activity(workspace) if "serve" in commands else {}
    return list(dict.fromkeys([*graded, *(name for name, moment in served.items() if moment)]))


def in_order(starts: Mapping[str, float | None]) -> list[str]:
    """Those with a start go by it. The others keep their places among the names."""
    dated = {name: start for name, start in starts.items() if start is not None}
    by_start = iter(sorted(dated, key=dated.__getitem__))
    return [next(by_start) if name in dated else name for name in starts]

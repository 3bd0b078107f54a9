"""A served contest's report, and its hand-ins as files."""

import time
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from msgspec import structs

from judge.contest.accounts import Accounts
from judge.contest.database import Database
from judge.contest.records import StoredContest
from judge.contest.scoreboard import Cell, ScoreboardRow, tabulate
from judge.contest.store import ContestStore, served_contests
from judge.model import InputError, Verdict, joined, msg
from judge.model.contest import ScoringRule
from judge.model.report import Attempts, ClassReport, Notice
from judge.model.result import Result
from judge.model.submission import Source
from judge.storage.names import portable_name


def open_served(where: Path | str, contest: str = "") -> Database:
    """The database, if that contest has been served."""
    if isinstance(where, str) or (where / "contest.db").exists():
        served = served_contests(database := Database(where))
        if contest in served:
            return database
        if served:
            names = joined(", ", (name or msg("the default contest") for name in served))
            raise InputError(msg("this contest has not been served; these have: {0}", names))
    raise InputError(msg("no contest has been served here yet; start one with `judge serve`"))


def _scoreboard(store: ContestStore) -> tuple[StoredContest, list[ScoreboardRow]]:
    stored = store.stored_contest()
    assert stored
    contestants, submissions = Accounts(store.database).contestants(), store.submissions()
    return stored, tabulate(stored.contest, stored.problems, contestants, submissions)


def served_report(database: Database, contest: str = "") -> ClassReport:
    """As the organiser may know it: nothing is frozen or held back."""
    from judge.contest.similarity.search import with_similar

    stored, rows = _scoreboard(store := ContestStore(database, contest))
    problems, standings = stored.problems, []
    if stored.contest.rule is ScoringRule.ICPC:
        problems = [structs.replace(problem, points=1) for problem in problems]
    results: list[Result] = []
    for row in rows:
        first = len(results)
        results += filter(None, (_counted_result(store, cell) for cell in row.cells if cell))
        own = tuple(range(first, len(results)))
        standings.append(structs.replace(row.standing, results=own, attempts=_attempts(row)))
    finished_at = store.last_activity() or time.time()
    report = ClassReport(store.sandbox(), problems, results, [], finished_at, contest=contest)
    notices = list(_notices(store))
    report = structs.replace(
        report, title=stored.contest.title, standings=standings, notices=notices
    )
    return with_similar(report)


def _attempts(row: ScoreboardRow) -> dict[str, Attempts]:
    cells = filter(None, row.cells if row.standing.penalty is not None else ())
    return {e.counted.problem: Attempts(e.rejections + int(e.score), e.minute) for e in cells}


def _counted_result(store: ContestStore, cell: Cell) -> Result | None:
    """With the points that the rule gives it, which are not to be scaled again."""
    row = cell.counted
    if (result := store.result(row.id)) is None:
        return None
    name = f"{row.label}/{row.file_name}"
    sources = Source({row.file_name: store.source(row.id)}).as_text()
    result = structs.replace(result, problem=row.problem)  # it may have been renamed since
    return structs.replace(result, solution=name, score=cell.score, max_score=None, sources=sources)


def _notices(store: ContestStore) -> Iterator[Notice]:
    waiting = msg("not judged yet; keep `judge serve` running")
    contestants = {each.id for each in Accounts(store.database).contestants()}
    for row in store.submissions():
        if row.verdict in (None, Verdict.JE, Verdict.SKIP) and row.account in contestants:
            remedy = msg("{0}; mend the cause and rejudge {1}", row.verdict, row.problem)
            message = remedy if row.verdict else waiting
            yield Notice(row.contestant, f"{row.label}/#{row.id}", message, id=row.number)


def handins(database: Database, contest: str = "") -> Iterator[tuple[str, bytes | None]]:
    """Each contestant's folder (with None), and in it the submissions that count."""
    store, taken = ContestStore(database, contest), set[str]()
    for row in sorted(_scoreboard(store)[1], key=lambda each: each.standing.student.label):
        folder = portable_name(row.standing.student.label)
        while folder.casefold() in taken:
            folder += "_"
        taken.add(folder.casefold())
        yield folder, None
        for submission in (cell.counted for cell in row.cells if cell):
            name = submission.problem + PurePosixPath(submission.file_name).suffix
            yield f"{folder}/{portable_name(name)}", store.source(submission.id)

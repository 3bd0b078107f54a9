"""A served contest's report, and its hand-ins as files."""

import re
import time
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from msgspec import structs

from judge.contest.database import Database, StoredContest
from judge.contest.scoreboard import Cell, ScoreboardRow, tabulate
from judge.contest.similarity.search import with_similar
from judge.model import InputError, Verdict, msg
from judge.model.contest import ScoringRule
from judge.model.report import Attempts, ClassReport, Notice
from judge.model.result import Result
from judge.model.submission import Source
from judge.storage.reading import is_junk


def open_served(state: Path) -> Database:
    if Database.path_in(state).exists() and (database := Database(state)).stored_contest():
        return database
    raise InputError(msg("no contest has been served here yet; start one with `judge serve`"))


def was_served_since(state: Path, moment: float) -> bool:
    database = Database(state)
    return database.stored_contest() is not None and database.last_activity() > moment


def _scoreboard(database: Database) -> tuple[StoredContest, list[ScoreboardRow]]:
    stored = database.stored_contest()
    assert stored
    contestants, submissions = database.contestants(), database.submissions()
    return stored, tabulate(stored.contest, stored.problems, contestants, submissions)


def served_report(database: Database) -> ClassReport:
    """As the organiser may know it: nothing is frozen or held back."""
    stored, rows = _scoreboard(database)
    problems, standings = stored.problems, []
    if stored.contest.rule is ScoringRule.ICPC:
        problems = [structs.replace(problem, points=1) for problem in problems]
    results: list[Result] = []
    for row in rows:
        first = len(results)
        results += filter(None, (_counted_result(database, cell) for cell in row.cells if cell))
        own = tuple(range(first, len(results)))
        standings.append(structs.replace(row.standing, results=own, attempts=_attempts(row)))
    finished_at = database.last_activity() or time.time()
    report = ClassReport(database.sandbox(), problems, results, [], finished_at)
    notices = list(_notices(database))
    report = structs.replace(
        report, title=stored.contest.title, standings=standings, notices=notices
    )
    return with_similar(report)


def _attempts(row: ScoreboardRow) -> dict[str, Attempts]:
    cells = filter(None, row.cells if row.standing.penalty is not None else ())
    return {e.counted.problem: Attempts(e.rejections + int(e.score), e.minute) for e in cells}


def _counted_result(database: Database, cell: Cell) -> Result | None:
    """With the points that the rule gives it, which are not to be scaled again."""
    row = cell.counted
    if (result := database.result(row.id)) is None:
        return None
    name = f"{row.contestant}/{row.file_name}"
    sources = Source({row.file_name: database.source(row.id)}).as_text()
    return structs.replace(result, solution=name, score=cell.score, max_score=None, sources=sources)


def _notices(database: Database) -> Iterator[Notice]:
    waiting = msg("not judged yet; keep `judge serve` running")
    for row in database.submissions():
        if row.verdict in (None, Verdict.JE, Verdict.SKIP) and not row.by_organiser:
            remedy = msg("{0}; mend the cause and rejudge {1}", row.verdict, row.problem)
            message = remedy if row.verdict else waiting
            yield Notice(row.contestant, f"{row.contestant}/#{row.id}", message)


def handins(database: Database) -> Iterator[tuple[str, bytes | None]]:
    """Each contestant's folder (with None), and in it the submissions that count."""
    taken: set[str] = set()
    for row in sorted(_scoreboard(database)[1], key=lambda each: each.standing.contestant):
        folder = _folder_name(row.standing.contestant)
        while folder.casefold() in taken:
            folder += "_"
        taken.add(folder.casefold())
        yield folder, None
        for submission in (cell.counted for cell in row.cells if cell):
            ending = PurePosixPath(submission.file_name).suffix
            yield f"{folder}/{submission.problem}{ending}", database.source(submission.id)


def _folder_name(name: str) -> str:
    """What Windows forbids in a name becomes its full-width form."""
    name = re.sub(r'[/\\:*?"<>|]|^\.|\.$', lambda found: chr(ord(found[0]) + 0xFEE0), name)
    return f"_{name}_" if is_junk(name) else name

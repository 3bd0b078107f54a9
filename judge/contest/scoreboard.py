"""From submissions to standings, by the contest's rule. Only the times of receipt count."""

import math
from collections.abc import Collection, Iterable, Sequence
from operator import attrgetter

from msgspec import Struct, structs

from judge.contest.records import Account, SubmissionRow
from judge.model import Verdict
from judge.model.contest import Contest, ScoringRule
from judge.model.report import ProblemSummary, Standing

# A contestant is never blamed for the first two, and ICPC does not charge for the third.
_FREE = (Verdict.JE, Verdict.SKIP, Verdict.CE)


class Cell(Struct, frozen=True):
    """One contestant on one problem."""

    counted: SubmissionRow  # the submission that counts
    verdict: Verdict | None  # None while nothing may be known
    score: float = 0
    pending: int = 0
    rejections: int = 0
    minute: int | None = None  # of the first AC, under the ICPC rule


class ScoreboardRow(Struct, frozen=True):
    standing: Standing
    cells: list[Cell | None]
    account: int


def ranked(
    standings: Sequence[Standing], last_solves: Sequence[int] = ()
) -> list[tuple[int, Standing]]:
    """By score, penalty and the minute of the last solve, each with its old position.

    Equals share a rank: 1, 2, 2, 4.
    """
    pairs = zip(standings, last_solves or [0] * len(standings), strict=True)
    # Rounded, so that three thirds tie with a whole.
    keys = [(-round(each.score, 4), each.penalty or 0, minute) for each, minute in pairs]
    ranks: dict[tuple[float, int, int], int] = {}
    in_order = []
    for place, index in enumerate(sorted(range(len(keys)), key=keys.__getitem__), 1):
        rank, score = ranks.setdefault(keys[index], place), round(standings[index].score, 4)
        in_order.append((index, structs.replace(standings[index], rank=rank, score=score)))
    return in_order


def points_for(
    contest: Contest, problem: ProblemSummary | None, row: SubmissionRow
) -> float | None:
    """What a submission earns. One to a problem that has left the contest keeps its own score."""
    if row.score is None:
        return None
    if contest.rule is ScoringRule.ICPC:
        return float(row.verdict is Verdict.AC)
    return problem.points_for(row.score, row.max_score) if problem else round(row.score, 6)


def counts(contest: Contest, row: SubmissionRow) -> bool:
    """Whether it is a contestant's, and came in time."""
    return not (row.late or row.by_organiser) and contest.is_open(row.received_at, row.account)


class Tabulation:
    """Works out again only the contestants whose submissions have changed.

    Submissions from `known_until` on count as unjudged.
    """

    def __init__(
        self,
        contest: Contest,
        problems: Collection[ProblemSummary],
        contestants: Sequence[Account],
        known_until: float = math.inf,
    ):
        self._contest, self._problems, self._known_until = contest, problems, known_until
        self._accounts = {each.id: each for each in contestants if not each.withdrawn}
        self._submissions: dict[int, dict[int, SubmissionRow]] = {e: {} for e in self._accounts}
        self._unranked = {id_: self._row_of(id_) for id_ in self._accounts}

    def add(self, submissions: Iterable[SubmissionRow]) -> None:
        """New ones, or known ones with another result, in any order."""
        changed = set()
        for row in submissions:
            if row.account in self._accounts:
                self._submissions[row.account][row.id] = row
                changed.add(row.account)
        self._unranked |= {id_: self._row_of(id_) for id_ in changed}

    def _row_of(self, account: int) -> tuple[Standing, list[Cell | None], int]:
        """With the minute of the last solve."""
        own = self._submissions[account].values()
        cells = cells_of(self._contest, self._problems, own, self._known_until)
        tried = list(filter(None, cells))
        last = max((cell.minute or 0 for cell in tried), default=0)
        return _standing(self._contest, self._accounts[account], tried), cells, last

    def rows(self) -> list[ScoreboardRow]:
        ids, rows = list(self._unranked), list(self._unranked.values())
        in_order = ranked([row[0] for row in rows], [row[2] for row in rows])
        return [ScoreboardRow(standing, rows[n][1], ids[n]) for n, standing in in_order]


def tabulate(
    contest: Contest,
    problems: Collection[ProblemSummary],
    contestants: Sequence[Account],
    submissions: Iterable[SubmissionRow],
    known_until: float = math.inf,
) -> list[ScoreboardRow]:
    table = Tabulation(contest, problems, contestants, known_until)
    table.add(submissions)
    return table.rows()


def cells_of(
    contest: Contest,
    problems: Collection[ProblemSummary],
    submissions: Iterable[SubmissionRow],
    known_until: float,
) -> list[Cell | None]:
    """From one contestant's submissions."""
    grouped: dict[str, list[SubmissionRow]] = {}
    for row in sorted(submissions, key=attrgetter("received_at", "id")):
        if counts(contest, row):
            grouped.setdefault(row.problem, []).append(row)
    return [_cell(contest, each, grouped.get(each.id, ()), known_until) for each in problems]


def _cell(
    contest: Contest, problem: ProblemSummary, rows: Sequence[SubmissionRow], known_until: float
) -> Cell | None:
    if not rows:
        return None
    if contest.rule is ScoringRule.OI:
        rows = rows[-1:]
    judged = [each for each in rows if each.verdict and each.received_at < known_until]
    pending = len(rows) - len(judged)
    if not judged:
        return Cell(rows[-1], None, pending=pending)
    if contest.rule is not ScoringRule.ICPC:
        points = {each.id: points_for(contest, problem, each) or 0 for each in judged}
        best = max(judged, key=lambda each: (points[each.id], each.verdict is Verdict.AC, each.id))
        return Cell(best, best.verdict, points[best.id], pending)
    if solved := next((each for each in judged if each.verdict is Verdict.AC), None):
        minute = int((solved.received_at - (contest.start or 0)) // 60)
        return Cell(solved, Verdict.AC, 1, 0, _rejections(judged[: judged.index(solved)]), minute)
    return Cell(rows[-1], judged[-1].verdict, 0, pending, _rejections(judged))


def _rejections(rows: Iterable[SubmissionRow]) -> int:
    return sum(each.verdict not in _FREE for each in rows)


def _standing(contest: Contest, account: Account, cells: Sequence[Cell]) -> Standing:
    score, each_rejection = math.fsum(cell.score for cell in cells), contest.penalty_minutes
    minutes = (e.minute + e.rejections * each_rejection for e in cells if e.minute is not None)
    penalty = sum(minutes) if contest.rule is ScoringRule.ICPC else None
    return Standing(
        account.name,
        score,
        penalty,
        id=account.number,
        class_name=account.class_name,
        absent=account.is_listed and not cells,
    )

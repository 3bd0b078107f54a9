"""From submissions to standings, by the contest's rule. Only the times of receipt count."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from msgspec import structs

from judge.contest.records import Account, SubmissionRow
from judge.model import Verdict
from judge.model.contest import Contest, ScoringRule
from judge.model.report import ProblemSummary, Standing

# A contestant is never blamed for the first two, and ICPC does not charge for the third.
_FREE = (Verdict.JE, Verdict.SKIP, Verdict.CE)


@dataclass(frozen=True)
class Cell:
    """One contestant on one problem."""

    counted: SubmissionRow  # the submission that counts
    verdict: Verdict | None  # None while nothing may be known
    score: float = 0
    pending: int = 0
    rejections: int = 0
    minute: int | None = None  # of the first AC, under the ICPC rule


@dataclass(frozen=True)
class ScoreboardRow:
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


def tabulate(
    contest: Contest,
    problems: Collection[ProblemSummary],
    contestants: Sequence[Account],
    submissions: Iterable[SubmissionRow],
    known_until: float = math.inf,
) -> list[ScoreboardRow]:
    """`submissions` are in the order of receipt. Those from `known_until` on count as unjudged."""
    grouped: dict[tuple[int, str], list[SubmissionRow]] = defaultdict(list)
    for row in submissions:
        if counts(contest, row):
            grouped[row.account, row.problem].append(row)
    table = [
        [_cell(contest, each, grouped[account.id, each.id], known_until) for each in problems]
        for account in contestants
    ]
    totals = [
        _standing(contest, account, list(filter(None, cells)))
        for account, cells in zip(contestants, table, strict=True)
    ]
    lasts = [max((cell.minute or 0 for cell in cells if cell), default=0) for cells in table]
    return [ScoreboardRow(each, table[n], contestants[n].id) for n, each in ranked(totals, lasts)]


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

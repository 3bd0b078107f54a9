"""From submissions to standings."""

import math

import pytest

from judge.contest.grade import standings_of
from judge.contest.records import Account, SubmissionRow
from judge.contest.scoreboard import ranked, tabulate
from judge.model import Verdict
from judge.model.contest import Contest, ScoringRule
from judge.model.report import Report, Standing
from judge.model.student import Student
from tests.unit.values import result, summary

ANN, BOB = Account(1, "ann", False), Account(2, "bob", False)
PRACTICE = Contest(start=0, end=6000)
OI = Contest(rule=ScoringRule.OI, end=6000)
IOI = Contest(rule=ScoringRule.IOI)
ICPC = Contest(rule=ScoringRule.ICPC, start=0, end=6000)


def row(minute, verdict, score=0, account=ANN, problem="p", out_of=100):
    verdict, score = (Verdict(verdict), score) if verdict else (None, None)
    who = account.id, account.name, account.organiser
    return SubmissionRow(minute, *who, problem, "a.py", minute * 60, 0, verdict, score, out_of)


def table(contest, *rows, points=100, until=math.inf):
    return tabulate(contest, [summary(points=points), summary("q")], [ANN, BOB], rows, until)


def standings(contest, *rows, **options):
    found = (each.standing for each in table(contest, *rows, **options))
    return [(each.rank, each.contestant, each.score, each.penalty) for each in found]


def test_equals_share_a_rank_and_rounding_does_not_part_them():
    scores = {"a": 1, "b": 0.1 + 0.2, "c": 0.3, "d": 0}
    found = ranked([Standing(name, score) for name, score in scores.items()])
    assert [standing.rank for _, standing in found] == [1, 2, 2, 4]


@pytest.mark.parametrize(("contest", "score"), [(PRACTICE, 80), (IOI, 80), (OI, 30)])
def test_practice_and_ioi_count_the_best_and_oi_the_last(contest, score):
    assert standings(contest, row(1, "WA", 80), row(2, "WA", 30))[0] == (1, "ann", score, None)


def test_under_oi_an_unjudged_last_submission_hides_the_earlier_one():
    cell = table(OI, row(1, "AC", 100), row(2, None))[0].cells[0]
    assert (cell.verdict, cell.score, cell.pending) == (None, 0, 1)


def test_icpc_charges_only_real_rejections_before_the_first_ac():
    ann = [row(1, "CE"), row(2, "JE"), row(3, "WA"), row(10, "AC", 100), row(11, "WA")]
    bob = [row(4, "WA", account=BOB, problem="q"), row(29, "AC", 100, BOB)]
    assert standings(ICPC, *ann, *bob) == [(1, "bob", 1, 29), (2, "ann", 1, 30)]


def test_an_icpc_tie_goes_to_the_earlier_last_solve():
    ann = [row(10, "AC", 100), row(50, "AC", 100, problem="q")]
    bob = [row(25, "AC", 100, BOB), row(35, "AC", 100, BOB, "q")]
    assert standings(ICPC, *ann, *bob) == [(1, "bob", 2, 60), (2, "ann", 2, 60)]
    tied = standings(ICPC, row(10, "AC", 100), row(10, "AC", 100, BOB))
    assert [each[0] for each in tied] == [1, 1]


def test_a_freeze_turns_later_results_into_pending_ones():
    cell = table(ICPC, row(1, "WA"), row(50, "AC", 100), until=50 * 60)[0].cells[0]
    assert (cell.verdict, cell.score, cell.rejections, cell.pending) == ("WA", 0, 1, 1)


def test_what_came_outside_the_contest_or_from_the_organiser_does_not_count():
    organiser = Account(1, "organiser", True)
    rows = row(-1, "AC", 100), row(100, "AC", 100), row(5, "AC", 100, organiser)
    assert standings(PRACTICE, *rows) == [(1, "ann", 0, None), (1, "bob", 0, None)]


@pytest.mark.parametrize(("points", "score"), [(50, 25), (23, 11.5), (0, 0), (None, 20)])
def test_a_problems_own_score_is_scaled_when_it_is_shown(points, score):
    assert standings(PRACTICE, row(1, "WA", 20, out_of=40), points=points)[0][2] == score


def test_namesakes_keep_their_own_results():
    results = [result(score=100, max_score=100), result("WA", score=10, max_score=100)]
    students = [Student("Li", "1"), Student("Li", "2"), Student("Wu")]
    found = standings_of(Report("none", [summary(points=20)], results), students, students[1::-1])
    assert [(e.contestant, e.score, e.results) for e in found] == [
        ("Li", 20, (0,)),
        ("Li", 2, (1,)),
        ("Wu", 0, ()),
    ]

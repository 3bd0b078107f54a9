"""The organiser's controls, and what a new reading of the files keeps of them."""

import pytest
from msgspec import structs

from judge.contest import controls
from judge.contest.records import StoredContest
from judge.contest.visibility import Feedback, access_to
from judge.model import InputError
from judge.model.contest import Contest, ScoringRule

ICPC = Contest(rule=ScoringRule.ICPC, start=100, end=400, freeze=300)


def times(contest):
    return contest.start, contest.end, contest.freeze


def reread(in_force, now, **changed):
    stored = StoredContest(in_force, [], as_read=ICPC)
    return controls.after_reading(stored, structs.replace(ICPC, **changed), now)


def test_starting_early_keeps_the_length_or_the_end():
    assert times(controls.started(ICPC, 40, keep_length=True)) == (40, 340, 240)
    assert times(controls.started(ICPC, 40, keep_length=False)) == (40, 400, 300)
    with pytest.raises(InputError, match="started already"):
        controls.started(ICPC, 100, keep_length=True)


@pytest.mark.parametrize(
    ("now", "expected"),
    [(200, (100, 460, 360)), (350, (100, 460, 300)), (1000, (100, 1060, 300))],
    ids=["before the freeze", "during the freeze", "after the end"],
)
def test_an_extension_moves_only_a_freeze_that_has_not_begun(now, expected):
    assert times(controls.extended(ICPC, now, 60)) == expected


def test_a_contest_without_an_end_gets_one():
    assert controls.extended(Contest(), 50, 60).end == 110
    assert controls.extended(Contest(start=500), 50, 60).end == 560


def test_ending_leaves_more_time_until_it_is_ended_too():
    contest = controls.ended(controls.with_extra_time(ICPC, 150, 7, 90), 200)
    assert times(contest) == (100, 200, None)
    assert contest.is_open(250, 7) and not contest.is_open(200, 8) and not contest.has_ended(250)
    contest = controls.ended(contest, 250)
    assert contest.has_ended(250) and contest.is_open(249, 7) and not contest.is_open(250, 7)
    for now in (50, 250):
        with pytest.raises(InputError, match="not running"):
            controls.ended(contest, now)


def test_nothing_is_revealed_while_one_student_has_time_left():
    contest = controls.with_extra_time(structs.replace(ICPC, rule=ScoringRule.OI), 150, 7, 90)
    assert access_to(contest, 489, False).feedback is Feedback.NONE
    assert access_to(contest, 489, False).frozen
    assert access_to(contest, 490, False).feedback is Feedback.DIAGNOSIS


def test_only_unused_time_is_taken_back():
    contest = controls.with_extra_time(ICPC, 150, 7, 90)
    assert controls.with_extra_time(contest, 200, 7, 0).extra_seconds == {}
    assert controls.with_extra_time(contest, 430, 7, 0).extra_seconds == {7: 30}
    assert controls.with_extra_time(contest, 900, 7, 0).extra_seconds == {7: 90}


def test_freezing_twice_keeps_the_first_moment():
    assert controls.frozen(ICPC, 200).freeze == 200
    assert controls.frozen(ICPC, 350).freeze == 300


def test_a_time_set_on_the_site_holds_until_the_file_changes_it():
    extended = structs.replace(controls.extended(ICPC, 200, 60), private_scoreboard=True)
    assert times(reread(extended, 210, penalty_minutes=5)) == (100, 460, 360)
    assert reread(extended, 210, penalty_minutes=5).private_scoreboard
    assert times(reread(extended, 210, end=500, freeze=400)) == (100, 500, 400)
    assert times(reread(controls.ended(ICPC, 200), 210, start=250)) == (250, 400, 300)


def test_a_freeze_that_has_begun_stays():
    assert reread(ICPC, 310, end=1000, freeze=900).freeze == 300
    assert reread(ICPC, 310, freeze=None, rule=ScoringRule.IOI).freeze == 300
    assert reread(ICPC, 410, end=1000, freeze=900).freeze == 300
    assert reread(ICPC, 290, end=1000, freeze=900).freeze == 900
    assert reread(structs.replace(ICPC, freeze=None), 310).freeze is None


def test_an_old_freeze_does_not_outlive_its_contest():
    assert reread(ICPC, 410, start=2000, end=3000, freeze=2900).freeze == 2900
    assert reread(ICPC, 410, end=None, freeze=None).freeze is None

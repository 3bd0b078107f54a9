"""What the organiser is told before the files change a contest."""

import pytest
from msgspec import structs

from judge.contest.changes import changes_between
from judge.contest.overlap import guarded, held_back
from judge.contest.records import StoredContest, SubmissionRow
from judge.model import say
from judge.model.contest import Contest, ScoringRule
from tests.unit.values import english, summary

OI = Contest(rule=ScoringRule.OI, start=100, end=400, points={"p": 100})


def stored(contest=OI, **digests):
    digests = digests or {"p": "1"}
    problems = [structs.replace(summary(id_), title={"": id_[0]}) for id_ in digests]
    return StoredContest(contest, problems, contest, digests=digests)


def changes(new, old=None, now=300):
    rows = [SubmissionRow(n, 1, "a", False, "p", "a.c", n, 0, "AC", 1, 1) for n in (150, 250)]
    return changes_between(old or stored(), new, rows, now, "en")


def test_the_same_files_change_nothing():
    assert not changes(stored())
    assert not changes(stored(), StoredContest(OI, stored().problems))


@pytest.mark.parametrize(
    ("contest", "settings", "warnings"),
    [
        (Contest(), ["Rule", "Start", "End"], ["at once see results", "another rule"]),
        (structs.replace(OI, end=200), ["End"], ["ends at once", "at once see", "1 submission."]),
        (structs.replace(OI, start=350), ["Start"], ["closes until", "2 submissions."]),
        (structs.replace(OI, end=900), ["End"], []),
    ],
)
def test_each_change_is_listed_with_what_follows_from_it(contest, settings, warnings):
    found = changes(stored(contest))
    assert [say(each.what, "en") for each in found.settings] == settings
    said = english(found.consequences).splitlines()
    assert len(said) == len(warnings) and all(map(str.__contains__, said, warnings))


@pytest.mark.parametrize(
    ("digests", "successor", "is_renamed"),
    [
        ({"new": "1", "other": "2"}, "new", True),
        ({"p2": "2", "other": "3"}, "p2", False),
        ({"one": "1", "p2": "1"}, "p2", True),
        ({"one": "1", "two": "1"}, "", False),
        ({"other": "2"}, "", False),
    ],
)
def test_a_renamed_problem_is_known_by_its_tests_or_its_title(digests, successor, is_renamed):
    (gone,) = changes(stored(**digests)).leaving
    assert (gone.submissions, gone.successor, gone.is_renamed) == (2, successor, is_renamed)


def test_only_an_edited_problem_with_submissions_needs_rejudging():
    found = changes(stored(p="x", q="y"), stored(p="1", q="2"))
    assert [[each.id for each in part] for part in (found.edited, found.retested)] == [
        ["p", "q"],
        ["p"],
    ]


@pytest.mark.parametrize(
    ("other", "now", "is_held"),
    [
        (OI, 50, True),
        (OI, 399, True),
        (OI, 400, False),
        (Contest(points={"p": 1}), 50, False),
        (Contest(points={"p": 1}, start=100), 50, True),
        (Contest(points={"p": 1}, end=100), 50, True),
    ],
)
def test_a_contest_of_all_problems_lacks_those_that_another_guards(other, now, is_held):
    assert held_back(Contest(), [stored(other)], now) == ({"p"} if is_held else set())
    assert ("p" in guarded([stored(other)], now)) is is_held
    assert held_back(Contest(points={"p": 1}), [stored(other)], now) == set()

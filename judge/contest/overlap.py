"""Problems that are in several of a site's contests, where one could give another's away."""

from collections.abc import Iterable

from judge.contest.records import StoredContest
from judge.model.contest import Contest, ScoringRule


def guards_its_problems(contest: Contest, now: float) -> bool:
    """Whether it is still to come or under way. Practice without an end guards nothing."""
    is_open_practice = contest.rule is ScoringRule.PRACTICE and contest.end is None
    return not contest.has_started(now) or not (contest.has_ended(now) or is_open_practice)


def guarded(others: Iterable[StoredContest], now: float) -> dict[str, Contest]:
    """By problem, a contest that guards it."""
    guarding = (each for each in others if guards_its_problems(each.contest, now))
    return {problem.id: each.contest for each in guarding for problem in each.problems}


def held_back(contest: Contest, others: Iterable[StoredContest], now: float) -> frozenset[str]:
    """A contest without `problems:` has them all, but for those that another lists and guards."""
    listing = (each for each in others if each.contest.points and not contest.points)
    return frozenset(guarded(listing, now))

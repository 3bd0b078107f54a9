"""A term's keys in JSON. Every key here is part of the public contract."""

from typing import Any

from judge.model import in_locale
from judge.model.term import (
    Entry,
    MistakeMade,
    ProblemOutcome,
    TermContest,
    TermReport,
    TermSheet,
    TermStanding,
)
from judge.report.json_format import json_fields, notice_data, plain_number


def term_data(term: TermReport, locale: str) -> dict[str, Any]:
    return {
        "contests": [_contest(each, locale, isinstance(term, TermSheet)) for each in term.contests],
        "standings": [_standing(each, term.contests, locale) for each in term.standings],
        "hardest": [_problem(each, locale) for each in term.hardest],
        "notices": list(map(notice_data, term.notices)),
    }


def _percent(value: float | None) -> float | None:
    return plain_number(value and round(value, 2))


def _contest(contest: TermContest, locale: str, on_a_sheet: bool) -> dict[str, Any]:
    data: dict[str, Any] = {"name": contest.name, "title": in_locale(contest.title, locale)}
    data |= {"max_score": plain_number(contest.max_score), "icpc": contest.is_icpc}
    of_the_class = {"present": contest.present, "mean_percent": _percent(contest.mean_percent)}
    return data if on_a_sheet else data | of_the_class


def _standing(standing: TermStanding, contests: list[TermContest], locale: str) -> dict[str, Any]:
    entries = zip(contests, standing.entries, strict=True)
    return {
        "rank": standing.rank,
        "contestant": standing.student.name,
        "id": standing.student.id,
        "class": standing.student.class_name or None,
        "score": plain_number(standing.total),
        "mean_percent": _percent(standing.mean_percent),
        "trend": standing.trend and json_fields(standing.trend, "direction", "change"),
        "contests": {contest.name: entry and _entry(entry) for contest, entry in entries},
        "mistakes": [_mistake(each, locale) for each in standing.mistakes],
    }


def _entry(entry: Entry) -> dict[str, Any]:
    scores = {"score": plain_number(entry.standing.score), "percent": _percent(entry.percent)}
    return scores | json_fields(entry.standing, "penalty", "absent")


def _mistake(made: MistakeMade, locale: str) -> dict[str, Any]:
    return {
        **json_fields(made.mistake, "kind", "name"),
        "why": in_locale(made.mistake.why, locale) or None,
        "count": len(made.places),
        "places": [json_fields(each, "contest", "problem") for each in made.places],
    }


def _problem(outcome: ProblemOutcome, locale: str) -> dict[str, Any]:
    return {
        **json_fields(outcome.place, "contest", "problem"),
        "title": in_locale(outcome.title, locale),
        **json_fields(outcome, "present", "attempted", "solved"),
        "mean_percent": _percent(outcome.mean_percent),
        "commonest_mistake": outcome.commonest and _mistake(outcome.commonest, locale),
    }

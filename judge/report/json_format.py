"""The report for programs. Every key here is part of the public contract."""

import json
import re
from typing import Any

from judge.model import Text, in_locale, say
from judge.model.report import Notice, ProblemSummary, Standing
from judge.model.result import Result
from judge.model.student import Student
from judge.report.view import View

JSON_VERSION = 1
_TEST_KEYS = ("name", "verdict", "cpu_seconds", "wall_seconds", "memory_bytes", "message")


def as_data(view: View) -> dict[str, Any]:
    """The locale is that of titles and of the setter's words. Messages are always English."""
    results = enumerate(view.results)
    return {
        "format": JSON_VERSION,
        "sandbox": str(view.report.sandbox),
        "problems": [problem_data(problem, view.locale) for problem in view.report.problems],
        "results": [_result(each, view.owners.get(n), view.locale) for n, each in results],
        "errors": [say(error, "en") for error in view.report.errors],
        **view.json_keys(),
    }


def json_fields(value: object, *names: str) -> dict[str, Any]:
    """The named attributes, with messages in English and with enums as plain strings."""
    found = {name: getattr(value, name) for name in names}
    return found | {k: str(say(v, "en")) for k, v in found.items() if isinstance(v, Text)}


def problem_data(problem: ProblemSummary, locale: str) -> dict[str, Any]:
    return {
        "id": problem.id,
        "title": in_locale(problem.title, locale),
        **json_fields(problem, "kind", "time_limit_seconds", "memory_limit_bytes"),
        "max_score": plain_number(problem.points),
    }


def standing_data(standing: Standing) -> dict[str, Any]:
    data = json_fields(standing, "rank", "contestant") | {"score": plain_number(standing.score)}
    data |= {"id": standing.id, "class": standing.class_name or None, "absent": standing.absent}
    if standing.attempts:
        attempts = standing.attempts.items()
        data["attempts"] = {id_: json_fields(each, "tries", "minute") for id_, each in attempts}
    return data if standing.penalty is None else data | {"penalty": standing.penalty}


def notice_data(notice: Notice) -> dict[str, Any]:
    numbered = {"contestant_id": notice.id} if notice.id else {}
    return json_fields(notice, "contestant", "file", "message") | numbered


def plain_number(number: float | None) -> float | None:
    return int(number) if number is not None and number == int(number) else number


def _result(result: Result, owner: Student | None, locale: str) -> dict[str, Any]:
    diagnosis = None
    if found := result.diagnosis:
        diagnosis = json_fields(found, "solution", "why", "counterexample")
        diagnosis["why"] = in_locale(found.why, locale)
    return {
        **json_fields(result, "problem", "solution"),
        "contestant": owner.name if owner else None,
        **({"contestant_id": owner.id} if owner and owner.id else {}),
        **json_fields(result, "language", "verdict"),
        "score": plain_number(result.score),
        "expected": [verdict.value for verdict in result.expected],
        **json_fields(result, "as_expected", "objection", "cpu_seconds", "memory_bytes", "cached"),
        **json_fields(result, "message", "details"),
        "diagnosis": diagnosis,
        **explanation_data(result, "en"),
        "tests": [json_fields(test, *_TEST_KEYS) for test in result.tests],
        "groups": [
            json_fields(group, "name", "verdict", "cpu_seconds", "as_expected")
            | {"expected": [verdict.value for verdict in group.expected]}
            for group in result.groups
        ],
    }


def explanation_data(result: Result, locale: str) -> dict[str, Any]:
    findings = [
        json_fields(each, "kind", "file", "line") | {"message": say(each.message, locale)}
        for each in result.findings
    ]
    found = result.explanation and result.explanation.counterexample
    return {
        "findings": findings,
        "counterexample": json_fields(found, "input", "expected", "got") if found else None,
    }


def dumps(data: object) -> str:
    """Chinese stays readable; controls that JSON would let through to a terminal do not."""
    text = json.dumps(data, ensure_ascii=False, indent=1)
    return re.sub("[\x7f-\x9f\ud800-\udfff]", lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def render(view: View) -> str:
    return dumps(as_data(view))

"""A problem's documented approaches, right and wrong, once the contest is over."""

from typing import NamedTuple

from fastapi import APIRouter
from fastapi.responses import Response

from judge.explain.diagnosis import diagnosis_of
from judge.model import Translations, Verdict
from judge.model.problem import Problem
from judge.web.errors import ApiError
from judge.web.site import TheSite, TheVisitor

router = APIRouter(include_in_schema=False)


class Approach(NamedTuple):
    name: str
    is_right: bool
    verdicts: tuple[Verdict, ...]
    why: Translations
    counterexample: str
    sources: dict[str, str]


def approaches_to(problem: Problem) -> list[Approach]:
    """The right ones first. A counterexample that holds a hidden test is left out."""
    found = []
    for each in problem.solutions:
        if each.is_accepted or each.expectation.why:
            told = diagnosis_of(problem, each)
            example = "" if told.quotes_a_test else told.counterexample
            about = each.is_accepted, each.expectation.verdicts, told.why, example
            found.append(Approach(each.name, *about, each.source.as_text()))
    return sorted(found, key=lambda each: not each.is_right)


@router.get("/problems/{id_}/approaches")
def page(site: TheSite, visitor: TheVisitor, id_: str) -> Response:
    problem, summary = visitor.problem(id_)
    if not (visitor.is_organiser or visitor.sees_approaches(problem.id)):
        raise ApiError(404, "not_found")
    return site.page(visitor, "approaches", problem=summary, approaches=approaches_to(problem))

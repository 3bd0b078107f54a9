"""The organiser's pages. A module that is listed here is under /organiser, and closed to others."""

from fastapi import APIRouter, Depends

from judge.web.errors import ApiError
from judge.web.organiser import (
    class_list,
    codes,
    controls,
    overview,
    questions,
    rejudges,
    reloading,
    reports,
    students,
    submissions,
    testcases,
)
from judge.web.site import TheVisitor

_PARTS = (
    overview,
    reloading,
    controls,
    questions,
    class_list,
    codes,
    students,
    submissions,
    testcases,
    rejudges,
    reports,
)


async def _only_the_organiser(visitor: TheVisitor) -> None:
    if not visitor.signed_in().organiser:
        raise ApiError(403, "organiser_only")


router = APIRouter(include_in_schema=False, dependencies=[Depends(_only_the_organiser)])
for _part in _PARTS:
    router.include_router(_part.router, prefix="/organiser")

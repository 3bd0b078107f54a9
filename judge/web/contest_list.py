"""The list of the site's contests."""

from datetime import datetime
from typing import Any, Literal

from fastapi import APIRouter
from fastapi.responses import Response
from pydantic import BaseModel, Field

from judge.model import in_locale
from judge.model.contest import ScoringRule
from judge.web.api import Caller, Error, moment
from judge.web.site import TheSite, TheVisitor

router = APIRouter()


class ListedContest(BaseModel):
    name: str
    path: str = Field(description="Put this before any route to mean this contest.")
    title: str
    rule: ScoringRule
    phase: Literal["before", "running", "over"]
    start: datetime | None
    end: datetime | None


class ContestList(BaseModel):
    contests: list[ListedContest]


@router.get("/contests", include_in_schema=False)
def page(site: TheSite, visitor: TheVisitor) -> Response:
    return site.page(visitor, "contests", contests=visitor.in_each_contest())


@router.get("/api/contests", response_model=ContestList, responses={"4XX": {"model": Error}})
def contests(visitor: Caller) -> Any:
    listed = [
        {
            "name": each.live.name,
            "path": each.base,
            "title": in_locale(each.contest.title, visitor.locale),
            "rule": each.contest.rule,
            "phase": each.phase,
            "start": moment(each.contest.start),
            "end": moment(each.end),
        }
        for each in visitor.in_each_contest()
    ]
    return {"contests": listed}

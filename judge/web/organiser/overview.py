"""The organiser's first page."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import Response

from judge.report import ENDINGS
from judge.web.organiser.layout import page
from judge.web.site import TheSite, TheVisitor

router = APIRouter()


_PAGE = 100


@router.get("")
def overview(
    site: TheSite,
    visitor: TheVisitor,
    before: Annotated[int, Query(ge=0, lt=2**63)] = 2**62,
    done: str = "",
) -> Response:
    store, claims = visitor.live.store, site.contests.queue.claims
    latest, delays = store.latest(before, _PAGE + 1), claims.delays(store.name)
    return page(
        site,
        visitor,
        "overview",
        waiting=store.count_waiting(),
        running=claims.count_running(store.name),
        queue=[visitor.listed(row) for row in store.waiting(20)],
        delays=Counter(delays.values()),
        history=[visitor.listed(row) for row in latest[:_PAGE]],
        older=latest[_PAGE - 1].id if len(latest) > _PAGE else None,
        contestants=[each.student.label for each in site.accounts.contestants()],
        formats=ENDINGS,
        done=done if done in ("rejudging", "reloaded") else None,
    )

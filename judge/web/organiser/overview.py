"""The organiser's first page."""

from fastapi import APIRouter
from fastapi.responses import Response

from judge.contest.search import SubmissionFilter, SubmissionSearch
from judge.web.organiser.alerts import problem_warnings
from judge.web.organiser.layout import page
from judge.web.site import TheSite, TheVisitor

_LATEST = slice(0, 15)

router = APIRouter()


@router.get("")
def overview(site: TheSite, visitor: TheVisitor) -> Response:
    store, search = visitor.live.store, SubmissionSearch(visitor.live.store)
    return page(
        site,
        visitor,
        "overview",
        contestants=site.accounts.count_contestants(),
        present=len(site.accounts.signed_in()),
        waiting=store.count_waiting(),
        running=site.contests.queue.claims.count_running(store.name),
        counts=search.counts_by_verdict(),
        latest=[visitor.listed(row) for row in search.rows(SubmissionFilter(), _LATEST)],
        warnings=problem_warnings(visitor),
    )

"""A rejudge's progress and what it changed, and rejudging one submission."""

from fastapi import APIRouter
from fastapi.responses import Response

from judge.contest.rejudges import changes, rejudges
from judge.contest.rejudging import send_back
from judge.contest.schema import submissions
from judge.contest.sent_forms import is_first_sending
from judge.web.organiser.layout import PageNumber, page, paged, redirect
from judge.web.organiser.submissions import submission_row
from judge.web.site import FormKey, FormSender, TheSite, TheVisitor

router = APIRouter()


@router.get("/rejudges")
def progress(
    site: TheSite, visitor: TheVisitor, at: float | None = None, number: PageNumber = 1
) -> Response:
    """The rejudge that began `at`, or else the latest."""
    known = rejudges(visitor.live.store)
    chosen = next((each for each in known if each.began_at == at), known[0] if known else None)
    rows = changes(visitor.live.store, chosen.began_at) if chosen else []
    pairs = [(visitor.listed(old), visitor.listed(new)) for old, new in rows]
    # A problem's own score may be out of another sum now, and still earn the same.
    pairs = [(a, b) for a, b in pairs if (a.row.verdict, a.points) != (b.row.verdict, b.points)]
    changed = paged(len(pairs), number, pairs.__getitem__)
    return page(site, visitor, "rejudges", known=known, chosen=chosen, changed=changed)


@router.post("/submissions/{id_}/rejudge")
def rejudge_one(site: TheSite, visitor: FormSender, key: FormKey, id_: int) -> Response:
    row = submission_row(visitor, id_)
    with site.database.transaction() as connection:
        if is_first_sending(connection, key):
            send_back(connection, row.contest, submissions.c.id == row.id)
    site.contests.queue.wake()
    return redirect(visitor, "/rejudges")

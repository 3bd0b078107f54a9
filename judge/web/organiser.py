"""The organiser's pages."""

import io
import zipfile
from collections import Counter
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from judge.contest.accounts import ORGANISER
from judge.contest.database import DatabaseError
from judge.contest.roster import students_in
from judge.contest.served import handins, served_report
from judge.contest.visibility import sheet_for
from judge.model import InputError, JudgeError, msg, say, text_of
from judge.report import ENDINGS
from judge.report.formats import render, view_of
from judge.report.slips import render_slips
from judge.web.errors import ApiError
from judge.web.site import Field, Flag, FormSender, TheSite, TheVisitor

_PAGE = 100


async def _only_the_organiser(visitor: TheVisitor) -> None:
    if not visitor.signed_in().organiser:
        raise ApiError(403, "organiser_only")


router = APIRouter(
    prefix=f"/{ORGANISER}", include_in_schema=False, dependencies=[Depends(_only_the_organiser)]
)


@router.get("")
def overview(
    site: TheSite,
    visitor: TheVisitor,
    before: Annotated[int, Query(ge=0, lt=2**63)] = 2**62,
    done: str = "",
) -> Response:
    store, queue = visitor.live.store, site.contests.queue
    latest, delays = store.latest(before, _PAGE + 1), queue.delays()
    return site.page(
        visitor,
        "organiser",
        waiting=store.count_waiting(),
        running=len(queue.started.keys() - delays.keys()),
        queue=[visitor.listed(row) for row in store.waiting(20)],
        delays=Counter(delays.values()),
        history=[visitor.listed(row) for row in latest[:_PAGE]],
        older=latest[_PAGE - 1].id if len(latest) > _PAGE else None,
        contestants=[each.student.label for each in site.accounts.contestants()],
        formats=ENDINGS,
        done=done if done in ("rejudging", "reloaded") else None,
    )


def _changing(change: Callable[[], None], done: str) -> Response:
    try:
        change()
    except (InputError, JudgeError, OSError) as error:
        raise ApiError(422, "unchanged", text_of(error)) from None
    return RedirectResponse(f"/{ORGANISER}?done={done}", 303)


@router.post("/rejudge")
def rejudge(site: TheSite, visitor: FormSender, problem: Field) -> Response:
    id_ = visitor.problem(problem)[0].id
    return _changing(lambda: site.contests.reload(visitor.live, id_), "rejudging")


@router.post("/reload")
def reload(site: TheSite, visitor: FormSender) -> Response:
    return _changing(lambda: site.contests.reload(visitor.live), "reloaded")


@router.post("/codes")
def codes(site: TheSite, visitor: FormSender, names: Field = "", reset: Flag = False) -> Response:
    try:
        students = students_in(names, say(msg("names"), visitor.locale))
        with site.accounts.enrolling(students, reset) as done:
            notes = done.notes()
    except DatabaseError:
        raise
    except InputError as error:
        raise ApiError(422, "unchanged", text_of(error)) from None
    if not done.codes and not done.changes:
        raise ApiError(422, "no_new_names")
    if not done.codes:
        return site.page(visitor, "enrolled", notes=notes)
    title, address = visitor.contest.title, str(visitor.request.base_url)
    return HTMLResponse(render_slips(title, done.codes, address, visitor.locale, notes))


@router.get("/report")
def report(
    site: TheSite,
    visitor: TheVisitor,
    format_: Annotated[str, Query(alias="format")] = "html",
    contestant: str = "",
) -> Response:
    whole = served_report(site.database, visitor.live.store.name)
    if format_ not in ENDINGS:
        raise ApiError(404, "not_found")
    try:
        shown = sheet_for(whole, contestant) if contestant else whole
    except InputError:
        raise ApiError(404, "not_found") from None
    content = render(view_of(shown, visitor.locale), format_)
    if format_ == "html":
        return HTMLResponse(content)
    return _download(content, f"report{ENDINGS[format_]}")


@router.get("/handins.zip")
def archive(site: TheSite, visitor: TheVisitor) -> Response:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, data in handins(site.database, visitor.live.store.name):
            if data is None:
                zipped.mkdir(name)
            else:
                zipped.writestr(name, data)
    return _download(content.getvalue(), "handins.zip")


def _download(content: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type="application/octet-stream", headers=headers)

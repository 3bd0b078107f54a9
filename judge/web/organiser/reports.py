"""The contest's reports and hand-ins."""

import io
import zipfile
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, Response

from judge.contest.served import handins, served_report
from judge.contest.visibility import sheets_for
from judge.model import InputError, Text, msg
from judge.model.report import Report
from judge.report import ENDINGS
from judge.report.formats import render, view_of
from judge.web.errors import ApiError
from judge.web.organiser.downloads import download
from judge.web.organiser.layout import page
from judge.web.site import TheSite, TheVisitor

router = APIRouter()


@router.get("/reports")
def reports(site: TheSite, visitor: TheVisitor) -> Response:
    contestants = [] if "x-polling" in visitor.request.headers else site.accounts.contestants()
    return page(site, visitor, "reports", formats=ENDINGS, contestants=contestants)


@router.get("/report")
def report(
    site: TheSite,
    visitor: TheVisitor,
    format_: Annotated[str, Query(alias="format")] = "html",
    contestant: str = "",
    save: bool = False,
) -> Response:
    if format_ not in ENDINGS:
        raise ApiError(404, "not_found")
    shown: Report = served_report(site.database, visitor.live.store.name)
    what: list[Text] = [msg("report")]
    if contestant:
        try:
            student, shown = sheets_for(shown, contestant)[0]
        except InputError:
            raise ApiError(404, "not_found") from None
        what = [student.label, msg("feedback")]
    content = render(view_of(shown, visitor.locale), format_)
    if format_ == "html" and not save:
        return HTMLResponse(content)
    return download(visitor, content, what, ENDINGS[format_])


@router.get("/handins.zip")
def archive(site: TheSite, visitor: TheVisitor) -> Response:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, data in handins(site.database, visitor.live.store.name):
            if data is None:
                zipped.mkdir(name)
            else:
                zipped.writestr(name, data)
    return download(visitor, content.getvalue(), [msg("hand-ins")], ".zip")

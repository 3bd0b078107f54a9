"""The contest's reports and hand-ins."""

import io
import zipfile
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, Response

from judge.contest.served import handins, served_report
from judge.contest.visibility import sheet_for
from judge.model import InputError
from judge.report import ENDINGS
from judge.report.formats import render, view_of
from judge.web.errors import ApiError
from judge.web.site import TheSite, TheVisitor

router = APIRouter()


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

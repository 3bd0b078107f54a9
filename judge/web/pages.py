"""The contestants' pages.

Those that only read a few rows are `async`: handing them to a thread would cost more than they do.
"""

from fastapi import APIRouter
from fastapi.responses import Response

from judge.report.explanation import new_findings
from judge.web.listing import listing
from judge.web.site import TheSite, TheVisitor

router = APIRouter(include_in_schema=False)


@router.get("/live.js")
async def script(site: TheSite, v: str = "") -> Response:
    return site.assets.response("/live.js", v)


@router.get("/site.css")
async def style(site: TheSite, v: str = "") -> Response:
    return site.assets.response("/site.css", v)


@router.get("/")
async def problems(site: TheSite, visitor: TheVisitor) -> Response:
    rows = list(zip(visitor.problems(), visitor.own_cells(), strict=True))
    return site.page(visitor, "problems", rows=rows, practised=visitor.practised())


@router.get("/submissions")
async def history(site: TheSite, visitor: TheVisitor, problem: str = "") -> Response:
    shown = [each for each in visitor.history() if problem in ("", each.row.problem)]
    return site.page(visitor, "history", history=shown, problem=problem)


@router.get("/submissions/{id_}")
def submission(site: TheSite, visitor: TheVisitor, id_: int) -> Response:
    shown = visitor.submission(id_)
    findings = new_findings(shown.result) if shown.result else []
    lines = listing(shown.source or "", shown.row.file_name, findings)
    return site.page(visitor, "submission", shown=shown, lines=lines, copy=visitor.copy_of(id_))

"""Everyone's submissions, by student, problem and verdict."""

from pathlib import PurePosixPath
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import Response

from judge.contest.records import SubmissionRow
from judge.contest.search import SubmissionFilter, SubmissionSearch
from judge.contest.students import answers_to
from judge.model import in_locale
from judge.web.errors import ApiError
from judge.web.organiser.downloads import download
from judge.web.organiser.layout import PageNumber, page, paged
from judge.web.site import TheSite, TheVisitor
from judge.web.visitor import Visitor

router = APIRouter()


@router.get("/submissions")
def submissions(
    site: TheSite,
    visitor: TheVisitor,
    number: PageNumber = 1,
    student: Annotated[str, Query(pattern="^[0-9]{0,9}$")] = "",
    find: str = "",
    problem: str = "",
    verdict: str = "",
) -> Response:
    ids = [int(student)] if student else None
    if find.strip() and not student:
        everyone = site.accounts.contestants(with_withdrawn=True)
        ids = [each.id for each in everyone if answers_to(each.student, find)]
    wanted = SubmissionFilter(ids, problem, verdict)
    search = SubmissionSearch(visitor.live.store)
    found = paged(
        search.count(wanted), number, lambda part: [*map(visitor.listed, search.rows(wanted, part))]
    )
    chosen = site.accounts.contestant(int(student)) if student else None
    return page(site, visitor, "submissions", found=found, wanted=wanted, student=chosen, find=find)


def submission_row(visitor: Visitor, id_: int) -> SubmissionRow:
    if row := visitor.live.store.submission(id_):
        return row
    raise ApiError(404, "not_found")


@router.get("/submissions/{id_}/source")
def source(visitor: TheVisitor, id_: int) -> Response:
    """The bytes that were handed in."""
    row = submission_row(visitor, id_)
    titles = {each.id: in_locale(each.title, visitor.locale) for each in visitor.problems()}
    what = [row.label, titles.get(row.problem, row.problem), str(row.id)]
    ending = PurePosixPath(row.file_name).suffix
    return download(visitor, visitor.live.store.source(id_), what, ending)

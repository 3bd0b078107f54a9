"""The accounts: finding one, and renaming, withdrawing or giving a new code to it."""

from typing import Annotated

from fastapi import APIRouter, Depends
from fastapi.responses import Response

from judge.contest.records import Account
from judge.contest.roster import check_student
from judge.contest.search import SubmissionFilter, SubmissionSearch
from judge.contest.spreadsheets import cleaned
from judge.contest.students import answers_to
from judge.model import InputError, msg
from judge.model.student import Student
from judge.web.errors import ApiError
from judge.web.organiser.codes import Maker, maker_for
from judge.web.organiser.layout import PageNumber, page, paged, redirect, refusing
from judge.web.site import Field, Flag, FormSender, Site, TheSite, TheVisitor
from judge.web.visitor import Visitor

_LATEST = slice(0, 10)

router = APIRouter()


def _student(site: TheSite, id_: int) -> Account:
    if found := site.accounts.contestant(id_):
        return found
    raise ApiError(404, "not_found")


TheStudent = Annotated[Account, Depends(_student)]


@router.get("/students")
def students(
    site: TheSite,
    visitor: TheVisitor,
    number: PageNumber = 1,
    find: str = "",
    only: str = "",
    done: str = "",
) -> Response:
    everyone, present = site.accounts.contestants(with_withdrawn=True), site.accounts.signed_in()
    found = [e for e in everyone if answers_to(e.student, find)] if find else everyone
    if only == "withdrawn":
        found = [each for each in found if each.withdrawn]
    elif only == "away":
        found = [each for each in found if not (each.withdrawn or each.id in present)]
    return page(
        site,
        visitor,
        "students",
        found=paged(len(found), number, found.__getitem__),
        has_any=bool(everyone),
        present=present,
        counts=SubmissionSearch(visitor.live.store).counts_by_account(),
        find=find,
        only=only,
        done=done,
    )


@router.get("/students/{id_}")
def student(site: TheSite, visitor: TheVisitor, account: TheStudent, done: str = "") -> Response:
    return _page(site, visitor, account, account.student, done)


def _page(
    site: Site,
    visitor: Visitor,
    account: Account,
    draft: Student,
    done: str = "",
    error: ApiError | None = None,
) -> Response:
    search, own = SubmissionSearch(visitor.live.store), SubmissionFilter([account.id])
    return page(
        site,
        visitor,
        "students_one",
        error=error,
        student=account,
        draft=draft,
        done=done,
        has_slip=bool(site.accounts.codes_by(maker_for(site, visitor), account.id)),
        total=search.count(own),
        latest=[visitor.listed(row) for row in search.rows(own, _LATEST)],
    )


@router.post("/students/{id_}")
def rename(
    site: TheSite,
    visitor: FormSender,
    account: TheStudent,
    name: Field = "",
    number: Field = "",
    class_name: Field = "",
) -> Response:
    name, number, class_name = cleaned([name, number, class_name])
    new = Student(name, number or None, class_name)
    try:
        with refusing():
            if not name:
                raise InputError(msg("a student needs a name"))
            check_student(new)
            site.accounts.rename(account.id, new)
    except ApiError as error:
        return _page(site, visitor, account, new, error=error)
    return redirect(visitor, f"/students/{account.id}?done=saved")


@router.post("/students/{id_}/withdraw")
def withdraw(
    site: TheSite, visitor: FormSender, account: TheStudent, back: Flag = False
) -> Response:
    site.accounts.set_withdrawn(account.id, not back)
    return redirect(visitor, f"/students/{account.id}")


@router.post("/students/{id_}/code")
def new_code(site: TheSite, visitor: FormSender, account: TheStudent, maker: Maker) -> Response:
    site.accounts.replace_codes([account], maker)
    return redirect(visitor, f"/slips?batch={maker.batch}&student={account.id}")

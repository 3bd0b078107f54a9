"""Making and replacing codes, and their slips."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.responses import Response

from judge.contest.codes import CodeMaker
from judge.contest.enrolment import owners_of
from judge.contest.roster import read_text
from judge.model import Text, msg, say
from judge.model.student import Student
from judge.report.slips import render_list
from judge.web import addresses
from judge.web.errors import ApiError
from judge.web.organiser.downloads import download
from judge.web.organiser.layout import page, redirect, refusing
from judge.web.site import Field, Flag, FormKey, FormSender, Site, TheSite, TheVisitor
from judge.web.visitor import Visitor

router = APIRouter()


def maker_for(site: Site, visitor: Visitor, batch: str = "") -> CodeMaker:
    return CodeMaker(visitor.request.cookies[site.cookie], batch)


async def _maker(site: TheSite, visitor: FormSender, key: FormKey) -> CodeMaker:
    return maker_for(site, visitor, key)


Maker = Annotated[CodeMaker, Depends(_maker)]


@router.get("/codes")
def form(site: TheSite, visitor: TheVisitor) -> Response:
    return page(site, visitor, "students_codes", names="")


@router.post("/codes")
def codes(
    site: TheSite, visitor: FormSender, maker: Maker, names: Field = "", reset: Flag = False
) -> Response:
    notes: list[Text] = []
    try:
        with refusing():
            students = read_text(names, say(msg("the list"), visitor.locale)).students
            if reset:
                owners = owners_of(students, site.accounts.contestants(with_withdrawn=True))
                made = site.accounts.replace_codes(owners, maker)
            else:
                with site.accounts.enrolling(students, False, maker=maker) as done:
                    made, notes = done.codes, done.notes()
                if not (made or notes or maker.batch):
                    raise ApiError(422, "no_new_names")
    except ApiError as error:
        return page(site, visitor, "students_codes", error=error, names=names)
    if maker.batch:
        return redirect(visitor, f"/slips?batch={maker.batch}")
    # A program's request has no form's id, and gets the slips at once.
    return _slips_page(site, visitor, made, {}, None, notes)


@router.get("/slips")
def slips(
    site: TheSite,
    visitor: TheVisitor,
    batch: Annotated[str, Query(pattern="^[0-9a-f]*$")] = "",
    student: int | None = None,
    address: str | None = None,
    as_csv: Annotated[bool, Query(alias="csv")] = False,
) -> Response:
    """The codes that this session has made, as far as they still work."""
    is_polling = "x-polling" in visitor.request.headers
    made = {} if is_polling else site.accounts.codes_by(maker_for(site, visitor, batch), student)
    if as_csv:
        return download(visitor, render_list(made, "csv", visitor.locale), [msg("codes")], ".csv")
    return _slips_page(site, visitor, made, {"batch": batch, "student": student}, address)


def _slips_page(
    site: Site,
    visitor: Visitor,
    made: Mapping[Student, str],
    chosen: Mapping[str, object],
    typed: str | None,
    notes: Sequence[Text] = (),
) -> Response:
    own = str(visitor.request.base_url).rstrip("/")
    is_reached = addresses.is_for_others(own)
    others = addresses.urls_for_others(*site.listening_on, addresses.interface_addresses())
    offered = [f"{each}{visitor.base}/" for each in ([own] if is_reached else others)]
    address = next(iter(offered), "") if typed is None else typed.strip()
    return page(
        site,
        visitor,
        "students_slips",
        codes=made,
        chosen=chosen,
        notes=notes,
        offered=offered,
        slip_address=address if addresses.is_for_others(address) else "",
        is_closed=not is_reached and addresses.is_closed_to_others(site.listening_on[0]),
    )

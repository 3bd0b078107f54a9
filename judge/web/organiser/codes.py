"""Making codes, and their slips."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from judge.contest.database import DatabaseError
from judge.contest.roster import students_in
from judge.model import InputError, msg, say, text_of
from judge.report.slips import render_slips
from judge.web.errors import ApiError
from judge.web.site import Field, Flag, FormSender, TheSite

router = APIRouter()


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

"""Reading the contest's files again, and rejudging a problem."""

from collections.abc import Callable

from fastapi import APIRouter
from fastapi.responses import Response

from judge.model import InputError, JudgeError, text_of
from judge.web.errors import ApiError
from judge.web.organiser.layout import redirect
from judge.web.site import Field, FormSender, TheSite
from judge.web.visitor import Visitor

router = APIRouter()


def _changing(visitor: Visitor, change: Callable[[], None], done: str) -> Response:
    try:
        change()
    except (InputError, JudgeError, OSError) as error:
        raise ApiError(422, "unchanged", text_of(error)) from None
    return redirect(visitor, f"?done={done}")


@router.post("/rejudge")
def rejudge(site: TheSite, visitor: FormSender, problem: Field) -> Response:
    id_ = visitor.problem(problem)[0].id
    return _changing(visitor, lambda: site.contests.reload(visitor.live, id_), "rejudging")


@router.post("/reload")
def reload(site: TheSite, visitor: FormSender) -> Response:
    return _changing(visitor, lambda: site.contests.reload(visitor.live), "reloaded")

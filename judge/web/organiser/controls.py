"""The organiser's control of a contest: its times, its freeze and what is shown."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response
from msgspec import structs

from judge.contest import controls
from judge.contest.database import DatabaseError
from judge.model import InputError, text_of
from judge.model.contest import Contest
from judge.web.errors import ApiError
from judge.web.organiser.layout import page, redirect
from judge.web.site import Flag, FormKey, FormSender, Site, TheSite, TheVisitor
from judge.web.visitor import Visitor

_MAX_MINUTES = 366 * 24 * 60

router = APIRouter(prefix="/contest")


@router.get("")
def contest(site: TheSite, visitor: TheVisitor, done: str = "", student: int = 0) -> Response:
    return _page(site, visitor, done=done, student=student)


def _page(
    site: Site, visitor: Visitor, error: ApiError | None = None, done: str = "", student: int = 0
) -> Response:
    contests = site.contests
    return page(
        site,
        visitor,
        "contest",
        error=error,
        done=done,
        students=site.accounts.contestants(),
        student=student,
        unserved=[name for name in contests.names() if name not in contests.by_name],
        max_minutes=_MAX_MINUTES,
    )


def _change(
    site: Site, visitor: Visitor, control: Callable[[Contest, float], Contest], key: str = ""
) -> Response:
    try:
        visitor.live.change(control, key)
    except DatabaseError:
        raise
    except InputError as error:
        return _page(site, visitor, ApiError(409, "unchanged", text_of(error)))
    site.contests.queue.wake()
    return redirect(visitor, "/contest?done=changed")


@router.post("/start")
def start(site: TheSite, visitor: FormSender, key: FormKey, keep_length: Flag = False) -> Response:
    return _change(site, visitor, partial(controls.started, keep_length=keep_length), key)


@router.post("/extend")
def extend(
    site: TheSite,
    visitor: FormSender,
    key: FormKey,
    minutes: Annotated[int, Form(ge=1, le=_MAX_MINUTES)],
) -> Response:
    return _change(site, visitor, partial(controls.extended, seconds=minutes * 60), key)


@router.post("/end")
def end(site: TheSite, visitor: FormSender, key: FormKey) -> Response:
    return _change(site, visitor, controls.ended, key)


@router.post("/freeze")
def freeze(site: TheSite, visitor: FormSender) -> Response:
    return _change(site, visitor, controls.frozen)


@router.post("/unfreeze")
def unfreeze(site: TheSite, visitor: FormSender) -> Response:
    return _change(site, visitor, lambda contest, _: structs.replace(contest, freeze=None))


@router.post("/more-time")
def more_time(
    site: TheSite,
    visitor: FormSender,
    student: Annotated[int, Form()],
    minutes: Annotated[int, Form(ge=0, le=_MAX_MINUTES)],
) -> Response:
    if student not in (each.id for each in site.accounts.contestants()):
        raise ApiError(404, "not_found")
    control = partial(controls.with_extra_time, account=student, seconds=minutes * 60)
    return _change(site, visitor, control)


@router.post("/shown")
def shown(
    site: TheSite,
    visitor: FormSender,
    private_scoreboard: Flag = False,
    shows_approaches: Flag = False,
) -> Response:
    def control(contest: Contest, _: float) -> Contest:
        return structs.replace(
            contest, private_scoreboard=private_scoreboard, shows_approaches=shows_approaches
        )

    return _change(site, visitor, control)

"""The web application: its routes, and how it answers what it will not or cannot do."""

import time

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from judge.contest.database import DatabaseError
from judge.model import Warn, external, located, text_of
from judge.version import VERSION
from judge.web import (
    api,
    approaches,
    contest_list,
    news,
    organiser,
    pages,
    problem_page,
    questions,
    scoreboard_page,
    signing_in,
    trial_api,
    trial_page,
)
from judge.web.errors import ApiError
from judge.web.guard import RequestGuard
from judge.web.prefix import ContestPrefix
from judge.web.site import Site

_WARNING_SECONDS = 10


def create_app(site: Site, warn: Warn) -> FastAPI:
    # FastAPI's own documentation pages would load scripts from elsewhere.
    app = FastAPI(title="judge", version=VERSION, docs_url=None, redoc_url=None)
    app.state.site = site
    contestants = pages, problem_page, trial_page, signing_in, approaches, contest_list, questions
    for part in (news, api, scoreboard_page, trial_api, *contestants, organiser):
        app.include_router(part.router)

    quiet_until = 0.0

    def refuse(request: Request, error: Exception) -> Response:
        nonlocal quiet_until
        # Every open page asks every few seconds.
        if isinstance(error, DatabaseError) and time.monotonic() > quiet_until:
            quiet_until = time.monotonic() + _WARNING_SECONDS
            warn(text_of(error))
        return site.refuse(request, _as_api_error(error))

    for kind in (ApiError, RequestValidationError, HTTPException, DatabaseError):
        app.add_exception_handler(kind, refuse)
    app.add_middleware(RequestGuard, refuse=site.refuse)
    app.add_middleware(ContestPrefix, contests=site.contests)
    return app


def _as_api_error(error: Exception) -> ApiError:
    if isinstance(error, ApiError):
        return error
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])).encode(errors="replace").decode()
        return ApiError(422, "bad_request", located(place[:80], external(first["msg"])))
    if isinstance(error, HTTPException):
        reason = "not_found" if error.status_code == 404 else "bad_request"
        return ApiError(error.status_code, reason, external(error.detail))
    return ApiError(503, "not_stored")

"""Signing in and out."""

import re

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from judge.contest.accounts import SESSION_SECONDS
from judge.web.errors import ApiError
from judge.web.site import Field, FormSender, TheSite, TheVisitor, Typed

# Browsers take //host and /\host for another site, and skip tabs and line breaks.
_OWN_PATH = re.compile(r"/(?!/)[!-\[\]-~]*")

router = APIRouter(include_in_schema=False)


def own_path(given: str) -> str:
    """Empty unless it is a path of this site."""
    return given if _OWN_PATH.fullmatch(given) else ""


@router.get("/sign-in")
def sign_in_form(site: TheSite, visitor: TheVisitor, next: str = "") -> Response:
    return site.sign_in_page(visitor, own_path(next))


@router.post("/sign-in")
def sign_in(
    site: TheSite, unsent: Typed, visitor: TheVisitor, code: Field = "", next: Field = ""
) -> Response:
    onward = own_path(next)
    try:
        account = site.account_with(code, visitor.request)
    except ApiError as error:
        return site.sign_in_page(visitor, onward, error, unsent, code=code)
    first = f"{visitor.base}/organiser" if account.organiser else f"{visitor.base}/"
    # 307 takes the form along. Its token is out of date, so it is shown and not yet acted on.
    response = RedirectResponse(onward or first, 307 if unsent and onward else 303)
    response.set_cookie(
        site.cookie,
        site.accounts.open_session(account),
        max_age=SESSION_SECONDS,
        httponly=True,
        secure=visitor.request.scope["scheme"] == "https",
        samesite="lax",
    )
    return response


@router.post("/sign-out")
def sign_out(request: Request, site: TheSite, visitor: FormSender) -> Response:
    site.accounts.close_session(request.cookies[site.cookie])
    response = RedirectResponse(f"{visitor.base}/sign-in", 303)
    response.delete_cookie(site.cookie)
    return response

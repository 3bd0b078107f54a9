"""What the routes share: who is asking, in which locale, and how a page is made."""

import hashlib
import hmac
import secrets
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import Depends, Form, Request
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from judge.contest.accounts import Accounts
from judge.contest.database import DatabaseError
from judge.contest.records import Account
from judge.i18n import LOCALES
from judge.model import say
from judge.web.contests import LiveContests
from judge.web.errors import ApiError
from judge.web.rates import RateLimit
from judge.web.scoreboards import ScoreboardCache
from judge.web.templating import site_assets, site_environment
from judge.web.visitor import Visitor, locale_of, stamp_of

Field = Annotated[str, Form()]
Flag = Annotated[bool, Form()]

_WRONG_CODES = RateLimit(20, "too_many_sign_ins")  # from one address


class Site:
    def __init__(self, contests: LiveContests, port: int):
        self.contests, self.database = contests, contests.database
        self.accounts = Accounts(self.database)
        # Browsers share cookies between a host's ports, where other contests may run.
        self.cookie = f"judge-{self.database.kind.identity or port}"
        self._boards = ScoreboardCache(self.accounts)
        self.assets = site_assets()
        self.templates = {locale: site_environment(locale, self.assets) for locale in LOCALES}

    def account_with(self, code: str, request: Request) -> Account:
        """A right code always works: a classroom shares its address, and no code can be guessed."""
        if account := self.accounts.with_code(code):
            return account
        with self.database.transaction() as connection:
            _WRONG_CODES.spend(connection, request.client.host if request.client else "")
        raise ApiError(401, "wrong_code")

    def visitor(self, request: Request, code: str | None = None) -> Visitor:
        """Signed in by `code`, or else by the session's cookie."""
        token = request.cookies.get(self.cookie)
        if code is not None:
            account: Account | None = self.account_with(code, request)
        else:
            account = self.accounts.with_token(token) if token else None
        self.contests.refresh()
        live = self.contests.by_name[request.scope.get("contest", self.contests.default.name)]
        return Visitor(self.contests, live, self._boards, account, request)

    def form_token(self, request: Request) -> str:
        """Another site cannot read the cookie, so it cannot work this out."""
        return hashlib.sha256(f"form {request.cookies.get(self.cookie)}".encode()).hexdigest()

    def page(self, visitor: Visitor, name: str, status: int = 200, **context: object) -> Response:
        request = visitor.request
        context |= {"visitor": visitor, "title": visitor.contest.title, "here": name}
        context |= {"base": visitor.base, "form_id": secrets.token_hex(16)}
        context |= {"token": self.form_token(request), "polling": "x-polling" in request.headers}
        context["stamps"] = getattr(request.state, "stamps", {})
        context["other_language"] = _in_other_language(visitor)
        template = self.templates[visitor.locale].get_template(f"{name}.html")
        response = HTMLResponse(template.render(context), status)
        if request.query_params.get("lang") in self.templates and not context["polling"]:
            response.set_cookie("lang", visitor.locale, max_age=10**7, samesite="lax")
        return response

    def refuse(self, request: Request, error: ApiError) -> Response:
        message = say(error.message, locale_of(request))
        response: Response
        if request.scope["path"].removeprefix(request.scope["root_path"]).startswith("/api/"):
            response = JSONResponse({"error": error.reason, "message": message}, error.status)
            if error.status == 401:
                response.headers["WWW-Authenticate"] = "Bearer"
        elif error.reason == "sign_in_first" and request.method == "GET":
            response = RedirectResponse(f"{quote(request.scope['root_path'])}/sign-in", 303)
        else:
            try:
                visitor = self.visitor(request)
                response = self.page(visitor, "refused", error.status, problem_text=message)
            except DatabaseError:  # even the site's frame needs it
                page = self.templates[locale_of(request)].get_template("unavailable.html")
                response = HTMLResponse(page.render(text=ApiError(503, "not_stored").message), 503)
        response.headers.update(error.headers)
        return response


def _in_other_language(visitor: Visitor) -> str:
    """The address of this page, or of the first page if this one answers a form."""
    request, chosen = visitor.request, {"lang": "en" if visitor.locale == "zh" else "zh"}
    if request.method != "GET":
        return f"{visitor.base}/?{urlencode(chosen)}"
    return f"?{urlencode(dict(request.query_params) | chosen)}"


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]


async def _visitor(request: Request, site: TheSite) -> Visitor:
    visitor = site.visitor(request)
    if request.method == "GET":
        # Before the page's data is read, so that no change can fall between the two.
        request.state.stamps = visitor.stamps() | {"session": stamp_of(site.form_token(request))}
    return visitor


TheVisitor = Annotated[Visitor, Depends(_visitor)]


async def _form_sender(site: TheSite, visitor: TheVisitor, token: Field = "") -> Visitor:
    visitor.signed_in()
    expected = site.form_token(visitor.request).encode()
    if not hmac.compare_digest(token.encode(errors="replace"), expected):
        raise ApiError(403, "cross_site")
    return visitor


FormSender = Annotated[Visitor, Depends(_form_sender)]


async def _form_key(request: Request, form_id: Field = "") -> str:
    """The same only for the same page's form with the same contents, or empty without an id."""
    fields = [each for each in (await request.form()).multi_items() if isinstance(each[1], str)]
    described = ascii((request.scope["path"], fields))
    return hashlib.sha256(described.encode()).hexdigest() if form_id else ""


FormKey = Annotated[str, Depends(_form_key)]

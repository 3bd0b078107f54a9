"""What the routes share: who is asking, in which locale, and how a page is made."""

import hashlib
import hmac
import secrets
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import Depends, Form, Request
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from judge.contest.accounts import Accounts
from judge.contest.codes import mistake_in
from judge.contest.database import DatabaseError
from judge.contest.records import Account
from judge.i18n import LOCALES
from judge.model import msg, say
from judge.web.contests import LiveContests
from judge.web.errors import ApiError
from judge.web.pace import PollingPace
from judge.web.rates import RateLimit
from judge.web.scoreboards import ScoreboardCache
from judge.web.templating import site_assets, site_environment
from judge.web.unsent import Unsent
from judge.web.visitor import Visitor, locale_of, stamp_of

Field = Annotated[str, Form()]
Flag = Annotated[bool, Form()]

_WRONG_CODES = RateLimit(20, "too_many_sign_ins")  # from one address
_NEW_SESSION = msg("You have signed in anew since you opened the form. Check this, and send it.")


class Site:
    def __init__(self, contests: LiveContests, host: str, port: int):
        self.listening_on = host, port
        self.contests, self.database = contests, contests.database
        self.accounts = Accounts(self.database)
        # Browsers share cookies between a host's ports, where other contests may run.
        self.cookie = f"judge-{self.database.kind.identity or port}"
        self._boards = ScoreboardCache(self.accounts)
        self._pace = PollingPace(self.accounts)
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

    def page_visitor(self, request: Request) -> Visitor:
        """Notes the stamps before the page's data is read, so that no change falls between."""
        visitor = self.visitor(request)
        if request.method == "GET":
            session = stamp_of(self.form_token(request))
            request.state.stamps = visitor.stamps() | {"session": session}
        return visitor

    def form_token(self, request: Request) -> str:
        """Another site cannot read the cookie, so it cannot work this out."""
        return hashlib.sha256(f"form {request.cookies.get(self.cookie)}".encode()).hexdigest()

    def page(self, visitor: Visitor, name: str, status: int = 200, **context: object) -> Response:
        request = visitor.request
        context |= {"visitor": visitor, "title": visitor.contest.title, "here": name}
        context |= {"base": visitor.base, "form_id": secrets.token_hex(16)}
        context |= {"token": self.form_token(request), "polling": "x-polling" in request.headers}
        context |= {"stamps": getattr(request.state, "stamps", {}), "pause": self._pace.pause()}
        context |= _other_language(visitor) | {"address": _address_of(request)}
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
            base, wanted = quote(request.scope["root_path"]), _address_of(request)
            onward = "" if wanted == f"{base}/" else f"?{urlencode({'next': wanted})}"
            response = RedirectResponse(f"{base}/sign-in{onward}", 303)
        else:
            unsent = getattr(request.state, "unsent", None)
            try:
                response = self._refusal(self.visitor(request), error, unsent)
            except DatabaseError:  # even the site's frame needs it
                page = self.templates[locale_of(request)].get_template("unavailable.html")
                text = ApiError(503, "not_stored").message
                response = HTMLResponse(page.render(text=text, unsent=unsent), 503)
        response.headers.update(error.headers)
        return response

    def _refusal(self, visitor: Visitor, error: ApiError, unsent: Unsent | None) -> Response:
        if error.reason == "sign_in_first":
            onward = _address_of(visitor.request) if unsent else ""
            return self.sign_in_page(visitor, onward, None if unsent else error, unsent, status=401)
        text = _NEW_SESSION if unsent and error.reason == "cross_site" else error.message
        return self.page(visitor, "refused", error.status, problem_text=text, unsent=unsent)

    def sign_in_page(
        self,
        visitor: Visitor,
        onward: str,
        error: ApiError | None = None,
        unsent: Unsent | None = None,
        status: int = 200,
        code: str = "",
    ) -> Response:
        """`onward` is the address that signing in leads to."""
        hint = mistake_in(code) if error and error.reason == "wrong_code" else None
        shown = {"onward": onward, "unsent": unsent, "code": code[:80], "hint": hint}
        status = error.status if error else status
        page = self.page(visitor, "sign_in", status, problem_text=error and error.message, **shown)
        page.headers.update(error.headers if error else {})
        return page


def _address_of(request: Request) -> str:
    query = urlencode(request.query_params.multi_items())
    return quote(request.scope["path"]) + f"?{query}" * bool(query)


def _other_language(visitor: Visitor) -> dict[str, str]:
    """Its link leads to this page, or to the first page if this one answers a form."""
    locale, name = ("en", "English") if visitor.locale == "zh" else ("zh", "中文")
    link = f"{visitor.base}/?lang={locale}"
    if visitor.request.method == "GET":
        link = f"?{urlencode(dict(visitor.request.query_params) | {'lang': locale})}"
    return {"other_locale": locale, "other_name": name, "other_language": link}


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]


async def _visitor(request: Request, site: TheSite) -> Visitor:
    return site.page_visitor(request)


TheVisitor = Annotated[Visitor, Depends(_visitor)]


async def _unsent(request: Request) -> Unsent | None:
    """Also notes it in the request, so that a refusal can give the text back."""
    request.state.unsent = unsent = Unsent.of(await request.form())
    return unsent


Typed = Annotated[Unsent | None, Depends(_unsent)]


async def _form_sender(site: TheSite, _: Typed, visitor: TheVisitor, token: Field = "") -> Visitor:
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

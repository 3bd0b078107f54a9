"""The contestants' pages."""

from fastapi import APIRouter, Request, UploadFile
from fastapi.responses import RedirectResponse, Response
from markupsafe import Markup

from judge.contest.accounts import SESSION_SECONDS
from judge.web.errors import ApiError
from judge.web.intake import TEXT, checked, take
from judge.web.site import Field, FormSender, Site, TheSite, TheVisitor
from judge.web.visitor import Visitor

router = APIRouter(include_in_schema=False)


@router.get("/live.js")
async def script(site: TheSite, v: str = "") -> Response:
    return site.assets.response("/live.js", v)


@router.get("/site.css")
async def style(site: TheSite, v: str = "") -> Response:
    return site.assets.response("/site.css", v)


@router.get("/sign-in")
def sign_in_form(site: TheSite, visitor: TheVisitor) -> Response:
    return site.page(visitor, "sign_in", problem_text=None)


@router.post("/sign-in")
def sign_in(site: TheSite, visitor: TheVisitor, code: Field = "") -> Response:
    response: Response
    try:
        account = site.account_with(code, visitor.request)
    except ApiError as error:
        response = site.page(visitor, "sign_in", error.status, problem_text=error.message)
        response.headers.update(error.headers)
        return response
    response = RedirectResponse("/organiser" if account.organiser else "/", 303)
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
def sign_out(request: Request, site: TheSite, _: FormSender) -> Response:
    site.accounts.close_session(request.cookies[site.cookie])
    response = RedirectResponse("/sign-in", 303)
    response.delete_cookie(site.cookie)
    return response


@router.get("/")
def problems(site: TheSite, visitor: TheVisitor) -> Response:
    rows = list(zip(visitor.problems(), visitor.own_cells(), strict=True))
    return site.page(visitor, "problems", rows=rows)


@router.get("/problems/{id_}")
def problem(site: TheSite, visitor: TheVisitor, id_: str) -> Response:
    return _problem_page(site, visitor, id_)


def _problem_page(
    site: Site,
    visitor: Visitor,
    id_: str,
    error: ApiError | None = None,
    draft: tuple[str, str] = ("", ""),
) -> Response:
    problem, summary = visitor.problem(id_)
    history = visitor.history()
    languages = visitor.live.languages_for(problem)
    # A program's form starts with the language that the contestant used last.
    used = (each.id for shown in history for each in languages if each.owns(shown.row.file_name))
    usual = next(used, "cpp") if summary.kind in ("program", "interactive") else TEXT
    return site.page(
        visitor,
        "problem",
        error.status if error else 200,
        problem=summary,
        number=[each.id for each in visitor.problems()].index(problem.id) + 1,
        languages=languages,
        history=[each for each in history if each.row.problem == problem.id],
        problem_text=error and error.message,
        draft=draft[0],
        chosen=draft[1] or usual,
    )


@router.post("/problems/{id_}")
def submit(
    site: TheSite,
    visitor: FormSender,
    id_: str,
    source: Field = "",
    language: Field = TEXT,
    form_id: Field = "",
    file: UploadFile | None = None,
) -> Response:
    problem, _ = visitor.problem(id_)
    try:
        if file and file.filename:
            if source.strip():
                raise ApiError(422, "one_or_the_other")
            content, name = file.file.read(), file.filename
            # The ending decides, except that it cannot tell one Python from another.
            pythons = [e.id for e in visitor.live.languages_for(problem) if e.family == "python"]
            chosen = language if language in pythons and name.lower().endswith(".py") else None
        else:
            content = source.replace("\r\n", "\n").encode(errors="replace")
            name, chosen = None, language
        submission = checked(visitor.live, problem, content, name, chosen)
        number = take(visitor, problem, submission, form_id)
    except ApiError as error:  # the form comes back with the text in it
        response = _problem_page(site, visitor, id_, error, (source, language))
        response.headers.update(error.headers)
        return response
    return RedirectResponse(f"{visitor.base}/submissions/{number}", 303)


@router.get("/submissions")
def history(site: TheSite, visitor: TheVisitor) -> Response:
    return site.page(visitor, "history", history=visitor.history())


@router.get("/submissions/{id_}")
def submission(site: TheSite, visitor: TheVisitor, id_: int) -> Response:
    return site.page(visitor, "submission", shown=visitor.submission(id_))


@router.get("/scoreboard")
def scoreboard(site: TheSite, visitor: TheVisitor) -> Response:
    board, locale = visitor.board(), visitor.locale
    with board.rendering:
        if locale not in board.tables:
            template = site.templates[locale].get_template("board.html")
            board.tables[locale] = Markup(
                template.render(board=board, rule=visitor.contest.rule, base=visitor.base)
            )
    return site.page(visitor, "scoreboard", board=board, table=board.tables[locale])

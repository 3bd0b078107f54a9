"""A problem's page, and its form: what the box holds, and what happens when it is sent."""

from typing import Annotated, NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Query, UploadFile
from fastapi.responses import RedirectResponse, Response

from judge.contest.drafts import Draft, DraftStore
from judge.i18n import LOCALES
from judge.languages.mismatch import apparent_language, is_plain_answer
from judge.languages.registry import Language
from judge.model import Text
from judge.model.encoding import decode
from judge.model.problem import Kind, Problem
from judge.model.trial import TrialResult
from judge.model.units import format_bytes
from judge.web.errors import ApiError
from judge.web.guard import MAX_UPLOAD_BYTES
from judge.web.intake import TEXT, checked, take
from judge.web.rates import RateLimit
from judge.web.site import Field, FormSender, Site, TheSite, TheVisitor
from judge.web.visitor import Visitor

_SAVING = RateLimit(120, "too_many_drafts")

router = APIRouter(include_in_schema=False)


class Doubt(NamedTuple):
    """Why the sender is asked before a submission is taken. None stands for a typed answer."""

    chosen: Language | None
    apparent: Language | None


class TrialForm(NamedTuple):
    sample: int = 1  # 0 is the sender's own input
    input: str = ""
    result: TrialResult | None = None
    refusal: Text | None = None
    doubt: Doubt | None = None


@router.get("/problems/{id_}")
async def problem(
    site: TheSite,
    visitor: TheVisitor,
    id_: str,
    earlier: Annotated[int | None, Query(alias="from")] = None,
    replace: bool = False,
) -> Response:
    """The box holds the draft, or a copy of an earlier submission if that loses no draft."""
    draft = _drafts(visitor, visitor.problem(id_)[0]).read()
    if earlier is None:
        return problem_page(site, visitor, id_, draft)
    copy = visitor.copy_of(earlier)
    if draft.source and draft.source != copy.source and not replace:
        return problem_page(site, visitor, id_, draft, earlier=earlier)
    return problem_page(site, visitor, id_, copy, earlier=earlier, is_copy=True, replace=replace)


def problem_page(
    site: Site,
    visitor: Visitor,
    id_: str,
    draft: Draft,
    error: ApiError | None = None,
    status: int = 200,
    **more: object,
) -> Response:
    problem, summary = visitor.problem(id_)
    history, languages = visitor.history(), visitor.live.languages_for(problem)
    offered = [TEXT] * (problem.kind is Kind.ANSWER) + [each.id for each in languages]
    used = (visitor.live.languages.of_file(each.row.file_name) for each in history)
    preferred = [draft.language, TEXT, *(each.id for each in used if each), "cpp", *offered]
    usual = {"earlier": None, "is_copy": False, "replace": False, "doubt": None}
    response = site.page(
        visitor,
        "problem",
        error.status if error else status,
        problem=summary,
        number=visitor.numbered[problem.id][0],
        languages=languages,
        has_trials=visitor.may_try(problem),
        history=[each for each in history if each.row.problem == problem.id],
        problem_text=error and error.message,
        draft=draft,
        chosen=next((each for each in preferred if each in offered), TEXT),
        **{**usual, "trial": TrialForm(), **more},
    )
    response.headers.update(error.headers if error else {})
    return response


@router.post("/problems/{id_}")
def submit(
    site: TheSite,
    visitor: FormSender,
    id_: str,
    source: Field = "",
    language: Field = TEXT,
    send_as: Field = "",
    form_id: Field = "",
    file: UploadFile | None = None,
) -> Response:
    """`send_as` answers a doubt about the language. If refused, the text comes back in the form."""
    problem, _ = visitor.problem(id_)
    typed = read = Draft(source.replace("\r\n", "\n"), send_as or language, visitor.now)
    try:
        content, name, chosen = from_form(visitor, problem, typed, file)
        if name is not None:
            read = _uploaded(visitor, name, content)
        if not send_as and (doubt := doubt_about(visitor, problem, read)):
            return problem_page(site, visitor, id_, read, status=422, doubt=doubt)
        submission = checked(visitor.live, problem, content, name, chosen)
        number = take(visitor, problem, submission, form_id)
    except ApiError as error:
        return problem_page(site, visitor, id_, typed, error)
    if name is None:
        _drafts(visitor, problem).forget()
    return RedirectResponse(f"{visitor.base}/submissions/{number}", 303)


def from_form(
    visitor: Visitor, problem: Problem, typed: Draft, file: UploadFile | None
) -> tuple[bytes, str | None, str | None]:
    """The content, its file's name and the language that was chosen for it."""
    if not (file and file.filename):
        return typed.source.encode(errors="replace"), None, typed.language
    if typed.source.strip():
        raise ApiError(422, "one_or_the_other")
    # The ending decides, except that it cannot tell one Python from another.
    pythons = [each.id for each in visitor.live.languages_for(problem) if each.family == "python"]
    is_chosen = typed.language in pythons and file.filename.lower().endswith(".py")
    return file.file.read(), file.filename, typed.language if is_chosen else None


@router.post("/problems/{id_}/draft")
def keep(visitor: FormSender, id_: str, source: Field = "", language: Field = TEXT) -> Response:
    """Called by the script at sign-out, or without scripts by the other language's button."""
    problem, text = visitor.problem(id_)[0], source.replace("\r\n", "\n")
    if len(text) > MAX_UPLOAD_BYTES:
        raise ApiError(413, "too_large", format_bytes(MAX_UPLOAD_BYTES))
    known = visitor.live.languages.named(language)
    with visitor.live.store.database.transaction() as connection:
        _SAVING.spend(connection, visitor.signed_in().id)
        draft = Draft(text, known.id if known else TEXT, visitor.now)
        _drafts(visitor, problem).save(connection, draft)
    if (locale := visitor.request.query_params.get("lang")) not in LOCALES:
        return Response(status_code=204)
    return RedirectResponse(f"{visitor.base}/problems/{quote(problem.id)}?lang={locale}", 303)


def _drafts(visitor: Visitor, problem: Problem) -> DraftStore:
    live = visitor.live
    return DraftStore(live.store.database, live.name, visitor.signed_in().id, problem.id)


def _uploaded(visitor: Visitor, name: str, content: bytes) -> Draft:
    """Without text if it is too large, or not text."""
    text = decode(content) if len(content) <= MAX_UPLOAD_BYTES else None
    language = visitor.live.languages.of_file(name)
    return Draft(text or "", language.id if language else TEXT, visitor.now)


def doubt_about(visitor: Visitor, problem: Problem, draft: Draft) -> Doubt | None:
    is_taken = visitor.may_submit and 0 < len(draft.source.strip()) <= MAX_UPLOAD_BYTES
    if problem.kind is Kind.COMPLETION or not is_taken:
        return None
    languages = visitor.live.languages
    chosen = languages.named(draft.language)
    if id_ := apparent_language(draft.source, chosen):
        # Such as PyPy, where the contest has no other Python.
        apparent, offered = languages.named(id_), visitor.live.languages_for(problem)
        kin = (each for each in offered if apparent and each.family == apparent.family)
        others = (each for each in kin if each is not chosen and each.id != "c")
        return Doubt(chosen, apparent if apparent in offered else next(others, apparent))
    is_known = chosen is not None and chosen.family != "other"
    if problem.kind is Kind.ANSWER and is_known and is_plain_answer(draft.source):
        return Doubt(chosen, None)
    return None

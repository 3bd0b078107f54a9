"""Answering questions, and making announcements."""

from fastapi import APIRouter
from fastapi.responses import Response

from judge.contest.questions import Question
from judge.web.errors import ApiError
from judge.web.organiser.layout import PageNumber, page, paged, redirect
from judge.web.questions import checked_text
from judge.web.site import Field, Flag, FormSender, Site, TheSite, TheVisitor
from judge.web.visitor import Visitor

router = APIRouter()


@router.get("/questions")
@router.get("/announcements")  # the address of the page that refuses one
def questions(site: TheSite, visitor: TheVisitor, number: PageNumber = 1) -> Response:
    return _list(site, visitor, number)


def _list(
    site: Site,
    visitor: Visitor,
    number: int = 1,
    draft: tuple[str, str] = ("", ""),
    error: ApiError | None = None,
) -> Response:
    asked = visitor.questions()
    waiting = [each for each in reversed(asked) if each.answer is None]
    answered = [each for each in asked if each.answer is not None]
    return page(
        site,
        visitor,
        "questions",
        error=error,
        asked=paged(len(asked), number, [*waiting, *answered].__getitem__),
        announced=visitor.announcements(),
        chosen=draft[0],
        draft=draft[1],
    )


@router.post("/announcements")
def announce(site: TheSite, visitor: FormSender, problem: Field = "", text: Field = "") -> Response:
    try:
        about = visitor.problem(problem)[0].id if problem else None
        visitor.question_store.announce(about, checked_text(text))
    except ApiError as error:
        return _list(site, visitor, 1, (problem, text), error)
    return redirect(visitor, "/questions#announcements")


@router.post("/announcements/{id_}/remove")
def remove(visitor: FormSender, id_: int) -> Response:
    visitor.question_store.remove_announcement(id_)
    return redirect(visitor, "/questions#announcements")


def _question(visitor: Visitor, id_: int) -> Question:
    if found := visitor.question_store.question(id_):
        return found
    raise ApiError(404, "not_found")


@router.get("/questions/{id_}")
def question(site: TheSite, visitor: TheVisitor, id_: int) -> Response:
    found = _question(visitor, id_)
    return page(site, visitor, "question", question=found, draft=found.answer or "")


@router.post("/questions/{id_}")
def answer(
    site: TheSite, visitor: FormSender, id_: int, text: Field = "", for_all: Flag = False
) -> Response:
    found = _question(visitor, id_)
    try:
        visitor.question_store.answer(id_, checked_text(text), for_all)
    except ApiError as error:
        return page(site, visitor, "question", error=error, question=found, draft=text)
    return redirect(visitor, "/questions")

"""A contestant's questions and the announcements, as a page and in the API."""

from datetime import datetime
from typing import Any

from fastapi import APIRouter
from fastapi.responses import RedirectResponse, Response
from msgspec.structs import asdict
from pydantic import BaseModel, ConfigDict
from pydantic import Field as Described

from judge.contest.questions import Question
from judge.model import escape_controls
from judge.web.api import Caller, Error
from judge.web.errors import ApiError
from judge.web.rates import RateLimit
from judge.web.site import Field, FormSender, Site, TheSite, TheVisitor
from judge.web.visitor import Visitor

MAX_CHARACTERS = 2000

_RATE = RateLimit(5, "too_many_questions")
_MAX_UNANSWERED = 10

router = APIRouter(responses={"4XX": {"model": Error}})


def checked_text(given: str) -> str:
    """Raises ApiError if it is empty or too long."""
    text = given.replace("\r\n", "\n").strip()
    if not text:
        raise ApiError(422, "no_text")
    if len(text) > MAX_CHARACTERS:
        raise ApiError(413, "too_long", str(MAX_CHARACTERS))
    return escape_controls(text)


def _ask(visitor: Visitor, problem: str | None, given: str) -> int:
    """The question's id. The same one again, while it has no answer, is not stored twice."""
    account, store = visitor.signed_in(), visitor.question_store
    about, text = visitor.problem(problem)[0].id if problem else None, checked_text(given)
    with visitor.live.store.database.transaction() as connection:
        unanswered = store.unanswered_of(connection, account.id)
        if earlier := unanswered.get((about, text)):
            return earlier
        if len(unanswered) >= _MAX_UNANSWERED:
            raise ApiError(429, "too_many_unanswered", str(len(unanswered)))
        _RATE.spend(connection, account.id)
        return store.ask(connection, account.id, about, text)


@router.get("/questions", include_in_schema=False)
def page(site: TheSite, visitor: TheVisitor, problem: str = "") -> Response:
    if visitor.is_organiser:
        return RedirectResponse(f"{visitor.base}/organiser/questions", 303)
    return _page(site, visitor, problem)


def _page(
    site: Site, visitor: Visitor, problem: str, draft: str = "", error: ApiError | None = None
) -> Response:
    announced, asked = visitor.announcements(), visitor.questions()
    times = [*(each.made_at for each in announced), *(each.answered_at or 0 for each in asked)]
    read_until, latest = visitor.activity.read_until, max(times, default=0)
    # A page that updates itself may have nobody in front of it.
    if latest > read_until and "x-polling" not in visitor.request.headers:
        visitor.mark_read(latest)
    return site.page(
        visitor,
        "questions",
        error.status if error else 200,
        announced=announced,
        asked=sorted(asked, key=lambda each: each.answered_at or each.asked_at, reverse=True),
        read_until=read_until,
        chosen=problem,
        draft=draft,
        problem_text=error and error.message,
    )


@router.post("/questions", include_in_schema=False)
def send(site: TheSite, visitor: FormSender, problem: Field = "", text: Field = "") -> Response:
    try:
        id_ = _ask(visitor, problem, text)
    except ApiError as error:
        return _page(site, visitor, problem, text, error)
    return RedirectResponse(f"{visitor.base}/questions#question-{id_}", 303)


class NewQuestion(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    problem: str | None = Described(None, description="Its id or title; none for a general one.")
    text: str


class QuestionData(BaseModel):
    id: int
    contestant: str | None = Described(description="Null for another contestant's question.")
    problem: str | None
    text: str
    asked_at: datetime
    answer: str | None
    answered_at: datetime | None
    for_all: bool


class QuestionList(BaseModel):
    questions: list[QuestionData]


class AnnouncementData(BaseModel):
    id: int
    problem: str | None
    text: str
    made_at: datetime


class AnnouncementList(BaseModel):
    announcements: list[AnnouncementData]


@router.post("/api/questions", status_code=201, response_model=QuestionData)
def ask(visitor: Caller, question: NewQuestion) -> Any:
    stored = visitor.question_store.question(_ask(visitor, question.problem, question.text))
    assert stored
    return _data(stored)


@router.get("/api/questions", response_model=QuestionList)
def questions(visitor: Caller) -> Any:
    """The caller's own and those answered for all, the latest first; for the organiser, all."""
    return {"questions": list(map(_data, visitor.questions()))}


@router.get("/api/announcements", response_model=AnnouncementList)
def announcements(visitor: Caller) -> Any:
    """The latest first."""
    return {"announcements": list(map(asdict, visitor.announcements()))}


def _data(question: Question) -> dict[str, Any]:
    return asdict(question) | {"contestant": question.asker and question.asker.name}

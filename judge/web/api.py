"""The JSON API. Every route and key here is part of the public contract."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from judge.model import Verdict, in_locale, msg, say
from judge.model.contest import ScoringRule
from judge.model.explanation import FindingKind
from judge.report import json_format, statement
from judge.report.json_format import JSON_VERSION
from judge.web.errors import ApiError
from judge.web.intake import TEXT, checked, take
from judge.web.site import TheSite
from judge.web.visitor import Status, VisibleSubmission, Visitor

Number = int | float


class Error(BaseModel):
    error: str = Field(description="A fixed word for programs, such as `too_many_submissions`.")
    message: str


class ContestData(BaseModel):
    title: str
    rule: ScoringRule
    phase: Literal["before", "running", "over"]
    now: datetime
    start: datetime | None
    end: datetime | None
    freeze: datetime | None


class ProblemData(BaseModel):
    id: str
    title: str
    kind: str
    time_limit_seconds: float | None
    memory_limit_bytes: int
    max_score: Number | None


class ProblemList(BaseModel):
    problems: list[ProblemData]


class SampleData(BaseModel):
    input: str
    output: str


class StatementData(ProblemData):
    statement: str = Field(description="Markdown.")
    template: str | None
    input_file: str | None
    output_file: str | None
    samples: list[SampleData]
    languages: list[str]


class HandIn(BaseModel):
    """Give `answer`, or `source` with `language` or `file_name`."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    problem: str
    answer: str | None = Field(None, description="A typed answer, or a completion.")
    source: str | None = None
    language: str | None = None
    file_name: str | None = None


class SubmissionData(BaseModel):
    id: int
    contestant: str
    problem: str
    file_name: str
    received_at: datetime
    late: bool = Field(description="Practice after the end, which counts for nothing.")
    status: Status = Field(description="`withheld` while the rule hides results.")
    verdict: Verdict | None
    score: Number | None


class SubmissionList(BaseModel):
    submissions: list[SubmissionData]


class DiagnosisData(BaseModel):
    why: str
    counterexample: str


class FindingData(BaseModel):
    kind: FindingKind
    file: str
    line: int | None
    message: str


class CounterexampleData(BaseModel):
    input: str
    expected: str
    got: str


class TestData(BaseModel):
    name: str
    verdict: Verdict


class SubmissionDetail(SubmissionData):
    source: str
    message: str = ""
    details: str = ""
    diagnosis: DiagnosisData | None = None
    tests: list[TestData] = []
    explaining: bool = Field(False, description="The findings and the counterexample are to come.")
    findings: list[FindingData] = []
    counterexample: CounterexampleData | None = None


class StandingData(BaseModel):
    rank: int
    contestant: str
    id: str | None = Field(description="The student number.")
    class_name: str | None = Field(alias="class")
    score: Number = Field(description="Under the ICPC rule, the problems solved.")
    penalty: int | None = Field(None, description="Minutes; only under the ICPC rule.")


class ScoreboardData(BaseModel):
    format: int
    withheld: bool = Field(description="Before the start, or while the rule hides results.")
    frozen: bool
    standings: list[StandingData]


router = APIRouter(prefix="/api", responses={"4XX": {"model": Error}})

_bearer = HTTPBearer(auto_error=False, description="The personal code.")


async def _caller(
    request: Request,
    site: TheSite,
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
) -> Visitor:
    """A browser's cookie may read, but only a code may submit."""
    if given is None and request.method != "GET":
        raise ApiError(401, "sign_in_first")
    return site.visitor(request, given.credentials if given else None)


Caller = Annotated[Visitor, Depends(_caller)]


def moment(time: float | None) -> datetime | None:
    return None if time is None else datetime.fromtimestamp(time, UTC)


@router.get("/contest", response_model=ContestData)
def contest(visitor: Caller) -> Any:
    times = {key: moment(getattr(visitor.contest, key)) for key in ("start", "freeze")}
    times["end"] = moment(visitor.end)
    title = in_locale(visitor.contest.title, visitor.locale)
    state = {"rule": visitor.contest.rule, "phase": visitor.phase, "now": moment(visitor.now)}
    return {"title": title, **state, **times}


@router.get("/problems", response_model=ProblemList)
def problems(visitor: Caller) -> Any:
    """Empty before the start."""
    return {"problems": [json_format.problem_data(e, visitor.locale) for e in visitor.problems()]}


@router.get("/problems/{id}", response_model=StatementData)
def problem(visitor: Caller, id: str) -> Any:
    whole, summary = visitor.problem(id)
    languages = [each.id for each in visitor.live.languages_for(whole)]
    return statement.as_data(summary, visitor.locale, None) | {"languages": languages}


@router.post("/submissions", status_code=201, response_model=SubmissionData)
def submit(visitor: Caller, handed_in: HandIn) -> Any:
    """Once this has answered, the submission is stored and will get a result."""
    whole, _ = visitor.problem(handed_in.problem)
    if (handed_in.answer is None) == (handed_in.source is None):
        raise ApiError(422, "bad_request", msg("give either answer or source"))
    content = (handed_in.answer or handed_in.source or "").encode(errors="replace")
    language = handed_in.language if handed_in.answer is None else TEXT
    submission = checked(visitor.live, whole, content, handed_in.file_name, language)
    id_ = take(visitor, whole, submission)
    return _listed(visitor.submission(id_))


@router.get("/submissions", response_model=SubmissionList)
def submissions(visitor: Caller) -> Any:
    """The caller's own, the latest first; for the organiser, everyone's."""
    return {"submissions": [_listed(each) for each in visitor.history(everyone=True)]}


@router.get("/submissions/{id}", response_model=SubmissionDetail)
def submission(visitor: Caller, id: int) -> Any:
    shown = visitor.submission(id)
    data = _listed(shown) | {"source": shown.source, "explaining": shown.explaining}
    if result := shown.result:
        data |= {"message": say(result.message, visitor.locale), "details": result.details}
        data["tests"] = [{"name": test.name, "verdict": test.verdict} for test in result.tests]
        data |= json_format.explanation_data(result, visitor.locale)
        if found := result.diagnosis:
            why = in_locale(found.why, visitor.locale)
            data["diagnosis"] = {"why": why, "counterexample": found.counterexample}
    return data


@router.get("/scoreboard", response_model=ScoreboardData, response_model_exclude_unset=True)
def scoreboard(visitor: Caller) -> Any:
    """Needs no code, unless the organiser has made it private."""
    board = visitor.board()
    standings = [json_format.standing_data(row.standing) for row in board.rows]
    state = {"withheld": board.withheld, "frozen": board.frozen}
    return {"format": JSON_VERSION, **state, "standings": standings}


def _listed(shown: VisibleSubmission) -> dict[str, Any]:
    data = json_format.json_fields(shown.row, "id", "contestant", "problem", "file_name", "verdict")
    data |= {"received_at": moment(shown.row.received_at), "status": shown.status}
    data["late"] = shown.row.late
    return data | {"score": json_format.plain_number(shown.points)}

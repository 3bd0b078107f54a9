"""The API's trial runs. Every route and key here is part of the public contract."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field
from starlette.concurrency import run_in_threadpool

from judge.model import Verdict, msg, say
from judge.web.api import Caller, Error
from judge.web.errors import ApiError
from judge.web.intake import checked
from judge.web.trials import trial_on, tried

router = APIRouter(prefix="/api", responses={"4XX": {"model": Error}})


class TrialRequest(BaseModel):
    """Give `input` or `sample`. With neither, the input is empty."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    problem: str
    source: str
    language: str | None = None
    file_name: str | None = None
    input: str | None = None
    sample: int | None = Field(None, description="Counted from 1. Its output is checked.")


class TrialData(BaseModel):
    output: str = Field(description="Its first 64 KB.")
    verdict: Verdict | None = Field(description="Null if it ended in order on a given input.")
    message: str
    details: str = Field(description="The compiler's words, or the error stream.")
    exit_code: int | None
    cpu_seconds: float
    memory_bytes: int


@router.post("/trials", response_model=TrialData)
async def trial(visitor: Caller, asked: TrialRequest) -> Any:
    """Runs a program once, within the problem's limits. It counts for nothing."""
    problem, _ = await run_in_threadpool(visitor.problem, asked.problem)
    if asked.input is not None and asked.sample is not None:
        raise ApiError(422, "bad_request", msg("give either input or sample"))
    source = asked.source.encode(errors="replace")
    submission = checked(visitor.live, problem, source, asked.file_name, asked.language)
    result = await tried(
        visitor, problem, submission, trial_on(problem, asked.sample, asked.input or "")
    )
    test = result.test
    return {
        "output": result.output,
        "verdict": None if test.verdict is Verdict.AC and asked.sample is None else test.verdict,
        "message": say(test.message, visitor.locale),
        "details": test.error_text,
        "exit_code": result.exit_code,
        "cpu_seconds": test.cpu_seconds,
        "memory_bytes": test.memory_bytes,
    }

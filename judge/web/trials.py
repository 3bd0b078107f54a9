"""Trial runs: who may have one, and when. They are stored nowhere."""

import asyncio
import time
from contextlib import ExitStack

from msgspec import structs
from starlette.concurrency import run_in_threadpool

from judge.contest.claims import TurnTakenError
from judge.formats.summary import shown_samples
from judge.grading.compilation import is_typed_answer
from judge.model import InputError, JudgeError, text_of
from judge.model.problem import Problem
from judge.model.result import TestResult
from judge.model.submission import Submission
from judge.model.trial import Trial, TrialResult
from judge.model.units import format_bytes
from judge.sandbox.run import Cancelled
from judge.web.errors import ApiError
from judge.web.guard import MAX_UPLOAD_BYTES
from judge.web.rates import RateLimit
from judge.web.visitor import Visitor

# Apart from the submissions' count, so that trying never costs a submission.
_RATE = RateLimit(20, "too_many_trials")
_WAIT_SECONDS, _LOOK_SECONDS = 20, 0.2


def trial_on(problem: Problem, sample: int | None, given: str) -> Trial:
    """On a sample, counted from 1, or else on the given input."""
    if sample is not None:
        if not 0 < sample <= len(samples := shown_samples(problem)):
            raise ApiError(404, "no_such_sample")
        return Trial(test=samples[sample - 1].name)
    data = given.replace("\r\n", "\n").encode(errors="replace")
    if len(data) > MAX_UPLOAD_BYTES:
        raise ApiError(413, "input_too_large", format_bytes(MAX_UPLOAD_BYTES))
    return Trial(input=data + b"\n" if data and not data.endswith(b"\n") else data)


async def tried(
    visitor: Visitor, problem: Problem, submission: Submission, trial: Trial
) -> TrialResult:
    """As a contestant may see it."""
    if is_typed_answer(problem, submission):
        raise ApiError(422, "nothing_to_run")
    if not visitor.may_submit:
        raise ApiError(403, "no_trials_now")
    if not visitor.may_try(problem):
        raise ApiError(403, "no_trials_here")
    turn = await _turn(visitor)
    try:
        result = await run_once(visitor, problem, submission, trial)
    finally:
        await run_in_threadpool(turn.close)
    test = result.test
    usage = test.cpu_seconds, test.wall_seconds, test.memory_bytes
    shown = TestResult("", test.verdict, *usage, test.public_message, error_text=test.error_text)
    return structs.replace(result, test=shown)


async def _turn(visitor: Visitor) -> ExitStack:
    """Waits until nothing else of this contestant's is running."""
    account, contests, turn = visitor.signed_in().id, visitor.contests, ExitStack()

    def spend() -> None:
        with contests.database.transaction() as connection:
            _RATE.spend(connection, account)

    await run_in_threadpool(spend)
    # How long a submission takes can tell how many tests it passed.
    beside = visitor.has_withheld_results()
    give_up_at = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < give_up_at:
        try:
            await run_in_threadpool(
                turn.enter_context, contests.queue.claims.turn_of(account, beside)
            )
            return turn
        except TurnTakenError:
            await asyncio.sleep(_LOOK_SECONDS)
    raise ApiError(429, "turn_taken", retry_after=_WAIT_SECONDS)


async def run_once(
    visitor: Visitor, problem: Problem, submission: Submission, trial: Trial
) -> TrialResult:
    """With all that a checker says. No thread waits for it."""
    contests = visitor.contests
    policy = structs.replace(contests.call.policy, awaited=True)
    try:
        return await asyncio.wrap_future(
            contests.backend.try_once(problem, submission, trial, policy)
        )
    except (InputError, JudgeError, OSError, Cancelled) as error:
        contests.call.observer.warn(text_of(error))
        raise ApiError(503, "not_run", text_of(error) if visitor.is_organiser else "") from None

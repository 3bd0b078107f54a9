"""One test of a submission: its input, its answer, and what the program prints on it."""

from typing import Literal

from fastapi import APIRouter
from fastapi.responses import Response
from starlette.concurrency import run_in_threadpool

from judge.formats.summary import start_of
from judge.formats.test_data import clean_blocks, input_blocks
from judge.grading.compilation import is_typed_answer
from judge.model.problem import Problem, Test
from judge.model.result import Result, TestResult
from judge.model.trial import Trial, TrialResult
from judge.web.errors import ApiError
from judge.web.organiser.downloads import download
from judge.web.organiser.layout import page
from judge.web.site import TheSite, TheVisitor
from judge.web.trials import run_once
from judge.web.visitor import VisibleSubmission, Visitor

router = APIRouter(prefix="/submissions/{id_}/tests/{number}")


def _found(
    visitor: Visitor, id_: int, number: int
) -> tuple[VisibleSubmission, TestResult, Problem, Test]:
    """`number` counts the tests of the submission's result from 1."""
    shown = visitor.submission(id_)
    if not shown.result or not 0 < number <= len(shown.result.tests):
        raise ApiError(404, "not_found")
    judged, problem = shown.result.tests[number - 1], visitor.problem(shown.row.problem)[0]
    if (test := next((each for each in problem.tests if each.name == judged.name), None)) is None:
        raise ApiError(404, "test_is_gone")
    return shown, judged, problem, test


@router.get("")
async def testcase(site: TheSite, visitor: TheVisitor, id_: int, number: int) -> Response:
    """Outputs are too large to keep, so the program is run again."""
    shown, judged, problem, test = await run_in_threadpool(_found, visitor, id_, number)
    submission, error = await run_in_threadpool(visitor.live.store.handed_in, shown.row), None
    again: TrialResult | None = TrialResult(judged, shown.source or "")
    if not is_typed_answer(problem, submission):
        try:
            again = await run_once(visitor, problem, submission, Trial(test=test.name))
        except ApiError as refused:
            again, error = None, refused

    def rendered() -> Response:
        mismatch = again.test.mismatch if again else None
        return page(
            site,
            visitor,
            "submission_test",
            error=error,
            shown=shown,
            number=number,
            judged=judged,
            again=again,
            is_typed=is_typed_answer(problem, submission),
            is_interactive=problem.interactor is not None,
            given=start_of(problem, test.input),
            answer=start_of(problem, test.answer),
            difference=Result(
                problem="",
                solution="",
                verdict=judged.verdict,
                failed_test=test.name,
                mismatch=mismatch,
            ),
        )

    return await run_in_threadpool(rendered)


@router.get("/{part}")
def file(visitor: TheVisitor, id_: int, number: int, part: Literal["in", "ans"]) -> Response:
    _, _, problem, test = _found(visitor, id_, number)
    answer = clean_blocks(test.answer, problem.encoding)
    blocks = input_blocks(test.input, problem) if part == "in" else answer
    return download(
        visitor, b"".join(blocks), [problem.id, test.name.replace("/", "-")], f".{part}"
    )

"""A trial run from a problem's form."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import Response
from starlette.concurrency import run_in_threadpool

from judge.contest.drafts import Draft
from judge.model.trial import TrialResult
from judge.web.errors import ApiError
from judge.web.intake import TEXT, checked
from judge.web.problem_page import TrialForm, doubt_about, from_form, problem_page
from judge.web.site import Field, FormSender, TheSite
from judge.web.trials import trial_on, tried

router = APIRouter(include_in_schema=False)


@router.post("/problems/{id_}/trial")
async def trial(
    site: TheSite,
    visitor: FormSender,
    id_: str,
    source: Field = "",
    language: Field = TEXT,
    sample: Annotated[int, Form()] = 0,
    given: Annotated[str, Form(alias="input")] = "",
    file: UploadFile | None = None,
) -> Response:
    """Sample 0 is the sender's own input. The page comes back with all that was typed."""
    problem, _ = await run_in_threadpool(visitor.problem, id_)
    typed = Draft(source.replace("\r\n", "\n"), language, visitor.now)
    result: TrialResult | None = None
    error: ApiError | None = None
    try:
        submission = checked(visitor.live, problem, *from_form(visitor, problem, typed, file))
        result = await tried(visitor, problem, submission, trial_on(problem, sample or None, given))
    except ApiError as refused:
        error = refused
    has_failed = result is not None and result.test.failed
    doubt = await run_in_threadpool(doubt_about, visitor, problem, typed) if has_failed else None
    form = TrialForm(sample, given, result, error.message if error else None, doubt)
    page = partial(problem_page, site, visitor, id_, typed, status=error.status if error else 200)
    return await run_in_threadpool(page, trial=form)

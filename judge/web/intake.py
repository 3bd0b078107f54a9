"""Taking a submission: what is refused, and what its file is called."""

import re
from pathlib import PurePosixPath

from judge.contest.records import HandedIn
from judge.grading.compilation import check_fit
from judge.model import InputError, escape_controls
from judge.model.problem import Kind, Problem
from judge.model.submission import Source, Submission
from judge.model.units import format_bytes
from judge.web.errors import ApiError
from judge.web.guard import MAX_UPLOAD_BYTES
from judge.web.live import LiveContest
from judge.web.rates import RateLimit
from judge.web.visitor import Visitor

TEXT = "text"  # the "language" of a typed answer or a completion

_RATE = RateLimit(20, "too_many_submissions")
_MAX_WAITING = 10
_RETRY_SECONDS = 10


def checked(
    live: LiveContest, problem: Problem, content: bytes, file_name: str | None, language: str | None
) -> Submission:
    """Its file name decides its language. Raises ApiError if it cannot be judged."""
    if len(content) > MAX_UPLOAD_BYTES:
        raise ApiError(413, "too_large", format_bytes(MAX_UPLOAD_BYTES))
    if not content.strip():
        raise ApiError(422, "empty")
    name = _file_name(live, problem, file_name, language)
    _check(live, problem, submission := Submission(name, Source({name: content})))
    return submission


def take(visitor: Visitor, problem: Problem, submission: Submission, form_id: str = "") -> int:
    """The submission's id, once it is safely stored."""
    account, live = visitor.signed_in(), visitor.live
    ((name, content),) = submission.source.files.items()
    with live.store.database.transaction() as connection:
        visitor = visitor.afresh()  # the organiser may have just ended it
        late = visitor.is_practising
        new = HandedIn(account.id, problem.id, name, content, visitor.now, late, form_id or None)
        if earlier := live.store.repeated_by(connection, new):
            return earlier
        if not visitor.may_submit:
            raise ApiError(403, "closed")
        is_free = account.organiser or (submission.is_text and problem.kind is Kind.ANSWER)
        waiting = [] if is_free else live.store.waiting_problems(connection, account.id)
        # A first try at a problem is always taken, so that slow judges cost nobody a problem.
        if len(waiting) >= _MAX_WAITING and problem.id in waiting:
            raise ApiError(429, "too_many_waiting", str(len(waiting)), _RETRY_SECONDS)
        _RATE.spend(connection, account.id)
        id_ = live.store.add(connection, new)
    visitor.contests.queue.wake()
    return id_


def _file_name(live: LiveContest, problem: Problem, given: str | None, language: str | None) -> str:
    if problem.kind is Kind.COMPLETION or language == TEXT:
        return "answer.txt"
    last_part = re.split(r"[/\\]", given or "")[-1]
    path = PurePosixPath(escape_controls(last_part).replace("\n", " "))
    stem, ending = path.stem.lstrip(".")[:40] or "main", path.suffix[:12]
    if language is None:
        return stem + ending
    if chosen := live.languages.named(language):
        own = live.languages.of_file(stem + ending) is chosen
        return stem + (ending if own else chosen.extensions[0])
    offered = ", ".join(each.id for each in live.languages_for(problem))
    raise ApiError(422, "unknown_language", offered)


def _check(live: LiveContest, problem: Problem, submission: Submission) -> None:
    try:
        check_fit(problem, submission, live.languages)
    except InputError:
        if problem.kind is Kind.COMPLETION:
            raise ApiError(422, "only_the_blank") from None
        if submission.is_text:
            raise ApiError(422, "needs_a_program") from None
    offered = live.languages_for(problem)
    candidates = live.languages.candidates(submission.source)
    if not submission.is_text and not any(each in offered for each in candidates):
        endings = " ".join(each.extensions[0] for each in offered)
        raise ApiError(422, "unknown_language", endings)

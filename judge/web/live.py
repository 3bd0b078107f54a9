"""The running contest: taking submissions, and what the organiser can do to it."""

import re
import threading
from contextlib import ExitStack
from pathlib import PurePosixPath

from judge.backends.interface import Backend, Invocation
from judge.contest.accounts import Accounts
from judge.contest.database import Database
from judge.contest.loaded import LoadedContest, load_contest
from judge.contest.queue import SubmissionQueue
from judge.contest.records import Account, StoredContest
from judge.contest.store import ContestStore
from judge.grading.compilation import check_fit
from judge.grading.language_choice import unmet_restriction
from judge.languages.registry import Language
from judge.model import InputError, escape_controls
from judge.model.problem import Kind, Problem
from judge.model.submission import Source, Submission
from judge.model.units import KB, format_bytes
from judge.web.errors import ApiError
from judge.web.rates import RateLimit

MAX_UPLOAD_BYTES = 256 * KB
TEXT = "text"  # the "language" of a typed answer or a completion

_SUBMISSIONS_PER_MINUTE = 20
_MAX_WAITING = 10
_RETRY_SECONDS = 10


class LiveContest:
    loaded: LoadedContest

    def __init__(self, call: Invocation, database: Database, backend: Backend, stack: ExitStack):
        """`stack` keeps zipped problems unpacked."""
        self.database = database
        self.store = ContestStore(database, call.workspace.contest_name)
        self.accounts = Accounts(database)
        self._call, self._backend, self._stack = call, backend, stack
        self._reading, self._taking = threading.Lock(), threading.Lock()
        self._rate = RateLimit(_SUBMISSIONS_PER_MINUTE, "too_many_submissions")
        self.queue = SubmissionQueue(call, self.store, backend, lambda: self.loaded)
        self._load(None)

    def reload(self, rejudge: str | None = None) -> None:
        """Reads the files. Raises InputError, and changes nothing, if one has a mistake."""
        with self._reading:
            old = self.loaded
            self._load(rejudge)
            self.queue.retire(old)

    def _load(self, rejudge: str | None) -> None:
        self.loaded = load_contest(self._call, self._backend)
        self._stack.enter_context(self.loaded.files)
        self._installed = list(filter(self._backend.supports, self._backend.languages))
        stored = StoredContest(self.loaded.contest, list(self.loaded.summaries.values()))
        self.store.save_contest(stored, rejudge)

    def languages_for(self, problem: Problem) -> list[Language]:
        installed = self._installed if problem.kind is not Kind.COMPLETION else ()
        return [each for each in installed if not unmet_restriction(problem, each, False)]

    def submit(
        self,
        account: Account,
        problem: Problem,
        content: bytes,
        file_name: str | None,
        language: str | None,
        received_at: float,
    ) -> int:
        """The submission's id, once it is safely stored. Its file name decides its language."""
        if not account.organiser and not self.loaded.contest.is_open(received_at):
            raise ApiError(403, "closed")
        if len(content) > MAX_UPLOAD_BYTES:
            raise ApiError(413, "too_large", format_bytes(MAX_UPLOAD_BYTES))
        if not content.strip():
            raise ApiError(422, "empty")
        name = self._file_name(problem, file_name, language)
        self._check(problem, submission := Submission(name, Source({name: content})))
        with self._taking:
            is_free = account.organiser or (submission.is_text and problem.kind is Kind.ANSWER)
            waiting = [] if is_free else self.store.waiting_problems(account.id)
            # A first try at a problem is always taken, so that slow judges cost nobody a problem.
            if len(waiting) >= _MAX_WAITING and problem.id in waiting:
                raise ApiError(429, "too_many_waiting", str(len(waiting)), _RETRY_SECONDS)
            self._rate.spend(account.id)
            id_ = self.store.add(account.id, problem.id, name, content, received_at)
        self.queue.wake()
        return id_

    def _file_name(self, problem: Problem, given: str | None, language: str | None) -> str:
        if problem.kind is Kind.COMPLETION or language == TEXT:
            return "answer.txt"
        last_part = re.split(r"[/\\]", given or "")[-1]
        path = PurePosixPath(escape_controls(last_part).replace("\n", " "))
        stem, ending = path.stem.lstrip(".")[:40] or "main", path.suffix[:12]
        if language is None:
            return stem + ending
        if chosen := self._backend.languages.named(language):
            own = self._backend.languages.of_file(stem + ending) is chosen
            return stem + (ending if own else chosen.extensions[0])
        offered = ", ".join(each.id for each in self.languages_for(problem))
        raise ApiError(422, "unknown_language", offered)

    def _check(self, problem: Problem, submission: Submission) -> None:
        try:
            check_fit(problem, submission, self._backend.languages)
        except InputError:
            if problem.kind is Kind.COMPLETION:
                raise ApiError(422, "only_the_blank") from None
            if submission.is_text:
                raise ApiError(422, "needs_a_program") from None
        offered = self.languages_for(problem)
        candidates = self._backend.languages.candidates(submission.source)
        if not submission.is_text and not any(each in offered for each in candidates):
            endings = " ".join(each.extensions[0] for each in offered)
            raise ApiError(422, "unknown_language", endings)

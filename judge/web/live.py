"""The running contest: taking submissions, and what the organiser can do to it."""

import re
import threading
from contextlib import ExitStack
from pathlib import PurePosixPath

from judge.contest.accounts import Account, Accounts
from judge.contest.database import Database, Setup
from judge.errors import InputError
from judge.grading.batch import Observer
from judge.grading.panel import Panel
from judge.languages.catalogue import Language
from judge.operations import check_fit
from judge.problem.model import Kind, Problem, Submission
from judge.source import Source
from judge.text import harmless
from judge.units import KB, format_bytes
from judge.web.dispatcher import Dispatcher
from judge.web.programme import Programme, read_programme
from judge.web.rates import Rate
from judge.web.refusal import Refusal
from judge.workspace import Workspace

MOST_UPLOAD_BYTES = 256 * KB
TEXT = "text"  # the "language" of a typed answer or a completion

_SUBMISSIONS_PER_MINUTE = 20


class LiveContest:
    programme: Programme

    def __init__(
        self,
        workspace: Workspace,
        database: Database,
        panel: Panel,
        stack: ExitStack,
        observer: Observer,
    ):
        """`stack` keeps zipped problems unpacked."""
        self.database = database
        self.accounts = Accounts(database)
        self._workspace, self._panel, self._stack, self._observer = (
            workspace,
            panel,
            stack,
            observer,
        )
        self._reading = threading.Lock()
        self._rate = Rate(_SUBMISSIONS_PER_MINUTE, "too_many_submissions")
        self._installed = [each for each in panel.catalogue if panel.refusal(each) is None]
        self.dispatcher = Dispatcher(
            database, panel, lambda id_: self.programme.problems.get(id_), observer.warn
        )
        self.reload()

    def reload(self, rejudge: str | None = None) -> None:
        """Raises InputError, and changes nothing, if a file has a mistake."""
        with self._reading:
            programme = read_programme(
                self._workspace.reread(), self._panel, self._stack, self._observer
            )
            before, now = self.database.setup(), programme.summaries
            # A stored score is a share of the points of its time.
            stale = [
                each.id
                for each in (before.problems if before else ())
                if each.id in now and now[each.id].max_score != each.max_score
            ]
            self.programme = programme
            setup = Setup(programme.contest, list(now.values()))
            self.database.save_setup(setup, send_back={*stale, *filter(None, [rejudge])})
        self.dispatcher.wake()

    def languages_for(self, problem: Problem) -> list[Language]:
        allowed = set(problem.languages)
        return [
            each
            for each in (self._installed if problem.kind is not Kind.COMPLETION else ())
            if not allowed or allowed & {each.id, *each.aliases}
        ]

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
        if not account.organiser and not self.programme.contest.is_open(received_at):
            raise Refusal(403, "closed")
        if len(content) > MOST_UPLOAD_BYTES:
            raise Refusal(413, "too_large", format_bytes(MOST_UPLOAD_BYTES))
        if not content.strip():
            raise Refusal(422, "empty")
        name = self._file_name(problem, file_name, language)
        self._check(problem, Submission(name, Source({name: content})))
        self._rate.spend(account.id)
        id_ = self.database.add(account.id, problem.id, name, content, received_at)
        self.dispatcher.wake()
        return id_

    def _file_name(self, problem: Problem, given: str | None, language: str | None) -> str:
        if problem.kind is Kind.COMPLETION or language == TEXT:
            return "answer.txt"
        path = PurePosixPath(harmless(re.split(r"[/\\]", given or "")[-1]).replace("\n", " "))
        stem, ending = path.stem.lstrip(".")[:40] or "main", path.suffix[:12]
        if language is None:
            return stem + ending
        if chosen := self._panel.catalogue.named(language):
            own = self._panel.catalogue.of_file(stem + ending) is chosen
            return stem + (ending if own else chosen.extensions[0])
        raise Refusal(422, "unknown_language", ", ".join(e.id for e in self.languages_for(problem)))

    def _check(self, problem: Problem, submission: Submission) -> None:
        try:
            check_fit(problem, submission, self._panel.catalogue)
        except InputError:
            if problem.kind is Kind.COMPLETION:
                raise Refusal(422, "only_the_blank") from None
            if submission.is_text:
                raise Refusal(422, "needs_a_program") from None
        offered = self.languages_for(problem)
        candidates = self._panel.catalogue.candidates(submission.source)
        if not submission.is_text and not any(each in offered for each in candidates):
            endings = " ".join(each.extensions[0] for each in offered)
            raise Refusal(422, "unknown_language", endings)

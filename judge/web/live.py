"""The contests that a server runs."""

import threading
from contextlib import ExitStack

from judge.backends.interface import Backend, Invocation
from judge.contest.database import Database
from judge.contest.loaded import LoadedContest, load_contest
from judge.contest.queue import SubmissionQueue
from judge.contest.records import StoredContest
from judge.contest.store import ContestStore
from judge.grading.language_choice import unmet_restriction
from judge.languages.registry import Language, LanguageRegistry
from judge.model.problem import Kind, Problem


class LiveContest:
    loaded: LoadedContest

    def __init__(self, call: Invocation, database: Database, backend: Backend, stack: ExitStack):
        """`stack` keeps zipped problems unpacked."""
        self.name = call.workspace.contest_name
        self.store = ContestStore(database, self.name)
        self._call, self._backend, self._stack = call, backend, stack
        self.load(None)

    def load(self, rejudge: str | None) -> None:
        self.loaded = load_contest(self._call, self._backend)
        self._stack.enter_context(self.loaded.files)
        self._installed = list(filter(self._backend.supports, self._backend.languages))
        stored = StoredContest(self.loaded.contest, list(self.loaded.summaries.values()))
        self.store.save_contest(stored, rejudge)

    @property
    def languages(self) -> LanguageRegistry:
        return self._backend.languages

    def languages_for(self, problem: Problem) -> list[Language]:
        installed = self._installed if problem.kind is not Kind.COMPLETION else ()
        return [each for each in installed if not unmet_restriction(problem, each, False)]


class LiveContests:
    def __init__(self, call: Invocation, database: Database, backend: Backend, stack: ExitStack):
        self.call, self.database, self.backend = call, database, backend
        self.default = LiveContest(call, database, backend, stack)
        self.by_name = {self.default.name: self.default}
        self._reading = threading.Lock()
        self.queue = SubmissionQueue(call, database, backend, self.for_judging)

    def for_judging(self) -> dict[str, LoadedContest]:
        """By name, as the database has them now. This may wait for files to be read."""
        return {name: each.loaded for name, each in self.by_name.items()}

    def reload(self, live: LiveContest, rejudge: str | None = None) -> None:
        """Reads the files. Raises InputError, and changes nothing, if one has a mistake."""
        with self._reading:
            old = live.loaded
            live.load(rejudge)
            self.queue.retire(old)

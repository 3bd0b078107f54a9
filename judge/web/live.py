"""One contest on a server. The database has its state, and this server's workspace its files."""

import time
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from typing import NamedTuple

from msgspec import structs

from judge.backends.interface import Backend, Invocation
from judge.contest.controls import after_reading
from judge.contest.database import Database
from judge.contest.loaded import LoadedContest, Reading, read_files
from judge.contest.records import StoredContest
from judge.contest.sent_forms import is_first_sending
from judge.contest.store import ContestStore
from judge.grading.language_choice import unmet_restriction
from judge.languages.registry import Language, LanguageRegistry
from judge.model import N_, InputError, JudgeError, Text, msg
from judge.model.contest import Contest
from judge.model.problem import Kind, Problem

READING_ERRORS = InputError, JudgeError, OSError
_OTHER_FILES = N_(
    "this server's copy of {0}, or of languages.yaml, is not the contest's, so it does not judge "
    "it; give every server the same files, then read them again"
)


class _OwnFiles(NamedTuple):
    """What this server has read."""

    reading: int
    problems: dict[str, Problem]
    digests: dict[str, str]
    installed: list[Language]
    files: ExitStack


class LiveContest:
    """`LiveContests` keeps `stored` and `loaded` up to date."""

    stored: StoredContest
    loaded: LoadedContest  # as the pages show it

    def __init__(self, call: Invocation, database: Database, backend: Backend, name: str):
        self.name, self.store = name, ContestStore(database, name)
        self.revision = 0  # of `stored`
        self._call, self._backend = call, backend
        self._own = _OwnFiles(-1, {}, {}, [], ExitStack())
        self._shown: object = None

    @property
    def files(self) -> ExitStack:
        return self._own.files

    @property
    def is_behind(self) -> bool:
        """Whether another server has read the files since this one did."""
        return self._own.reading < self.stored.reading

    @property
    def languages(self) -> LanguageRegistry:
        return self._backend.languages

    def languages_for(self, problem: Problem) -> list[Language]:
        installed = self._own.installed if problem.kind is not Kind.COMPLETION else ()
        return [each for each in installed if not unmet_restriction(problem, each, False)]

    def refresh(self, revision: int) -> None:
        if revision != self.revision and (stored := self.store.stored_contest()):
            self.stored, self.revision = stored, revision

    def show(self, held_back: frozenset[str]) -> None:
        """Makes `loaded` anew only if it has changed, as what is cached goes by its identity."""
        own, stored = self._own, self.stored
        if (shown := (self.revision, own.files, held_back)) != self._shown:
            summaries = {each.id: each for each in stored.problems if each.id not in held_back}
            self.loaded = LoadedContest(stored.contest, own.problems, summaries, own.files)
            self._shown = shown

    def for_judging(self) -> LoadedContest:
        """Only with the problems whose files here are the contest's."""
        own, stored = self._own, self.stored
        digests = stored.digests.items() if own.reading == stored.reading else ()
        same = {id_: own.problems[id_] for id_, digest in digests if own.digests.get(id_) == digest}
        return LoadedContest(stored.contest, same, self.loaded.summaries, own.files)

    def differing_files(self) -> list[Text]:
        judged = self.stored.digests if self.is_behind else self.for_judging().problems
        return [msg(_OTHER_FILES, id_) for id_ in self.stored.digests if id_ not in judged]

    def change(self, control: Callable[[Contest, float], Contest], form_key: str = "") -> None:
        """`control` gets the time once no submission can be stored any more."""
        with self.store.database.transaction() as connection:
            stored = self.store.stored_contest()
            if stored and is_first_sending(connection, form_key):
                contest = control(stored.contest, time.time())
                self.store.save_settings(connection, structs.replace(stored, contest=contest))

    def read(self) -> Reading:
        """Raises one of READING_ERRORS. Close its files, unless it is applied."""
        return read_files(self._call.workspace.reread(self.name), self._call.observer.warn)

    def to_store(self, reading: Reading, problems: Collection[Problem]) -> StoredContest:
        before, read = self.store.stored_contest(), reading.workspace.contest
        return StoredContest(
            after_reading(before, read, time.time()),
            reading.workspace.summarise(problems),
            as_read=read,
            reading=before.reading + 1 if before else 1,
            digests=reading.digests,
            languages_digest=reading.languages_digest,
        )

    def apply(self, reading: Reading, rejudge: Collection[str], moves: Mapping[str, str]) -> None:
        """Makes it the contest's, on every server. After an error, nothing has changed."""
        with ExitStack() as undo:
            problems = self._prepared(reading, reading.problems, undo)
            summarised = self.to_store(reading, problems)  # slow, so before the transaction
            with self.store.database.transaction() as connection:
                settings = self.to_store(reading, ())
                stored = structs.replace(settings, problems=summarised.problems)
                self.store.save_contest(connection, stored, rejudge, moves)
            undo.pop_all()
        self._take(reading, problems, stored)

    def follow(self) -> None:
        """Reads this server's copy of the problems that another server has read."""
        stored = self.stored
        workspace = self._call.workspace.with_contest(stored.contest)
        limits = {each.id: each.time_limit_seconds for each in stored.problems}
        try:
            reading = read_files(workspace, self._call.observer.warn, list(limits))
            # A limit that was inferred there must hold here too.
            timed = [_with_seconds(each, limits[each.id]) for each in reading.problems]
            with ExitStack() as undo:
                problems = self._prepared(reading, timed, undo)
                undo.pop_all()
        except BaseException:
            self._own = self._own._replace(reading=stored.reading, digests={})  # not tried again
            raise
        self._take(reading, problems, stored)

    def _prepared(self, reading: Reading, read: list[Problem], undo: ExitStack) -> list[Problem]:
        backend, policy = self._backend, structs.replace(self._call.policy, awaited=True)
        undo.enter_context(reading.files)
        undo.callback(backend.use_languages, backend.languages)
        backend.use_languages(reading.languages)
        return [backend.prepare(each, policy).result() for each in read]

    def _take(self, reading: Reading, problems: list[Problem], stored: StoredContest) -> None:
        installed = list(filter(self._backend.supports, self._backend.languages))
        digests = reading.digests if reading.languages_digest == stored.languages_digest else {}
        by_id = {each.id: each for each in problems}
        self._own = _OwnFiles(stored.reading, by_id, digests, installed, reading.files)


def _with_seconds(problem: Problem, seconds: float | None) -> Problem:
    return structs.replace(problem, limits=structs.replace(problem.limits, seconds=seconds))

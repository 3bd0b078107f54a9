"""The contests that a server runs, kept in step with a database that others also change."""

import threading
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack

from judge.backends.interface import Backend, Invocation
from judge.contest.changes import Changes, changes_between
from judge.contest.database import Database, DatabaseError
from judge.contest.loaded import LoadedContest, Reading
from judge.contest.overlap import guarded, held_back
from judge.contest.queue import SubmissionQueue
from judge.contest.records import StoredContest
from judge.contest.store import revisions
from judge.model import N_, Text, located, msg, text_of
from judge.model.contest import Contest
from judge.web.live import READING_ERRORS, LiveContest

_DIFFERS = N_(
    "the files differ from the contest that the other servers run, which stays as it is; "
    "to apply them, read them again on the organiser's page"
)


class LiveContests:
    def __init__(self, call: Invocation, database: Database, backend: Backend, stack: ExitStack):
        """`stack` keeps zipped problems unpacked."""
        self.call, self.database, self.backend = call, database, backend
        self.by_name: dict[str, LiveContest] = {}  # replaced, never changed, as threads read it
        self.unread: dict[str, Text] = {}  # by contest, why its files could not be read here
        self._stack = stack
        self._revisions: dict[str, int] = {}
        self._refreshing, self._reading = threading.Lock(), threading.RLock()
        self.queue = SubmissionQueue(call, database, backend, self.for_judging)
        self._start()
        self.default = self.by_name[call.workspace.contest_name]

    def names(self) -> list[str]:
        """Of the contests that have a file now. One that was asked for by name is served alone."""
        workspace = self.call.workspace
        if workspace.contest_name:
            return [workspace.contest_name]
        return list(dict.fromkeys(["", *workspace.contest_files()]))

    def _start(self) -> None:
        """A server that joins others takes their contests as they are."""
        warn, joined = self.call.observer.warn, self.queue.claims.contests_offered()
        served = revisions(self.database)
        for name in self.names():
            live = self.contest(name)
            try:
                reading = live.read()
                if name not in served:
                    self.apply(live, reading, (), {})
                elif name not in joined:
                    self._apply_changes(live, reading)
                else:
                    with reading.files:
                        if self.changes(live, reading, "en"):
                            warn(located(_file_of(name), msg(_DIFFERS)))
            except DatabaseError:
                raise
            except READING_ERRORS as error:
                if name == self.call.workspace.contest_name:
                    raise
                self.unread[name] = text_of(error)
                warn(text_of(error))
        self.for_judging()

    def _apply_changes(self, live: LiveContest, reading: Reading) -> None:
        """Nobody can be asked, so submissions follow only a problem whose tests are the same."""
        changes = self.changes(live, reading, "en")
        renamed = [each for each in changes.leaving if each.is_renamed]
        self.apply(live, reading, (), {each.problem.id: each.successor for each in renamed})
        for note in changes.notes():
            self.call.observer.warn(located(_file_of(live.name), note))

    def contest(self, name: str) -> LiveContest:
        """One that is not served yet becomes so once a reading is applied."""
        return self.by_name.get(name) or LiveContest(self.call, self.database, self.backend, name)

    def refresh(self) -> None:
        """Takes in what has been stored since. It reads no problem, so it is quick."""
        with self._refreshing:
            if (stored := revisions(self.database)) != self._revisions:
                names = (name for name in self.names() if name in stored)
                latest = self.by_name | {name: self.contest(name) for name in names}
                for name, live in latest.items():
                    live.refresh(stored[name])
                self._show(latest)
                self.by_name, self._revisions = latest, stored
            else:
                self._show(self.by_name)

    def _show(self, contests: Mapping[str, LiveContest]) -> None:
        now = time.time()
        for live in contests.values():
            live.show(held_back(live.stored.contest, _others(live, contests), now))

    def guarded_elsewhere(self, live: LiveContest, now: float) -> dict[str, Contest]:
        """By problem, another contest that is still to come or under way."""
        return guarded(_others(live, self.by_name), now)

    def for_judging(self) -> dict[str, LoadedContest]:
        """By name, as the database has them now. This may wait for files to be read."""
        self.refresh()
        if any(each.is_behind for each in self.by_name.values()):
            with self._reading:
                self.refresh()
                for live in [each for each in self.by_name.values() if each.is_behind]:
                    self._follow(live)
        return {name: each.for_judging() for name, each in self.by_name.items()}

    def _follow(self, live: LiveContest) -> None:
        try:
            self._replacing_files(live, live.follow)
        except READING_ERRORS as error:
            self.call.observer.warn(text_of(error))
        for each in live.differing_files():
            self.call.observer.warn(each)

    def changes(self, live: LiveContest, reading: Reading, locale: str) -> Changes:
        before, after = live.store.stored_contest(), live.to_store(reading, reading.problems)
        return changes_between(before, after, live.store.submissions(), time.time(), locale)

    def apply(
        self,
        live: LiveContest,
        reading: Reading,
        rejudge: Collection[str],
        moves: Mapping[str, str],
    ) -> None:
        with self._reading:
            self._replacing_files(live, lambda: live.apply(reading, rejudge, moves))
            self.unread.pop(live.name, None)
        self.queue.wake()

    def _replacing_files(self, live: LiveContest, load: Callable[[], None]) -> None:
        old = live.files
        load()
        self._stack.enter_context(live.files)
        with self._refreshing:
            if live.name not in self.by_name:
                live.refresh(revisions(self.database)[live.name])
                self._show(served := self.by_name | {live.name: live})
                self.by_name = served
        self.refresh()
        self.queue.retire(old)


def _others(live: LiveContest, contests: Mapping[str, LiveContest]) -> list[StoredContest]:
    return [each.stored for each in contests.values() if each is not live]


def _file_of(name: str) -> str:
    return f"contests/{name}.yaml" if name else "contest.yaml"

"""Scoreboards, cached because everybody polls them."""

import math
import threading
import time
from functools import cached_property

from markupsafe import Markup
from msgspec import Struct, field

from judge.contest.accounts import Accounts
from judge.contest.scoreboard import Cell, ScoreboardRow, Tabulation
from judge.contest.store import ContestStore
from judge.model.contest import Contest
from judge.model.report import ProblemSummary
from judge.web.live import LiveContest

# A large scoreboard may be two seconds old, or this many times as old as it takes to work out.
_LARGE, _STALENESS = 50, 20


class Scoreboard(Struct, frozen=True, eq=False, dict=True):
    problems: list[ProblemSummary]
    rows: list[ScoreboardRow]
    withheld: bool = False
    frozen: bool = False
    rendered: dict[object, tuple[list[Markup], str]] = field(default_factory=dict)  # with a stamp
    rendering: threading.Lock = field(default_factory=threading.Lock)
    # Passed on to the next scoreboard. A row's HTML holds while its cells are the same list.
    row_texts: dict[object, tuple[list[Cell | None], str]] = field(default_factory=dict)

    @cached_property
    def places(self) -> dict[int, int]:
        """By account, its index in the rows."""
        return {row.account: index for index, row in enumerate(self.rows)}


class _KeptScoreboard:
    """Follows the database, whichever server writes to it."""

    def __init__(self, accounts: Accounts, store: ContestStore, frozen: bool):
        self._accounts, self._store, self._frozen = accounts, store, frozen
        self._lock = threading.Lock()
        self._settings: object = None
        self._revisions = -1, -1  # of the accounts, and of the submissions
        self._board, self._good_until = Scoreboard([], []), 0.0

    def get(self, contest: Contest, problems: list[ProblemSummary]) -> Scoreboard:
        with self._lock:
            began, start = time.monotonic(), time.thread_time()
            has_same_settings = self._settings == (contest, problems)
            if has_same_settings and began < self._good_until:
                return self._board
            # Read before the rows, so that a change in between is read again, and not missed.
            revisions = self._accounts.revision(), self._store.revision()
            if not has_same_settings or revisions != self._revisions:
                if has_same_settings and revisions[0] == self._revisions[0]:
                    self._table.add(self._store.changed_since(self._revisions[1]))
                else:
                    self._table: Tabulation = self._tabulated(contest, problems)
                rows, texts = self._table.rows(), self._board.row_texts
                self._board = Scoreboard(problems, rows, frozen=self._frozen, row_texts=texts)
                self._settings, self._revisions = (contest, problems), revisions
            life = max(2, (time.thread_time() - start) * _STALENESS)
            self._good_until = began + life if len(self._board.rows) > _LARGE else 0
            return self._board

    def _tabulated(self, contest: Contest, problems: list[ProblemSummary]) -> Tabulation:
        until = contest.freeze if self._frozen and contest.freeze is not None else math.inf
        table = Tabulation(contest, problems, self._accounts.contestants(), until)
        table.add(self._store.submissions())
        return table


class ScoreboardCache:
    def __init__(self, accounts: Accounts):
        self._accounts = accounts
        self._kept: dict[tuple[str, bool], _KeptScoreboard] = {}

    def get(self, live: LiveContest, frozen: bool) -> Scoreboard:
        loaded, fresh = live.loaded, _KeptScoreboard(self._accounts, live.store, frozen)
        kept = self._kept.setdefault((live.name, frozen), fresh)
        return kept.get(loaded.contest, list(loaded.summaries.values()))

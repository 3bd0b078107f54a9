"""Scoreboards, cached because everybody polls them."""

import math
import threading
import time
from dataclasses import dataclass, field

from judge.contest.accounts import Accounts
from judge.contest.scoreboard import ScoreboardRow, tabulate
from judge.model.report import ProblemSummary
from judge.web.live import LiveContest

# A large scoreboard may be a second old, or this many times as old as it takes to work out.
_LARGE, _STALENESS = 50, 20


@dataclass(frozen=True, eq=False)
class Scoreboard:
    problems: list[ProblemSummary]
    rows: list[ScoreboardRow]
    withheld: bool = False
    frozen: bool = False
    tables: dict[str, str] = field(default_factory=dict)  # as HTML, by locale
    rendering: threading.Lock = field(default_factory=threading.Lock)


class ScoreboardCache:
    def __init__(self, accounts: Accounts):
        self._accounts = accounts
        self._lock = threading.Lock()
        self._kept: dict[tuple[object, bool], tuple[Scoreboard, object, float]] = {}

    def get(self, live: LiveContest, frozen: bool) -> Scoreboard:
        loaded, store, accounts = live.loaded, live.store, self._accounts
        with self._lock:
            # Another process may change accounts, but not this contest's submissions.
            version = store.database.changes, accounts.revision()
            began, kept = time.monotonic(), self._kept.get((loaded, frozen))
            if kept and (kept[1] == version or began < kept[2]):
                return kept[0]
            start = time.thread_time()
            freeze, problems = loaded.contest.freeze, list(loaded.summaries.values())
            until = freeze if frozen and freeze is not None else math.inf
            contestants, submissions = accounts.contestants(), store.submissions()
            rows = tabulate(loaded.contest, problems, contestants, submissions, until)
            board = Scoreboard(problems, rows, frozen=frozen)
            life = max(1, (time.thread_time() - start) * _STALENESS) if len(rows) > _LARGE else 0
            self._kept = {key: each for key, each in self._kept.items() if key[0] is loaded}
            self._kept[loaded, frozen] = board, version, began + life
            return board

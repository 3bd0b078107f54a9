"""How often open pages ask for news: the more contestants, the less often."""

import time

from judge.contest.accounts import Accounts

_SHORTEST_PAUSE, _LONGEST_PAUSE = 8, 30
_POLLS_A_SECOND = 80
_RECOUNT_SECONDS = 60


def pause_for(contestants: int) -> float:
    """In seconds."""
    return min(max(contestants / _POLLS_A_SECOND, _SHORTEST_PAUSE), _LONGEST_PAUSE)


class PollingPace:
    def __init__(self, accounts: Accounts):
        self._accounts = accounts
        self._pause, self._good_until = 0.0, 0.0

    def pause(self) -> float:
        if (now := time.monotonic()) >= self._good_until:
            self._pause = pause_for(self._accounts.count_contestants())
            self._good_until = now + _RECOUNT_SECONDS
        return self._pause

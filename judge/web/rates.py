"""How often something may be done. The database keeps the count, for all servers together."""

import math
import time

from sqlalchemy import Connection, bindparam, delete, insert, select

from judge.contest.schema import rate_events
from judge.web.errors import ApiError

_WINDOW_SECONDS = 60

_e = rate_events.c
_RECENT = select(_e.at).where(_e.key == bindparam("key"), _e.at > bindparam("since"))
_FORGET = delete(rate_events).where(_e.at <= bindparam("since"))
_INSERT = insert(rate_events)


class RateLimit:
    def __init__(self, per_minute: int, reason: str):
        self._most = per_minute
        self._reason = reason

    def spend(self, connection: Connection, who: object) -> None:
        """Call this in the transaction that does the thing. Raises ApiError if it is too soon."""
        now, key = time.time(), f"{self._reason} {who}"
        since = now - _WINDOW_SECONDS
        times = connection.execute(_RECENT, {"key": key, "since": since}).scalars().all()
        if len(times) >= self._most:
            wait = math.ceil(min(times) - since)
            raise ApiError(429, self._reason, str(wait), wait)
        connection.execute(_FORGET, {"since": since})
        connection.execute(_INSERT, {"key": key, "at": now})

"""Every route also answers below /contests/NAME, for that contest."""

import re
from contextlib import suppress

from starlette.types import ASGIApp, Receive, Scope, Send

from judge.contest.database import DatabaseError
from judge.web.contests import LiveContests

_PREFIX = re.compile(r"/contests/([^/]+)")


class ContestPrefix:
    def __init__(self, app: ASGIApp, contests: LiveContests):
        self._app, self._contests = app, contests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (found := _PREFIX.match(scope["path"])) and self._is_served(found[1]):
            # The router leaves the root out of the path that it matches.
            scope = {**scope, "root_path": found[0], "app_root_path": "", "contest": found[1]}
        await self._app(scope, receive, send)

    def _is_served(self, name: str) -> bool:
        if name not in self._contests.by_name:
            with suppress(DatabaseError):
                self._contests.refresh()  # another server may have just added it
        return name in self._contests.by_name

"""What every request goes through first: its size, its origin, and the time of its receipt."""

import time
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from judge.contest.roster import MAX_ROSTER_BYTES
from judge.model.units import KB, MB, format_bytes
from judge.web.errors import ApiError

MAX_UPLOAD_BYTES = 256 * KB

POLICY = (
    "default-src 'none'; img-src data:; style-src 'self' 'unsafe-inline'; script-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'"
)

_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
# JSON and forms can spell one byte with several.
_MAX_BODY_BYTES = 7 * MAX_UPLOAD_BYTES
# A browser shows the error only if it could finish sending.
_MAX_DISCARDED_BYTES = 64 * MB


class RequestGuard:
    def __init__(self, app: ASGIApp, refuse: Callable[[Request, ApiError], Response]):
        self._app = app
        self._refuse = refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        request = Request(scope)
        try:
            body = await _whole_body(receive, scope["path"].endswith("/organiser/class-list"))
            if request.method not in ("GET", "HEAD") and _is_cross_site(request):
                raise ApiError(403, "cross_site")
        except ApiError as error:
            await self._refuse(request, error)(scope, receive, send_guarded)
            return
        if body is None:
            return
        # Stamped after the last byte, so that an upload cannot be begun early and finished late.
        request.state.received_at = time.time()
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send_guarded)


async def _whole_body(receive: Receive, is_class_list: bool) -> bytes | None:
    """None if the client went away."""
    most = MAX_ROSTER_BYTES if is_class_list else _MAX_BODY_BYTES
    parts, size, more = [], 0, True
    while more and size <= _MAX_DISCARDED_BYTES:
        message = await receive()
        if message["type"] != "http.request":
            return None
        part, more = message.get("body", b""), message.get("more_body", False)
        if (size := size + len(part)) <= most:
            parts.append(part)
    if size > most and is_class_list:
        raise ApiError(413, "too_large_list", format_bytes(most))
    if size > most:
        raise ApiError(413, "too_large", format_bytes(MAX_UPLOAD_BYTES))
    return b"".join(parts)


def _is_cross_site(request: Request) -> bool:
    """Browsers always say where a form came from; other clients carry no cookie of a victim's."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    try:
        origin = request.headers.get("origin")
        return origin is not None and urlsplit(origin).netloc != request.headers.get("host")
    except ValueError:
        return True

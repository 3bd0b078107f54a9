"""A browser with one page open, which asks what the site's script would, at the same times."""

import asyncio
import html
import random
import re
import time
from collections.abc import Callable
from urllib.parse import parse_qs, urlencode, urlsplit

# As in judge/web/scripts/live.js, in seconds.
FIRST_EAGER_PAUSE, LONGEST_EAGER_PAUSE = 0.2, 2.5

ANNOUNCEMENT = "The numbers may be negative."

Note = Callable[[str, int, float], None]  # the kind of request, its status and its seconds


class Browser:
    def __init__(self, port: int, cookie: str, note: Note):
        self._port, self._cookie, self._note = port, cookie, note
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._script: asyncio.Task[None] | None = None
        self.has_announcement = False

    async def ask(
        self, path: str, due: float, form: dict[str, str] | None = None, polling: bool = False
    ) -> tuple[int, str, str]:
        """The status, head and body. Timed from when it was `due`, so a slow client hides nothing."""
        body = urlencode(form or {})
        request = f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\nHost: bench\r\n"
        request += f"Cookie: {self._cookie}\r\n" + "X-Polling: 1\r\n" * polling
        request += "Content-Type: application/x-www-form-urlencoded\r\n" * bool(form)
        try:
            reply = await self._exchange(f"{request}Content-Length: {len(body)}\r\n\r\n{body}")
        except (OSError, EOFError):
            reply = 599, "", ""
        kind = "POST " * bool(form) + re.sub(r"(?<=.)/p?\d+|\?.*", "", path)
        self._note(kind, reply[0], time.monotonic() - due)
        return reply

    async def _exchange(self, request: str) -> tuple[int, str, str]:
        """Like a browser, it tries again if the server had closed a connection that was kept."""
        while True:
            is_kept = bool(self._idle)
            connection = self._idle.pop() if is_kept else None
            reader, writer = connection or await asyncio.open_connection("127.0.0.1", self._port)
            try:
                if reader.at_eof():
                    raise EOFError
                writer.write(request.encode())
                head = (await reader.readuntil(b"\r\n\r\n")).decode()
                size = re.search(r"content-length: (\d+)", head)
                body = await reader.readexactly(int(size[1]) if size else 0)
            except BaseException as error:
                writer.close()
                if not (is_kept and isinstance(error, OSError | EOFError)):
                    raise
            else:
                self._idle.append((reader, writer))
                return int(head[9:12]), head, body.decode()

    async def open(self, path: str, due: float) -> None:
        self.leave()
        status, _, page = await self.ask(path, due)
        if status == 200:
            self._path, self._fetched_at = path, time.monotonic()
            self._show(page, is_whole=True)
            self.leave()
            self._script = asyncio.create_task(self._poll())

    async def send(self, path: str, fields: dict[str, str], due: float) -> str | None:
        """Sends a form and opens the page that follows, whose path it gives."""
        self.leave()
        form = fields | {"token": self._token, "form_id": f"{random.getrandbits(64)}"}
        status, head, _ = await self.ask(path, due, form)
        if status != 303:
            return None
        await self.open(location := re.search(r"location: ([^\s#]+)", head)[1], time.monotonic())
        return location

    def leave(self) -> None:
        if self._script:
            self._script.cancel()

    def close(self) -> None:
        self.leave()
        for _, writer in self._idle:
            writer.close()

    def _show(self, page: str, is_whole: bool) -> None:
        self._news = html.unescape(re.search(r'data-news="([^"]+)"', page)[1])
        self._token = re.search(r'data-token="(\w+)"', page)[1]
        self._pause = float(re.search(r'data-pause="([^"]+)"', page)[1])
        self.has_announcement |= ANNOUNCEMENT in page
        if is_whole:
            needs = " ".join(re.findall(r'data-live="([^"]*)"', page)).split()
            self._life = min((int(e) / 1000 for e in needs if e.isdigit()), default=float("inf"))
            self._topics, self._is_eager = needs, "data-eager" in page

    async def _poll(self) -> None:
        eager_pause = FIRST_EAGER_PAUSE
        while True:
            pause = min(self._pause, self._life) * random.uniform(0.75, 1.25)
            if self._is_eager:
                pause = min(pause, eager_pause)
            eager_pause = (
                min(eager_pause * 1.5, LONGEST_EAGER_PAUSE) if self._is_eager else FIRST_EAGER_PAUSE
            )
            due = time.monotonic() + pause
            await asyncio.sleep(pause)
            is_old, before = due - self._fetched_at >= self._life, self._stamps()
            status, _, top = await self.ask(f"{self._news}&lang=en", due, polling=True)
            if status == 200:
                self._show(top, is_whole=False)
            if is_old or before != self._stamps():
                status, _, page = await self.ask(
                    f"{self._path}{'&' if '?' in self._path else '?'}lang=en",
                    time.monotonic(),
                    polling=True,
                )
                if status == 200:
                    self._fetched_at = time.monotonic()
                    self._show(page, is_whole=True)

    def _stamps(self) -> list[object]:
        stamps = parse_qs(urlsplit(self._news).query)
        return [stamps.get(topic) for topic in self._topics]

"""A large contest near its end: every contestant has a page open, and submissions keep coming.

python -m bench.crowd sqlite|postgresql runs one case, and also lists each kind of request.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import re
import resource
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import yaml
from sqlalchemy import insert
from tabulate import tabulate

from bench.classroom import PROBLEMS, TESTS, workspace
from bench.commands import judge_program, write
from bench.open_pages import ANNOUNCEMENT, Browser
from bench.timing import figure
from bench.workloads import PYTHON_SUM
from judge.contest.accounts import Accounts
from judge.contest.database import Database
from judge.contest.schema import submissions
from judge.contest.store import ContestStore
from judge.model import Verdict
from judge.model.result import Result, TestResult
from judge.model.student import Student
from tests.postgresql import Cluster

CONTESTANTS, STORED, PAGE_GOAL = 2000, 20_000, 0.2
ARRIVING_SECONDS, SECONDS = 20, 60
SUBMISSIONS_A_SECOND = 2  # as the stored ones came, in three hours
STAY_SECONDS = 90  # on one page, on average
PAGES = {
    "/problems/p{problem}": 60,
    "/scoreboard": 10,
    "/scoreboard?page={page}": 5,
    "/": 10,
    "/submissions": 10,
    "/questions": 5,
}
SERVERS = {"sqlite": 1, "postgresql": 2}
HOURS_GONE = 3
PROGRAM = "".join(f"def f{n}(x):\n    return x + {n}\n" for n in range(20)) + PYTHON_SUM
SHIPPED = Path(__file__).parent.parent / "problems/cheapest-route/problem.yaml"  # for its statement


def _fill(database: Database) -> tuple[list[str], str]:
    """The contestants' session tokens, and the organiser's code."""
    accounts, now = Accounts(database), time.time()
    students = [Student(f"Student {n}", f"{n:05}", f"Class {n % 40}") for n in range(CONTESTANTS)]
    with accounts.enrolling(students, False):
        pass
    with accounts.enrolling([Student("organiser")], False, organiser=True) as done:
        (code,) = done.codes.values()
    rows = []
    for number in range(STORED):
        passed, problem = random.randint(0, TESTS), f"p{random.randrange(PROBLEMS)}"
        tests = tuple(
            TestResult(f"{n}", Verdict.AC if n < passed else Verdict.WA) for n in range(TESTS)
        )
        outcome = {"verdict": tests[-1].verdict, "score": 100 * passed / TESTS, "max_score": 100}
        result = Result(problem=problem, solution="main.py", tests=tests, **outcome)
        moment = now - HOURS_GONE * 3600 * (1 - number / STORED)
        row = {"contest": "", "account": random.randint(1, CONTESTANTS), "problem": problem}
        row |= {"file_name": "main.py", "received_at": moment, "judged_at": moment}
        row |= {"result": msgspec.json.encode(result), "source": PROGRAM.encode()}
        rows.append(row | outcome | {"verdict": result.verdict.value, "revision": number + 1})
    with database.transaction() as connection:
        connection.execute(insert(submissions), rows)
    return [accounts.open_session(each) for each in accounts.contestants()], code


@contextmanager
def _server(folder: Path, flags: list[str]) -> Iterator[tuple[int, int]]:
    """Its port and its process id."""
    command = [judge_program(), "serve", "--port", "0", *flags]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stdout if line.startswith("Serving"))
            yield int(re.search(r":(\d+)/", address)[1]), server.pid
        finally:
            server.terminate()


def _cpu_seconds(pids: list[int]) -> float:
    fields = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


class Crowd:
    def __init__(self, ports: list[int], pids: list[int], sent: int):
        self._ports, self._pids, self._sent = ports, pids, sent
        self.waits: dict[str, list[float]] = defaultdict(list)  # by kind of request
        self.failures = 0
        self.acknowledged: list[int] = []

    def _note(self, kind: str, status: int, seconds: float) -> None:
        self.waits[kind].append(seconds)
        self.failures += status >= 400

    async def _at(self, seconds: float) -> float:
        await asyncio.sleep(self._start + seconds - time.monotonic())
        return self._start + seconds

    async def _browse(self, browser: Browser) -> None:
        moment = random.uniform(-ARRIVING_SECONDS, 0)
        while moment < SECONDS:
            (page,) = random.choices(list(PAGES), list(PAGES.values()))
            await browser.open(
                page.format(problem=random.randrange(PROBLEMS), page=random.randint(1, 20)),
                await self._at(moment),
            )
            moment += random.expovariate(1 / STAY_SECONDS)

    async def _submit(self, browser: Browser, number: int) -> None:
        path = f"/problems/p{number % PROBLEMS}"
        await browser.open(path, await self._at(random.uniform(1, SECONDS)))
        fields = {"language": "python", "source": f"n = {number}\n{PROGRAM}"}
        if location := await browser.send(path, fields, time.monotonic()):
            self.acknowledged.append(int(location.rpartition("/")[2]))

    async def _organise(self, browser: Browser) -> None:
        await browser.open("/organiser", time.monotonic())
        await browser.send(
            "/organiser/announcements", {"text": ANNOUNCEMENT}, await self._at(SECONDS / 3)
        )
        await browser.open("/organiser", time.monotonic())

    async def run(self, tokens: list[str], code: str) -> None:
        signing_in = Browser(self._ports[0], "", self._note)
        head = (await signing_in.ask("/sign-in", time.monotonic(), {"code": code}))[1]
        name, token = re.search(r"set-cookie: (judge[^=]*)=([^;]+)", head).groups()
        organiser, *browsers = (
            Browser(self._ports[n % len(self._ports)], f"{name}={each}", self._note)
            for n, each in enumerate([token, *tokens])
        )
        self._start = time.monotonic() + ARRIVING_SECONDS
        senders = random.sample(browsers, self._sent)
        acts = [*map(self._browse, browsers), self._organise(organiser)]
        acting = asyncio.gather(*acts, *(self._submit(e, n) for n, e in enumerate(senders)))
        await self._at(0)
        self.waits.clear()
        before, own = _cpu_seconds(self._pids), time.process_time()
        await asyncio.gather(acting, self._at(SECONDS))
        self.cpu_seconds = _cpu_seconds(self._pids) - before
        self.own_cpu_seconds = time.process_time() - own
        self.informed = sum(each.has_announcement for each in browsers)
        for each in browsers:
            each.close()
        measured, self.waits = self.waits, defaultdict(list)
        await asyncio.sleep(4)  # for the last verdicts
        readers = [Browser(port, f"{name}={token}", self._note) for port in self._ports]
        replies = [await each.ask("/api/scoreboard", time.monotonic()) for each in readers]
        self.boards = [json.loads(each[2])["standings"] for each in replies]
        for each in (signing_in, organiser, *readers):
            each.close()
        self.waits = measured


def _percentile(waits: list[float]) -> float:
    return statistics.quantiles(waits, n=20, method="inclusive")[-1] if waits[1:] else waits[0]


def _measure(
    folder: Path, kind: str, rate: int = SUBMISSIONS_A_SECOND
) -> tuple[list[dict[str, str]], Crowd]:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    start, end = (
        datetime.fromtimestamp(time.time() + hours * 3600, UTC) for hours in (-HOURS_GONE - 0.1, 1)
    )
    write(workspace(folder, 0), {"problems/contest.yaml": f"rule: ioi\nstart: {start}\nend: {end}"})
    statement = yaml.safe_load(SHIPPED.read_text())["statement"]
    for number in range(PROBLEMS):
        settings = yaml.safe_dump({"title": f"Sum {number}", "statement": statement})
        write(folder, {f"problems/p{number}/problem.yaml": settings})
    with ExitStack() as stack:
        url = stack.enter_context(Cluster(durable=True)).new_database() if kind != "sqlite" else ""
        database = Database(url or folder / ".judge")
        tokens, code = _fill(database)
        flags = ["--jobs", f"{2 // SERVERS[kind]}", *(["--database", url] if url else [])]
        servers = [stack.enter_context(_server(folder, flags)) for _ in range(SERVERS[kind])]
        crowd = Crowd(*map(list, zip(*servers, strict=True)), sent := rate * SECONDS)
        gc.freeze()
        asyncio.run(crowd.run(tokens, code))
        stored = ContestStore(database, "").submissions()
        database.kind.engine.dispose()
    accepted = {e.id for e in stored if e.verdict is Verdict.AC}
    judged = len(accepted.intersection(crowd.acknowledged))
    best: dict[tuple[str, str], float] = defaultdict(float)
    for row in stored:
        best[row.number, row.problem] = max(best[row.number, row.problem], row.score or 0)
    right = min(
        sum(e["score"] == sum(best[e["id"], f"p{n}"] for n in range(PROBLEMS)) for e in board)
        for board in crowd.boards
    )
    everything = [wait for waits in crowd.waits.values() for wait in waits]
    pages = [wait for name, waits in crowd.waits.items() if name != "/news" for wait in waits]
    title = f"{CONTESTANTS} contestants, {kind}"

    def count(name: str, value: int, goal: int) -> dict[str, str]:
        return figure(title, name, f"{value}", f"{goal}", value == goal)

    def speed(name: str, waits: list[float]) -> dict[str, str]:
        name, slow = f"95th percentile of {len(waits)} {name}", _percentile(waits)
        return figure(
            title, name, f"{slow * 1000:.0f} ms", f"{PAGE_GOAL * 1000:.0f} ms", slow <= PAGE_GOAL
        )

    each = f"{crowd.cpu_seconds / len(everything) * 1000:.2f} ms"
    return [
        count("submissions acknowledged and accepted", judged, sent),
        count("submissions stored", len(stored), STORED + sent),
        count("right totals on each server's scoreboard", right, CONTESTANTS),
        count("pages that showed the announcement", crowd.informed, CONTESTANTS),
        count("failed requests", crowd.failures, 0),
        speed("pages", pages),
        speed("requests, polls included", everything),
        figure(title, "the servers' CPU time for each request", each, "", True),
    ], crowd


def rows(folder: Path) -> list[dict[str, str]]:
    tables = {kind: _measure(folder / kind, kind)[0] for kind in SERVERS}
    return [
        {"database": kind, f"{CONTESTANTS} contestants": name, "measured": value, "goal": goal}
        for kind, table in tables.items()
        for name, value, goal in map(dict.values, table)
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bench.crowd")
    parser.add_argument("database", choices=SERVERS)
    parser.add_argument(
        "--rate", type=int, default=SUBMISSIONS_A_SECOND, help="submissions a second"
    )
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        table, crowd = _measure(Path(scratch), given.database, given.rate)
    kinds = [
        (name, len(waits), statistics.median(waits) * 1000, _percentile(waits) * 1000)
        for name, waits in sorted(crowd.waits.items())
    ]
    print(tabulate(table, "keys", "github"), end="\n\n")
    print(tabulate(kinds, ("request", "count", "median, ms", "95th, ms"), "github", ".0f"))
    print(
        f"\nCPU time in {SECONDS} s: servers {crowd.cpu_seconds:.1f} s, client {crowd.own_cpu_seconds:.1f} s"
    )

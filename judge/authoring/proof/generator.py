"""The judge's side of a problem's generator.py."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Literal

from msgspec import Struct

from judge.authoring.proof import driver
from judge.errors import InputError, JudgeError
from judge.grading.engine import Engine
from judge.grading.tools import ToolRunner
from judge.problem.model import Problem, Tool
from judge.sandbox.streams import Stream
from judge.source import Source

_BATCH = 256


class Request(Struct, frozen=True):
    size: int
    seed: int
    manner: Literal["even", "pointed", "replay"] = "even"
    choices: tuple[int, ...] = ()


class Case(Struct, frozen=True):
    """A generated input, and how it was made."""

    request: Request
    text: bytes
    choices: tuple[int, ...] | None  # None if there are too many to shrink one by one

    @property
    def bulk(self) -> tuple[int, bytes]:
        """What "smaller" means: shorter, then earlier in the alphabet."""
        return len(self.text), self.text


class Generator:
    def __init__(self, engine: Engine, problem: Problem):
        assert problem.generator is not None
        self._path = problem.folder / "generator.py"
        files = {"generator.py": problem.generator, "main.py": Path(driver.__file__).read_bytes()}
        tool = Tool("generator.py", Source(files, "python", "main.py"))
        self._runner = ToolRunner(engine, problem, tool)
        self._batch = _BATCH // 8
        try:
            self._runner.build()
        except JudgeError as error:
            raise InputError(str(error), problem.folder) from None
        self.largest_size = int(self._ask([]).readline())

    def cases(self, requests: Iterable[Request]) -> Iterator[list[Case]]:
        """In batches, as one run makes many small inputs for the price of one."""
        remaining = iter(requests)
        waiting: list[Request] = []
        while waiting := waiting + list(islice(remaining, max(0, self._batch - len(waiting)))):
            replies = self._ask(waiting[: self._batch])
            replies.readline()
            batch, answered = [], 0
            for request, header in zip(waiting, replies, strict=False):
                length, *made = map(int, header.split())
                answered += 1
                if length >= 0:
                    choices = tuple(made) if len(made) <= driver.MOST_RECORDED else None
                    batch.append(Case(request, replies.read(length), choices))
            if not answered:
                raise InputError(
                    "it ended without an input; generate() must return one", self._path
                )
            if answered == self._batch:
                self._batch = min(2 * answered, _BATCH)
            del waiting[:answered]
            yield batch

    def _ask(self, requests: list[Request]) -> io.BytesIO:
        lines = [
            " ".join(map(str, (each.size, each.seed, each.manner, *each.choices))).encode() + b"\n"
            for each in requests
        ]
        with Stream() as output:
            ending = self._runner.run((), lines, output)
            if ending.facts.succeeded and output.size():
                return io.BytesIO(b"".join(output.blocks()))
        if ending.facts.excess and len(requests) > 1:
            self._batch = 1  # the limits are meant for one input
            return self._ask(requests[:1])
        places = re.findall(r'generator\.py", line (\d+)', ending.error_text)
        line = int(places[-1]) if places else None
        raise InputError(f"the generator failed: {ending.describe()}", self._path, line)

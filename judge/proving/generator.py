"""The judge's side of a problem's generator.py: one confined process that answers requests."""

import math
import os
import re
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from io import BufferedReader, BufferedWriter
from typing import Literal

from msgspec import Struct, structs

from judge.formats import generator_driver
from judge.formats.generator_function import MISTAKES, function_tool
from judge.grading.machine import Context
from judge.grading.tools import ToolRunner
from judge.model import InputError, JudgeError, msg
from judge.model.problem import Problem
from judge.model.units import MB, format_bytes
from judge.sandbox.run import Cancelled, Run, watch
from judge.sandbox.streams import Stream
from judge.sandbox.types import LimitExceeded, RunResult

_MAX_INPUT_BYTES = 256 * MB


class NeedsParametersError(InputError):
    """generate() cannot be called with only a size and a group."""


class GeneratorRequest(Struct, frozen=True):
    size: int
    seed: int
    mode: Literal["uniform", "biased", "replay"] = "uniform"
    choices: tuple[int, ...] = ()


class GeneratedInput(Struct, frozen=True):
    """A generated input, and how it was made."""

    request: GeneratorRequest
    text: bytes
    choices: tuple[int, ...] | None  # None if there are too many to shrink one by one

    @property
    def sort_key(self) -> tuple[int, bytes]:
        """What "smaller" means: shorter, then earlier in the alphabet."""
        return len(self.text), self.text


class Generator:
    """Shrinking asks for hundreds of inputs in turn, so a start for each would be too slow."""

    def __init__(self, context: Context, stack: ExitStack, group: str | None = None):
        """Unless a group is named, a function that takes one is called for each of them."""
        problem = context.problem
        assert problem.generator is not None
        self._machine = context.machine
        self._path = problem.folder / "generator.py"
        self._runner = ToolRunner(context, function_tool(problem.generator))
        try:
            self._runner.build()
        except JudgeError as error:
            raise InputError(error.reason, problem.folder) from None
        groups = [group] if group else _groups(problem)
        self._arguments = generator_driver.SERVE, *groups
        self._closing = False
        self._size: int | None = None
        self._asked_at = time.monotonic()
        self._errors = stack.enter_context(Stream())
        self._requests, self._replies, self._ending = self._start(stack)
        (self.largest_size,) = self._numbers()[:1]
        self._asked_at = math.inf

    def _start(self, stack: ExitStack) -> tuple[BufferedWriter, BufferedReader, Future[RunResult]]:
        jail, command = stack.enter_context(self._runner.jail(self._arguments, 0, piped=True))
        (its_input, requests), (replies, its_output) = os.pipe(), os.pipe()
        ends = open(requests, "wb"), open(replies, "rb")  # noqa: SIM115
        stack.callback(_close, *ends)
        # The time limit holds for each input, not for the process.
        limits = self._runner.run_limits()
        limits = structs.replace(limits, cpu_seconds=math.inf, idle_seconds=math.inf)

        def supervise() -> RunResult:
            try:
                run = Run(jail, command, (its_input, its_output, self._errors.descriptor), limits)
                with suppress(Cancelled):
                    watch([run], self._is_unwanted)
                if run.result is None:
                    run.stop(LimitExceeded.IDLE)
                assert run.result
                return run.result
            finally:
                os.close(its_input)
                os.close(its_output)

        supervisor = stack.enter_context(ThreadPoolExecutor(1))
        stack.callback(setattr, self, "_closing", True)
        return *ends, supervisor.submit(supervise)

    def _is_unwanted(self) -> bool:
        late = time.monotonic() - self._asked_at > self._runner.limits.validation_seconds
        return late or self._closing or self._machine.pool.cancelled()

    def case(self, request: GeneratorRequest) -> GeneratedInput | None:
        """None if replayed choices lead to no input."""
        self._asked_at = time.monotonic()
        self._size = request.size
        words = (request.size, request.seed, request.mode, *request.choices)
        with suppress(BrokenPipeError):
            self._requests.write(" ".join(map(str, words)).encode() + b"\n")
            self._requests.flush()
        length, *made = self._numbers()
        if length > _MAX_INPUT_BYTES:
            limit = format_bytes(_MAX_INPUT_BYTES)
            raise InputError(msg("an input may be at most {0}; lower MAX_SIZE", limit), self._path)
        if len(text := self._replies.read(max(length, 0))) < length:
            raise self._failure()
        self._asked_at = math.inf
        choices = tuple(made) if len(made) <= generator_driver.MAX_RECORDED else None
        return GeneratedInput(request, text, choices) if length >= 0 else None

    def _numbers(self) -> list[int]:
        with suppress(ValueError):
            if numbers := list(map(int, self._replies.readline(MB).split())):
                return numbers
        raise self._failure()

    def _failure(self) -> Exception:
        ending = self._runner.result(self._ending.result(), self._errors)
        if self._machine.pool.cancelled():
            return Cancelled()
        places = re.findall(r'generator\.py", line (\d+)', ending.error_text)
        line = int(places[-1]) if places else None
        why = MISTAKES.get(ending.run.exit_code) or ending.describe()
        when = msg(", at size {0}", self._size) if self._size else ""
        unfit = ending.run.exit_code == generator_driver.NEEDS_PARAMETERS
        kind = NeedsParametersError if unfit else InputError
        return kind(msg("the generator failed: {0}{1}", why, when), self._path, line)


def _groups(problem: Problem) -> list[str]:
    of_tests = (test.group for test in problem.tests if not test.sample)
    return list(dict.fromkeys(of_tests)) or [""]


def _close(*pipes: BufferedReader | BufferedWriter) -> None:
    for pipe in pipes:
        with suppress(BrokenPipeError):
            pipe.close()

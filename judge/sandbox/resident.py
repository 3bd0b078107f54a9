"""A confined program that stays running, and answers requests through a pair of pipes."""

import os
from contextlib import ExitStack
from typing import Self

from judge.sandbox.jail import Command, Jail
from judge.sandbox.run import Cancel, Run, watch
from judge.sandbox.streams import Stream
from judge.sandbox.types import RunLimits


class Resident:
    """It is held to its limits only while it is read from, so it must be a trusted tool."""

    def __init__(self, jail: Jail, command: Command, limits: RunLimits):
        with ExitStack() as stack:
            (its_input, self._requests), (self._replies, its_output) = os.pipe(), os.pipe()
            for descriptor in (its_input, self._requests, self._replies, its_output):
                stack.callback(os.close, descriptor)
            errors = stack.enter_context(Stream())
            stack.callback(jail.kill)
            os.set_blocking(self._requests, False)
            self._run = Run(jail, command, (its_input, its_output, errors.descriptor), limits)
            self._stack = stack.pop_all()

    def send(self, request: bytes, limits: RunLimits) -> None:
        """`limits` count from now. A request that does not fit the pipe is never answered."""
        self._run.renew(limits)
        os.write(self._requests, request)

    def read(self, size: int, stop: Cancel) -> bytes | None:
        """None if it has ended, or has exceeded a limit."""
        data = b""
        while len(data) < size:
            watch([self._run], stop, until_readable=self._replies)
            if self._run.result:
                return None
            data += os.read(self._replies, size - len(data))
        return data

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

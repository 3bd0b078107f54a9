"""A solution and an interactor, each one's output being the other's input."""

import fcntl
import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import NamedTuple

from msgspec import structs

from judge.sandbox.facts import Allowance, Excess, Facts
from judge.sandbox.jail import Jail
from judge.sandbox.run import Run, watch
from judge.sandbox.streams import Stream
from judge.units import MB


class Party(NamedTuple):
    jail: Jail
    command: Sequence[str]
    errors: Stream
    allowance: Allowance


def converse(
    solution: Party,
    interactor: Party,
    has_accepted: Callable[[Facts], bool],
    cancelled: Callable[[], bool],
) -> tuple[Facts, Facts]:
    """The facts of the solution and of the interactor.

    The judge holds every end of both pipes. So neither program dies of SIGPIPE, and neither
    sees the end of its input until the other has really ended, which makes the order reliable.
    Only an interactor may end the solution's input early, by closing its output.
    """
    with ExitStack() as pipes:
        questions, answers = _Pipe(pipes), _Pipe(pipes)
        # The interactor's clock starts only when the solution has ended.
        patient = structs.replace(
            interactor.allowance,
            cpu_seconds=interactor.allowance.cpu_seconds + solution.allowance.cpu_seconds,
            wall_seconds=float("inf"),
        )
        judging = _start(interactor._replace(allowance=patient), answers, questions)
        solving = _start(solution, questions, answers)
        solving.partner = judging

        def pass_on_a_deliberate_end() -> None:
            if not questions.closed and judging.has_closed_its_output():
                judging.forget_its_output()
                questions.close_writer()

        watch([solving, judging], cancelled, meanwhile=pass_on_a_deliberate_end)

        if judging.facts is None:
            answers.close_writer()
            if solving.facts and solving.facts.excess:
                os.read(answers.reader, MB)  # spares the interactor a backlog that decides nothing
            judging.hurry(interactor.allowance.wall_seconds)
            watch([judging], cancelled, meanwhile=questions.discard)
        elif solving.facts is None and not has_accepted(judging.facts):
            solving.stop()
        elif solving.facts is None:
            questions.close_writer()
            watch([solving], cancelled, meanwhile=answers.discard)
        assert solving.facts and judging.facts
        if answers.discarded > solution.allowance.output_bytes:
            return structs.replace(solving.facts, excess=Excess.OUTPUT), judging.facts
        return solving.facts, judging.facts


class _Pipe:
    def __init__(self, stack: ExitStack):
        self.reader, self.writer = os.pipe()
        self.discarded = 0
        stack.callback(os.close, self.reader)
        self.closed = False
        stack.callback(self.close_writer)
        with suppress(AttributeError, OSError):
            fcntl.fcntl(self.writer, fcntl.F_SETPIPE_SZ, MB)

    def close_writer(self) -> None:
        if not self.closed:
            self.closed = True
            os.close(self.writer)

    def discard(self) -> None:
        """Its reader has ended; its writer must not block on that."""
        os.set_blocking(self.reader, False)
        with suppress(BlockingIOError):
            self.discarded += len(os.read(self.reader, MB))


def _start(party: Party, incoming: _Pipe, outgoing: _Pipe) -> Run:
    streams = [incoming.reader, outgoing.writer, party.errors.descriptor]
    return Run(party.jail, party.command, streams, party.allowance)

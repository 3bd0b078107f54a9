"""Facts to verdicts, as pure functions."""

import re
import signal

from msgspec import Struct

from judge.problem.model import Limits
from judge.sandbox.facts import Excess, Facts
from judge.sandbox.run import MOST_THREADS
from judge.units import format_bytes, format_seconds
from judge.verdict import Verdict

_SIGNAL_CAUSES = {
    signal.SIGSEGV: "an invalid memory access, such as an index out of range",
    signal.SIGBUS: "an invalid memory access",
    signal.SIGFPE: "an integer division by zero",
    signal.SIGABRT: "an abort or a failed assertion",
    signal.SIGILL: "an illegal instruction, often after a missing return",
    signal.SIGTRAP: "a trap, often after a missing return",
}
_STACK_OVERFLOW = re.compile(r"StackOverflowError|call stack size")


class Ruling(Struct, frozen=True):
    verdict: Verdict
    message: str = ""
    discreet_message: str = ""  # holds nothing that the program chose or that a test holds
    credit: float | None = None
    points: float | None = None
    feedback: str = ""

    @classmethod
    def plain(cls, verdict: Verdict, message: str) -> "Ruling":
        return cls(verdict, message, message)


class Symptoms(Struct, frozen=True):
    """What the language's runtime said as the program ended."""

    exception: str | None = None
    out_of_memory: bool = False


def ruling_on_run(facts: Facts, limits: Limits, symptoms: Symptoms) -> Ruling | None:
    """None if the run was in order, so that its output decides."""
    assert limits.seconds is not None
    failed = facts.exit_code != 0
    deep = _STACK_OVERFLOW.search(symptoms.exception or "")
    memory = f"the memory limit of {format_bytes(limits.memory_bytes)}"
    if facts.excess is Excess.MEMORY or (
        failed and deep and facts.memory_bytes > limits.memory_bytes
    ):
        return Ruling.plain(Verdict.MLE, f"went over {memory}")
    if failed and symptoms.out_of_memory:
        message = f"ran out of memory under {memory}"
        return Ruling(Verdict.MLE, f"{message}: {symptoms.exception}", message)
    if facts.excess is Excess.OUTPUT:
        limit = format_bytes(limits.output_bytes)
        return Ruling.plain(Verdict.OLE, f"printed more than the output limit of {limit}")
    if facts.excess is Excess.FILES:
        return Ruling.plain(Verdict.OLE, "wrote more to files than its folder can hold")
    time = f"the time limit of {format_seconds(limits.seconds)}"
    if facts.excess is Excess.CPU or facts.cpu_seconds > limits.seconds:
        return Ruling.plain(Verdict.TLE, f"went over {time}")
    if facts.excess is Excess.WALL:
        return Ruling.plain(Verdict.TLE, f"was still waiting or sleeping well after {time}")
    if facts.excess is Excess.TASKS:
        return Ruling.plain(
            Verdict.RE, f"started too many processes, or over {MOST_THREADS} threads"
        )
    if failed:
        return Ruling(Verdict.RE, describe_ending(facts, symptoms.exception), "crashed")
    return None


def ruling_on_dialogue(
    solution: Ruling | None, interactor: Ruling, interactor_first: bool
) -> Ruling:
    """A program that has been rejected is not blamed for what it does afterwards."""
    if interactor.verdict is Verdict.JE or (interactor_first and interactor.verdict is Verdict.WA):
        return interactor
    return solution or interactor


def describe_ending(facts: Facts, exception: str | None) -> str:
    if facts.excess:
        limit = {Excess.CPU: "time", Excess.WALL: "time"}.get(facts.excess, facts.excess.value)
        return f"went over its {limit} limit"
    if facts.signal is None:
        ending = f"exit code {facts.exit_code}"
        return f"{exception} ({ending})" if exception else f"ended with {ending}"
    try:
        number = signal.Signals(facts.signal)
    except ValueError:
        return f"killed by signal {facts.signal}"
    cause = f"uncaught {exception}" if exception else _SIGNAL_CAUSES.get(number)
    return f"killed by {number.name}" + (f": {cause}" if cause else "")


def is_doubtful(facts: Facts, ruling: Ruling) -> bool:
    """Whether a busy machine may have caused the verdict: just too slow, or out of wall time."""
    return ruling.verdict is Verdict.TLE and facts.excess is not Excess.CPU

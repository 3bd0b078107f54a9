"""One run of a program that counts for nothing, and shows what it printed."""

from msgspec import Struct

from judge.model.result import TestResult


class Trial(Struct, frozen=True):
    test: str | None = None  # one of the problem's, by name; its output is then checked
    input: bytes = b""  # without a test


class TrialResult(Struct, frozen=True):
    test: TestResult  # on one's own input, AC means only that the program ended in order
    output: str = ""
    exit_code: int | None = None

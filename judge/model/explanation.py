"""Why a submission failed. Part of the stored format: only ever add to these classes."""

from enum import StrEnum

from msgspec import Struct

from judge.model.evidence import Counterexample
from judge.model.message import Text


class FindingKind(StrEnum):
    OUT_OF_BOUNDS = "out_of_bounds"
    OVERFLOW = "overflow"
    UNINITIALISED = "uninitialised"
    DIVISION_BY_ZERO = "division_by_zero"
    NULL_POINTER = "null_pointer"
    MISSING_RETURN = "missing_return"
    STACK_OVERFLOW = "stack_overflow"
    EXCEPTION = "exception"
    FORMAT_STRING = "format_string"
    FILE_IO = "file_io"
    PORTABILITY = "portability"
    SLOW = "slow"
    MEMORY = "memory"
    SPACING = "spacing"
    EXTRA_OUTPUT = "extra_output"
    INVISIBLE_BYTES = "invisible_bytes"
    INPUT_LAYOUT = "input_layout"


class Finding(Struct, frozen=True):
    kind: FindingKind
    file: str
    line: int | None
    code: str  # the text of that line
    message: Text
    public_message: Text  # holds nothing from a hidden test, and no expected answer
    test: str = ""  # on which it was seen, if that is one of the problem's


class Explanation(Struct, frozen=True):
    findings: tuple[Finding, ...] = ()
    counterexample: Counterexample | None = None  # its `test` is a hidden one that it gives away
    smallest_failing_input: str = ""  # among the tests, hidden ones too
    ran_out: bool = False  # of time, before there was any finding


class Excerpt(Struct, frozen=True):
    """A few lines of a text, with their line ends. Long ones are cut."""

    lines: tuple[str, ...]
    first_line: int
    marked_line: int  # the line that differs, which may lie just past the end


class Mismatch(Struct, frozen=True, omit_defaults=True):
    """A wrong output beside the expected one. An interactive problem has only the input."""

    expected: Excerpt | None = None
    got: Excerpt | None = None
    input: str = ""
    blanks_matter: bool = False
    has_checker: bool = False  # so other outputs than the expected one may be right too
    is_secret: bool = True

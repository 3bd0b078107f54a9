"""A submission, and what its problem expects of it."""

import re
from typing import Literal

from msgspec import Struct

from judge.model.encoding import decode
from judge.model.message import msg
from judge.model.text import Translations, abridged
from judge.model.units import MB
from judge.model.verdict import Verdict

MAX_SOURCE_BYTES = MB
TESTLIB_REMEDY = msg(
    "put testlib.h beside it, or into the workspace's top folder, beside problems/"
)

_TESTLIB = re.compile(rb'#\s*include\s*[<"]testlib\.h')
_SHOWN_CHARACTERS = 32_000


class Source(Struct, frozen=True):
    files: dict[str, bytes]
    language: str | None = None  # by default, the file names decide
    entry: str | None = None  # the main file or class of a program of several files

    @property
    def size(self) -> int:
        return sum(map(len, self.files.values()))

    @property
    def includes_testlib(self) -> bool:
        return any(map(_TESTLIB.search, self.files.values()))

    @property
    def lacks_testlib(self) -> bool:
        return self.includes_testlib and "testlib.h" not in self.files

    def mentions(self, pattern: re.Pattern[bytes]) -> bool:
        """In its own code. testlib.h names every way to give points, whether it is used or not."""
        return any(pattern.search(data) for name, data in self.files.items() if name != "testlib.h")

    def as_text(self) -> dict[str, str]:
        """For showing to people: without binary files, and cut short if long."""
        texts = ((name, decode(data)) for name, data in self.files.items())
        return {name: abridged(text, _SHOWN_CHARACTERS) for name, text in texts if text is not None}


class VerdictRule(Struct, frozen=True):
    """Every covered test's verdict must be permitted, and at least one must be required."""

    permitted: frozenset[Verdict]
    required: frozenset[Verdict]
    scope: str = ""
    tests: frozenset[str] | None = None  # None covers all
    score: tuple[float, float] | None = None
    message: str | None = None
    bounds_time: Literal["lower", "upper"] | None = None


class Expectation(Struct, frozen=True):
    verdicts: tuple[Verdict, ...] = (Verdict.AC,)  # empty allows any
    rules: tuple[VerdictRule, ...] = ()
    decided_by: Literal["verdict", "rules", "either"] = "verdict"
    groups: dict[str, tuple[Verdict, ...]] = {}  # as stated; the others must pass
    output: str | None = None
    score: tuple[float, float] | None = None
    partial: bool = False  # must fall short of the best score
    why: Translations = {}
    counterexample: str = ""


class Submission(Struct, frozen=True):
    name: str
    source: Source
    expectation: Expectation = Expectation()
    is_example: bool = False  # one of the problem's own solutions

    @property
    def is_accepted(self) -> bool:
        return self.expectation.verdicts == (Verdict.AC,) and not self.expectation.partial

    @property
    def is_text(self) -> bool:
        """A typed answer or a completion, not a whole program."""
        names = list(self.source.files)
        return len(names) == 1 and names[0].lower().endswith(".txt") and not self.source.language

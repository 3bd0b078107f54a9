"""What `refute` and `audit` find. Part of the stored format: only ever add to these classes."""

from msgspec import Struct

from judge.model.message import Text
from judge.model.text import Translations
from judge.model.verdict import Verdict


class Counterexample(Struct, frozen=True):
    input: str
    expected: str
    got: str
    verdict: Verdict
    message: Text
    test: str | None = None  # set if the input was one of the problem's tests already
    saved_as: str | None = None
    shrunk: bool = True  # false if the time ran out first
    made_from: str | None = None  # the test that was shrunk or varied, or whose generator ran
    also_saved_as: tuple[str, ...] = ()  # in the other groups that it is valid for


class Search(Struct, frozen=True):
    problem: str
    solution: str
    tried: int  # distinct inputs
    counterexample: Counterexample | None = None
    why: Translations = {}  # of a documented wrong approach


class Change(Struct, frozen=True):
    file: str
    line: int
    before: str
    after: str
    other_lines: int = 0  # that changed in the same way


class Survivor(Struct, frozen=True):
    """A changed solution that passes every test."""

    change: Change
    search: Search


class Margin(Struct, frozen=True):
    limit_seconds: float
    slowest_accepted: str
    accepted_seconds: float
    fastest_too_slow: str | None = None
    too_slow_seconds: float | None = None
    stopped: bool = False  # the too-slow solution would have taken longer still
    suggested_seconds: float | None = None  # None if no limit keeps the two apart


class AuditFinding(Struct, frozen=True):
    kind: str
    message: Text
    serious: bool = False


class Audit(Struct, frozen=True):
    problem: str
    has_generator: bool  # or any other way to make inputs for the survivors
    caught: int = 0
    not_compiled: int = 0
    not_tried: int = 0
    survivors: list[Survivor] = []
    margin: Margin | None = None
    findings: list[AuditFinding] = []

    @property
    def gaps(self) -> list[Survivor]:
        return [each for each in self.survivors if each.search.counterexample]

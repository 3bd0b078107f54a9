"""What judging produces. These classes are also the stored format: only ever add to them."""

from msgspec import Struct, field

from judge.model.explanation import Explanation, Finding, Mismatch
from judge.model.message import Text, msg
from judge.model.text import Translations
from judge.model.verdict import Verdict


class TestResult(Struct, frozen=True, omit_defaults=True):
    name: str
    verdict: Verdict
    cpu_seconds: float = 0
    wall_seconds: float = 0
    memory_bytes: int = 0
    message: Text = ""
    # The same without the expected answer or any hidden data.
    public_message: Text = field(default="", name="discreet_message")
    error_text: str = ""
    output_digest: str = ""  # of a wrong output's tokens
    credit: float | None = None  # the share of the test's points, where a checker sets it
    points: float | None = None  # the points themselves, where a checker sets them
    feedback: str = ""  # a checker's words for the judges
    hidden: bool = True  # whether the input is secret
    mismatch: Mismatch | None = None  # until it is moved to the submission's result

    @property
    def failed(self) -> bool:
        return self.verdict not in (Verdict.AC, Verdict.SKIP)


class GroupResult(Struct, frozen=True):
    name: str
    verdict: Verdict
    cpu_seconds: float
    expected: tuple[Verdict, ...]  # empty allows any
    as_expected: bool
    is_sample: bool


class Diagnosis(Struct, frozen=True):
    """A documented wrong approach."""

    solution: str
    why: Translations
    counterexample: str = ""
    quotes_a_test: bool = False  # the counterexample holds the input of a hidden test


class Result(Struct, frozen=True, kw_only=True):
    problem: str
    solution: str
    language: str | None = None
    verdict: Verdict
    score: float = 0  # by the problem's own rules
    max_score: float | None = None  # None if it has no bound, or is not to be scaled
    expected: tuple[Verdict, ...] = (Verdict.AC,)
    objection: Text = ""  # how the result differs from what was expected of it
    cpu_seconds: float = 0
    memory_bytes: int = 0
    cached: bool = False
    message: Text = ""
    public_message: Text = field(default="", name="discreet_message")
    details: str = ""  # the compiler's words, or the failing run's error stream
    failed_test: str | None = None
    diagnosis: Diagnosis | None = None
    tests: tuple[TestResult, ...] = ()
    groups: tuple[GroupResult, ...] = ()  # only for the problem's own solutions
    documented: Diagnosis | None = None  # what the problem says of its own wrong approach
    sources: dict[str, str] = {}
    mismatch: Mismatch | None = None  # on the failed test
    explanation: Explanation | None = None  # None if none was sought

    @property
    def can_be_explained(self) -> bool:
        return self.verdict not in (Verdict.AC, Verdict.JE, Verdict.SKIP)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.explanation.findings if self.explanation else ()

    @property
    def as_expected(self) -> bool:
        return not self.objection

    @property
    def full_objection(self) -> Text:
        if self.objection and self.message:
            return msg("{0} ({1})", self.objection, self.message)
        return self.objection or self.message

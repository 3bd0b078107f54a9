"""A contest's settings."""

from enum import StrEnum

from msgspec import Struct

from judge.model.text import Translations


class ScoringRule(StrEnum):
    PRACTICE = "practice"
    OI = "oi"
    IOI = "ioi"
    ICPC = "icpc"


class LanguageRules(Struct, frozen=True):
    """Languages go by their ids. The first two rules bind contestants, not a problem's setter."""

    compilers: str = ""  # an entry of compilers.yaml
    allowed: tuple[str, ...] = ()  # empty allows all
    time_factors: dict[str, float] = {}


class Contest(Struct, frozen=True):
    """Also stored in a contest's database: only ever add to it. Times are Unix times."""

    title: Translations = {}
    points: dict[str, float | None] = {}  # by problem id, in the contest's order
    rule: ScoringRule = ScoringRule.PRACTICE
    start: float | None = None
    end: float | None = None
    freeze: float | None = None
    penalty_minutes: int = 20
    language_rules: LanguageRules = LanguageRules()
    name: str = ""  # of its file in problems/contests/; the default contest has none
    roster: str = ""  # the class list's path, as it is written
    roster_columns: dict[str, str] = {}  # by role, where the list's headings do not say
    practice_after_end: bool = False
    # The organiser sets these on the site.
    extra_seconds: dict[int, float] = {}  # by account
    private_scoreboard: bool = False
    shows_approaches: bool = False

    def has_started(self, now: float) -> bool:
        return self.start is None or now >= self.start

    def end_for(self, account: int | None) -> float | None:
        extra = 0 if account is None else self.extra_seconds.get(account, 0)
        return None if self.end is None else self.end + extra

    def has_ended(self, now: float) -> bool:
        """For everybody, also for those with more time."""
        most = max(self.extra_seconds.values(), default=0)
        return self.end is not None and now >= self.end + most

    def is_frozen(self, now: float) -> bool:
        return self.freeze is not None and now >= self.freeze and not self.has_ended(now)

    def is_open(self, now: float, account: int | None) -> bool:
        end = self.end_for(account)
        return self.has_started(now) and (end is None or now < end)

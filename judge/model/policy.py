"""How thoroughly a submission is judged."""

from msgspec import Struct


class Policy(Struct, frozen=True, kw_only=True):
    # Time-outs are slow. After this many, the tests that cannot change the verdict are skipped.
    max_timeouts: int | None = 2
    score_counts: bool = False  # never skip a test that could earn points
    # Skip, from the first failure on, all that cannot change the verdict or a score that counts.
    stop_early: bool = False
    each_group: bool = False  # give every group a verdict, even after one that it needs has failed
    awaited: bool = False  # start at once and take turns with the others, instead of queueing
    rerun_doubtful: bool = True  # run again, alone, a time-out that load may have caused
    explain_seconds: float = 3  # for one explanation, besides compiling
    fresh: bool = False  # reuse no result and no compiled submission

"""Trying inputs that may be invalid on one program, and keeping the smallest that it fails."""

import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from typing import NamedTuple

from judge.grading.pool import ThreadPool
from judge.grading.verdicts import is_borderline
from judge.model import InputError, JudgeError, Text, Verdict
from judge.model.problem import Test
from judge.model.units import KB
from judge.proving.candidates import SMALL_BYTES, Candidate, Parent
from judge.proving.oracle import BrokenProblemError, Failure, InvalidInputError, Oracle
from judge.proving.runnable import RunnableSolution
from judge.sandbox.run import Cancel, Cancelled

_VALIDATING_SHARE = 0.3
_CONFIRMING_SHARE = 0.15
_CONFIRMED_BYTES = 4 * KB
_PATIENCE_SECONDS = 1  # for a generator or the reference, on a short input
_UNVALIDATED_SECONDS = 0.3  # a program may well loop for ever on an invalid input
_BYTES_PER_SECOND = 500 * KB
_MAX_INVALID, _MAX_INVALID_IF_SHORT, _SHORT_BYTES = 4, 10, 300


class Found(NamedTuple):
    failure: Failure
    origin: Test
    kind: Hashable = None  # of the step that led to it


def _order(given: bytes) -> tuple[int, bytes]:
    return len(given), given


class CandidateTrials:
    """Its methods raise Cancelled once the deadline has passed."""

    def __init__(
        self,
        pool: ThreadPool,
        oracle: Oracle,
        suspect: RunnableSolution,
        clock: Callable[[], float],
        start: Found | None,
    ):
        """`start` is known to be a fair failure."""
        self._pool, self._oracle, self._suspect, self._clock = pool, oracle, suspect, clock
        self.deadline = 0.0
        self.best = self._confirmed = start
        self.dispute: Text = ""  # among the problem's own programs, on a valid input
        self._confirms_each = False
        self.valid = 0
        self.parents: list[Parent] = []
        self._validator_seconds = 0.2  # a moving average, over valid inputs
        self._seen: set[int] = set()
        self._valid_kinds: set[Hashable] = set()
        self._invalid_kinds = Counter[Hashable]()
        self._seconds = dict.fromkeys(("trying", "validating", "confirming"), 0.0)

    @property
    def distinct(self) -> int:
        return len(self._seen)

    def _is_over(self) -> bool:
        return self._clock() > self.deadline or self._pool.cancelled()

    def _after(self, seconds: float, given: bytes = b"") -> Cancel:
        until = self._clock() + seconds + len(given) / _BYTES_PER_SECOND
        return lambda: self._clock() > until or self._is_over()

    def improve(self, candidates: Iterable[Candidate]) -> int | None:
        """The position of the first that is a smaller failure, however many jobs run."""
        numbered, lock = enumerate(candidates), threading.Lock()
        found: dict[int, Found] = {}
        parents: dict[int, Parent] = {}
        self._invalid_kinds.clear()

        def work(_: int) -> None:
            while not found and not self._is_over():
                with lock:
                    index, candidate = next(numbered, (0, None))
                if candidate is None:
                    return
                began = self._clock()
                if given := self._new_text(candidate):
                    is_valid, failure = self._outcome(candidate, given)
                    if not failure and self._is_over():
                        self._seen.discard(hash(given))
                    elif failure:
                        found[index] = Found(failure, candidate.origin, candidate.kind)
                    elif is_valid and candidate.is_varied_further and len(given) <= SMALL_BYTES:
                        parents[index] = Parent(given, candidate.origin)
                self._seconds["trying"] += self._clock() - began

        self._pool.map(range(self._pool.jobs), work)
        self.parents += [parents[index] for index in sorted(parents)]
        first = min(found, default=None)
        # They fail too, so they must not count as tried.
        self._seen -= {hash(each.failure.input) for at, each in found.items() if at != first}
        if first is not None:
            self.best = found[first]
            is_due = self._has_room("confirming", _CONFIRMING_SHARE)
            if not self._confirmed or (is_due and len(self.best.failure.input) <= _CONFIRMED_BYTES):
                self.confirm()
        if self._is_over():
            raise Cancelled
        return first

    def confirm(self) -> bool:
        """Asking every accepted solution is slow, so some steps go without, and may be undone."""
        if self.best and self.best is not self._confirmed:
            began = self._clock()
            try:
                self._oracle.confirm(self.best.failure.input, self._pool.cancelled)
                self._confirmed = self.best
            except BrokenProblemError as error:
                self.dispute, self.best = self.dispute or error.fault, self._confirmed
                if self.best:  # what was passed over since then may be of use again
                    self._confirms_each = True
                    self._seen.clear()
                return False
            finally:
                self._seconds["confirming"] += self._clock() - began
        return True

    def _has_room(self, task: str, share: float) -> bool:
        return self._seconds[task] <= share * self._seconds["trying"]

    def _new_text(self, candidate: Candidate) -> bytes | None:
        best = self.best and self.best.failure.input
        most = _MAX_INVALID if best and len(best) > _SHORT_BYTES else _MAX_INVALID_IF_SHORT
        kind = candidate.kind
        if kind and kind not in self._valid_kinds and self._invalid_kinds[kind] >= most:
            return None
        given = candidate.text(self._after(_PATIENCE_SECONDS))
        if not given or hash(given) in self._seen or (best and _order(given) >= _order(best)):
            return None
        self._seen.add(hash(given))
        return given

    def _outcome(self, candidate: Candidate, given: bytes) -> tuple[bool, Failure | None]:
        """Also whether the input is known to be valid."""
        # A validator is often the slowest program, and need not see an input that is passed.
        is_unknown = candidate.kind is not None and candidate.kind not in self._valid_kinds
        can_wait = not (candidate.is_varied_further or is_unknown)
        failure = None
        try:
            if can_wait and not self._has_room("validating", _VALIDATING_SHARE):
                with suppress(Cancelled):
                    stop = self._after(_UNVALIDATED_SECONDS, given)
                    if not (failure := self._oracle.failure(self._suspect, given, stop)):
                        return False, None
            if not self._is_valid(candidate, given):
                return False, None
            failure = failure or self._failure(given)
            if failure and self._is_poor_time_out(failure):
                return True, None
            if failure and self._confirms_each:
                self._oracle.confirm(given, self._is_over)
            return True, failure
        except BrokenProblemError as error:
            if not isinstance(error, InvalidInputError):
                self.dispute = self.dispute or error.fault
        except (Cancelled, InputError, JudgeError):
            pass  # nothing is known of this input, so it is left out
        return False, None

    def _is_valid(self, candidate: Candidate, given: bytes) -> bool:
        """Only two groups are asked, as each takes a run."""
        validators, began = self._oracle.validators, self._clock()
        own = [each for each in validators.groups if each.group == candidate.origin.group]
        # Some validators loop for ever on an invalid input.
        stop = self._after(_UNVALIDATED_SECONDS + 8 * self._validator_seconds, given)
        try:
            is_valid = bool(validators.group_of(given, [validators.groups[0], *own], stop))
        except Cancelled:
            is_valid = False
        self._seconds["validating"] += (seconds := self._clock() - began)
        if is_valid:
            self.valid += 1
            self._valid_kinds.add(candidate.kind)
            self._validator_seconds += (seconds - self._validator_seconds) / 4
        else:
            self._invalid_kinds[candidate.kind] += 1
        return is_valid

    def _failure(self, given: bytes) -> Failure | None:
        best = self.best and self.best.failure.attempt.result
        patience = _PATIENCE_SECONDS + (4 * best.wall_seconds if best else 0)
        self._oracle.answer(given, self._after(patience, given))
        # A search lets a run end, or it would miss an endless loop under a long limit.
        stop = self._after(2 * patience, given) if best else self._pool.cancelled
        return self._oracle.failure(self._suspect, given, stop)

    def _is_poor_time_out(self, failure: Failure) -> bool:
        """Shrinking it would take the whole limit at each step, or end where it seldom fails."""
        result = failure.attempt.result
        if not self.best or result.verdict is not Verdict.TLE:
            return False
        was_slow = self.best.failure.attempt.result.verdict is Verdict.TLE
        return not was_slow or is_borderline(result, self._oracle.problem.limits.of(failure.test))

"""Searching and shrinking without generator.py, by changing the text of inputs."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from judge.model.units import KB, MB
from judge.proving.candidate_trials import CandidateTrials
from judge.proving.candidates import (
    SMALL_BYTES,
    Candidate,
    Candidates,
    Parent,
    decoded,
    from_text,
)
from judge.proving.smaller_inputs import SmallerInputs, Step
from judge.sandbox.run import Cancelled

# Of the time, for shrinking a test before others are tried. A long one goes on while it gains much.
_SHRINKING_SHARES = (0.4, 0.6, 0.8)
_SEARCH_SHARE = 0.8  # the rest is kept for shrinking what is found
_OPEN_SEARCH_SHARE = 0.65  # if a test has not been shrunk fully, which is the surer way
_CONFIRMING_SHARE = 0.06
_SHORT_BYTES = 100  # no other failure is looked for once one is this short
_TRIES_FOR_ANOTHER = 1500
_IDLE_ROUNDS = 30  # in a row without a new input, before there is taken to be none
_LONG_BYTES = 100 * KB
_FIRST_PARTS = 8
_MAX_BYTES = 64 * MB
_WORD_BY_WORD_BYTES = 4 * KB


class TextSearch:
    def __init__(
        self, candidates: Candidates, trials: CandidateTrials, seed: int, clock: Callable[[], float]
    ):
        self._candidates, self._trials, self._seed, self._clock = candidates, trials, seed, clock
        self._parsed: tuple[bytes, SmallerInputs] | None = None
        self._finished: bytes | None = None  # the input that no step makes smaller
        self._worked: set[Hashable] = set()
        self._is_sliced = False  # slices are worth one try for each failure that is found
        self._end = 0.0

    @property
    def shrunk(self) -> bool:
        return self._best is self._finished

    @property
    def _best(self) -> bytes | None:
        return self._trials.best and self._trials.best.failure.input

    def run(self, seconds: float, max_tries: int | None, overtime: float) -> None:
        """`overtime` may be spent on shrinking, but not on searching."""
        trials, self._end = self._trials, self._clock() + seconds
        for share in _SHRINKING_SHARES:
            earlier = self._best
            with self._until((1 - share) * seconds):
                self._shrink()
            if not (earlier and len(earlier) > _LONG_BYTES and self._has_gained_much(earlier)):
                break
        if not self._best or len(self._best) > _SHORT_BYTES:
            began = self._clock()
            self._candidates.plan.build()
            self._end += self._clock() - began
            is_open = self._best and not self.shrunk
            with self._until((1 - (_OPEN_SEARCH_SHARE if is_open else _SEARCH_SHARE)) * seconds):
                self._search(max_tries)
        with self._until(_CONFIRMING_SHARE * seconds - overtime):
            self._shrink()
        trials.confirm()

    def _until(self, seconds_before_the_end: float) -> suppress:
        self._trials.deadline = self._end - seconds_before_the_end
        return suppress(Cancelled)

    def _search(self, max_tries: int | None) -> None:
        trials, start = self._trials, self._trials.best
        trials.parents[:] = self._candidates.parents()
        if start and len(start.failure.input) <= SMALL_BYTES:
            trials.parents.append(Parent(start.failure.input, start.origin))
        most = trials.distinct + (max_tries or (_TRIES_FOR_ANOTHER if start else 10**18))
        idle = 0
        for candidates in self._candidates.rounds(self._seed, trials.parents):
            before, best = trials.distinct, trials.best
            trials.improve(candidates)
            if trials.best is not best:
                self._is_sliced = False
                if not start:
                    return
                self._shrink()
            idle = 0 if trials.distinct > before else idle + 1
            is_short = self._best and len(self._best) <= _SHORT_BYTES
            if is_short or idle > _IDLE_ROUNDS or trials.distinct >= most:
                return

    def _shrink(self) -> None:
        """Cuts lists into ever more parts, but returns to the bolder steps in between."""
        most_parts = _FIRST_PARTS
        while self._best and not self.shrunk and len(self._best) <= _MAX_BYTES:
            if not self._candidates.is_validated:
                self._finished = self._best
                return
            before, parts = self._best, 2
            if not self._is_sliced:
                self._repeat(SmallerInputs.shorter_names)
                self._repeat(SmallerInputs.slices)
                self._is_sliced = True
            while parts <= most_parts and parts < 2 * self._smaller().longest:
                earlier = self._best
                self._repeat(partial(SmallerInputs.without_a_part, parts=parts))
                parts = 2 if parts > 2 and self._has_gained_much(earlier) else 2 * parts
            self._repeat(SmallerInputs.simpler_columns)
            is_whole = most_parts >= self._smaller().longest
            if is_whole and len(self._best) <= _WORD_BY_WORD_BYTES:
                self._repeat(SmallerInputs.simpler_words)
            most_parts *= 4
            if is_whole and self._best is before and self._trials.confirm():
                self._finished = before

    def _smaller(self) -> SmallerInputs:
        best = self._best or b""
        if not self._parsed or self._parsed[0] is not best:
            self._parsed = best, SmallerInputs(decoded(best), self._candidates.usual, self._worked)
        return self._parsed[1]

    def _repeat(self, steps: Callable[[SmallerInputs], Iterator[Step]]) -> None:
        """After a small gain, the steps that have just failed are not tried again."""
        done = 0
        while best := self._trials.best:
            self._worked.add(best.kind)
            left = islice(steps(self._smaller()), done, None)
            candidates = (Candidate(from_text(e.text), best.origin, e.kind) for e in left)
            if (position := self._trials.improve(candidates)) is None:
                return
            done = 0 if self._has_gained_much(best.failure.input) else done + position

    def _has_gained_much(self, earlier: bytes) -> bool:
        return 3 * len(self._best or b"") < 2 * len(earlier)

"""Searching generated inputs for one that a program fails, and shrinking it."""

import math
import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, pairwise

from msgspec import Struct

from judge.grading.machine import Machine
from judge.grading.verdicts import is_borderline
from judge.model.units import KB
from judge.proving.generator import GeneratedInput, Generator, GeneratorRequest
from judge.proving.oracle import Failure, Oracle
from judge.proving.reductions import ladder, relabelled, shortened
from judge.proving.runnable import RunnableSolution
from judge.sandbox.run import Cancelled

_SEARCH_SHARE = 0.9  # the rest of the time is kept for shrinking
# Running the validator and every accepted solution on each input would slow the search severalfold.
_CHECKING_SHARE = 0.05
_MAX_REPEATS = 3000  # in a row, before the generator is taken to have nothing new
_MAX_EXHAUSTED = 1000
_NEARBY_TRIES = 150
_BATCH, _BATCH_BYTES = 64, 256 * KB
_Filter = Callable[[GeneratedInput], bool]


class StressSetup(Struct, frozen=True):
    """What all the stress tests of one problem share."""

    machine: Machine
    generator: Generator
    oracle: Oracle


class StressTest:
    def __init__(
        self,
        setup: StressSetup,
        suspect: RunnableSolution,
        seed: int,
        clock: Callable[[], float] = time.monotonic,
    ):
        self._clock = clock
        self._machine = setup.machine
        self._generator = setup.generator
        self._oracle = setup.oracle
        self._suspect = suspect
        self._seeds = random.Random(seed)
        self._deadline = 0.0
        self._failed: dict[int, bool] = {}  # by the input's hash
        self._lengths: dict[int, int] = {}  # of the latest input, by size
        self._best: GeneratedInput | None = None
        self.failure: Failure | None = None
        self.shrunk = False

    @property
    def tried(self) -> int:
        return len(self._failed)

    def run(self, seconds: float, max_tries: int | None = None, overtime: float = 0) -> None:
        """`overtime` may be spent on shrinking, but not on searching."""
        start = self._clock()
        self._deadline = start + seconds * _SEARCH_SHARE
        with suppress(Cancelled):
            self._search(max_tries)
        self._deadline = start + seconds + overtime
        with suppress(Cancelled):
            self._minimise()
        if self._machine.pool.cancelled():
            raise Cancelled
        if self.failure:
            self._oracle.confirm(self.failure.input, self._machine.pool.cancelled)

    def _is_over(self) -> bool:
        return self._clock() > self._deadline or self._machine.pool.cancelled()

    def _request(self, size: int) -> GeneratorRequest:
        seed = self._seeds.getrandbits(48)
        return GeneratorRequest(size, seed, "uniform" if seed % 3 else "biased")

    def _sweeps(self) -> Iterator[GeneratorRequest]:
        """Small to large, again and again. Long inputs are slow, so some sweeps skip them."""
        for sweep in count():
            for below, size in pairwise([0, *ladder(self._generator.largest_size)]):
                if sweep % (1 + math.isqrt(self._lengths.get(size, 0) // KB)):
                    continue
                for _ in range(12 if size <= 8 else 8 if size <= 100 else 1):
                    yield self._request(self._seeds.randint(below + 1, size))
                yield self._request(size)

    def _search(self, max_tries: int | None) -> None:
        start, checking, repeats = self._clock(), 0.0, 0
        for batch in self._batches(self._sweeps()):
            fresh = self._untried(batch)
            repeats = 0 if fresh else repeats + len(batch)
            self._try_all(fresh)
            allowed = (self._clock() - start) * _CHECKING_SHARE + 0.2
            began = self._clock()

            def check(case: GeneratedInput, until: float = began + allowed - checking) -> None:
                if self._clock() < until:
                    self._oracle.confirm(case.text, self._is_over)

            self._machine.pool.map(random.Random(self.tried).sample(fresh, len(fresh)), check)
            checking += self._clock() - began
            if self.failure or repeats > _MAX_REPEATS or self.tried >= (max_tries or 10**18):
                return

    def _minimise(self) -> None:
        """Shrinking can end in a local minimum, so other small inputs are tried as well."""
        if self._best is None:
            return
        self._step_down()
        self._exhaust_small_sizes()
        self._step_down()
        self._shrink_choices()
        while self._step_down() or self._relabel() or self._sample_just_below():
            self._shrink_choices()
        self.shrunk = True

    def _step_down(self) -> bool:
        start = self._best
        while self._best and self._try_smaller(shortened(self._best, self._generator)):
            pass
        return self._best is not start

    def _relabel(self) -> bool:
        best = self._best
        assert best
        return self._try_smaller(relabelled(best), lambda case: case.sort_key < best.sort_key)

    def _exhaust_small_sizes(self) -> None:
        """Draws at each size until nothing new comes, for as long as the sizes have few inputs."""
        assert self._best
        total = 0
        for size in range(1, min(self._best.request.size, 16) + 1):
            distinct: dict[bytes, GeneratedInput] = {}
            draws = 0
            while draws < 10 * len(distinct) + 30 and total + len(distinct) <= _MAX_EXHAUSTED:
                wanted = [self._request(size) for _ in range(_BATCH)]
                draws += len(wanted)
                distinct |= {case.text: case for batch in self._batches(wanted) for case in batch}
                if size == self._best.request.size:
                    break
            shorter = [case for case in distinct.values() if self._is_clearly_smaller(case)]
            total += len(distinct)
            in_order = sorted(self._untried(shorter), key=lambda case: case.sort_key)
            if total > _MAX_EXHAUSTED:
                self._try_all(in_order[:_NEARBY_TRIES])
                return
            if self._try_all(in_order):
                return

    def _sample_just_below(self) -> bool:
        assert self._best
        size = self._best.request.size
        sizes = [self._seeds.randint(max(1, size * 3 // 4), size) for _ in range(_NEARBY_TRIES)]
        return self._try_smaller(self._request(each - 1) for each in sorted(sizes) if each > 1)

    def _shrink_choices(self) -> None:
        from judge.proving.shrinker import shrink

        start = self._best
        assert start
        if start.choices is None:
            return

        def fails(size: int, choices: tuple[int, ...]) -> bool:
            if size > start.request.size:
                return False
            request = GeneratorRequest(size, start.request.seed, "replay", choices)
            batch = next(self._batches([request]), [])
            if not batch or len(batch[0].text) > len(start.text):
                return False
            self._try_all(self._untried(batch))
            return self._failed[hash(batch[0].text)]

        shrink(start.request.size, start.choices, fails)

    def _batches(self, requests: Iterable[GeneratorRequest]) -> Iterator[list[GeneratedInput]]:
        batch, size = [], 0
        for request in requests:
            if self._is_over():
                raise Cancelled
            if case := self._generator.case(request):
                batch.append(case)
                size += len(case.text)
                self._lengths[request.size] = len(case.text)
            if len(batch) == _BATCH or size > _BATCH_BYTES:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _is_clearly_smaller(self, case: GeneratedInput) -> bool:
        best = self._best
        assert best
        fewer = case.request.size < best.request.size
        return len(case.text) < len(best.text) or (fewer and case.sort_key < best.sort_key)

    def _try_smaller(
        self, requests: Iterable[GeneratorRequest], keep: _Filter | None = None
    ) -> bool:
        batches = (filter(keep or self._is_clearly_smaller, e) for e in self._batches(requests))
        return any(self._try_all(self._untried(batch)) for batch in batches)

    def _untried(self, cases: Iterable[GeneratedInput]) -> list[GeneratedInput]:
        distinct: dict[bytes, GeneratedInput] = {}
        for case in cases:
            if hash(case.text) not in self._failed:
                distinct.setdefault(case.text, case)
        return list(distinct.values())

    def _try_all(self, cases: Sequence[GeneratedInput]) -> bool:
        """Whether the best failure improved. The first in order counts, however many jobs run."""
        outcomes: dict[int, Failure | None] = {}
        failures = [len(cases)]

        def attempt(index: int) -> None:
            def unwanted() -> bool:
                # A search lets a run end, or it would miss an endless loop under a long limit.
                late = self._is_over() if self._best else self._machine.pool.cancelled()
                return index > min(failures) or late

            if self._is_over():
                return
            with suppress(Cancelled):
                found = self._oracle.failure(self._suspect, cases[index].text, unwanted)
                outcomes[index] = None if found and self._is_borderline(found) else found
                if outcomes[index]:
                    failures.append(index)

        self._machine.pool.map(range(len(cases)), attempt)
        first = min(failures)
        self._failed |= {hash(cases[i].text): i == first for i in outcomes if i <= first}
        best = self._best
        improved = first < len(cases) and (not best or cases[first].sort_key < best.sort_key)
        if improved:
            self._best, self.failure = cases[first], outcomes[first]
        if self._is_over():
            raise Cancelled
        return improved

    def _is_borderline(self, failure: Failure) -> bool:
        """Shrinking a time-out to the very limit would give an input that fails only sometimes."""
        limits = self._oracle.problem.limits
        return self._best is not None and is_borderline(failure.attempt.result, limits)

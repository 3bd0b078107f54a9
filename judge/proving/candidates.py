"""The new inputs that a problem's plan and tests give. Any of them may be invalid."""

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, count, islice, zip_longest
from typing import NamedTuple

from judge.grading.machine import Context
from judge.model.problem import Test
from judge.model.units import KB
from judge.proving.input_layout import Usual, usual_traits
from judge.proving.input_numbers import constants_in
from judge.proving.plan_inputs import PlanInputs
from judge.proving.runnable import input_of, input_size, tests_by_size
from judge.proving.smaller_inputs import SmallerInputs
from judge.proving.varied_inputs import Variation, edge_cases
from judge.sandbox.run import Cancel

SMALL_BYTES = KB  # such an input is varied as it is
_CUT_BYTES = 300 * KB  # one up to this length is cut down first
_MAX_SMALL, _MAX_CUT, _SLICES = 40, 8, 12
_LAYOUT_BYTES, _LAYOUT_TESTS = 32 * KB, 12
_MAX_CONSTANTS = 30
_EDGE_PARENTS = 2
_ROUNDS_FOR_THE_PLAN = 4  # before any test is varied
_CALLS, _CUTS, _VARIATIONS = 6, 3, 12  # in one round


class Candidate(NamedTuple):
    text: Callable[[Cancel], bytes | None]
    origin: Test  # the test that it was made from, or whose generator makes it
    kind: Hashable = None  # those of one kind tend to be all valid, or all invalid
    is_varied_further: bool = False  # if it is valid


class Parent(NamedTuple):
    text: bytes
    origin: Test


def decoded(given: bytes) -> str:
    return given.decode(errors="surrogateescape")


def from_text(text: Callable[[], str]) -> Callable[[Cancel], bytes]:
    return lambda _: text().encode(errors="surrogateescape")


class Candidates:
    def __init__(self, context: Context, is_validated: bool, is_public: bool = False):
        """With `is_public`, nothing is taken from a hidden test."""
        self._problem, self.is_validated = context.problem, is_validated
        tests = (each for each in tests_by_size(context.problem) if each.input and is_validated)
        self._tests = [each for each in tests if each.sample or not is_public]
        self.plan = PlanInputs(context, is_validated, is_public)

    @cached_property
    def usual(self) -> Usual:
        tests = [each for each in tests_by_size(self._problem) if input_size(each) <= _LAYOUT_BYTES]
        chosen = _spread(tests, _LAYOUT_TESTS)
        return usual_traits([decoded(input_of(self._problem, each)) for each in chosen])

    @cached_property
    def _bounds(self) -> list[int]:
        """The numbers in the validators' own code and in their arguments."""
        problem, found = self._problem, list[int]()
        for tool in problem.validators:
            own = (code for name, code in tool.source.files.items() if not name.endswith(".h"))
            # A translated checktestdata script comes after its library.
            found += constants_in(decoded(b"\n".join(own)))[-_MAX_CONSTANTS:]
        stated = {words for test in problem.tests for _, words in test.validator_arguments}
        found += constants_in(" ".join(chain.from_iterable(sorted(stated))))
        # The first few numbers are tried anyway, and 42 and 43 are exit codes.
        return [each for each in dict.fromkeys(found) if each > 2 and each not in (42, 43)]

    def parents(self) -> list[Parent]:
        small = [each for each in self._tests if input_size(each) <= SMALL_BYTES]
        return [Parent(input_of(self._problem, each), each) for each in _spread(small, _MAX_SMALL)]

    def rounds(self, seed: int, parents: Sequence[Parent]) -> Iterator[list[Candidate]]:
        """`parents` may grow from one round to the next."""
        chance, cuts = random.Random(seed), self._cuts()
        calls, tests = self.plan.calls(chance), {each.name: each for each in self._problem.tests}
        credit, edges = 0, self._edge_cases(parents[:_EDGE_PARENTS])
        for number in count():
            # Generators whose inputs stay long must leave time for the variations.
            is_varied, credit = bool(parents) and self.is_validated, credit + _CALLS
            taken = list(islice(calls, _CALLS if credit > 0 or not is_varied else 0))
            made = [
                Candidate(partial(self.plan.text, recipe), tests[name], None, self.is_validated)
                for name, recipe in taken
            ]
            if not made or number >= _ROUNDS_FOR_THE_PLAN:
                made += chain(edges, islice(cuts, _CUTS))
                for index in range(_VARIATIONS if is_varied else 0):
                    parent = min(chance.choices(parents, k=2), key=lambda each: len(each.text))
                    own = Variation(random.Random(chance.random()), self.usual, self._bounds)
                    text = from_text(partial(own.of, decoded(parent.text)))
                    made.append(Candidate(text, parent.origin, None, index % 4 == 0))
            if not made:
                return
            yield made
            credit -= sum(self.plan.cost_of(recipe) for _, recipe in taken)

    def _edge_cases(self, parents: Sequence[Parent]) -> Iterator[Candidate]:
        for parent in parents if self.is_validated else ():
            for text in edge_cases(decoded(parent.text), self.usual):
                yield Candidate(from_text(partial(str, text)), parent.origin)

    def _cuts(self) -> Iterator[Candidate]:
        """A few items of each longer test, as those have shapes that the small ones lack."""

        def slices(test: Test) -> Iterator[Candidate]:
            whole = SmallerInputs(decoded(input_of(self._problem, test)), self.usual)
            for step in islice(whole.slices(least=4, turns=2), _SLICES):
                yield Candidate(from_text(step.text), test, step.kind, True)

        longer = [each for each in self._tests if input_size(each) > SMALL_BYTES]
        chosen = _spread([e for e in longer if input_size(e) <= _CUT_BYTES], _MAX_CUT) or longer[:1]
        return filter(None, chain.from_iterable(zip_longest(*map(slices, chosen))))


def _spread(tests: Sequence[Test], most: int) -> Sequence[Test]:
    return tests[:: -(-len(tests) // most) or 1]

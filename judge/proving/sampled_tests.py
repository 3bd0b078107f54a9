"""The tests that the options of `judge generate` ask of generator.py."""

import os
import random
import re
from contextlib import ExitStack

from msgspec import Struct

from judge.formats.native.manifest import SAMPLED, Manifest
from judge.formats.native.test_files import new_test
from judge.grading.machine import Context
from judge.model import InputError, Warn, counted, located, msg
from judge.model.problem import Test
from judge.proving.generator import Generator, GeneratorRequest
from judge.proving.groups import in_its_group
from judge.proving.new_tests import group_for_new_tests
from judge.proving.planned_tests import cached_input

_TRIES_PER_TEST = 20


class Sampling(Struct, frozen=True):
    count: int = 10
    seed: int = 0
    max_size: int | None = None
    group: str | None = None


def sampled_tests(
    context: Context, sampling: Sampling, manifest: Manifest, warn: Warn
) -> tuple[list[Test], set[str]]:
    """Also the names of the earlier tests of this seed, which they replace."""
    problem = context.problem
    if problem.generator is None:
        message = msg("there is no generator.py; `judge new ID --kind program` shows one")
        raise InputError(message, problem.folder)
    group = group_for_new_tests(problem, sampling.group)
    prefix = f"{group}/seed{sampling.seed}-".lstrip("/")
    sampled = (name for name, entry in manifest.entries.items() if entry.origin == SAMPLED)
    earlier = filter(re.compile(rf"{re.escape(prefix)}\d+").fullmatch, sampled)
    replaced = set(filter(manifest.wrote_all_of, earlier))
    taken = {test.name.casefold() for test in problem.tests if test.name not in replaced}
    with ExitStack() as stack:
        inputs = _distinct_inputs(Generator(context, stack, group), sampling, group)
    if len(inputs) < sampling.count:
        few = counted(len(inputs), "{0} different input", "{0} different inputs")
        warn(msg("the generator gave only {0}", few))
    tests = []
    for number, text in enumerate(inputs, 1):
        paths = manifest.paths(name := f"{prefix}{number}")
        if name.casefold() in taken or (name not in replaced and any(map(os.path.lexists, paths))):
            warn(located(paths[0], msg("kept, as it was written or edited by hand")))
        else:
            tests.append(in_its_group(problem, new_test(name, cached_input(context, text))))
    return tests, replaced


def _distinct_inputs(generator: Generator, sampling: Sampling, group: str) -> list[bytes]:
    """Sizes grow by a constant factor, up to the largest."""
    largest = min(sampling.max_size or generator.largest_size, generator.largest_size)
    seeds = random.Random(f"{group}/{sampling.seed}" if group else sampling.seed)
    inputs: dict[bytes, None] = {}
    for number in range(1, sampling.count + 1):
        size = largest if number == sampling.count else round(largest ** (number / sampling.count))
        for repeat in range(_TRIES_PER_TEST):
            request = GeneratorRequest(min(size + repeat // 2, largest), seeds.getrandbits(48))
            if (case := generator.case(request)) and case.text not in inputs:
                inputs[case.text] = None
                break
    return list(inputs)

"""Further inputs from the generators of a problem's plan, with other seeds and smaller numbers."""

import random
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec import structs

from judge.formats.test_data import without_dos_marks
from judge.grading.machine import Context
from judge.grading.tools import ToolRunner
from judge.model import JudgeError
from judge.model.problem import SEEDS, Problem, Recipe
from judge.model.units import KB
from judge.proving.generator_runs import PRINTED, generator_runner, run_generator
from judge.proving.runnable import hidden_test_with
from judge.sandbox.run import Cancel, Cancelled
from judge.storage.file_sets import Content

_NUMBER = re.compile(r"(?:^|(?<=[=:,])|(?<=^-[a-zA-Z]))([0-9]{1,19})(?:e([0-9]{1,2}))?(?=$|,)")
_CEILINGS = (2, 3, 4, 5, 6, 8, 10, 15, 30, 100, 1000)
_MAX_BYTES = 256 * KB  # the tests themselves cover longer inputs
_BYTES_PER_RUN = 20 * KB  # an input of this length costs about as much as another run
_COST_OF_STOPPING = 30


class Call(NamedTuple):
    test: str  # whose recipe it was made from
    recipe: Recipe


def varied_recipes(problem: Problem, is_validated: bool, is_public: bool) -> dict[str, Recipe]:
    """One test's for each command.

    Without a validator, only the seed can be changed safely. Without a new seed, smaller numbers
    may give the start of a hidden test.
    """
    needs_seed, names = is_public or not is_validated, {test.name for test in problem.tests}
    usable = {
        recipe.command: (name, recipe)
        for name, recipe in problem.plan.items()
        if name in names and recipe.command and (recipe.seed is not None or not needs_seed)
    }
    return dict(usable.values())


def with_smaller_numbers(words: tuple[str, ...], chance: random.Random) -> tuple[str, ...]:
    """Mostly they keep their order, as a generator may need m >= n. Bounds on values may stay."""
    found = sorted({_value(each) for word in words for each in _NUMBER.finditer(word)})
    ceiling = chance.choice(_CEILINGS)
    large = [each for each in found if each > min(ceiling, 2)]
    drawn = sorted(chance.randint(max(1, ceiling // 2), ceiling) for _ in large)
    new = {old: min(old, each) for old, each in zip(large, drawn, strict=True)}
    for old in large:
        if chance.random() < (0.5 if old > 10**6 else 0.1):
            new[old] = old
    return tuple(_NUMBER.sub(lambda e: str(new.get(_value(e), e[0])), word) for word in words)


def _value(number: re.Match[str]) -> int:
    return int(int(number[1]) * 10 ** int(number[2] or 0))


class PlanInputs:
    def __init__(self, context: Context, is_validated: bool, is_public: bool):
        self._context, self._is_validated, self._is_public = context, is_validated, is_public
        self._recipes = varied_recipes(context.problem, is_validated, is_public)
        self._runners: dict[str, ToolRunner] | None = None
        self._made: dict[Recipe, bytes | None] = {}  # the short ones, for the next suspect
        self._costs: dict[Recipe, int] = {}

    def build(self) -> None:
        """The tests exist by now, so a generator that cannot be built is only left out."""
        if self._runners is None:
            names = {recipe.command[0] for recipe in self._recipes.values()}
            tools = [each for each in self._context.problem.generators if each.name in names]
            runners = {}

            def build(index: int) -> None:
                with suppress(JudgeError):
                    runner = generator_runner(self._context, tools[index])
                    runner.build()
                    runners[tools[index].name] = runner

            self._context.machine.pool.map(range(len(tools)), build)
            self._runners = runners

    def calls(self, chance: random.Random) -> Iterator[Call]:
        """Commands take turns, and a slow one less often."""
        runners = self._runners or {}
        own = {name: e for name, e in self._recipes.items() if e.command[0] in runners}
        spent = dict.fromkeys(chance.sample(list(own), len(own)), 0)
        latest: dict[str, Recipe] = {}
        while spent:
            name = min(spent, key=spent.__getitem__)
            spent[name] += self.cost_of(latest[name]) if name in latest else 1
            latest[name] = self._varied(own[name], chance)
            yield Call(name, latest[name])

    def cost_of(self, recipe: Recipe) -> int:
        """Counted in runs that give a short input."""
        return self._costs.get(recipe, 1)

    def _varied(self, recipe: Recipe, chance: random.Random) -> Recipe:
        assert self._runners
        program, words = recipe.command[0], recipe.command[1:]
        if self._is_validated and chance.random() < 0.95:
            words = with_smaller_numbers(words, chance)
        if recipe.seed is not None:
            return structs.replace(recipe, command=(program, *words), seed=chance.randrange(SEEDS))
        # testlib takes its seed from all the arguments.
        is_testlib = any(
            b"registerGen" in e for e in self._runners[program].tool.source.files.values()
        )
        further = [str(chance.randint(1, 99))] * (is_testlib and chance.random() < 0.5)
        return structs.replace(recipe, command=(program, *words, *further))

    def text(self, recipe: Recipe, stop: Cancel) -> bytes | None:
        """None if the generator fails or is stopped, as it may with arguments not meant for it."""
        if recipe in self._made:
            return self._made[recipe]
        assert self._runners
        runner, command = self._runners[recipe.command[0]], recipe.command_of(0)
        run = partial(run_generator, runner, recipe, command, partial(_input_among, recipe))
        text: bytes | None
        try:
            text = self._context.in_turn(lambda over: run(lambda: over() or stop()))
            self._costs[recipe] = 1 + len(text) // _BYTES_PER_RUN
            # A generator may ignore its seed.
            if self._is_public and hidden_test_with(self._context.problem, text):
                text = None
        except JudgeError:
            text = None
        except Cancelled:
            self._costs[recipe] = _COST_OF_STOPPING
            return None
        if len(text or b"") < _BYTES_PER_RUN:
            self._made[recipe] = text
        return text if text and len(text) <= _MAX_BYTES else None


def _input_among(recipe: Recipe, files: Mapping[str, Content]) -> bytes:
    name = next(each for each in (*recipe.input_names, PRINTED) if each in files)
    return b"".join(without_dos_marks(files[name]()))

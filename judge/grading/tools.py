"""Building and running a problem's own programs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from judge.errors import JudgeError
from judge.files import read_blocks
from judge.grading.engine import Engine
from judge.grading.rulings import describe_ending
from judge.languages.build import BuildLimits, Recipe, Refusal
from judge.languages.commands import Executable, blueprint_for, resident_allowance
from judge.languages.python2 import PYTHON2_ADVICE, is_unmarked_python2
from judge.languages.toolchain import Missing
from judge.problem.data import clean_input
from judge.problem.model import Problem, Test, Tool
from judge.sandbox.facts import Allowance, Facts
from judge.sandbox.jail import Jail
from judge.sandbox.run import run_to_end
from judge.sandbox.streams import Stream
from judge.text import one_line
from judge.units import KB, MB

SCRATCH_BYTES = 64 * MB
ERROR_TEXT_BYTES = 4 * KB

_BUILD_LIMITS = BuildLimits(seconds=120)


class ToolMissingError(Exception):
    """One of a problem's programs is in a language that is not installed."""


@dataclass(frozen=True)
class Ending:
    facts: Facts
    error_text: str
    exception: str | None

    def describe(self) -> str:
        words = describe_ending(self.facts, self.exception)
        said = "" if self.exception else one_line(self.error_text)
        return f"{words}: {said}" if said else words


def input_blocks(problem: Problem, test: Test) -> Iterable[bytes]:
    if test.input is None:
        return []
    return clean_input(test.input) if problem.cleans_data else read_blocks(test.input)


def room_for(size: int) -> int:
    """A folder size for `size` bytes and some scratch files. Rounded, so that jails are reused."""
    return SCRATCH_BYTES * (1 + -(-size // SCRATCH_BYTES))


class ToolRunner:
    """Builds its tool at the first run, so a fully cached command compiles nothing."""

    def __init__(self, engine: Engine, problem: Problem, tool: Tool):
        self.tool = tool
        self.limits = problem.limits
        self._engine = engine
        self._legacy = problem.format == "legacy"
        self.recipe = self._find_recipe()

    def _find_recipe(self) -> Recipe:
        builder, tool = self._engine.builder, self.tool
        if tool.scripted:
            return builder.script_recipe(tool.source, _BUILD_LIMITS)
        languages = builder.catalogue.candidates(tool.source)
        if not languages:
            raise ToolMissingError(f"the problem's {tool.name} is in no known language")
        recipe = builder.recipe(tool.source, languages[-1], _BUILD_LIMITS)
        if isinstance(recipe, Missing):
            raise ToolMissingError(f"the problem's {tool.name} cannot run: {recipe.reason}")
        return recipe

    def build(self) -> Executable:
        """Call this before taking a turn to run the tool: building takes a turn of its own."""
        return self._engine.once(("tool", self.recipe.key), self._build)

    def _build(self) -> Executable:
        with self._engine.turns.shared():
            built = self._engine.builder.build(self.recipe, reuse=True)
        if self._legacy and is_unmarked_python2(self.recipe, built):
            raise ToolMissingError(f"the problem's {self.tool.name} {PYTHON2_ADVICE}")
        if isinstance(built, Refusal):
            raise JudgeError(f"the problem's {self.tool.name} does not compile: {built.summary}")
        return built

    @contextmanager
    def jail(
        self, arguments: Sequence[str], data_bytes: int, warm: bool
    ) -> Iterator[tuple[Jail, tuple[str, ...]]]:
        """A jail with room for `data_bytes` of files, and the command to run in it."""
        built, memory = self.build(), self.limits.validation_memory_bytes
        command = (*built.command(memory), *arguments)
        room = room_for(data_bytes)
        blueprint = blueprint_for(
            built.language, built.toolchain, memory, room, room, command if warm else ()
        )
        with self._engine.sandbox.jail(blueprint, built.files) as jail:
            yield jail, command

    def allowance(self, output_bytes: int = SCRATCH_BYTES) -> Allowance:
        seconds = self.limits.validation_seconds
        memory = resident_allowance(self.recipe.language, self.limits.validation_memory_bytes)
        return Allowance(seconds, seconds, memory, output_bytes)

    def run_in(self, jail: Jail, command: Sequence[str], stdin: Stream, stdout: Stream) -> Ending:
        with Stream() as errors:
            streams = (stdin, stdout, errors)
            facts = run_to_end(jail, command, streams, self.allowance(), self._engine.cancelled)
            return self.ending(facts, errors)

    def run(
        self,
        arguments: Sequence[str],
        stdin: Iterable[bytes],
        stdout: Stream,
        files: Mapping[str, bytes] | None = None,
    ) -> Ending:
        self.build()
        with (
            self._engine.turns.shared(),
            self.jail(arguments, 0, warm=True) as (jail, command),
            Stream.holding(stdin) as given,
        ):
            jail.put(files or {})
            return self.run_in(jail, command, given, stdout)

    def ending(self, facts: Facts, errors: Stream) -> Ending:
        built = self.build()
        text = built.layout.with_original_names(errors.excerpt(ERROR_TEXT_BYTES))
        return Ending(facts, text.strip(), built.exception_in(text))

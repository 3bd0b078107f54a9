"""A problem, whichever format it was read from."""

import math
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path, PurePosixPath
from typing import Literal

from msgspec import Struct, structs

from judge.i18n import N_
from judge.model.completion import Template
from judge.model.contest import LanguageRules
from judge.model.message import Text
from judge.model.submission import MAX_SOURCE_BYTES, Source, Submission
from judge.model.text import Translations
from judge.model.units import GB, MB
from judge.model.verdict import Verdict

Spacing = Literal["tokens", "line_tokens", "lines", "whole_lines", "exact"]
Aggregation = Literal["pass-fail", "sum", "min", "max"]
Convention = Literal["icpc", "testlib", "hustoj", "lemon", "qduoj", "syzoj"]
PointsScale = Literal["auto", "fraction", "percent", "fraction_or_percent", "absolute"]
# Arguments by a program's name; "" stands for every other program.
ArgumentsByName = tuple[tuple[str, tuple[str, ...]], ...]

SEEDS = 2**31
ROUNDING = 1e-9  # by which a sum of shares may miss its exact value


class Kind(StrEnum):
    ANSWER = N_("answer")
    PROGRAM = N_("program")
    COMPLETION = N_("completion")
    INTERACTIVE = N_("interactive")


class TimeRule(Struct, frozen=True):
    """How a missing time limit follows from the example solutions."""

    multiplier: float
    resolution: float
    binds_accepted: bool  # whether a stated limit, too, must be the multiple of their times


class Limits(Struct, frozen=True):
    seconds: float | None = 2.0  # None until it has been inferred
    memory_bytes: int = 256 * MB
    output_bytes: int = 64 * MB
    output_includes_all: bool = False  # the error stream and written files count too
    code_bytes: int = MAX_SOURCE_BYTES
    compile_seconds: float = 30
    compile_memory_bytes: int = 2 * GB
    validation_seconds: float = 10
    validation_memory_bytes: int = 2 * GB
    passes: int = 1
    too_slow_factor: float = 1.5  # how far past the limit a too-slow solution should be
    # What a test's own time limit is multiplied by. With None, `seconds` holds for every test.
    own_time_factor: float | None = 1

    def of(self, test: "Test") -> "Limits":
        factor = self.own_time_factor
        seconds = test.seconds * factor if test.seconds and factor else self.seconds
        memory_bytes = test.memory_bytes or self.memory_bytes
        return structs.replace(self, seconds=seconds, memory_bytes=memory_bytes)


class Comparison(Struct, frozen=True):
    spacing: Spacing = "tokens"
    case_sensitive: bool = True
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None


class Tool(Struct, frozen=True):
    """One of the problem's own programs."""

    name: str
    source: Source
    convention: Convention = "icpc"
    points_scale: PointsScale = "auto"  # of the points that a testlib checker gives
    scripted: bool = False  # has its own `build` or `run`
    takes_arguments: bool = True

    def is_named(self, name: str) -> bool:
        return name in ((path := PurePosixPath(self.name)).name, path.stem)

    def arguments_among(self, by_name: ArgumentsByName) -> tuple[str, ...]:
        own = (arguments for name, arguments in by_name if self.is_named(name))
        return next(own, dict(by_name).get("", ()))


class Recipe(Struct, frozen=True):
    """How a test's missing files are made. Programs are named among the problem's generators."""

    command: tuple[str, ...] = ()  # a program and its arguments
    seed: int | None = None  # stands for {seed} in the arguments
    text: str = ""  # the input itself, in place of a command
    attempts: int = 1  # after a failure, the next seed is tried
    # Files that the program may write. If it writes none of them, the input is what it prints.
    input_names: tuple[str, ...] = ()
    answer_name: str = ""  # a file in which it may write the answer
    settings_name: str = ""  # a YAML file that it may write, which comes too late to be read
    refused_settings: tuple[str, ...] = ()  # the keys in that file which cannot be done without
    solution: str = ""  # prints the answer, if there is none by then
    needs_answer: bool = False  # it is a mistake if no program gives one

    def command_of(self, attempt: int) -> tuple[str, ...]:
        if self.seed is None:
            return self.command
        seed = str((self.seed + attempt) % SEEDS)
        return tuple(word.replace("{seed}", seed) for word in self.command)


class Test(Struct, frozen=True):
    name: str
    input: Path | None
    answer: Path | None
    group: str = ""
    sample: bool = False
    comparison: Comparison = Comparison()
    worth: float | None = None  # its points, where a checker counts in them
    arguments: tuple[str, ...] = ()
    checker: str = ""  # the one to use, if there is one of this name
    checker_arguments: ArgumentsByName = ()
    validator_arguments: ArgumentsByName = ()
    answer_validator_arguments: ArgumentsByName = ()
    files: tuple[tuple[str, Path], ...] = ()  # put into the solution's and the validators' folders
    points: float | None = None  # by default, an equal share of a sum, or else its group's
    seconds: float | None = None
    memory_bytes: int | None = None
    recipe: Recipe | None = None  # None once its files exist


class SelfTest(Struct, frozen=True):
    """A case that tests the problem's validators or checkers instead of a solution."""

    test: Test
    output: Path | None  # None if the input is what should be rejected
    valid: bool


class Group(Struct, frozen=True):
    name: str
    points: float | None  # None is unbounded
    aggregation: Aggregation
    requires: tuple[str, ...] = ()
    capped_by: tuple[str, ...] = ()  # it earns no greater share of its points than these do

    def combined(self, points: Sequence[float]) -> float:
        """What it earns if its tests earn these points."""
        if self.aggregation == "sum":
            return math.fsum(points)
        return max(points) if self.aggregation == "max" else min(points)


class Subtasks(Struct, frozen=True, tag=True):
    groups: tuple[Group, ...]
    aggregation: Aggregation = "sum"
    points: float | None = None
    name: str = ""  # by which an expectation can refer to the total


class GradedGroup(Struct, frozen=True, tag=True):
    """The legacy ICPC format's tree of groups. A child is a test's name or another group."""

    name: str
    children: tuple["str | GradedGroup", ...]
    stop_on_reject: bool = True
    custom_grader: bool = False
    grader_flags: tuple[str, ...] = ()
    accept_score: float = 1
    reject_score: float = 0
    scores_if_rejected: bool = True
    lowest: float = float("-inf")
    highest: float = float("inf")


class Conventions(Struct, frozen=True, kw_only=True):
    """Where formats differ. There are no defaults, so that each reader must state its own."""

    # Whether a checker's score files count. Required means score.txt, for every accepted output.
    checker_scores: Literal["ignored", "optional", "required"]
    partial_verdict: Verdict  # of an output that earns only part of its test's points
    has_convention_key: bool  # by which a setter can say how a checker is called
    rejected_answer_is_error: bool  # or else a checker that rejects an answer draws a warning
    valid_input_codes: tuple[int, ...]  # of a validator
    last_newline_optional: bool  # in an output whose answer lacks it
    upper_c_may_be_c: bool  # or else a file named .C is C++
    prefers_pypy: bool  # for solutions, where it is installed
    has_unmarked_python2: bool  # among the problem's own programs
    unknown_language_is_error: bool  # or else such a solution is skipped
    figure_folder: str


class Problem(Struct, frozen=True, kw_only=True):
    id: str
    folder: Path
    archive: Path | None = None  # the file that the folder was unpacked from
    conventions: Conventions
    encoding: str | None  # of the tests; None passes their bytes on untouched
    tidy_input: bool = False  # add a missing last newline, and drop trailing blanks
    kind: Kind
    title: Translations
    statement: Translations
    source: str = ""
    limits: Limits = Limits()
    time_rule: TimeRule | None = None
    tests: tuple[Test, ...]
    comparison: Comparison = Comparison()  # for inputs that are not among the tests
    generator: Source | None = None  # generator.py, with its modules
    generators: tuple[Tool, ...] = ()  # the programs that recipes name
    plan: dict[str, Recipe] = {}  # by name, how each generated test is made, even if it exists
    has_tests_folder: bool = False  # into which `judge generate` can write
    reference: str = ""  # the solution that writes the missing answers there
    cases_folder: Path | None = None  # another format's, in which new .in and .ans files are tests
    self_tests: tuple[SelfTest, ...] = ()
    solutions: tuple[Submission, ...] = ()
    checkers: tuple[Tool, ...] = ()
    interactor: Tool | None = None
    validators: tuple[Tool, ...] = ()
    # For a new test, by its group; "" stands for every other group.
    validator_arguments: dict[str, ArgumentsByName] = {}
    answer_validators: tuple[Tool, ...] = ()
    answers_are_outputs: bool = True  # or else they are only hints for the checker
    grader: Tool | None = None
    scoring: Subtasks | GradedGroup | None = None
    pass_fail: bool = False  # no points for passing only some tests
    whole_points: bool = False  # what a test earns is rounded down
    lower_score_is_better: bool = False
    template: Template | None = None
    wrappers: dict[str, Template] = {}  # by language: code put before and after a submission
    input_file: str | None = None
    output_file: str | None = None
    languages: tuple[str, ...] = ()  # empty allows all
    language_rules: LanguageRules = LanguageRules()  # of the contest that it is in
    includes: dict[str, dict[str, bytes]] = {}  # by language, with "default"
    warnings: tuple[Text, ...] = ()
    doubts: tuple[Text, ...] = ()  # those of the warnings that bear on a submission's verdict
    errors: tuple[Text, ...] = ()  # mistakes that do not keep it from being judged

    @property
    def has_only_samples(self) -> bool:
        return all(test.sample for test in self.tests)

    @property
    def needs_answers(self) -> bool:
        return not self.interactor and all(each.convention != "qduoj" for each in self.checkers)

    @property
    def uses_answers(self) -> bool:
        """An interactor can do without, but a checker after it compares with its log."""
        return self.needs_answers or bool(self.interactor and self.checkers)

    @property
    def checking_varies(self) -> bool:
        return len({(test.comparison, test.checker_arguments) for test in self.tests}) > 1

    def rounded(self, points: float) -> float:
        return math.floor(points + ROUNDING) if self.whole_points else points

    @property
    def data_settings(self) -> object:
        """All that decides how a test's files are read and understood."""
        return self.conventions, self.encoding, self.tidy_input

    @property
    def verdict_tools(self) -> list[Tool]:
        """The programs that a verdict depends on."""
        return list(filter(None, (*self.checkers, self.interactor, self.grader)))

    @property
    def max_score(self) -> float | None:
        """The best score by the problem's own rules; None if there is no bound."""
        if self.pass_fail:
            return 100
        if self.scoring is None:
            own = [test.points for test in self.tests if test.points is not None]
            return math.fsum(own) if own else 100
        if isinstance(self.scoring, Subtasks):
            return self.scoring.points
        bounded = self.scoring.highest != float("inf") and not self.lower_score_is_better
        return self.scoring.highest if bounded else None

"""Makes the tests that a problem only declares, confined, and keeps them in the cache."""

import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec import structs

from judge.formats.test_data import not_text, saved_blocks
from judge.grading.compilation import compiled_submission
from judge.grading.machine import Context
from judge.grading.pool import Once
from judge.grading.validation import input_rejection, rejections_by, validate
from judge.languages.build import BuildSpec
from judge.languages.toolchain import Unavailable
from judge.model import N_, InputError, JudgeError, Text, Verdict, Warn, located, msg, text_of
from judge.model.problem import Problem, Recipe, Test
from judge.model.submission import Submission
from judge.proving.generator_runs import PRINTED, AttemptError, generator_runner, run_generator
from judge.proving.runnable import RunnableSolution, make_runnable
from judge.storage.cache import digest_of
from judge.storage.file_sets import Content

_MIN_SECONDS = 60  # for a generator or the solution, on one test


def with_built_tests(
    context: Context, wanted: Callable[[Test], bool] = bool, again: bool = False
) -> Problem:
    """Raises InputError if one cannot be made: a problem is never judged on fewer tests.

    With `again`, a generator runs even if the cache has what it made.
    """
    tests = context.problem.tests
    built = _built(context, [test for test in tests if wanted(test)], again)
    return structs.replace(context.problem, tests=tuple(built.get(test, test) for test in tests))


def with_valid_tests(context: Context, wanted: Callable[[Test], bool] = bool) -> Problem:
    """Also validates what `judge generate` would have, as nobody has seen those inputs yet."""
    problem = with_built_tests(context, wanted)
    pairs = zip(problem.tests, context.problem.tests, strict=True)
    made = [test for test, before in pairs if test != before]
    for tool in problem.validators if made and problem.has_tests_folder else ():
        with suppress(JudgeError):  # a validator that cannot run is for `judge run` to report
            for test, why in rejections_by(context, tool, input_rejection, made).items():
                reason = msg("{0} rejects {1} ({2})", tool.name, msg("test {0}", test.name), why)
                raise InputError(reason, problem.archive or problem.folder)
    return problem


def data_mistakes(context: Context, warn: Warn) -> list[Text]:
    """What validation finds. Only this needs the self-tests, so they are built here."""
    cases = context.problem.self_tests
    try:
        built = _built(context, [case.test for case in cases], again=False)
    except InputError as error:
        return [text_of(error), *validate(context.with_problem(self_tests=()), warn)]
    cases = tuple(structs.replace(case, test=built.get(case.test, case.test)) for case in cases)
    return validate(context.with_problem(self_tests=cases), warn)


def _built(context: Context, tests: Sequence[Test], again: bool) -> dict[Test, Test]:
    if not (planned := [test for test in tests if test.recipe]):
        return {}
    problem = context.problem
    every = (*problem.tests, *(case.test for case in problem.self_tests))
    builder = _Builder(context, [test.recipe for test in every if test.recipe], again)
    built = dict(zip(planned, context.machine.pool.map(planned, builder.build), strict=True))
    context.machine.planned_tests.trim()
    return built


class _Builder:
    def __init__(self, context: Context, recipes: Sequence[Recipe], again: bool):
        problem = context.problem
        seconds = max(_MIN_SECONDS, problem.limits.seconds or 0, problem.limits.validation_seconds)
        limits = context.with_time_limit(seconds).problem.limits
        limits = structs.replace(limits, validation_seconds=seconds)
        # The program that writes the answers need not be in a language that contestants may use.
        context = context.with_problem(limits=limits, tests=(), languages=())
        # No checker need be built, but only with one is an interactor's log taken as the output.
        self._context = context if problem.interactor else context.with_problem(checkers=())
        self._cache, self._again = context.machine.planned_tests, again
        self._programs = {each.name: each for each in problem.generators}
        self._runners, self._solutions, self._runs = Once(), Once(), Once()
        # Tests with the same command share one run, which may write a file for each.
        self._input_names: dict[Recipe, set[str]] = {}
        for recipe in recipes:
            self._input_names.setdefault(_call_of(recipe), set()).update(recipe.input_names)

    def build(self, test: Test) -> Test:
        problem, recipe = self._context.problem, test.recipe
        assert recipe
        test = structs.replace(test, recipe=None)
        try:
            if recipe.command:
                test = self._generated(test, recipe)
            elif recipe.text:
                test = structs.replace(
                    test, input=cached_input(self._context, recipe.text.encode())
                )
            if recipe.solution and test.answer is None:
                test = structs.replace(test, answer=self._answer(test, recipe.solution))
            if recipe.needs_answer and test.answer is None:
                text = N_("its generator wrote no {0}, and there is no solution to write it")
                raise JudgeError(msg(text, recipe.answer_name))
        except JudgeError as error:
            message = msg("test {0} cannot be made: {1}", test.name, error.reason)
            raise InputError(message, problem.archive or problem.folder) from None
        return test

    def _generated(self, test: Test, recipe: Recipe) -> Test:
        call = _call_of(recipe)
        files = self._runs.get(call, partial(self._files_from, call))
        given = next((files[e] for e in (*recipe.input_names, PRINTED) if e in files), None)
        if given is None:
            fault = msg("it wrote files for other tests, but none named {0}", recipe.input_names[0])
            raise JudgeError(_about(recipe.command_of(0), fault))
        answer = files.get(recipe.answer_name) if recipe.answer_name else None
        return structs.replace(test, input=test.input or given, answer=test.answer or answer)

    def _files_from(self, call: Recipe) -> dict[str, Path]:
        name = call.command[0]
        tool = self._programs[name]
        runner = self._runners.get(name, partial(generator_runner, self._context, tool))
        call = structs.replace(call, input_names=tuple(sorted(self._input_names[call])))
        key = _key(runner.spec.key, call, self._context.problem.encoding)
        if not self._again and (files := self._cache.get(key)):
            return files
        runner.build()
        keep = partial(_keep, self._context, key)
        for command in map(call.command_of, range(call.attempts)):
            try:
                return self._context.in_turn(partial(run_generator, runner, call, command, keep))
            except AttemptError as error:
                fault = error.reason
            except JudgeError as error:
                raise JudgeError(_about(command, error.reason)) from None
        raise JudgeError(_about(command, fault))

    def _answer(self, test: Test, name: str) -> Path:
        context, problem = self._context, self._context.problem
        solution = Submission(name, self._programs[name].source, is_example=True)
        compiled = compiled_submission(context, solution)
        spec = compiled if isinstance(compiled, Unavailable) else compiled.spec
        if not isinstance(spec, BuildSpec):
            raise JudgeError(located(name, spec.message))
        running = (
            problem.interactor,
            bool(problem.checkers),
            problem.input_file,
            problem.output_file,
        )
        content = context.machine.results.test_key(test)
        key = _key(spec.key, running, problem.data_settings, content)
        run = partial(self._solved, test, content, solution, key)
        return self._runs.get(key, lambda: self._cache.get(key) or run())[PRINTED]

    def _solved(self, test: Test, content: str, solution: Submission, key: str) -> dict[str, Path]:
        context, name = self._context, solution.name
        runnable = self._solutions.get(name, partial(make_runnable, context, solution))
        if not isinstance(runnable, RunnableSolution):
            raise JudgeError(located(name, runnable.message))
        attempt = runnable.attempt(test, context.cancelled, context.problem.limits.output_bytes)
        # Or the answer would be kept for the earlier input.
        if context.machine.results.test_key(test) != content:
            raise JudgeError(msg("its input was edited meanwhile; try again"))
        if attempt.result.verdict is not Verdict.AC:
            raise JudgeError(located(name, attempt.result.message))
        return _keep(context, key, {PRINTED: lambda: [attempt.output]})


def cached_input(context: Context, text: bytes) -> Path:
    return _keep(context, _key(text, context.problem.encoding), {PRINTED: lambda: [text]})[PRINTED]


def _keep(context: Context, key: str, files: Mapping[str, Content]) -> dict[str, Path]:
    """Programs print UTF-8, but a file is read in the encoding of the problem's other tests."""
    encoding = context.problem.encoding

    def saved(content: Content) -> Iterable[bytes]:
        return saved_blocks(content(), encoding)

    try:
        return context.machine.planned_tests.put(key, {e: partial(saved, files[e]) for e in files})
    except UnicodeError:
        raise JudgeError(not_text(f"{encoding}")) from None


def _call_of(recipe: Recipe) -> Recipe:
    """The part of a recipe that decides what its generator does."""
    return structs.replace(recipe, input_names=(), solution="", needs_answer=False)


def _about(command: Sequence[str], fault: Text) -> Text:
    return located(f"`{shlex.join(command)}`", fault)


def _key(*parts: object) -> str:
    return digest_of(msgspec.msgpack.encode(parts))

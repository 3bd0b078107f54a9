"""`judge generate`: bringing a problem's tests/ up to date."""

from pathlib import Path

from msgspec import Struct, structs

from judge.formats.native.generated_files import replace_files
from judge.formats.native.manifest import (
    BYTES,
    SAMPLED,
    TYPED,
    Entry,
    Manifest,
    author_digest,
    file_digest,
    origins_of,
)
from judge.formats.native.test_files import (
    EDITED_BY_HAND,
    accepted_named,
    answered_by,
    reference_tool,
)
from judge.grading.machine import Context
from judge.model import InputError, Observer, Text, counted, joined, located, msg
from judge.model.problem import Problem, Test
from judge.model.submission import Submission
from judge.proving.new_test_checks import check_answers, check_inputs, check_repeatable
from judge.proving.planned_tests import with_built_tests
from judge.proving.sampled_tests import Sampling, sampled_tests
from judge.proving.sanity_checks import duplicate_tests


class GenerateOptions(Struct, frozen=True):
    reference: str | None = None
    sampling: Sampling | None = None  # by default, there is one only where there is no plan


def generate_tests(context: Context, options: GenerateOptions, observer: Observer) -> Text:
    """Returns a line that says what was done."""
    problem = context.problem
    if not problem.has_tests_folder:
        message = msg("tests are written in our own format; use `judge import` first")
        raise InputError(message, problem.folder)
    manifest = Manifest(problem.folder)
    manifest.upgrade(problem.encoding)
    sampling = options.sampling or (Sampling() if _is_for_sampling(problem, manifest) else None)
    if not (sampling or problem.plan or manifest.entries or any(e.recipe for e in problem.tests)):
        message = msg("there is no generator.py, no plan under `tests:`, and no missing answer")
        raise InputError(message, problem.folder)
    name = options.reference or problem.reference
    reference = accepted_named(problem.solutions, name, problem.folder) if name else None
    if sampling and not reference:
        text = msg("no accepted solution can run here to answer new inputs; add one to solutions/")
        raise InputError(text, problem.folder)
    context = context.with_problem(self_tests=(), reference=name)
    return _Generation(context, manifest, reference, observer).run(sampling)


def _is_for_sampling(problem: Problem, manifest: Manifest) -> bool:
    """Asking for a missing answer must not replace the tests that were sampled before."""
    has_sampled = any(entry.origin == SAMPLED for entry in manifest.entries.values())
    lacks_answer = any(test.recipe for test in problem.tests)
    return bool(problem.generator) and not problem.plan and not (has_sampled and lacks_answer)


class _Generation:
    """Builds everything in the cache, and only then touches tests/."""

    def __init__(
        self, context: Context, manifest: Manifest, reference: Submission | None, observer: Observer
    ):
        self._context, self._manifest, self._observer = context, manifest, observer
        self._reference = reference if context.problem.uses_answers else None
        self._origins: dict[str, str] = {}  # of the inputs that the judge makes
        self._new_answers: set[str] = set()
        self._author = "", ""  # of those: the reference's name and digest
        self._replaced: set[str] = set()

    def run(self, sampling: Sampling | None) -> Text:
        warn, advance = self._observer.warn, self._observer.advance
        self._observer.expect(3)
        self._make_inputs(sampling)
        check_inputs(self._context)
        advance(1)
        self._make_answers()
        advance(1)
        check_answers(self._context, warn)
        advance(1)
        for warning in duplicate_tests(self._context.problem):
            warn(warning)
        return self._write()

    def _make_inputs(self, sampling: Sampling | None) -> None:
        context, manifest, warn = self._context, self._manifest, self._observer.warn
        problem, fresh, sampled = context.problem, context.policy.fresh, list[Test]()
        if sampling:
            sampled, self._replaced = sampled_tests(context, sampling, manifest, warn)
        origins, tests = origins_of(problem.plan, problem.generators), []
        for test in (each for each in problem.tests if each.name not in self._replaced):
            recipe, is_own = problem.plan.get(test.name), manifest.wrote_input(test.name)
            if recipe and (is_own or not test.input):
                self._origins[test.name] = origins[test.name]
                test = structs.replace(test, input=None) if fresh else test
            elif recipe:
                warn(located(test.input, EDITED_BY_HAND))
            elif is_own and manifest.entries[test.name].origin == SAMPLED:
                self._origins[test.name] = SAMPLED
            tests.append(structs.replace(test, recipe=None if test.input else recipe))
        built = with_built_tests(context.with_problem(tests=tuple(tests)), again=fresh).tests
        check_repeatable(
            context, [e for e, old in zip(built, tests, strict=True) if old.recipe], warn
        )
        self._origins |= {test.name: SAMPLED for test in sampled}
        self._context = context.with_problem(tests=(*built, *sampled))

    def _make_answers(self) -> None:
        if not (reference := self._reference):
            return
        problem = self._context.problem
        self._author = reference.name, author_digest(problem, reference.source)
        self._new_answers = {e.name for e in problem.tests if self._needs_answer(e)}
        tests = (
            answered_by(reference, e) if e.name in self._new_answers else e for e in problem.tests
        )
        programs = (*problem.generators, reference_tool(reference))
        context = self._context.with_problem(tests=tuple(tests), generators=programs)
        self._context = context.with_problem(tests=with_built_tests(context).tests)

    def _needs_answer(self, test: Test) -> bool:
        if not self._has_own_answer(test):
            return test.answer is None
        entry, (given, _) = self._manifest.entries[test.name], self._manifest.paths(test.name)
        return (entry.reference, entry.source) != self._author or test.input != given

    def _has_own_answer(self, test: Test) -> bool:
        manifest = self._manifest
        return test.answer == manifest.paths(test.name)[1] and manifest.wrote_answer(test.name)

    def _entry(self, test: Test) -> Entry | None:
        assert test.input
        problem = self._context.problem
        origin, encoding = self._origins.get(test.name, TYPED), problem.encoding or BYTES
        entry = Entry(origin, file_digest(test.input), encoding=encoding)
        if test.name in self._new_answers and test.answer:
            return Entry(origin, entry.input, file_digest(test.answer), *self._author, encoding)
        if self._has_own_answer(test):
            old = self._manifest.entries[test.name]
            return structs.replace(old, origin=entry.origin, input=entry.input)
        return None if entry.origin == TYPED else entry

    def _write(self) -> Text:
        problem, manifest = self._context.problem, self._manifest
        entries, files, used = dict[str, Entry](), dict[Path, Path](), set[Path | None]()
        for test in problem.tests:
            used |= {test.input, test.answer}
            if test.input and (entry := self._entry(test)):
                entries[test.name] = entry
                sources = (
                    test.input if entry.origin != TYPED else None,
                    entry.answer and test.answer,
                )
                own = zip(manifest.paths(test.name), sources, strict=True)
                files |= {path: source for path, source in own if source}
        earlier = manifest.derived_files([*problem.plan, *self._replaced])
        obsolete = earlier - used - files.keys()
        written, removed = replace_files(problem, entries, files, obsolete)
        return _summary(problem, written, removed)


def _summary(problem: Problem, written: list[Path], removed: list[Path]) -> Text:
    folder, changes = problem.folder / "tests", list[Text]()
    if written:
        changes.append(msg("Wrote {0} in {1}.", _amount(written), folder))
    if removed:
        changes.append(msg("Removed {0} that had become obsolete.", _amount(removed)))
    tests = counted(len(problem.tests), "{0} test", "{0} tests")
    state = msg("Up to date: {0}.", tests)
    if problem.reference and problem.uses_answers:
        state = msg("Up to date: {0}, answered by {1}.", tests, problem.reference)
        if problem.validators:
            state = msg("Up to date: {0}, validated and answered by {1}.", tests, problem.reference)
    return joined("\n", [*changes, state])


def _amount(paths: list[Path]) -> Text:
    inputs = {path.with_suffix("") for path in paths if path.suffix == ".in"}
    answers = {path.with_suffix("") for path in paths} - inputs
    tests = counted(len(inputs), "{0} test", "{0} tests")
    alone = counted(len(answers), "{0} answer", "{0} answers")
    return msg("{0} and {1}", tests, alone) if inputs and answers else tests if inputs else alone

"""Judging on this machine."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from msgspec import structs

from judge.backends.interface import Invocation
from judge.explain.diagnosis import Diagnoser
from judge.grading.cache import ResultCache
from judge.grading.machine import Context, Machine, open_machine
from judge.grading.pool import Once
from judge.grading.scheduler import Share
from judge.grading.submission import judge_submission
from judge.grading.time_limit import with_time_limit
from judge.grading.trial import run_trial
from judge.languages.registry import Language, LanguageRegistry
from judge.languages.toolchain import Unavailable
from judge.model import InputError, Text, clauses, msg
from judge.model.policy import Policy
from judge.model.problem import Problem, Test
from judge.model.result import Result
from judge.model.submission import Submission
from judge.model.trial import Trial, TrialResult
from judge.proving.planned_tests import with_valid_tests
from judge.sandbox.types import Level

_UNCONFINED = msg("programs are not confined (sandbox: none), so judge only code that you trust")


class LocalBackend:
    def __init__(self, machine: Machine):
        self.machine = machine
        self.languages = machine.compiler.languages
        self.capacity = machine.pool.jobs
        self.delays: dict[Future[Result], Text] = {}
        self.sandbox = str(machine.sandbox.level)
        self._diagnoser = Diagnoser()
        # By problem and solution: the results from inferring a time limit that hold under it too.
        self._measured: dict[Path, dict[str, Result]] = {}

    def use_languages(self, languages: LanguageRegistry) -> None:
        self.languages = languages
        self.machine = structs.replace(
            self.machine, compiler=self.machine.compiler.for_languages(languages)
        )

    def supports(self, language: Language) -> bool:
        return not isinstance(self.machine.compiler.toolchains.find(language), Unavailable)

    def prepare(self, problem: Problem, policy: Policy) -> Future[Problem]:
        def infer() -> Problem:
            built = with_valid_tests(Context(self.machine, problem, policy))
            context = Context(self.machine, built, policy)
            timed, self._measured[problem.folder] = with_time_limit(context)
            return timed

        self.machine.tool_builds.clear()
        self._diagnoser = Diagnoser()
        return self.machine.pool.start(infer, at_once=policy.awaited)

    def submit(
        self, problem: Problem, submission: Submission, policy: Policy, on_test: Callable[[], None]
    ) -> Future[Result]:
        context = Context(self.machine, problem, policy, Share(policy.awaited))

        def judge() -> Result:
            measured = self._measured.get(problem.folder, {}) if submission.is_example else {}
            try:
                result = measured.get(submission.name)
                result = result or judge_submission(context, submission, on_test)
                return self._diagnoser.diagnosed(context, submission, result)
            finally:
                self.machine.scheduler.leave(context.share)

        return self.machine.pool.start(judge, at_once=policy.awaited)

    def try_once(
        self, problem: Problem, submission: Submission, trial: Trial, policy: Policy
    ) -> Future[TrialResult]:
        context = Context(self.machine, problem, policy, Share(policy.awaited))

        def run() -> TrialResult:
            try:
                return run_trial(context, submission, trial)
            finally:
                self.machine.scheduler.leave(context.share)

        return self.machine.pool.start(run, at_once=policy.awaited)

    def explain(
        self, problem: Problem, submission: Submission, result: Result, policy: Policy
    ) -> Future[Result]:
        context = Context(self.machine, problem, policy)

        def explain() -> Result:
            from judge.explain.explainer import explained

            return explained(context, submission, result)

        return self.machine.pool.start_in_background(explain)


def with_tests(
    call: Invocation, problem: Problem, wanted: Callable[[Test], bool] = bool
) -> Problem:
    """With the files of the wanted tests, for a command that judges nothing."""
    if not any(test.recipe and wanted(test) for test in problem.tests):
        return problem
    with local_backend(call, [problem.folder]) as backend:
        context = Context(backend.machine, problem, call.policy)
        return backend.machine.pool.start(with_valid_tests, context, wanted).result()


@contextmanager
def local_backend(
    call: Invocation, hidden: Iterable[Path], trusted: bool = True
) -> Iterator[LocalBackend]:
    """Code that is not `trusted` runs unconfined only if that was asked for."""
    workspace, warn = call.workspace, call.observer.warn
    root, languages = workspace.root, workspace.languages_file
    hidden = [*hidden, *([root, root / "problems", root / "solutions"] if root else [])]
    with open_machine(workspace.state, languages, hidden, call.jobs, call.level) as machine:
        if machine.sandbox.level is Level.NONE:
            warn(_UNCONFINED)
            if not trusted and call.level.wanted is None:
                why = msg("this machine cannot confine the contestants' programs")
                remedy = msg("`judge doctor` says why. If you trust them all, add --sandbox none.")
                raise InputError(clauses(why, remedy))
        yield LocalBackend(machine)


OpenBackend = Callable[[Invocation, Iterable[Path]], AbstractContextManager[LocalBackend]]


class WarmMachine:
    """Keeps its threads and jails from one command to the next, and nothing that was read."""

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._machine: Machine | None = None
        self._hidden: set[Path] = set()

    @contextmanager
    def backend(self, call: Invocation, hidden: Iterable[Path]) -> Iterator[LocalBackend]:
        """In place of `local_backend`."""
        # An archive is unpacked to a new folder each time, inside the hidden state folder.
        wanted = {e.resolve() for e in hidden if not e.is_relative_to(call.workspace.state)}
        if self._machine is None or not wanted <= self._hidden:
            self.close()
            self._hidden |= wanted
            self._machine = self._stack.enter_context(local_backend(call, self._hidden)).machine
        results = ResultCache(self._machine.results.files)
        backend = LocalBackend(structs.replace(self._machine, results=results, tool_builds=Once()))
        backend.use_languages(LanguageRegistry(call.workspace.languages_file))
        try:
            yield backend
        except BaseException:
            self.close()  # this stops the runs that are under way
            raise

    def close(self) -> None:
        self._machine = None
        self._stack.close()

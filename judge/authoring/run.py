"""`judge run`: checks a problem's solutions, validators and data against what it expects."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from judge.backends.batch import judge_all
from judge.backends.interface import Invocation
from judge.backends.local import OpenBackend, local_backend
from judge.formats.statements.checks import statement_warnings
from judge.formats.yaml_file import suggestion
from judge.grading.machine import Context, Machine
from judge.languages.registry import LanguageRegistry
from judge.model import InputError, Text, joined, located, msg, text_of
from judge.model.problem import Problem
from judge.model.report import RunReport
from judge.proving.counterexamples import recall
from judge.proving.planned_tests import data_mistakes, with_built_tests


def run(
    call: Invocation, names: Sequence[str], open_backend: OpenBackend = local_backend
) -> RunReport:
    workspace, warn = call.workspace, call.observer.warn
    with ExitStack() as stack:
        problems, errors = workspace.open_all(names, stack, warn)
        if not problems:
            raise InputError(joined("\n", errors))
        for warning in (each for problem in problems for each in statement_warnings(problem)):
            warn(warning)
        hidden = [problem.folder for problem in problems]
        backend = stack.enter_context(open_backend(call, hidden))
        machine = backend.machine
        problems = list(_built(machine, problems, call, errors))
        checks = [machine.pool.start(mistakes_in, machine, each, call) for each in problems]
        assignments = [(problem, problem.solutions) for problem in problems]
        problems, results = judge_all(backend, assignments, call)
        errors += [error for check in checks for error in check.result()]
        found = [search for each in problems for search in recall(machine, each, each.solutions)]
        summaries = workspace.summarise(problems)
        return RunReport(backend.sandbox, summaries, results, errors, searches=found)


def mistakes_in(machine: Machine, problem: Problem, call: Invocation) -> list[Text]:
    """All that is checked besides the solutions. The problem's tests must have been built."""
    unknown = _unknown_languages(problem, machine.compiler.languages)
    return [*unknown, *data_mistakes(Context(machine, problem, call.policy), call.observer.warn)]


def _built(
    machine: Machine, problems: list[Problem], call: Invocation, errors: list[Text]
) -> Iterator[Problem]:
    """A problem whose tests cannot be made does not keep the others from being judged."""
    contexts = (Context(machine, each, call.policy) for each in problems)
    for future in [machine.pool.start(with_built_tests, each) for each in contexts]:
        try:
            yield future.result()
        except InputError as error:
            errors.append(text_of(error))


def _unknown_languages(problem: Problem, languages: LanguageRegistry) -> Iterator[Text]:
    tools = list(filter(None, (*problem.checkers, problem.interactor, *problem.validators)))
    programs = [(each.name, each.source) for each in tools if not each.scripted]
    programs += [(each.name, each.source) for each in problem.solutions if each.source.language]
    for name, source in programs if problem.conventions.unknown_language_is_error else ():
        if not languages.candidates(source):
            hint = suggestion(source.language or "", [each.id for each in languages])
            message = msg("the language of {0} is unknown; {1}", name, hint)
            yield located(problem.folder / "problem.yaml", message)

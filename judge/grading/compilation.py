"""Choosing a submission's language, and compiling it."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PurePosixPath
from typing import TypeVar

from msgspec import structs

from judge.grading.language_choice import Choice, choices, time_factor, unmet_restriction
from judge.grading.machine import Context
from judge.grading.scheduler import LIGHT_SECONDS
from judge.languages.build import BuildSpec
from judge.languages.commands import Executable
from judge.languages.compile_error import CompileError
from judge.languages.python2 import PYTHON2, is_unmarked_python2
from judge.languages.registry import Language, LanguageRegistry
from judge.languages.tool_runs import BuildLimits
from judge.languages.toolchain import Toolchain, Unavailable
from judge.model import N_, InputError, msg
from judge.model.completion import FilledTemplate
from judge.model.problem import Kind, Problem
from judge.model.submission import MAX_SOURCE_BYTES, Source, Submission
from judge.model.units import format_bytes
from judge.sandbox.run import Cancel

T = TypeVar("T")
NotRunnable = CompileError | Unavailable


class CompiledSubmission:
    """Compiles a submission once, on first use."""

    def __init__(self, context: Context, submission: Submission, choice: Choice):
        problem = context.problem
        self.language = choice.built_as
        self.spec = _build_spec(context, submission, choice)
        limits, factor = problem.limits, time_factor(problem, self.language.id)
        seconds = limits.seconds and limits.seconds * factor
        limits = structs.replace(
            limits, seconds=seconds, own_time_factor=limits.own_time_factor and factor
        )
        self.context = context.with_problem(limits=limits)  # those of its language
        self._is_example = submission.is_example
        self._program: Executable | NotRunnable | None = None

    def program(self) -> Executable | NotRunnable:
        if not isinstance(self.spec, BuildSpec):
            return self.spec
        self._program = self._program or build(self.context, self.spec, self._is_example)
        return self._program

    def toolchain_for(self, spec: BuildSpec, runs: int) -> Toolchain:
        if spec.language.family != "java":
            return spec.toolchain
        return _as_build(self.context, partial(self.context.machine.compiler.for_runs, spec, runs))


def _as_build(context: Context, work: Callable[[Cancel], T]) -> T:
    """In a turn whose time does not count against an explanation's."""
    with context.share.stopwatch.paused():
        return context.in_turn(work, patience=LIGHT_SECONDS)


def build(context: Context, spec: BuildSpec, problems_own: bool) -> Executable | NotRunnable:
    compile_ = partial(context.machine.compiler.build, spec, not context.policy.fresh)
    built = _as_build(context, compile_)
    may_be_python2 = problems_own and context.problem.conventions.has_unmarked_python2
    return PYTHON2 if may_be_python2 and is_unmarked_python2(spec, built) else built


def is_typed_answer(problem: Problem, submission: Submission) -> bool:
    return submission.is_text and problem.kind is Kind.ANSWER


def filled_template(
    problem: Problem, source: Source, languages: LanguageRegistry
) -> FilledTemplate | None:
    """A completion in its template, or a program in the wrapper of its language."""
    if len(source.files) != 1:
        return None
    if problem.template:
        return problem.template.filled(source)
    found = languages.candidates(source) if problem.wrappers else []
    wrapper = _for_language(problem.wrappers, found[0]) if found else None
    return wrapper.around(source) if wrapper else None


def source_to_compile(problem: Problem, source: Source, languages: LanguageRegistry) -> Source:
    filled = filled_template(problem, source, languages)
    return filled.source if filled else source


def _for_language(by_name: Mapping[str, T], language: Language) -> T | None:
    names = (language.id, *language.aliases, "default")
    return next((by_name[name] for name in names if name in by_name), None)


def compiled_submission(
    context: Context, submission: Submission
) -> CompiledSubmission | Unavailable:
    """Where the submission may be in several languages, the first in which it compiles."""
    registry = context.machine.compiler.languages
    source = source_to_compile(context.problem, submission.source, registry)
    if not (languages := choices(registry, context.problem, source, submission.is_example)):
        endings = sorted({PurePosixPath(name).suffix or name for name in source.files})
        unknown = source.language or ", ".join(endings) or msg("an empty folder")
        return Unavailable(msg("no language is known for {0}; add it to languages.yaml", unknown))
    submission = structs.replace(submission, source=source)
    *earlier, last = (CompiledSubmission(context, submission, each) for each in languages)
    return next((each for each in earlier if isinstance(each.program(), Executable)), last)


def _build_spec(
    context: Context, submission: Submission, choice: Choice
) -> BuildSpec | NotRunnable:
    problem, limits, source = context.problem, context.problem.limits, submission.source
    language = choice.written_in
    if allowed := ", ".join(unmet_restriction(problem, language, submission.is_example)):
        return CompileError(msg("this problem takes only these languages: {0}", allowed))
    if limits.code_bytes != MAX_SOURCE_BYTES and source.size > limits.code_bytes:
        limit = format_bytes(limits.code_bytes)
        return CompileError(msg("the source is larger than this problem's limit of {0}", limit))
    source = with_included(problem, source, language)
    build_limits = BuildLimits(limits.compile_seconds, limits.compile_memory_bytes)
    return context.machine.compiler.spec(source, choice.built_as, build_limits)


def included_for(problem: Problem, language: Language) -> dict[str, bytes]:
    return _for_language(problem.includes, language) or {}


def with_included(problem: Problem, source: Source, language: Language) -> Source:
    if not (included := included_for(problem, language)):
        return source
    entry = source.entry or _entry_among(source, included)
    return structs.replace(source, files=source.files | included, entry=entry)


def _entry_among(source: Source, included: Mapping[str, bytes]) -> str | None:
    """A lone file is the main one, whatever its name, unless the problem brings a driver for it."""
    if len(source.files) != 1:
        return None
    (name,) = source.files
    stem = re.escape(PurePosixPath(name).stem.encode())
    if any(PurePosixPath(other).stem.lower() in ("main", "__main__") for other in included):
        return None
    imports = re.compile(rb"(?m)^\s*(import|from)\s+%b\b" % stem)
    return next((other for other, text in included.items() if imports.search(text)), name)


def check_fit(problem: Problem, submission: Submission, languages: LanguageRegistry) -> None:
    """Raises InputError if the submission is not something that this problem can grade."""
    if problem.template:
        texts = list(submission.source.as_text().values())
        if len(texts) != 1 or re.search(r"\b(int|void)\s+main\s*\(", texts[0]):
            raise InputError(msg("hand in only the missing code, as text"), submission.name)
    elif submission.is_text:
        if problem.kind is not Kind.ANSWER:
            text = N_("{0} is solved by a program, not by a typed answer; hand in its source")
            raise InputError(msg(text, problem.id), submission.name)
    elif not languages.candidates(submission.source):
        endings = [".txt"] * (problem.kind is Kind.ANSWER) + [e.extensions[0] for e in languages]
        message = msg("its language is unknown; end its name with one of {0}", " ".join(endings))
        raise InputError(message, submission.name)

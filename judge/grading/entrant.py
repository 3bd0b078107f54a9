"""A submission on its way to becoming a program: its language, its files and its build."""

import re
import threading
from collections.abc import Mapping
from pathlib import PurePosixPath

from msgspec import structs

from judge.grading.engine import Engine
from judge.languages.build import BuildLimits, Recipe, Refusal
from judge.languages.catalogue import Language
from judge.languages.commands import Executable
from judge.languages.python2 import PYTHON2_ADVICE, is_unmarked_python2
from judge.languages.toolchain import Missing
from judge.problem.completion import Filling
from judge.problem.model import Problem, Submission
from judge.source import MOST_SOURCE_BYTES, Source
from judge.units import format_bytes
from judge.verdict import Verdict


class Rejected(Exception):  # noqa: N818 - an outcome, not a fault of the judge
    """The submission gets its verdict without running."""

    def __init__(
        self,
        verdict: Verdict,
        message: str,
        details: str = "",
        repeatable: bool = True,
        cached: bool = False,
    ):
        super().__init__(message)
        self.verdict = verdict
        self.message = message
        self.details = details
        self.repeatable = repeatable
        self.cached = cached


class Entrant:
    def __init__(
        self,
        engine: Engine,
        problem: Problem,
        submission: Submission,
        language: Language,
        filling: Filling | None,
    ):
        self.language = language
        self.filling = filling
        self._engine = engine
        self._problem = problem
        self._submission = submission
        self._lock = threading.Lock()
        self._recipe: Recipe | None = None
        self._built: Executable | Refusal | None = None
        self._is_python2 = False

    def recipe(self) -> Recipe:
        self._recipe = self._recipe or self._find_recipe()
        return self._recipe

    def _find_recipe(self) -> Recipe:
        problem, source, limits = self._problem, self._submission.source, self._problem.limits
        names = (self.language.id, *self.language.aliases)
        if problem.languages and not set(names) & set(problem.languages):
            allowed = ", ".join(problem.languages)
            raise Rejected(Verdict.CE, f"this problem takes only these languages: {allowed}")
        if limits.code_bytes != MOST_SOURCE_BYTES and source.size > limits.code_bytes:
            limit = format_bytes(limits.code_bytes)
            raise Rejected(Verdict.CE, f"the source is larger than this problem's limit of {limit}")
        included = next(
            (problem.includes[n] for n in (*names, "default") if n in problem.includes), {}
        )
        if included:
            entry = source.entry or _own_entry(source, included)
            source = structs.replace(source, files=source.files | included, entry=entry)
        build_limits = BuildLimits(limits.compile_seconds, limits.compile_memory_bytes)
        recipe = self._engine.builder.recipe(source, self.language, build_limits)
        if isinstance(recipe, Missing):
            raise Rejected(Verdict.SKIP, recipe.reason)
        return recipe

    def build(self) -> Executable:
        with self._lock:
            if self._built is None:
                recipe = self.recipe()
                with self._engine.turns.shared():
                    self._built = self._engine.builder.build(recipe, reuse=not self._engine.fresh)
                old_example = self._submission.is_example and self._problem.format == "legacy"
                self._is_python2 = old_example and is_unmarked_python2(recipe, self._built)
        if self._is_python2:
            raise Rejected(Verdict.SKIP, f"this {PYTHON2_ADVICE}", repeatable=False)
        if isinstance(self._built, Executable):
            return self._built
        refusal = self._built
        raise Rejected(Verdict.CE, refusal.summary, refusal.output, refusal.repeatable)

    def compiles(self) -> bool:
        try:
            self.build()
        except Rejected:
            return False
        return True


def _own_entry(source: Source, included: Mapping[str, bytes]) -> str | None:
    """A lone file is the main one, whatever its name, unless the problem brings a driver for it."""
    if len(source.files) != 1:
        return None
    (name,) = source.files
    stem = re.escape(PurePosixPath(name).stem.encode())
    driven = any(
        PurePosixPath(other).stem.lower() in ("main", "__main__")
        or re.search(rb"(?m)^\s*(import|from)\s+%b\b" % stem, text)
        for other, text in included.items()
    )
    return None if driven else name


def entrant_for(engine: Engine, problem: Problem, submission: Submission) -> Entrant:
    """Where the submission may be in several languages, the first in which it compiles."""
    filling = None
    if problem.template and len(submission.source.files) == 1:
        filling = problem.template.filled(submission.source)
        submission = structs.replace(submission, source=filling.source)
    source = submission.source
    languages = engine.builder.catalogue.candidates(source)
    if not languages:
        endings = sorted({PurePosixPath(name).suffix or name for name in source.files})
        unknown = source.language or ", ".join(endings) or "an empty folder"
        raise Rejected(
            Verdict.SKIP, f"no language is known for {unknown}; add it to languages.yaml"
        )
    if problem.format != "judge":
        languages = languages[-1:]  # there, .C is C++ by definition
    *earlier, last = (Entrant(engine, problem, submission, each, filling) for each in languages)
    return next((each for each in earlier if each.compiles()), last)

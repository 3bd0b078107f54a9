"""A contest and its problems: as they are read from the workspace, and as they are served."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from judge.languages.registry import LanguageRegistry
from judge.model import InputError, Warn, joined
from judge.model.contest import Contest, LanguageRules
from judge.model.problem import Problem
from judge.model.report import ProblemSummary
from judge.storage.cache import digest_of, digest_of_blocks
from judge.storage.reading import read_blocks
from judge.workspace import Workspace


class LoadedContest(Struct, frozen=True, eq=False):
    contest: Contest  # in force
    problems: dict[str, Problem]  # prepared for judging
    summaries: dict[str, ProblemSummary]
    files: ExitStack  # keeps zipped problems unpacked


class Reading(Struct, frozen=True):
    """Nothing has been run or changed for it yet."""

    workspace: Workspace
    problems: list[Problem]
    digests: dict[str, str]  # by problem, of all that decides its verdicts
    languages: LanguageRegistry
    languages_digest: str
    files: ExitStack


def read_files(workspace: Workspace, warn: Warn, some: Sequence[str] | None = None) -> Reading:
    """All its problems or none, as a contest must not quietly lack one; of `some`, what it can."""
    with ExitStack() as stack:
        languages = LanguageRegistry(workspace.languages_file)
        ids = list(workspace.contest.points) if some is None else some
        problems, errors = workspace.open_all(ids, stack, warn)
        if errors and some is None:
            raise InputError(joined("\n", errors))
        for error in errors:
            warn(error)
        digests = {each.id: judging_digest(each) for each in problems}
        definitions = digest_of(msgspec.json.encode(list(languages)))
        return Reading(workspace, problems, digests, languages, definitions, stack.pop_all())


def judging_digest(problem: Problem) -> str:
    """The same wherever the problem is kept, and whatever it is called."""
    # Its solutions matter only where they set the time limit or write answers.
    is_derived = problem.limits.seconds is None or any(test.recipe for test in problem.tests)
    deciding = structs.replace(
        problem,
        **dict.fromkeys(("id", "source"), ""),
        **dict.fromkeys(("folder", "archive", "cases_folder", "generator"), None),
        **dict.fromkeys(("warnings", "doubts", "errors", "self_tests", "validators"), ()),
        title={},
        statement={},
        solutions=[e.source for e in problem.solutions if is_derived and e.is_accepted],
        language_rules=LanguageRules(),
    )

    def contents(path: Path) -> bytes:
        return digest_of_blocks(read_blocks(path))

    return digest_of(msgspec.msgpack.encode(deciding, enc_hook=contents, order="deterministic"))

"""`judge import` and `judge new --from`: other judges' problems, written in our own format."""

import filecmp
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct, structs

from judge.authoring.scaffold import is_id, place_for
from judge.backends.interface import Invocation
from judge.backends.local import local_backend
from judge.formats.foreign import id_from
from judge.formats.native import reader
from judge.formats.native.losses import check_writable, losses
from judge.formats.native.writer import Files, dumped, problem_files
from judge.formats.place import Found, FoundContest, Place
from judge.formats.scratch import Scratch
from judge.formats.search import ProblemSearch, only_one, unused_id
from judge.formats.statements.checks import statement_warnings
from judge.model import N_, InputError, Text, clauses, failing_as, located, msg
from judge.model.problem import Problem
from judge.model.submission import TESTLIB_REMEDY
from judge.storage.reading import walk
from judge.storage.writing import created_atomically, write_atomically
from judge.workspace import CONTESTS


class Imported(Struct, frozen=True):
    problem: Problem  # as it is read from the workspace
    lost: Sequence[Text]
    is_new: bool  # or else an earlier import wrote the very same files


class Importer:
    """A problem appears whole or not at all, and nothing is overwritten."""

    def __init__(self, call: Invocation, locale: str):
        self._call, self._workspace, self._locale = call, call.workspace, locale
        self._folder = self._workspace.problems_folder

    def import_all(
        self, name: str, tell: Callable[[Text], None]
    ) -> Iterator[Imported | InputError]:
        """`tell` hears of each contest file."""
        contests: dict[FoundContest, list[str]] = {}
        with self._workspace.scratch() as scratch:
            try:
                for found in self._found(name, scratch):
                    outcome = self._attempt(found)
                    if found.contest and isinstance(outcome, Imported):
                        contests.setdefault(found.contest, []).append(outcome.problem.id)
                    yield outcome
            except InputError as error:
                yield error
        for contest, ids in contests.items():
            tell(self._write_contest(contest, ids))

    def _attempt(self, found: Found) -> Imported | InputError:
        try:
            return self.add(found.read())
        except InputError as error:
            return error

    def _found(self, name: str, scratch: Scratch) -> Iterator[Found]:
        """A path is never taken for the id or the title of a problem that is here already."""
        if not any(map(os.path.exists, (name, name.rpartition("#")[0]))):
            raise InputError(msg("there is no such file or folder"), name)
        path = name if os.sep in name else os.path.join(os.curdir, name)
        return self._workspace.find(path, scratch, self._call.observer.warn)

    def import_one(self, name: str, id_: str) -> Imported:
        workspace = self._workspace
        target = place_for(workspace, id_)
        with workspace.scratch() as scratch:
            found = list(self._found(name, scratch))
            if len(found) > 1 and all(each.is_plain for each in found):
                problem = ProblemSearch(scratch, self._call.observer.warn).one_problem_in(
                    Path(name)
                )
            else:
                problem = only_one(found, name).read()
            if found[0].is_plain:
                problem = structs.replace(problem, title={"": id_})
            return self._write(self._prepared(problem), target)

    def add(self, problem: Problem) -> Imported:
        """Under its own id, or with a number added if another problem has that."""
        problem = self._prepared(problem)
        wanted = problem.id if is_id(problem.id) else id_from(problem.id)
        files, taken = problem_files(problem, self._locale), {CONTESTS}
        while os.path.lexists(
            target := place_for(self._workspace, id_ := unused_id(wanted, taken))
        ):
            if _holds_exactly(target, files):
                return Imported(kept := self._read_back(target), _lost(problem, kept), is_new=False)
            taken.add(id_.casefold())
        return self._write(problem, target)

    def _prepared(self, problem: Problem) -> Problem:
        check_writable(problem)
        if problem.limits.seconds is None or any(test.recipe for test in problem.tests):
            with local_backend(self._call, [problem.folder]) as backend:
                return backend.prepare(problem, self._call.policy).result()
        return problem

    def _write(self, problem: Problem, target: Path) -> Imported:
        with created_atomically(target) as draft:
            (draft / "solutions").mkdir()
            for name, content in problem_files(problem, self._locale).items():
                (path := draft / name).parent.mkdir(parents=True, exist_ok=True)
                if isinstance(content, Path):
                    shutil.copyfile(content, path)
                else:
                    path.write_bytes(content)
            try:
                self._read_back(draft)
            except InputError as error:
                reason = located(os.path.relpath(error.path or draft, draft), error.reason)
                message = located(problem.id, reason)
                raise InputError(message, problem.archive or problem.folder) from None
        written = self._read_back(target)
        return Imported(written, _lost(problem, written), is_new=True)

    def _read_back(self, folder: Path) -> Problem:
        with self._workspace.scratch() as scratch:
            return reader.read(Place.at(folder, scratch))

    def _write_contest(self, contest: FoundContest, ids: list[str]) -> Text:
        title = contest.title.get("", contest.title)
        content = dumped({"format": 1, "title": title, "problems": list(dict.fromkeys(ids))})
        path = usual = self._folder / "contest.yaml"
        taken: set[str] = set()
        with failing_as(N_("cannot create it: {0}"), self._folder):
            while os.path.lexists(path) and not (path.is_file() and path.read_bytes() == content):
                path = self._folder / CONTESTS / f"{unused_id(contest.name, taken)}.yaml"
                taken.add(path.stem.casefold())
            write_atomically(path, content)
        if path == usual:
            return msg("Wrote {0}", path)
        return msg("Wrote {0}. To use this contest, add --contest {1}.", path, path.stem)


def _lost(original: Problem, written: Problem) -> list[Text]:
    about_original = *original.errors, *original.warnings, *losses(original)
    tools = (*original.verdict_tools, *original.validators)
    lacking = [each.name for each in tools if each.source.lacks_testlib]
    needs = [clauses(msg("{0} needs testlib.h", name), TESTLIB_REMEDY) for name in lacking]
    return [*about_original, *needs, *written.doubts, *statement_warnings(written)]


def _holds_exactly(folder: Path, files: Files) -> bool:
    """Files that were added since, such as solutions, do not count."""

    def is_same(path: Path, content: bytes | Path) -> bool:
        if isinstance(content, Path):
            return path.is_file() and filecmp.cmp(path, content, shallow=False)
        return path.is_file() and path.read_bytes() == content

    has_same_tests = {f"tests/{name}" for name, _ in walk(folder / "tests", folder)} <= files.keys()
    return has_same_tests and all(is_same(folder / name, each) for name, each in files.items())

"""A workspace: where its problems, settings and state are."""

import copy
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from msgspec import structs

from judge.formats.contest import read_contest
from judge.formats.place import Found, Place
from judge.formats.registry import SETTINGS_FILES, identify, is_fps, missing_settings
from judge.formats.scratch import Scratch
from judge.formats.search import ProblemSearch, only_one
from judge.formats.summary import summarise
from judge.formats.testlib import TESTLIB_PLACES, with_testlib
from judge.formats.yaml_file import Node, suggestion
from judge.model import N_, InputError, Text, Translations, Warn, clauses, msg, text_of
from judge.model.contest import Contest
from judge.model.encoding import readable_path
from judge.model.problem import Problem
from judge.model.report import ProblemSummary
from judge.model.text import ids_named
from judge.storage.cache import user_cache_folder
from judge.storage.reading import is_junk, natural_key

CONTESTS = "contests"
# Names the PostgreSQL database, so that a forgotten --database makes no codes that do not work.
LAST_DATABASE = "last-database.txt"


class Workspace:
    """Outside any workspace, `root` is None and problems can be named only by path."""

    def __init__(self, start: Path, contest_name: str = "", database_url: str | None = None):
        self.database_url = database_url
        start = start.absolute()
        self.root = next((p for p in (start, *start.parents) if (p / "problems").is_dir()), None)
        self.has_own_state = True
        if setting := os.environ.get("JUDGE_STATE_DIR"):
            self.state = Path(setting).absolute()
        elif self.root and os.access(self.root, os.W_OK):
            self.state = self.root / ".judge"
        else:
            self.state, self.has_own_state = user_cache_folder() / "state", False
        self._contest: Contest | None = None
        self.contest_name = self._known_contest(contest_name) if contest_name else ""

    def contest_files(self) -> dict[str, Path]:
        """By name, in natural order. The default contest's is "", and comes first."""
        usual, folder = self.problems_folder / "contest.yaml", self.problems_folder / CONTESTS
        named = () if _is_problem_folder(folder) else folder.glob("*.yaml")
        ordered = sorted(
            (e for e in named if not is_junk(e.name)), key=lambda e: natural_key(e.stem)
        )
        return ({"": usual} if usual.exists() else {}) | {readable_path(e.stem): e for e in ordered}

    def _known_contest(self, given: str) -> str:
        names = [name for name in self.contest_files() if name]
        if (name := Path(given).name.removesuffix(".yaml")) in names:
            return name
        path = self.problems_folder / CONTESTS / f"{name}.yaml"
        hint = suggestion(name, names) if names else msg("write {0}", path)
        raise InputError(msg("there is no contest {0!r}; {1}", given, hint))

    @property
    def problems_folder(self) -> Path:
        if self.root is None:
            why = msg("this is not a workspace: there is no problems/ folder here or above")
            raise InputError(clauses(why, msg("run `judge init FOLDER`, or give a problem's path")))
        return Path(os.path.relpath(self.root / "problems"))

    @property
    def database(self) -> Path | str:
        """PostgreSQL's URL, or the folder of the SQLite file."""
        if self.database_url:
            return self.database_url
        if (note := self.state / LAST_DATABASE).is_file():
            text = N_("{0} was served here last; give --database or JUDGE_DATABASE, or remove this")
            raise InputError(msg(text, note.read_text(errors="replace").strip()), note)
        return self._contest_state

    @property
    def has_database(self) -> bool:
        files = self.state / "contest.db", self.state / LAST_DATABASE
        return bool(self.database_url) or (self.has_own_state and any(map(Path.exists, files)))

    @property
    def _contest_state(self) -> Path:
        """The state folder, unless other workspaces share it and would share the accounts too."""
        if self.has_own_state:
            return self.state
        folder = self.problems_folder.absolute().parent
        why = msg("this workspace is read-only; set JUDGE_STATE_DIR to a folder for its contest")
        earlier = msg("an earlier contest is in {0}", self.state)
        exists = (self.state / "contest.db").exists()
        raise InputError(clauses(why, earlier if exists else None), os.path.normpath(folder))

    @property
    def languages_file(self) -> Path | None:
        path = self.root / "languages.yaml" if self.root else None
        return Path(os.path.relpath(path)) if path and path.exists() else None

    @property
    def contest(self) -> Contest:
        if self._contest is None and self.root:
            name = self.contest_name and self._known_contest(self.contest_name)
            path = self.contest_files()[name] if name else self.problems_folder / "contest.yaml"
            if path.exists():
                id_of = partial(self._id_of, self.problem_paths())
                contest = read_contest(path, id_of, self._language_id)
                self._contest = structs.replace(contest, name=name)
        return self._contest or Contest()

    def _language_id(self, node: Node) -> str:
        from judge.languages.registry import LanguageRegistry

        registry = LanguageRegistry(self.languages_file)
        if language := registry.named(node.text().strip()):
            return language.id
        raise node.invalid(suggestion(node.text(), [each.id for each in registry]))

    def reread(self, contest_name: str) -> "Workspace":
        """The same workspace, with that contest's file as it is now."""
        again = copy.copy(self)
        again.contest_name, again._contest = contest_name, None
        return again

    def with_contest(self, contest: Contest) -> "Workspace":
        """The same workspace, with these settings in place of a file's."""
        again = self.reread(contest.name)
        again._contest = contest
        return again

    def problem_paths(self) -> dict[str, Path]:
        """By id. No file is read."""
        found: dict[str, Path] = {}
        for path in sorted(self.problems_folder.iterdir(), key=lambda p: natural_key(p.name)):
            if not is_junk(path.name) and (_is_problem_folder(path) or _is_zip(path)):
                found.setdefault(readable_path(path.stem if _is_zip(path) else path.name), path)
        return found

    def problem_ids(self) -> list[str]:
        """The contest's problems in its order, then the others, unless it was asked for by name."""
        others = () if self.contest_name and self.contest.points else self.problem_paths()
        return list(dict.fromkeys([*self.contest.points, *others]))

    def ids_to_judge(self) -> tuple[list[str], list[Text]]:
        """At least one, and any mistake in contest.yaml, which from then on is ignored."""
        errors: list[Text] = []
        try:
            ids = self.problem_ids()
        except InputError as error:
            if self.root is None:
                raise
            errors.append(text_of(error))
            self._contest = Contest()
            ids = self.problem_ids()
        if not ids:
            message = msg("there are no problems; add one with `judge new ID`")
            raise InputError(message, self.problems_folder)
        return ids, errors

    def points_of(self, problem: Problem) -> float | None:
        """What contest.yaml says that the problem is worth."""
        listed = self._holds(_origin(problem))
        return self.contest.points.get(problem.id) if listed else None

    def summarise(self, problems: Iterable[Problem]) -> list[ProblemSummary]:
        return [summarise(each, self.points_of(each)) for each in problems]

    def locate(self, name: str) -> Path:
        """A problem's folder or file, by its id, its path or its title."""
        folders, path = self.problem_paths() if self.root else {}, Path(name)
        if name in folders or not (name and os.path.exists(path)):
            return folders[self._id_of(folders, name)]
        return path.parent if path.name in SETTINGS_FILES and not is_fps(path) else path

    def _id_of(self, folders: dict[str, Path], name: str) -> str:
        if name in folders:
            return name
        titles: dict[str, Translations] = {id_: {} for id_ in folders}
        for id_, path in folders.items():
            with suppress(InputError), self.scratch() as scratch:
                found = self._found_at(path, scratch, lambda _: None, unfinished=True)
                titles[id_] = only_one(found, id_).read().title
        if len(named := ids_named(name, titles)) > 1:
            ids = ", ".join(named)
            raise InputError(msg("several problems are called {0!r}; choose from {1}", name, ids))
        if not named:
            hint = suggestion(name, folders) if folders else msg("give a problem's folder or zip")
            raise InputError(msg("there is no problem {0!r}; {1}", name, hint))
        return named[0]

    def scratch(self) -> AbstractContextManager[Scratch]:
        return closing(Scratch(self.state / "unpacked"))

    def find(
        self, name: str, scratch: Scratch, warn: Warn = lambda _: None, unfinished: bool = False
    ) -> Iterator[Found]:
        """All the problems that a name stands for. PATH#ID picks one of those at a path."""
        place, wanted = self._split(name)
        every, ids = self._found_at(path := self.locate(place), scratch, warn, unfinished), []
        if not wanted:
            yield from every
            return
        for found in every:
            if found.id.casefold() == wanted.casefold():
                yield found
                return
            ids.append(found.id)
        if len(ids) == 1:
            found.read()  # the place itself may be unreadable
        raise InputError(
            msg("there is no problem {0!r}; {1}", wanted, suggestion(wanted, ids)), path
        )

    def places_read(self, names: Sequence[str]) -> list[Path]:
        """The files and folders that the problems, by default all, are read from if they exist."""
        own = [self.locate(self._split(name)[0]) for name in names]
        own = own or [self.problems_folder, *self.problem_paths().values()]  # some may be links
        shared = (
            "languages.yaml",
            "problems/contest.yaml",
            f"problems/{CONTESTS}",
            *TESTLIB_PLACES,
        )
        return [*own, *(self.root / each for each in shared if self.root)]

    def _split(self, name: str) -> tuple[str, str]:
        """PATH and ID. A # may also be part of a path or a title."""

        def is_place(text: str) -> bool:
            return os.path.exists(text) or (self.root is not None and text in self.problem_paths())

        place, mark, wanted = name.rpartition("#")
        return (place, wanted) if mark and is_place(place) and not is_place(name) else (name, "")

    def _found_at(
        self, path: Path, scratch: Scratch, warn: Warn, unfinished: bool
    ) -> Iterator[Found]:
        found: Iterable[Found] = ProblemSearch(scratch, warn, unfinished).problems_in(path)
        if self._holds(path):
            if path.is_dir() and identify(place := Place.at(path, scratch)) is None:
                raise missing_settings(place)
            if len(found := list(found)) == 1:
                name = Path(os.path.abspath(path)).name if path.is_dir() else path.stem
                found = [structs.replace(found[0], id=readable_path(name))]
        return (structs.replace(each, read=partial(self._read, each)) for each in found)

    def _read(self, found: Found) -> Problem:
        problem = structs.replace(found.read(), id=found.id)
        return with_testlib(problem, self.root) if self.root else problem

    def _with_rules(self, problem: Problem) -> Problem:
        with suppress(InputError):  # a mistake in contest.yaml is raised by `points_of`
            listed = problem.id in (self.contest.points or [problem.id])
            if listed and self._holds(_origin(problem)):
                return structs.replace(problem, language_rules=self.contest.language_rules)
        return problem

    @contextmanager
    def open(self, name: str, unfinished: bool = False) -> Iterator[Problem]:
        """With its contest's rules on languages. Its files last until the block ends."""
        with self.scratch() as scratch:
            found = only_one(self.find(name, scratch, unfinished=unfinished), name)
            yield self._with_rules(found.read())

    def open_each(self, name: str) -> Iterator[Problem]:
        """All that a name stands for. Their files last until the iteration ends."""
        with self.scratch() as scratch:
            yield from (self._with_rules(found.read()) for found in self.find(name, scratch))

    def open_all(
        self, names: Sequence[str], stack: ExitStack, warn: Warn
    ) -> tuple[list[Problem], list[Text]]:
        """The problems that can be read, by default all, and what is wrong with the others."""
        names, errors = (names, []) if names else self.ids_to_judge()
        scratch, found = stack.enter_context(self.scratch()), dict[tuple[Path, str], Found]()
        for name in names:
            try:
                origin = self.locate(self._split(name)[0]).resolve()
                several = list(self.find(name, scratch, warn))
            except InputError as error:
                errors.append(text_of(error))
                continue
            for each in several:
                if any(each.id == id_ and origin != other for other, id_ in found):
                    other_id = f"{name}#{each.id}" if len(several) > 1 else name
                    found.setdefault(
                        (origin, each.id), structs.replace(each, id=readable_path(other_id))
                    )
                found.setdefault((origin, each.id), each)
        problems, unread = self.read_all(found.values(), warn)
        return problems, list(dict.fromkeys(errors + unread))

    def read_all(self, found: Iterable[Found], warn: Warn) -> tuple[list[Problem], list[Text]]:
        problems, errors = [], []
        for each in found:
            try:
                problem = self._with_rules(structs.replace(each.read(), id=each.id))
                self.points_of(problem)  # raises if contest.yaml has a mistake
            except InputError as error:
                errors.append(text_of(error))
                continue
            problems.append(problem)
            errors += problem.errors
            for warning in problem.warnings:
                warn(warning)
        return problems, errors

    def _holds(self, path: Path) -> bool:
        above = Path(os.path.abspath(path)).parent.resolve()
        return self.root is not None and above == self.problems_folder.resolve()


def _is_problem_folder(path: Path) -> bool:
    """contests/ holds contest files, unless it is a problem of that name."""
    return path.is_dir() and (path.name != CONTESTS or (path / "problem.yaml").exists())


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() in (".zip", ".kpp") and path.is_file()


def _origin(problem: Problem) -> Path:
    return problem.archive or problem.folder

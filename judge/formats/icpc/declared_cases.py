"""Where the files of each case in generators.yaml come from: that file, data/, or a program.

What generators.yaml spells out or copies takes the place of data/, as under `bt generate`.
What a program would make is taken from data/ if the case is whole there.
"""

import filecmp
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec import structs

from judge.formats import yaml_file
from judge.formats.icpc import programs
from judge.formats.icpc.cases import CaseFiles, PlannedFolder
from judge.formats.icpc.examples import model_solution
from judge.formats.icpc.generator_calls import GeneratorCalls
from judge.formats.icpc.generators_yaml import Declarations, DeclaredCase, DeclaredFolder
from judge.formats.icpc.package import Package
from judge.formats.scratch import Scratch
from judge.formats.yaml_file import Node
from judge.model import N_, InputError, failing_as, text_of
from judge.model.message import and_more
from judge.model.problem import Recipe, Test, Tool
from judge.model.submission import Submission
from judge.storage.reading import check_inside
from judge.storage.writing import write_atomically

_JUDGED = ("sample", "secret")
_UNREAD = ("invalid_answer", "invalid_answers", "testing_tool_test", "fuzz")
_REPLACED = N_("this differs from generators.yaml, which takes its place; run `bt generate`")


class DeclaredCases:
    """Without `answers_needed`, a missing answer is empty. `solves` lets a solution write it."""

    def __init__(
        self, package: Package, path: Path, scratch: Scratch, answers_needed: bool, solves: bool
    ):
        check_inside(path, package.folder)
        self._package, self._path, self._scratch = package, path, scratch
        self._answers_needed, self._solves = answers_needed, solves
        self._data = package.folder / "data"
        self._declared = declared = Declarations(yaml_file.load(path))
        self._calls = GeneratorCalls(package)
        self._written: dict[str, Path] = {}
        self._programs: dict[str, Node] = {}  # those that recipes name, and where
        self._recipes: dict[str, tuple[Recipe, Node]] = {}  # by the name of each generated case
        self._replaced: list[Path] = []
        self._on_disk: dict[str, bool] = {}  # by the name of each case that is judged
        self.plan: dict[str, PlannedFolder] = {}
        self._plan("", declared.root)
        if self._replaced:
            first = and_more(str(self._replaced[0]), len(self._replaced) - 1)
            package.warn_at(first, _REPLACED)
        if unused := sorted(declared.unused_keys.values(), key=lambda node: node.line):
            keys = ", ".join(node.key for node in unused)
            package.warn_at(unused[0], "not used, as they decide no verdict: {0}", keys)

    def check(self, tests: tuple[Test, ...]) -> None:
        """An unknown key may stand for cases, unless it is empty or data/ seems complete."""
        is_complete = all(self._on_disk.values()) and not all(test.sample for test in tests)
        for node, error in self._declared.unknown_keys:
            if node.is_null:
                self._package.warnings.append(text_of(error))
            elif is_complete:
                self._package.add_doubt(text_of(error))
            else:
                raise error
        undeclared = [test.input for test in tests if test.name not in self._on_disk]
        if undeclared and self._on_disk:
            first = and_more(str(undeclared[0]), len(undeclared) - 1)
            self._package.warn_at(first, "judged, although generators.yaml does not declare it")

    def generators(
        self, examples: tuple[Submission, ...]
    ) -> tuple[tuple[Tool, ...], dict[str, Recipe]]:
        """The programs, and how each case is generated, even if it is on disk."""
        # An example keeps the language and the entry point that submissions.yaml gives it.
        known = {f"submissions/{each.name}": each.source for each in examples}
        listed = {f"generators/{name}": node for name, node in self._declared.programs.items()}
        tools = {name: Tool(name, known[name]) for name in self._programs if name in known}
        spare = {recipe.command[0]: node for recipe, node in self._recipes.values()}
        for name, node in (spare | self._programs).items():
            # Judging does not need a program whose cases are all on disk.
            with suppress(*() if name in self._programs else (InputError,)):
                if name not in tools:
                    tools[name] = programs.generator(self._package, name, node, listed.get(name))
        recipes = {name: e for name, (e, _) in self._recipes.items() if e.command[0] in tools}
        return tuple(tools.values()), recipes

    def _plan(self, name: str, folder: DeclaredFolder) -> None:
        top, prefix = name.partition("/")[0], f"{name}/" if name else ""
        if top in _UNREAD:
            if any(folder.all_cases()):
                self._package.warn_at(
                    self._declared.tops[top], "{0} is not supported; not run", top
                )
            return
        cases = {stem: self._case(prefix + stem, case) for stem, case in folder.cases.items()}
        if folder.settings:
            self._compare_settings(folder.settings, self._data / name / folder.settings.key)
        kept = {stem: files for stem, files in cases.items() if files}
        inner = tuple(each for each in folder.folders if name or each not in _UNREAD)
        self.plan[name] = PlannedFolder(folder.settings, kept, inner)
        for own, each in folder.folders.items():
            self._plan(prefix + own, each)

    def _case(self, name: str, case: DeclaredCase) -> CaseFiles | None:
        """None for a case that cannot be run."""
        top = name.partition("/")[0]
        recipe = self._calls.recipe(case) if "generate" in case.fields else Recipe()
        if recipe.command and top in _JUDGED:
            self._recipes[name] = recipe, case.fields["generate"]
        # An included case may be on disk in either place.
        base = next((each for each in (name, case.name) if self._stored(each, "in")), None)
        stored = self._stored(base, "in") if base else None
        given = self._stated(case, "in", stored) or stored
        base = base if given == stored else None  # its other files belong to another input
        answer, output = (self._stated_or_stored(case, kind, base) for kind in ("ans", "out"))
        settings = self._settings(case, base)
        needs_answer = self._answers_needed and not top.startswith("invalid_input")
        if given and (answer or not needs_answer) and (base or answer or not recipe.command):
            recipe = Recipe()
        elif recipe.command:
            # It may write the answer too, which must belong to the input.
            given = self._stated(case, "in", stored)
            self._programs.setdefault(recipe.command[0], case.fields["generate"])
        elif given is None:
            self._check_is_only_shown(case)
            return None
        if top.endswith(("_output", "_outputs")) and output is None:
            self._package.warn_at(case.node, "not run, as its output is not given by `out:`")
            return None
        if needs_answer and answer is None:
            recipe = structs.replace(recipe, solution=self._solution(case), needs_answer=True)
            if not (recipe.solution or recipe.command):
                raise case.node.error("this case has no answer; add `ans:` or `solution:`")
        is_made = recipe != Recipe()
        if top in _JUDGED:
            self._on_disk[name] = base is not None and not is_made
        return CaseFiles(given, answer, output, settings, recipe if is_made else None)

    def _check_is_only_shown(self, case: DeclaredCase) -> None:
        """A sample may exist for the statement alone."""
        shown = ("in.statement", "interaction")
        if not any(kind in case.fields or self._copied(case, kind) for kind in shown):
            if node := case.fields.get("copy"):
                raise node.error("there is no file generators/{0}.in to copy", node.text())
            raise case.node.error("this case has no input; add `generate:`, `copy:` or `in:`")
        if not case.name.startswith("sample/"):
            raise case.node.error("only a sample can do without an input")

    def _stored(self, name: str, kind: str) -> Path | None:
        if not os.path.isfile(path := self._data / f"{name}.{kind}"):
            return None
        if kind == "yaml":  # it is read before CaseReader has checked the links in its folder
            check_inside(path, self._package.folder)
        return path

    def _copied(self, case: DeclaredCase, kind: str) -> Path | None:
        if (node := case.fields.get("copy")) is None:
            return None
        path = self._package.path(f"generators/{node.text()}.{kind}", node)
        return path if os.path.isfile(path) else None

    def _stated_or_stored(self, case: DeclaredCase, kind: str, base: str | None) -> Path | None:
        stored = self._stored(base, kind) if base else None
        return self._stated(case, kind, stored) or stored

    def _stated(self, case: DeclaredCase, kind: str, stored: Path | None) -> Path | None:
        """The file that generators.yaml spells out or copies; `stored`, if that is the same."""
        node = case.fields.get(kind)
        path = self._literal(node, f"{case.name}.{kind}") if node else self._copied(case, kind)
        if path is None or stored is None:
            return path
        check_inside(stored, self._package.folder)
        with failing_as(N_("cannot read it: {0}"), stored):
            if filecmp.cmp(path, stored, shallow=False):
                return stored
        if stored not in self._replaced[-1:]:
            self._replaced.append(stored)
        return path

    def _literal(self, node: Node, name: str) -> Path:
        if (text := node.text()) not in self._written:
            self._written[text] = path = self._literals / name
            ending = "\n" if text and not text.endswith("\n") else ""
            with failing_as(N_("cannot create it: {0}"), path):
                write_atomically(path, (text + ending).encode())
        return self._written[text]

    @cached_property
    def _literals(self) -> Path:
        return self._scratch.folder_for(self._path)

    def _settings(self, case: DeclaredCase, base: str | None) -> Node | None:
        stored = self._stored(base, "yaml") if base else None
        node = case.fields.get("yaml")
        if node and not isinstance(node.value, str):
            if stored:
                self._compare_settings(node, stored)
            return node
        path = self._stated(case, "yaml", stored) or stored
        return yaml_file.load(path) if path else None

    def _compare_settings(self, node: Node, stored: Path) -> None:
        if os.path.isfile(stored):
            check_inside(stored, self._package.folder)
            if _plain(yaml_file.load(stored)) != _plain(node):
                self._replaced.append(stored)

    def _solution(self, case: DeclaredCase) -> str:
        """Its path in the package, or "" if there is none."""
        node = case.fields.get("solution")
        if not self._solves or (node and node.is_null):
            return ""
        if node and not node.text().startswith("/"):
            raise node.error("write its path in the package, such as /submissions/accepted/a.py")
        if name := node.text().strip().strip("/") if node else self._model_solution:
            self._programs.setdefault(name, node or case.node)
        return name

    @cached_property
    def _model_solution(self) -> str:
        return model_solution(self._package)


def _plain(node: Node) -> object:
    if isinstance(node.value, dict):
        return {key: _plain(each) for key, each in node.value.items()}
    if isinstance(node.value, list):
        return list(map(_plain, node.value))
    return None if node.is_null else node.value

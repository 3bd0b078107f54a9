"""A package's data/ folder: its cases, and its groups in either version's terms."""

import math
import re
from collections.abc import Container, Mapping
from pathlib import Path

from msgspec import Struct, field, structs

from judge.formats import yaml_file
from judge.formats.icpc.flags import comparison_from
from judge.formats.icpc.package import Package
from judge.formats.yaml_file import Fields, Node
from judge.model import InputError, msg
from judge.model.encoding import readable_path
from judge.model.problem import (
    Aggregation,
    ArgumentsByName,
    GradedGroup,
    Group,
    Recipe,
    SelfTest,
    Subtasks,
    Test,
)
from judge.storage.reading import MAX_FOLDER_DEPTH, TOO_DEEP, entries, walk

_GRADING_KEYS = ("on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range")
_SCORING_KEYS = ("max_score", "score_aggregation", "require_pass")
_KEYS = (
    *_GRADING_KEYS,
    *_SCORING_KEYS,
    *("scoring", "args", "input_validator_args", "output_validator_args"),
    *("input_validator_flags", "output_validator_flags"),
    *("answer_validator_args", "answer_validator_flags"),
    # These decide no verdict.
    *("input_visualizer_args", "output_visualizer_args", "full_feedback", "hint", "description"),
)
_DRAFT_SCORING = {"score": "max_score", "aggregation": "score_aggregation"}
_DRAFT_KEYS = (*_DRAFT_SCORING, "require_pass")
_GRADER_FLAGS = (
    *("worst_error", "first_error", "always_accept", "sum", "avg", "min", "max"),
    *("ignore_sample", "accept_if_any_accepted"),
)
_AGGREGATIONS: tuple[Aggregation, ...] = ("pass-fail", "sum", "min")
_ALLOWED_PATH = re.compile(r"[A-Za-z0-9_./-]+")
_INPUTS = (".in", ".in.statement", ".interaction")
_SELF_TESTS = {"invalid_input": False, "invalid_output": False, "valid_output": True}
_SELF_TESTS |= {f"{name}s": valid for name, valid in _SELF_TESTS.items()}


class CaseFiles(Struct, frozen=True):
    input: Path | None
    answer: Path | None
    output: Path | None
    settings: Node | None
    recipe: Recipe | None = None


class PlannedFolder(Struct, frozen=True):
    """What is declared for a folder. It takes the place of the files of the same names."""

    settings: Node | None = None
    cases: Mapping[str, CaseFiles] = field(default_factory=dict)
    folders: tuple[str, ...] = ()


class Folder(Struct):
    name: str
    own: Fields
    inherited: Fields  # with its own
    has_settings: bool
    children: list["Test | Folder"] = field(default_factory=list)

    def tests(self) -> list[Test]:
        nested = ([each] if isinstance(each, Test) else each.tests() for each in self.children)
        return [test for tests in nested for test in tests]

    def subfolders(self) -> list["Folder"]:
        return [child for child in self.children if isinstance(child, Folder)]

    def uses_graders(self) -> bool:
        own = any(key in self.own for key in _GRADING_KEYS)
        return own or any(each.uses_graders() for each in self.subfolders())


class CaseReader:
    def __init__(
        self,
        package: Package,
        flags: Node | None,
        custom: bool,
        answers_needed: bool,
        plan: Mapping[str, PlannedFolder],
    ):
        self._package = package
        self._plan = plan
        self._outputs: dict[Test, Path] = {}
        self._flags = flags
        self._custom = custom
        self._answers_needed = answers_needed
        self._data = package.folder / "data"
        own = self._settings("")
        self.root = Folder("", own or {}, own or {}, own is not None)
        self.self_tests: list[SelfTest] = []
        for name, is_folder in sorted(self._listing("").items()):
            if name in ("sample", "secret"):
                self.root.children.append(self._folder(name, self.root.inherited, ""))
            elif name in _SELF_TESTS:
                self._read_self_tests(name)
            elif is_folder or name.endswith(".in"):
                package.warn_at(self._data / name, "ignored, as cases belong in sample/ or secret/")

    def _planned(self, folder: str) -> PlannedFolder:
        return self._plan.get(folder) or PlannedFolder()

    def _listing(self, folder: str) -> dict[str, bool]:
        """Whether each name in it, on disk or planned, is a folder."""
        found = {e.name: e.is_dir() for e in entries(self._data / folder, self._package.folder)}
        planned = self._planned(folder)
        found |= {f"{stem}.in": False for stem in planned.cases}
        return found | dict.fromkeys(planned.folders, True)

    def _settings(self, folder: str) -> Fields | None:
        paths = (self._data / folder / name for name in ("test_group.yaml", "testdata.yaml"))
        if node := self._planned(folder).settings:
            if not node.mapping():
                return None
        elif path := next(filter(Path.is_file, paths), None):
            entries(path.parent, self._package.folder)  # refuses a link that leads out
            node = yaml_file.load(path)
        else:
            return None
        fields = self._package.fields(node, _KEYS)
        draft = self._package.fields(fields.get("scoring"), _DRAFT_KEYS)
        return fields | {_DRAFT_SCORING.get(key, key): draft[key] for key in draft}

    def _folder(self, name: str, above: Fields, group: str) -> Folder:
        path = self._data / name
        if name.count("/") > MAX_FOLDER_DEPTH:
            raise InputError(TOO_DEEP, path)
        own = self._settings(name)
        folder = Folder(name, own or {}, above | (own or {}), own is not None)
        if not group or self._package.legacy or (folder.has_settings and name.count("/") == 1):
            group = name
        found, planned = self._listing(name), self._planned(name).cases
        for file in sorted(found, key=lambda each: each.removesuffix(".in")):
            if file.startswith("-") or file.endswith(".files"):
                continue
            stem = file.removesuffix(".in")
            if found[file]:
                folder.children.append(self._folder(f"{name}/{file}", folder.inherited, group))
            elif file.endswith(".in") and stem in planned:
                folder.children.append(self._test(folder, stem, group, planned[stem], found))
            elif file.endswith(".in") and self._is_stray(f"{name}/{file}", found):
                self._package.warn_at(path / file, "ignored, as the format forbids such a name")
            elif file.endswith(".in"):
                case = self._stored(name, stem, found)
                folder.children.append(self._test(folder, stem, group, case, found))
            elif file.lower().endswith(".in"):
                self._package.warn_at(path / file, "ignored, as the format wants .in in lower case")
            elif file.endswith(".ans") and not any(file[:-4] + end in found for end in _INPUTS):
                self._package.warn_at(path / file, "ignored, as it has no .in file")
        return folder

    def _is_stray(self, name: str, present: Container[str]) -> bool:
        """Such as `1 copy.in`. With an answer beside it, it is more likely meant as a case."""
        has_answer = name.rpartition("/")[2].removesuffix(".in") + ".ans" in present
        return self._answers_needed and not has_answer and not _ALLOWED_PATH.fullmatch(name)

    def _stored(self, folder: str, stem: str, present: Container[str]) -> CaseFiles:
        names = (f"{stem}.{kind}" for kind in ("in", "ans", "out", "yaml"))
        given, answer, output, own = (
            self._data / folder / name if name in present else None for name in names
        )
        if not answer and self._answers_needed and folder.partition("/")[0] in ("sample", "secret"):
            raise InputError(msg("this input has no answer; add {0}.ans", stem), given)
        settings = yaml_file.load(own) if own and not self._package.legacy else None
        return CaseFiles(given, answer, output, settings)

    def _test(
        self, folder: Folder, stem: str, group: str, case: CaseFiles, present: Container[str]
    ) -> Test:
        path = self._data / folder.name
        top = folder.name.partition("/")[0]
        fields = folder.inherited | self._package.fields(case.settings, _KEYS)
        own_flags, words = _arguments_node(fields, "output"), self._package.words
        by_name = _by_name(own_flags)
        only = next(filter(None, by_name), "") if _is_name_and_flags(own_flags) else ""
        flags = {name: words(self._flags) + words(node) for name, node in by_name.items()}
        files = walk(path / f"{stem}.files", self._package.folder)
        arguments, origin = words(fields.get("args")), own_flags or self._flags
        test = Test(
            name=readable_path(f"{folder.name}/{stem}"),
            input=case.input,
            answer=case.answer,
            group=group,
            sample=top == "sample",
            comparison=comparison_from(
                () if self._custom else flags[only], origin, self._package.legacy
            ),
            arguments=arguments,
            checker=only,
            checker_arguments=tuple(flags.items()) if self._custom else (),
            validator_arguments=self._arguments(fields, "input", arguments),
            answer_validator_arguments=self._arguments(fields, "answer", ()),
            files=tuple(files) if f"{stem}.files" in present else (),
            recipe=case.recipe,
        )
        if case.output:
            self._outputs[test] = case.output
        return test

    def _arguments(self, fields: Fields, role: str, further: tuple[str, ...]) -> ArgumentsByName:
        by_name = _by_name(_arguments_node(fields, role))
        return tuple((name, self._package.words(node) + further) for name, node in by_name.items())

    def _read_self_tests(self, name: str) -> None:
        for test in self._folder(name, self.root.inherited, "").tests():
            if name.startswith("invalid_input"):
                self.self_tests.append(SelfTest(test, None, valid=False))
            elif output := self._outputs.get(test):
                self.self_tests.append(SelfTest(test, output, _SELF_TESTS[name]))


def _arguments_node(fields: Fields, role: str) -> Node | None:
    return fields.get(f"{role}_validator_args") or fields.get(f"{role}_validator_flags")


def _is_name_and_flags(node: Node | None) -> bool:
    return bool(node and isinstance(node.value, dict) and node.value.keys() <= {"name", "flags"})


def _by_name(node: Node | None) -> dict[str, Node | None]:
    """Arguments for all validators, for one as `name` and `flags`, or for each under its name."""
    if node is None or not isinstance(node.value, dict):
        return {"": node}
    if not _is_name_and_flags(node):
        return {"": None, **node.value}
    name = node.value.get("name")
    return {"": None, name.text() if name else "": node.value.get("flags")}


def graded_tree(folder: Folder, package: Package) -> GradedGroup:
    fields = folder.inherited
    custom = "grading" in fields and fields["grading"].choice(("default", "custom")) == "custom"
    flags = package.words(fields.get("grader_flags"))
    if unknown := [flag for flag in flags if flag not in _GRADER_FLAGS and not custom]:
        hint = yaml_file.suggestion(unknown[0], _GRADER_FLAGS)
        raise fields["grader_flags"].error(
            "the default grader has no flag {0!r}; {1}", unknown[0], hint
        )
    lowest, highest = -math.inf, math.inf
    if "range" in fields:
        try:
            lowest, highest = map(float, package.words(fields["range"]))
        except ValueError:
            raise fields["range"].error("range must be two numbers, such as 0 100") from None
    goes_on = "on_reject" in fields and fields["on_reject"].choice(("break", "continue")) != "break"
    return GradedGroup(
        name=folder.name,
        children=tuple(
            child.name if isinstance(child, Test) else graded_tree(child, package)
            for child in folder.children
            if isinstance(child, Test) or child.tests()
        ),
        stop_on_reject=not goes_on,
        custom_grader=custom,
        grader_flags=flags,
        accept_score=fields["accept_score"].number(-1e15) if "accept_score" in fields else 1,
        reject_score=fields["reject_score"].number(-1e15) if "reject_score" in fields else 0,
        scores_if_rejected=not package.legacy,
        lowest=lowest,
        highest=highest,
    )


def sums_cases(scoring: Subtasks | GradedGroup | str | None) -> bool:
    """Whether the best score may grow with the number of cases."""
    if not isinstance(scoring, GradedGroup) or scoring.name == "sample":
        return False
    is_fixed = not scoring.custom_grader and {"min", "max", "avg"} & {*scoring.grader_flags}
    has_cases = any(isinstance(child, str) for child in scoring.children)
    return (has_cases and not is_fixed) or any(map(sums_cases, scoring.children))


def subtasks(root: Folder, data: Path) -> Subtasks:
    secret = next((each for each in root.subfolders() if each.name == "secret"), None)
    if secret is None or not secret.tests():
        raise InputError(msg("a scoring problem needs cases here"), data / "secret")
    whole = _group(secret, 100, "sum", ["sample"])
    grouped = [each for each in secret.subfolders() if each.has_settings and each.tests()]
    if not grouped:
        return Subtasks((whole,), points=whole.points, name=whole.name)
    if stray := next((test for test in secret.tests() if test.group == "secret"), None):
        path = data / f"{stray.name}.in"
        raise InputError(msg("secret/ holds groups, so move this case into one"), path)
    groups: list[Group] = []
    for folder in grouped:
        group = _group(folder, None, "pass-fail", ["sample", *(each.name for each in groups)])
        if group.points is None and (whole.points is not None or group.aggregation == "pass-fail"):
            path = data / folder.name / "test_group.yaml"
            raise InputError(msg("this group needs `max_score:`"), path)
        groups.append(structs.replace(group, requires=(*whole.requires, *group.requires)))
    return Subtasks(tuple(groups), whole.aggregation, whole.points, whole.name)


def _group(
    folder: Folder, points: float | None, aggregation: Aggregation, earlier: list[str]
) -> Group:
    if node := folder.own.get("max_score"):
        points = None if node.value == "unbounded" else node.number()
    if node := folder.own.get("score_aggregation"):
        aggregation = node.choice(_AGGREGATIONS)
    requires = []
    for each in folder.own["require_pass"].items() if "require_pass" in folder.own else []:
        name = each.text() if each.text() in earlier else f"secret/{each.text()}"
        if name not in earlier:
            hint = yaml_file.suggestion(each.text(), earlier)
            raise each.error("require_pass can name only earlier groups; {0}", hint)
        requires.append(name)
    return Group(folder.name, points, aggregation, tuple(requires))

"""Which paths pytest collects as problems, and which it must not take for Python tests."""

import os
from collections.abc import Sequence
from pathlib import Path

import pytest

from judge.model import InputError, text_of
from judge.model.encoding import readable_path
from judge.pytest_plugin.judging import WorkspaceJudge, in_words
from judge.pytest_plugin.nodes import NoTests, ProblemFolder, Problems
from judge.workspace import Workspace


def skip_conftests(config: pytest.Config) -> None:
    """Before it collects, pytest imports any conftest.py in or just below the given folders."""
    options = config.known_args_namespace
    given = _paths(config, options.file_or_dir)
    outside = [_outside_programs(each) for each in given]
    if outside != given:
        options.file_or_dir = list(map(str, outside))


def _outside_programs(path: Path) -> Path:
    root = Workspace(path).root
    return root if root and any(map(path.is_relative_to, _program_folders(root))) else path


def _program_folders(root: Path) -> list[Path]:
    return [root / "problems", root / "solutions"]


def _paths(config: pytest.Config, arguments: Sequence[str]) -> list[Path]:
    start = config.invocation_params.dir
    return [Path(os.path.abspath(start / e.partition("::")[0])) for e in arguments] or [start]


def register_workspaces(config: pytest.Config) -> None:
    """Those that the given paths lie in, or else that of the current folder."""
    has_paths = config.args_source is pytest.Config.ArgsSource.ARGS
    workspaces = [Workspace(each) for each in _paths(config, config.args if has_paths else ())]
    by_root = {each.root: each for each in workspaces if each.root}
    try:
        plugins = [_WorkspacePlugin(each, config) for each in by_root.values() or workspaces]
    except InputError as error:
        raise pytest.UsageError(in_words(text_of(error))) from None
    for plugin in plugins:
        config.pluginmanager.register(plugin)
        if not has_paths:
            config.args = plugin.with_all_problems(_paths(config, config.args))


class _WorkspacePlugin:
    def __init__(self, workspace: Workspace, config: pytest.Config):
        self._problems = Path(os.path.abspath(workspace.problems_folder))
        self._programs = _program_folders(self._problems.parent)
        self._judge = WorkspaceJudge(workspace)
        config.add_cleanup(self._judge.close)

    def with_all_problems(self, defaults: list[Path]) -> list[str]:
        """As for `judge run`, whatever the current folder and pytest's `testpaths`."""
        paths = [each for each in defaults if not self._holds_programs(each)]
        is_covered = any(map(self._problems.is_relative_to, paths))
        return list(map(str, paths if is_covered else [*paths, self._problems]))

    def _holds_programs(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self._programs))

    @pytest.hookimpl(tryfirst=True)
    def pytest_collect_directory(
        self, path: Path, parent: pytest.Collector
    ) -> pytest.Collector | None:
        if path == self._problems:
            return Problems.from_parent(parent, path=path, judge=self._judge)
        if path.parent == self._problems:  # pytest's root folder is a problem's
            id_ = readable_path(path.name)
            return ProblemFolder.from_parent(parent, path=path, judge=self._judge, id_=id_)
        if self._holds_programs(path):
            return NoTests.from_parent(parent, path=path)
        return None

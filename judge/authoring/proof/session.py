"""What `generate`, `refute` and `audit` all start with: one problem, and an engine for it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.errors import InputError
from judge.grading.batch import Observer
from judge.grading.engine import Engine
from judge.grading.tools import ToolMissingError
from judge.operations import Settings, start_engine
from judge.problem.model import Problem
from judge.workspace import Workspace


@contextmanager
def session(
    workspace: Workspace,
    name: str,
    settings: Settings,
    observer: Observer,
    *,
    writing: bool,
    unfinished: bool = False,
    hidden: Iterable[Path] = (),
) -> Iterator[tuple[Engine, Problem]]:
    if writing and not (place := workspace.locate(name)).is_dir():
        raise InputError("tests cannot be added to a zip; unpack it first", place)
    with (
        workspace.open(name, unfinished) as problem,
        start_engine(workspace, settings, [problem.folder, *hidden], observer) as engine,
    ):
        for warning in problem.warnings:
            observer.warn(warning)
        try:
            yield engine, problem
        except ToolMissingError as error:
            raise InputError(str(error), problem.folder) from None

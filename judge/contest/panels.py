"""Opening the panel that will judge strangers' code."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.errors import InputError, missing_extra
from judge.grading.batch import Observer
from judge.grading.engine import Engine
from judge.grading.panel import LocalPanel, Panel
from judge.operations import Settings, start_engine
from judge.sandbox.facts import Level
from judge.workspace import Workspace


@contextmanager
def confining_engine(
    workspace: Workspace, settings: Settings, hidden: Iterable[Path], observer: Observer
) -> Iterator[Engine]:
    with start_engine(workspace, settings, hidden, observer) as engine:
        if engine.sandbox.level is Level.NONE and settings.level is None:
            raise InputError(
                "this machine cannot confine the contestants' programs; `judge doctor` says why. "
                "If you trust them all, add --sandbox none."
            )
        yield engine


@contextmanager
def open_panel(
    workspace: Workspace, settings: Settings, hidden: Iterable[Path], observer: Observer
) -> Iterator[Panel]:
    if settings.broker is None:
        with confining_engine(workspace, settings, hidden, observer) as engine:
            yield LocalPanel(engine)
        return
    if settings.level is not None:
        raise InputError("with --broker, the workers do the confining: give --sandbox to them")
    with missing_extra("cluster"):
        from judge.cluster.sender import ClusterPanel
    with ClusterPanel(workspace, settings, observer) as panel:
        yield panel

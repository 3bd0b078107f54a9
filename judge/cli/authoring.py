"""The commands that write problems and workspaces."""

import shlex
from pathlib import Path

import click

from judge.cli import completion
from judge.cli.terminal import Terminal
from judge.model import N_, InputError, Observer, msg
from judge.model.policy import Policy

_KINDS = click.Choice(("answer", "program", "completion", "interactive"))
_FROM_HELP = N_("Test data, or another judge's problem.")
_TARGET = click.Path(path_type=Path)
_TARGET_HELP = N_("A new folder, or a .zip. Default: the id's letters and digits.")
_VERSIONS = click.Choice(("2023-07-draft", "2025-09"))
_POINTS_HELP = N_("Keep the points too, or only the verdicts.")
_VERSION_HELP = N_("Default: 2023-07-draft, for problemtools. BAPCtools needs 2025-09.")


@click.command(help=N_("Add a commented problem that passes `judge run` at once."))
@click.argument("id_", metavar="ID")
@click.option("--kind", type=_KINDS, help=N_("Default: answer, a puzzle without input."))
@click.option("--from", "data", metavar="PATH", help=_FROM_HELP, shell_complete=completion.files)
@click.pass_obj
def new(terminal: Terminal, /, id_: str, kind: str | None, data: str | None) -> None:
    from judge.authoring import scaffold
    from judge.workspace import Workspace

    workspace, locale = Workspace(Path()), terminal.locale
    if data is None:
        folder = scaffold.new_problem(workspace, id_, kind or "answer", locale)
    elif kind in (None, "program"):
        from judge.authoring.importing import Importer
        from judge.backends.interface import Invocation

        call = Invocation(workspace, Policy(), Observer(terminal.warn))
        imported = Importer(call, locale).import_one(data, id_)
        for lost in imported.lost:
            terminal.warn(lost)
        folder = imported.problem.folder
    else:
        raise InputError(msg("--from makes a problem of the kind `program`"))
    command = f"judge run {shlex.quote(id_)}"
    terminal.announce(msg("Created {0}. Edit its problem.yaml, then: {1}", folder, command))


@click.command(help=N_("Start a workspace that holds the shipped problems."))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.pass_obj
def init(terminal: Terminal, /, folder: Path) -> None:
    from judge.authoring import scaffold

    scaffold.new_workspace(folder)
    command = f"cd {shlex.quote(str(folder))} && judge run"
    terminal.announce(msg("Created a workspace. Try it: {0}", command))


@click.command(help=N_("Write a problem as an ICPC package."))
@click.argument("name", metavar="PROBLEM", shell_complete=completion.problems)
@click.option("-o", "--output", type=_TARGET, help=_TARGET_HELP)
@click.option("--format", "version", type=_VERSIONS, default="2023-07-draft", help=_VERSION_HELP)
@click.option("--points/--pass-fail", default=None, help=_POINTS_HELP)
@click.pass_obj
def export(
    terminal: Terminal, /, name: str, output: Path | None, version: str, points: bool | None
) -> None:
    from judge.authoring.export.package import export_package
    from judge.backends.interface import Invocation
    from judge.workspace import Workspace

    workspace = Workspace(Path())
    call = Invocation(workspace, Policy(), Observer(terminal.warn))
    with workspace.open(name) as problem:
        written = export_package(call, problem, output, version, points)
    terminal.announce(msg("Wrote {0}", written))

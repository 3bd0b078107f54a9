"""`judge report --sheets`: a file for each student."""

from pathlib import Path

from judge.cli.terminal import Terminal, emit
from judge.contest.visibility import sheets_for
from judge.model import InputError, counted, located, msg
from judge.model.report import Report
from judge.report import ENDINGS
from judge.report.formats import render, view_of
from judge.storage.names import portable_name
from judge.workspace import Workspace


def write_sheets(
    workspace: Workspace,
    report: Report,
    contestant: str | None,
    folder: Path,
    format_: str,
    terminal: Terminal,
) -> None:
    """An earlier sheet of the same name is replaced."""
    inputs = (workspace.root / each for each in ("problems", "solutions") if workspace.root)
    if any(folder.resolve().is_relative_to(each.resolve()) for each in inputs):
        raise InputError(msg("this holds files to be judged; give --sheets another folder"), folder)
    taken: set[str] = set()
    for student, sheet in sheets_for(report, contestant):
        name = portable_name(f"{student.id}_{student.name}" if student.id else student.name)
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        emit(render(view_of(sheet, terminal.locale), format_), folder / (name + ENDINGS[format_]))
    for notice in view_of(report, terminal.locale).notices:
        terminal.warn(located(notice.file, notice.message))
    terminal.announce(located(folder, counted(len(taken), "{0} sheet", "{0} sheets")))

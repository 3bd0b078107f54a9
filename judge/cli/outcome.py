"""How a judging command ends: its report is stored and printed, and gives the exit status."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from judge.backends.interface import Invocation
from judge.cli.options import Output
from judge.cli.progress import with_progress
from judge.cli.terminal import emit, wants_colour
from judge.contest import history
from judge.contest.visibility import sheet_for
from judge.model import InputError, Verdict, external, located, msg
from judge.model.report import Report
from judge.report import formats, text_format
from judge.report.formats import view_of


def judge_and_print(
    call: Invocation,
    output: Output,
    label: str,
    command: Callable[[Invocation], Report],
    contestant: str | None = None,
) -> int:
    printed = ""

    def print_verdicts(report: Report) -> None:
        nonlocal printed
        with suppress(OSError):  # for an interruption; the second attempt warns
            history.save(call.workspace.state, report)
        if output.format == "text" and output.path is None:
            view = view_of(report, output.terminal.locale)
            emit(printed := text_format.first_block(view, wants_colour()))

    call = structs.replace(call, observer=replace(call.observer, judged=print_verdicts))
    with with_progress(call, output.terminal, label) as watched:
        report, state = command(watched), call.workspace.state
    try:
        history.save(state, report)
    except OSError as error:
        reason = msg("the results were not stored: {0}", external(error.strerror))
        output.terminal.warn(located(state, reason))
    print_report(report, output, contestant, printed)
    if any(result.verdict is Verdict.JE for result in report.results):
        return 3
    return 2 if report.errors else 0 if view_of(report, "en").passed() else 1


def print_report(report: Report, output: Output, contestant: str | None, printed: str = "") -> None:
    """`printed` is the start of the text, if that is out already."""
    shown = report if contestant is None else sheet_for(report, contestant)
    view = view_of(shown, output.terminal.locale)
    if output.format == "text":
        text = text_format.render(view, wants_colour() and not output.path)
        emit(text.removeprefix(printed), output.path)
    elif output.format == "xlsx" and output.path is None and sys.stdout.isatty():
        raise InputError(msg("a workbook needs a file: judge report --output results.xlsx"))
    else:
        emit(formats.render(view, output.format), output.path)
    # These would be missed in a file, and have no place in a CSV's one table.
    for notice in view.notices if output.path or output.format == "csv" else ():
        output.terminal.warn(located(notice.file, notice.message))
    for error in report.errors:
        output.terminal.error(error)

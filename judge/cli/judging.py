"""The commands that judge, and the one that prints their results again."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from judge.cli import options, terminal

if TYPE_CHECKING:
    from judge.result import Report


@click.command()
@click.argument("problems", nargs=-1, metavar="[PROBLEM]...")
@options.printing(options.REPORT_FORMATS)
@options.judging
@options.all_tests
def run(
    problems: tuple[str, ...],
    format_: str | None,
    output: Path | None,
    lang: str | None,
    **how: Any,
) -> int:
    """Judge each problem's solutions against what is expected."""
    from judge import operations
    from judge.cli import progress
    from judge.workspace import Workspace

    workspace = Workspace(Path())
    with progress.observer() as observer:
        judged = operations.run(workspace, problems, options.settings(**how), observer)
    return _finish(workspace.state, judged, format_, output, lang)


@click.command()
@click.argument("problem")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--answer", metavar="TEXT", help="Grade this typed answer.")
@options.reveal
@options.printing(options.REPORT_FORMATS)
@options.judging
@options.all_tests
def submit(
    problem: str,
    files: tuple[str, ...],
    answer: str | None,
    format_: str | None,
    output: Path | None,
    lang: str | None,
    **how: Any,
) -> int:
    """Grade source files or a typed answer, and explain what is wrong.

    Put -- before a file whose name starts with a dash.
    """
    from judge import operations
    from judge.cli import progress
    from judge.workspace import Workspace

    workspace = Workspace(Path())
    with progress.observer() as observer:
        settings = options.settings(**how)
        judged = operations.submit(workspace, problem, files, answer, settings, observer)
    return _finish(workspace.state, judged, format_, output, lang)


@click.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@options.contestant
@options.printing(options.REPORT_FORMATS)
@options.judging
def grade(
    folder: Path | None,
    contestant: str | None,
    format_: str | None,
    output: Path | None,
    lang: str | None,
    **how: Any,
) -> int:
    """Grade a class and rank it.

    FOLDER, which may be a zip, holds CONTESTANT/PROBLEM.EXT files. Default: solutions/.
    """
    from judge.cli import progress
    from judge.contest.grade import grade as grade_class
    from judge.workspace import Workspace

    workspace = Workspace(Path())
    with progress.observer("grading") as observer:
        judged = grade_class(workspace, folder, options.settings(**how), observer)
    return _finish(workspace.state, judged, format_, output, lang, contestant)


@click.command()
@click.option(
    "--of", type=click.Choice(("run", "submit", "grade")), help="Default: whichever came last."
)
@options.contestant
@options.printing(options.REPORT_FORMATS)
def report(
    of: str | None,
    contestant: str | None,
    format_: str | None,
    output: Path | None,
    lang: str | None,
) -> None:
    """Print the last results again, in any format, without judging."""
    from judge.contest import history
    from judge.workspace import Workspace

    judged = history.load(Workspace(Path()).state, of or ("grade" if contestant else None))
    _print(judged, format_, output, lang, contestant)


def _finish(
    state: Path,
    judged: "Report",
    format_: str | None,
    output: Path | None,
    lang: str | None,
    contestant: str | None = None,
) -> int:
    from judge.contest import history
    from judge.report.wording import all_is_well
    from judge.verdict import Verdict

    try:
        history.save(state, judged)
    except OSError as error:
        terminal.warn(f"{state}: the results were not stored: {error.strerror}")
    _print(judged, format_, output, lang, contestant)
    if any(result.verdict is Verdict.JE for result in judged.results):
        return 3
    return 2 if judged.errors else 0 if all_is_well(judged) else 1


def _print(
    judged: "Report",
    format_: str | None,
    output: Path | None,
    lang: str | None,
    contestant: str | None,
) -> None:
    from importlib import import_module

    from judge.contest.standings import sheet_for
    from judge.text import preferred_language

    shown = judged if contestant is None else sheet_for(judged, contestant)
    format_ = options.chosen_format(format_, output, options.REPORT_FORMATS)
    render = import_module(f"judge.report.{format_}_format").render
    language = lang or preferred_language()
    if format_ == "text":
        terminal.emit(render(shown, language, terminal.wants_colour() and not output), output)
    elif format_ == "xlsx" and output is None and sys.stdout.isatty():
        raise click.UsageError("a workbook needs a file: judge report --output results.xlsx")
    else:
        content = render(shown, language)
        terminal.emit(content.encode() if isinstance(content, str) else content, output)
    # These would be missed in a file, and have no place in a CSV's one table.
    for notice in shown.notices if output or format_ == "csv" else ():
        terminal.warn(f"{notice.file}: {notice.message}")
    for error in judged.errors:
        terminal.error(error)

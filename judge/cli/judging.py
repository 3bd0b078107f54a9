"""The commands that judge, and the one that prints their results again."""

from pathlib import Path
from typing import Any

import click

from judge.cli import options
from judge.cli.outcome import finish, print_report

_STORED = ("run", "submit", "grade", "serve", "refute", "audit")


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
    return finish(workspace.state, judged, format_, output, lang)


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
    return finish(workspace.state, judged, format_, output, lang)


@click.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@options.contestant
@options.printing(options.REPORT_FORMATS)
@options.broker()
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
    return finish(workspace.state, judged, format_, output, lang, contestant)


@click.command()
@click.option(
    "--of",
    type=click.Choice(_STORED),
    help="Default: whichever came last.",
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

    commands = [of] if of else ["grade", "serve"] if contestant else _STORED
    judged = history.load(Workspace(Path()).state, *commands)
    print_report(judged, format_, output, lang, contestant)

"""The command that prints stored results again."""

from pathlib import Path

import click

from judge.cli import options
from judge.cli.options import Output
from judge.model import N_, InputError, msg

_STORED = ("run", "submit", "grade", "serve", "refute", "audit")
_OF_A_CLASS = ("grade", "serve")


@click.command(help=N_("Print the last results again, in any format, without judging."))
@click.option("--of", type=click.Choice(_STORED), help=N_("Default: whichever came last."))
@click.option("--contest", metavar="NAME", help=N_("Use problems/contests/NAME.yaml."))
@click.option("--term", is_flag=True, help=N_("Report on all contests together."))
@click.option(
    "--sheets",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help=N_("Write every feedback sheet there. Default format: html."),
)
@options.contestant
@options.database
@options.printing()
def report(
    of: str | None,
    contest: str | None,
    term: bool,
    sheets: Path | None,
    contestant: str | None,
    database: str | None,
    output: Output,
) -> None:
    from judge.cli.outcome import print_report
    from judge.contest import history
    from judge.model.report import Report
    from judge.workspace import Workspace

    is_of_a_class = term or any(each is not None for each in (contest, sheets, contestant))
    for first, second, clash in (
        ("--term", "--contest", term and contest is not None),
        ("--sheets", "--output", sheets and output.path),
    ):
        if clash:
            raise InputError(msg("give either {0} or {1}, not both", first, second))
    if of and of not in _OF_A_CLASS and is_of_a_class:
        raise InputError(msg("only `grade` and `serve` report on a class; leave out --of {0}", of))

    workspace = Workspace(Path(), contest or "", database)
    commands = [of] if of else _OF_A_CLASS if is_of_a_class else _STORED
    if term:
        from judge.contest.term_history import load_term

        found: Report = load_term(workspace, *commands)
    else:
        found = history.load(workspace, *commands, contest=contest and workspace.contest_name)
    if sheets is None:
        print_report(found, output, contestant)
    else:
        from judge.cli.sheets import write_sheets

        format_ = click.get_current_context().params["format_"] or "html"
        write_sheets(workspace, found, contestant, sheets, format_, output.terminal)

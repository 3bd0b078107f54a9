"""The command that prints stored results again."""

from pathlib import Path

import click

from judge.cli import options
from judge.cli.options import Output
from judge.model import N_

_STORED = ("run", "submit", "grade", "serve", "refute", "audit")


@click.command(help=N_("Print the last results again, in any format, without judging."))
@click.option("--of", type=click.Choice(_STORED), help=N_("Default: whichever came last."))
@click.option("--contest", metavar="NAME", help=N_("Use problems/contests/NAME.yaml."))
@options.contestant
@options.printing()
def report(of: str | None, contest: str | None, contestant: str | None, output: Output) -> None:
    from judge.cli.outcome import print_report
    from judge.contest import history
    from judge.workspace import Workspace

    workspace = Workspace(Path(), contest or "")
    contest = contest and workspace.contest_name
    commands = [of] if of else ["grade", "serve"] if contestant or contest is not None else _STORED
    print_report(history.load(workspace, *commands, contest=contest), output, contestant)

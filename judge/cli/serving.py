"""The commands of a live contest, and of its further machines."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from judge.cli import options
from judge.cli.options import Output
from judge.cli.terminal import Terminal, emit
from judge.model import N_, InputError, counted, missing_extra, msg

if TYPE_CHECKING:
    from judge.backends.interface import Invocation


@click.command(help=N_("Run the workspace's contest in the browser."))
@click.option("--host", default="127.0.0.1", help=N_("Default: 127.0.0.1, this machine alone."))
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help=N_("Default: 8000."))
@options.broker()
@options.database
@options.contest
@options.judging
@click.pass_obj
def serve(terminal: Terminal, /, call: "Invocation", host: str, port: int) -> None:
    with missing_extra("serve"):
        from judge.web.server import serve
    serve(call, host, port, terminal.announce)


@click.command(help=N_("Judge for `grade --broker` and `serve --broker`."))
@options.broker(required=True)
@options.judging
@click.pass_obj
def worker(terminal: Terminal, /, call: "Invocation") -> None:
    with missing_extra("cluster"):
        from judge.backends.cluster.worker import work
    work(call, terminal.announce)


@click.command(
    help=N_("Make the codes that contestants sign in with."),
    epilog=N_(
        "NAMES is a class list, or a file with a name on each line; by default, the contest's "
        "roster. A code is shown only once."
    ),
)
@click.argument("names", required=False, type=click.Path(path_type=Path))
@click.option("--reset", is_flag=True, help=N_("Also replace the codes that these names have."))
@click.option("--organiser", is_flag=True, help=N_("Replace the organiser's code instead."))
@click.option("--address", default="", metavar="URL", help=N_("Print this on each slip."))
@options.columns
@options.database
@options.contest
@options.printing(("text", "html", "csv", "json"))
def codes(
    names: Path | None,
    reset: bool,
    organiser: bool,
    address: str,
    columns: dict[str, str],
    database: str | None,
    contest: str,
    output: Output,
) -> None:
    from judge.contest.accounts import ORGANISER, Accounts
    from judge.contest.database import Database
    from judge.contest.roster import roster_of
    from judge.model.student import Student
    from judge.report import slips
    from judge.workspace import Workspace

    path, locale = output.path, output.terminal.locale
    if organiser and names:
        raise InputError(msg("give a file of NAMES, or --organiser"))
    if path and path.is_file() and path.stat().st_size:
        message = msg("this exists, and codes in it could not be made again; choose another name")
        raise InputError(message, path)
    workspace = Workspace(Path(), contest, database)
    workspace.problems_folder  # noqa: B018 - raises outside a workspace
    title = workspace.contest.title
    students = [Student(ORGANISER)] if organiser else roster_of(workspace, names, columns)
    if students is None:
        raise InputError(
            msg("give a file of NAMES, or --organiser, or give the contest a `roster`")
        )
    opened = Database(workspace.database)
    with Accounts(opened).enrolling(students, reset or organiser, organiser) as done:
        if not done.codes and not done.plan.changes and not done.plan.withdrawn:
            message = msg("all these names have a code already; --reset replaces them")
            raise InputError(message, names)
        if done.codes and output.format == "html":
            emit(slips.render_slips(title, done.codes, address, locale).encode(), path)
        elif done.codes or output.format == "json":
            emit(slips.render_list(done.codes, output.format, locale), path)
    opened.flush()
    for note in done.notes():
        output.terminal.warn(note)
    for student in done.plan.new if reset and not organiser else ():
        output.terminal.warn(msg("{0} had no account, and now has a new one", student.label))
    if known := len(students) - len(done.codes) - len(done.plan.withdrawn):
        left_out = counted(known, "{0} name", "{0} names")
        output.terminal.warn(msg("left out: {0} with a code already", left_out))


@click.command(help=N_("Write a served contest's hand-ins as a folder for `judge grade`."))
@click.argument("folder", type=click.Path(path_type=Path))
@options.database
@options.contest
@click.pass_obj
def handins(terminal: Terminal, /, folder: Path, database: str | None, contest: str) -> None:
    from judge.contest import served
    from judge.storage.writing import created_atomically
    from judge.workspace import Workspace

    workspace = Workspace(Path(), contest, database)
    opened = served.open_served(workspace.database, workspace.contest_name)
    with created_atomically(folder) as draft:
        for name, data in served.handins(opened, workspace.contest_name):
            if data is None:
                (draft / name).mkdir()
            else:
                (draft / name).write_bytes(data)
    terminal.announce(msg("Wrote {0}", folder))

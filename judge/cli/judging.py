"""The commands that judge."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from judge.cli import completion, options
from judge.cli.options import Output
from judge.model import N_, InputError, msg

if TYPE_CHECKING:
    from judge.backends.interface import Invocation
    from judge.contest.collection import GradeRequest


@click.command(help=N_("Judge each problem's solutions against what is expected."))
@click.argument("problems", nargs=-1, metavar="[PROBLEM]...", shell_complete=completion.problems)
@options.contest
@options.watch
@options.printing()
@options.all_tests
@options.judging
def run(call: "Invocation", problems: tuple[str, ...], watch: bool, output: Output) -> int:
    from judge.authoring.run import run
    from judge.cli.outcome import judge_and_print

    command = partial(run, names=problems)
    if watch:
        from judge.cli.watch import judge_on_each_save

        return judge_on_each_save(call, output, command, problems)
    return judge_and_print(call, output, N_("judging"), command)


@click.command(
    help=N_("Grade source files or a typed answer, and explain what is wrong."),
    epilog=N_("Put -- before a file whose name starts with a dash."),
)
@click.argument("problem", shell_complete=completion.problems)
@click.argument("files", nargs=-1, metavar="[FILE]...", shell_complete=completion.files)
@click.option("--answer", metavar="TEXT", help=N_("Grade this typed answer."))
@options.contest
@options.watch
@options.reveal
@options.explaining(default=True)
@options.printing()
@options.all_tests
@options.judging
def submit(call: "Invocation", watch: bool, output: Output, **request: Any) -> int:
    from judge.cli.outcome import judge_and_print
    from judge.contest.submit import SubmitRequest, submit

    asked = SubmitRequest(**request)
    command = partial(submit, request=asked)
    if watch:
        from judge.cli.watch import judge_on_each_save

        asked.check()
        return judge_on_each_save(call, output, command, [asked.problem], asked.files)
    return judge_and_print(call, output, N_("judging"), command)


@click.command(
    help=N_("Grade a class and rank it."),
    epilog=N_(
        "FOLDER, or an archive, holds CONTESTANT/PROBLEM.EXT files, or files and archives named "
        "like 2024001_张三_B.cpp. Default: solutions/."
    ),
)
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@click.option(
    "--roster",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=N_("The class list. Default: the contest's."),
)
@options.columns
@click.option("--dry-run", is_flag=True, help=N_("Show whose each file is, and judge nothing."))
@options.contest
@options.contestant
@options.explaining(default=False)
@options.printing()
@options.broker()
@options.judging
def grade(
    call: "Invocation",
    dry_run: bool,
    contestant: str | None,
    explain: bool,
    output: Output,
    **asked: Any,
) -> int:
    from judge.cli.outcome import judge_and_print
    from judge.contest.collection import GradeRequest
    from judge.contest.grade import grade

    request = GradeRequest(**asked)
    if dry_run:
        return _print_matching(call, request, output)
    command = partial(grade, request=request, explain=explain)
    return judge_and_print(call, output, N_("grading"), command, contestant)


def _print_matching(call: "Invocation", request: "GradeRequest", output: Output) -> int:
    from contextlib import ExitStack

    from judge.cli.terminal import emit
    from judge.contest.collection import collect
    from judge.report import matching

    if output.format not in matching.FORMATS:
        raise InputError(msg("--dry-run prints only {0}", ", ".join(matching.FORMATS)))
    with ExitStack() as stack:
        collection = collect(call, request, stack)
    emit(matching.render(collection, output.format, output.terminal.locale), output.path)
    for error in collection.errors:
        output.terminal.error(error)
    return 2 if collection.errors else int(any(e.ungraded for e in collection.hand_ins.notices))

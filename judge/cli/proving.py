"""The commands that prove a problem."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from judge.cli import completion, options
from judge.cli.options import Function, Output
from judge.cli.terminal import Terminal
from judge.model import N_

if TYPE_CHECKING:
    from judge.backends.interface import Invocation


def _generating(command: Function) -> Function:
    """The options of the commands that run the generator."""
    seed = N_("For the generator. Default: 0.")
    reference = N_("The accepted solution that answers.")
    group = N_("Put new tests into this folder of tests/.")
    command = click.option("--group", metavar="NAME", help=group)(command)
    command = click.option("--reference", metavar="NAME", help=reference)(command)
    return click.option("--seed", type=click.IntRange(0), default=0, help=seed)(command)


_save = click.option("--save", is_flag=True, help=N_("Add each input that is found as a test."))


@click.command(
    help=N_("Write the planned tests and the missing answers."),
    epilog=N_("--count, --max-size, --seed and --group ask generator.py for further tests."),
)
@click.argument("problem", shell_complete=completion.problems)
@click.option("--count", type=click.IntRange(1, 10_000), default=10, help=N_("Default: 10."))
@click.option("--max-size", type=click.IntRange(1), help=N_("Default: the generator's MAX_SIZE."))
@_generating
@options.judging
@click.pass_obj
def generate(
    terminal: Terminal, /, call: "Invocation", problem: str, reference: str | None, **asked: Any
) -> None:
    from judge.authoring.prove import generate
    from judge.cli.progress import with_progress
    from judge.proving.generate import GenerateOptions
    from judge.proving.sampled_tests import Sampling

    sources = map(click.get_current_context().get_parameter_source, asked)
    sampling = Sampling(**asked) if set(sources) != {ParameterSource.DEFAULT} else None
    with with_progress(call, terminal, N_("generating")) as call:
        done = generate(call, problem, GenerateOptions(reference, sampling))
    terminal.announce(done)


@click.command(
    help=N_("Find the smallest input on which a solution fails."),
    epilog=N_("Without FILE, each documented wrong approach is tried."),
)
@click.argument("problem", shell_complete=completion.problems)
@click.argument("file", required=False, shell_complete=completion.files)
@click.option("--time", "seconds", type=options.Duration(), default=10, help=N_("Default: 10 s."))
@_save
@_generating
@options.printing()
@options.judging
def refute(call: "Invocation", problem: str, file: str | None, output: Output, **asked: Any) -> int:
    from judge.authoring.prove import refute
    from judge.cli.outcome import judge_and_print
    from judge.proving.search import SearchOptions

    search = partial(refute, name=problem, file=file, options=SearchOptions(**asked))
    return judge_and_print(call, output, N_("searching"), search)


@click.command(help=N_("Find the gaps in a problem's tests, checker and time limit."))
@click.argument("problem", shell_complete=completion.problems)
@click.option("--time", "seconds", type=options.Duration(), default=60, help=N_("Default: 60 s."))
@_save
@_generating
@options.printing()
@options.judging
def audit(call: "Invocation", problem: str, output: Output, **asked: Any) -> int:
    from judge.authoring.prove import audit
    from judge.cli.outcome import judge_and_print
    from judge.proving.search import SearchOptions

    examine = partial(audit, name=problem, options=SearchOptions(**asked))
    return judge_and_print(call, output, N_("mutating"), examine)

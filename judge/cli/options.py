"""Options that several commands share."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import click

from judge.cli.terminal import Terminal
from judge.model import N_, InputError, Observer, msg
from judge.model.student import COLUMN_ROLES
from judge.model.units import parse_seconds
from judge.report import ENDINGS

Function = TypeVar("Function", bound=Callable[..., Any])


_FORMAT_OF_ENDING = {ending: name for name, ending in ENDINGS.items()} | {".htm": "html"}


_LEVELS = ("auto", "namespaces", "landlock", "none")
_SANDBOX_HELP = N_("Default: auto, the strongest level available.")


class Output(NamedTuple):
    """Where a command's result goes, and in which format."""

    format: str
    path: Path | None
    terminal: Terminal


class Duration(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if seconds := parse_seconds(str(value)):
            return seconds
        raise InputError(msg("--time cannot be {0!r}; write a time such as 30 or 30s", value))


def printing(formats: Sequence[str] = tuple(ENDINGS)) -> Callable[[Function], Function]:
    """Gives the command `output`."""

    format_help = N_("Default: text, or as the --output name ends.")
    file = click.Path(dir_okay=False, readable=False, path_type=Path)

    def decorate(command: Function) -> Function:
        @click.option("--format", "format_", type=click.Choice(formats), help=format_help)
        @click.option("-o", "--output", type=file, help=N_("Write to this file."))
        @functools.wraps(command)
        def with_output(format_: str | None, output: Path | None, **others: Any) -> Any:
            context = click.get_current_context()
            if output and output.is_file() and _is_input(output, context):
                message = msg("this is one of the files to be judged; give --output another name")
                raise InputError(message, output)
            guess = _FORMAT_OF_ENDING.get(output.suffix.lower()) if output else None
            format_ = format_ or (guess if guess in formats else None) or "text"
            return command(output=Output(format_, output, context.obj), **others)

        return cast(Function, with_output)

    return decorate


def _is_input(output: Path, context: click.Context) -> bool:
    """`-o mine.cpp` is an easy slip for someone who is used to a compiler."""
    from judge.workspace import Workspace

    arguments = (each for each in context.command.params if isinstance(each, click.Argument))
    given = (context.params[f"{each.name}"] for each in arguments)
    names = (name for each in given for name in (each if isinstance(each, tuple) else [each]))
    places = list(map(Path, filter(None, names)))
    if root := Workspace(Path()).root:
        places += [root / "problems", root / "solutions"]
    target = output.resolve()
    is_report = _FORMAT_OF_ENDING.get(target.suffix.lower(), "text") != "text"
    return target.name == "problem.yaml" or any(
        target == place or (target.is_relative_to(place) and not is_report and place != Path.cwd())
        for place in map(Path.resolve, places)
    )


def judging(command: Function) -> Function:
    """Gives the command `call`."""

    @click.option("-j", "--jobs", type=click.IntRange(1, 256), help=N_("Default: one per core."))
    @click.option("--fresh", is_flag=True, help=N_("Reuse no result and no compiled solution."))
    @click.option("--sandbox", type=click.Choice(_LEVELS), default="auto", help=_SANDBOX_HELP)
    @functools.wraps(command)
    def with_call(jobs: int | None, fresh: bool, sandbox: str, **others: Any) -> Any:
        from judge.sandbox.levels import LevelChoice
        from judge.sandbox.types import Level

        context, broker = click.get_current_context(), others.pop("broker", None)
        level = LevelChoice(None if sandbox == "auto" else Level(sandbox))
        context.call_on_close(level.close)
        level.start()  # before the imports, which take longer than it does

        from judge.backends.interface import Invocation
        from judge.model.policy import Policy
        from judge.workspace import Workspace

        timeouts = None if others.pop("all_tests", False) else Policy().max_timeouts
        seconds = others.pop("explain_seconds", Policy().explain_seconds)
        policy = Policy(max_timeouts=timeouts, explain_seconds=seconds, fresh=fresh)
        workspace = Workspace(Path(), others.pop("contest", ""), others.pop("database", None))
        call = Invocation(workspace, policy, Observer(context.obj.warn), jobs, level, broker)
        return command(call=call, **others)

    return cast(Function, with_call)


def broker(required: bool = False) -> Callable[[Function], Function]:
    help_ = N_("The Redis server between the workers and those who send them work.")
    return click.option("--broker", metavar="URL", required=required, help=help_)


def explaining(default: bool) -> Callable[[Function], Function]:
    """Gives the command `explain`, and sets the time in its policy."""
    on, off = N_("Explain each failure. This is the default."), N_("Explain each failure.")
    seconds = N_("For one explanation, besides compiling. Default: 3 s.")

    def decorate(command: Function) -> Function:
        timed = click.option("--time", "explain_seconds", type=Duration(), default=3, help=seconds)
        flag = click.option("--explain/--no-explain", default=default, help=on if default else off)
        return flag(timed(command))

    return decorate


def _columns(_: click.Context, __: click.Parameter, text: str) -> dict[str, str]:
    pairs = (each.partition("=") for each in text.replace("，", ",").split(",") if text)
    stated = {role.strip().lower(): column.strip() for role, _, column in pairs}
    if stated and not ("name" in stated and all(stated.values()) and {*stated} <= {*COLUMN_ROLES}):
        raise InputError(msg("--columns cannot be {0!r}; write it as id=A,name=B,class=C", text))
    return stated


columns = click.option(
    "--columns",
    metavar="COLUMNS",
    default="",
    callback=_columns,
    help=N_("The class list's columns, by letter or heading: id=A,name=B,class=C."),
)
contest = click.option(
    "--contest", metavar="NAME", default="", help=N_("Use problems/contests/NAME.yaml.")
)
database = click.option(
    "--database",
    metavar="URL",
    envvar="JUDGE_DATABASE",
    help=N_("A PostgreSQL database in place of the SQLite file. Default: JUDGE_DATABASE."),
)
contestant = click.option(
    "--contestant", metavar="NAME", help=N_("Print a feedback sheet, by name or student number.")
)
watch = click.option("--watch", is_flag=True, help=N_("Judge again on each save, until Ctrl-C."))
all_tests = click.option("--all-tests", is_flag=True, help=N_("Skip no test after time-outs."))
reveal = click.option("--reveal", is_flag=True, help=N_("Show an answer puzzle's expected answer."))

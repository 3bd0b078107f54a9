"""The commands that show problems without judging anything."""

from pathlib import Path

import click

from judge.cli import options, terminal

_LIST_FORMATS = ("text", "json")
_SHOW_FORMATS = ("text", "markdown", "json")


@click.command("list")
@options.printing(_LIST_FORMATS)
def list_problems(format_: str | None, output: Path | None, lang: str | None) -> int:
    """List the workspace's problems."""
    from contextlib import ExitStack

    from judge.grading.batch import Observer
    from judge.operations import open_problems
    from judge.report import json_format, statement, text_format, wording
    from judge.text import preferred_language
    from judge.workspace import Workspace

    language = lang or preferred_language()
    with ExitStack() as stack:
        problems, errors = open_problems(Workspace(Path()), [], stack, Observer())
    if options.chosen_format(format_, output, _LIST_FORMATS) == "json":
        described = [statement.describe(problem, language) for problem in problems]
        data = {"format": json_format.FORMAT_VERSION, "problems": described, "errors": errors}
        terminal.emit(json_format.dumps(data).encode(), output)
    elif problems:
        rows = [
            {
                "problem": text_format.cell(problem.id),
                "title": text_format.cell(wording.full_title(problem.title, language)),
                "kind": problem.kind.value,
                "points": "" if problem.max_score is None else f"{problem.max_score:g}",
                "tests": str(len(problem.tests)),
                "limits": wording.limits(problem.limits.seconds, problem.limits.memory_bytes),
            }
            for problem in problems
        ]
        terminal.emit(text_format.aligned(rows) + "\n", output)
    for error in errors:
        terminal.error(error)
    return 2 if errors else 0


@click.command()
@click.argument("name", metavar="PROBLEM")
@options.reveal
@options.printing(_SHOW_FORMATS)
def show(
    name: str, reveal: bool, format_: str | None, output: Path | None, lang: str | None
) -> None:
    """Print a problem's statement and samples."""
    from judge.report import json_format, statement
    from judge.text import preferred_language
    from judge.workspace import Workspace

    language = lang or preferred_language()
    format_ = options.chosen_format(format_, output, _SHOW_FORMATS)
    with Workspace(Path()).open(name) as problem:
        if format_ == "json":
            data = statement.as_data(problem, language, reveal)
            terminal.emit(json_format.dumps(data).encode(), output)
        else:
            terminal.emit(
                statement.render(problem, language, reveal, format_ == "markdown"), output
            )

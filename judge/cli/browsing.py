"""The commands that show problems without judging anything."""

from contextlib import ExitStack
from pathlib import Path

import click

from judge.cli import completion, options
from judge.cli.options import Output
from judge.cli.terminal import emit
from judge.model import N_, Observer, msg, say
from judge.model.policy import Policy


@click.command("list", help=N_("List the workspace's problems."))
@options.contest
@options.printing(("text", "json"))
def list_problems(contest: str, output: Output) -> int:
    from judge.report import json_format, text_format
    from judge.report.wording import full_title, limits_text
    from judge.workspace import Workspace

    workspace, locale = Workspace(Path(), contest), output.terminal.locale
    with ExitStack() as stack:
        problems, errors = workspace.open_all([], stack, lambda _: None)
        listed = list(zip(problems, workspace.summarise(problems), strict=True))
    if output.format == "json":
        described = [
            json_format.problem_data(summary, locale)
            | {"tests": len(each.tests), "solutions": len(each.solutions)}
            for each, summary in listed
        ]
        data = {"problems": described, "errors": [say(error, "en") for error in errors]}
        emit(json_format.dumps({"format": json_format.JSON_VERSION, **data}).encode(), output.path)
    elif problems:
        rows = [
            {
                "problem": each.id,
                N_("title"): full_title(each.title, locale),
                N_("kind"): msg(each.kind.value),
                "points": "" if summary.points is None else f"{summary.points:g}",
                N_("tests"): str(len(each.tests)),
                N_("limits"): limits_text(summary),
            }
            for each, summary in listed
        ]
        emit(text_format.aligned(rows, locale) + "\n", output.path)
    for error in errors:
        output.terminal.error(error)
    return 2 if errors else 0


@click.command(help=N_("Print statements and samples: by default, the whole contest's."))
@click.argument("names", nargs=-1, metavar="[PROBLEM]...", shell_complete=completion.problems)
@options.contest
@options.reveal
@options.printing(("text", "markdown", "json", "html"))
def show(names: tuple[str, ...], contest: str, reveal: bool, output: Output) -> None:
    from judge.formats.statements.checks import statement_warnings
    from judge.formats.summary import start_of
    from judge.report import json_format, statement
    from judge.workspace import Workspace

    workspace, locale = Workspace(Path(), contest), output.terminal.locale
    problems, answers = [], {}
    for name in names or workspace.contest.points or workspace.problem_ids():
        for problem in workspace.open_each(name):
            if any(test.recipe and test.sample for test in problem.tests):
                from judge.backends.interface import Invocation
                from judge.backends.local import with_tests

                call = Invocation(workspace, Policy(), Observer(output.terminal.warn))
                problem = with_tests(call, problem, lambda test: test.sample)
            problems += workspace.summarise([problem])
            for warning in statement_warnings(problem) if output.format == "html" else ():
                output.terminal.warn(warning)
            if reveal and problem.kind == "answer":
                answers[problem.id] = start_of(problem, problem.tests[0].answer)
    if output.format == "html":
        from judge.report.html_format import render_paper

        title = {} if names else workspace.contest.title
        emit(render_paper(title, problems, answers, locale).encode(), output.path)
    elif output.format == "json":
        listed = [statement.as_data(each, locale, answers.get(each.id)) for each in problems]
        several = {"format": json_format.JSON_VERSION, "problems": listed}
        is_one = len(names) == len(listed) == 1
        emit(json_format.dumps(listed[0] if is_one else several).encode(), output.path)
    else:
        markdown = output.format == "markdown"
        texts = [statement.render(e, locale, answers.get(e.id), markdown) for e in problems]
        emit("\n\n".join(texts), output.path)

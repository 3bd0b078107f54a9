"""The command that brings problems from other judges."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from judge.cli import completion, options
from judge.cli.options import Output
from judge.cli.terminal import emit
from judge.model import N_, InputError, Observer, Text, msg, say, text_of
from judge.model.policy import Policy

if TYPE_CHECKING:
    from judge.authoring.importing import Imported, Importer
    from judge.workspace import Workspace

_HELP = N_("Add every problem in another judge's folder, archive or file.")
_LISTEN_HELP = N_("Take problems from the Competitive Companion browser extension, until Ctrl-C.")
_PORT_HELP = N_("Default: the first of the extension's ports that is free.")


@click.command("import", help=_HELP)
@click.argument("paths", nargs=-1, metavar="[PATH]...", shell_complete=completion.files)
@click.option("--listen", is_flag=True, help=_LISTEN_HELP)
@click.option("--port", type=click.IntRange(0, 65535), help=_PORT_HELP)
@options.printing(("text", "json"))
def import_problems(paths: tuple[str, ...], listen: bool, port: int | None, output: Output) -> int:
    from judge.authoring.importing import Importer
    from judge.backends.interface import Invocation
    from judge.workspace import Workspace

    if listen == bool(paths) or (port is not None and not listen):
        raise InputError(msg("give a PATH to import, or else --listen"))
    workspace, terminal = Workspace(Path()), output.terminal
    importer = Importer(Invocation(workspace, Policy(), Observer(terminal.warn)), terminal.locale)
    if listen:
        _listen(importer, workspace, port, output)
        return 0
    imported, errors, contests = [], [], list[Text]()
    try:
        for each in (each for path in paths for each in importer.import_all(path, contests.append)):
            if isinstance(each, InputError):
                errors.append(text_of(each))
            else:
                imported.append(each)
    finally:  # what was written before Ctrl-C stays, so it is listed
        _print(imported, errors, contests, output)
    return 2 if errors else 0


def _print(
    imported: list["Imported"], errors: list[Text], contests: list[Text], output: Output
) -> None:
    from judge.report import imports, json_format

    terminal = output.terminal
    if output.format == "json":
        listed = [imports.as_data(each, terminal.locale) for each in imported]
        data = {"problems": listed, "errors": [say(each, "en") for each in errors]}
        emit(json_format.dumps({"format": json_format.JSON_VERSION, **data}).encode(), output.path)
    elif imported:
        emit(imports.as_text(imported, terminal.locale), output.path)
        for each in contests:
            terminal.announce(each)
    for error in errors:
        terminal.error(error)


def _listen(importer: "Importer", workspace: "Workspace", port: int | None, output: Output) -> None:
    from judge.authoring.listener import PORTS, listening
    from judge.formats.companion import problem_in

    def take(message: bytes) -> bool:
        try:
            with workspace.scratch() as scratch:
                _print([importer.add(problem_in(message, scratch))], [], [], output)
        except InputError as error:
            output.terminal.error(text_of(error))
            return False
        return True

    with listening(PORTS if port is None else [port], take) as server, suppress(KeyboardInterrupt):
        text = N_("Listening on port {0}. Click Competitive Companion on a problem; Ctrl-C stops.")
        output.terminal.announce(msg(text, server.server_port))
        server.serve_forever()

import gc
import io
import os
import sys
from contextlib import suppress
from typing import NoReturn

import click

from judge.cli import authoring, browsing, doctor, importing, judging, proving, reporting, serving
from judge.cli.localisation import locale_in, localised, translate_click
from judge.cli.terminal import INTERRUPTED, Terminal
from judge.model import N_, InputError, msg
from judge.version import VERSION


@click.group(
    help=N_("Judge contest solutions, confined and under limits, and explain the wrong ones."),
    epilog=N_("PROBLEM is an id, a title, or the path of a problem's folder, archive or file."),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="judge", help=N_("Show the version and exit."))
def cli() -> None:
    pass


for _command in (
    *(judging.run, judging.submit, judging.grade, reporting.report),
    *(proving.refute, proving.audit, proving.generate),
    *(serving.serve, serving.codes, serving.handins, serving.worker),
    *(authoring.new, authoring.init, importing.import_problems, authoring.export),
    *(browsing.list_problems, browsing.show, doctor.doctor),
):
    cli.add_command(_command)


def main() -> NoReturn:
    if sys.getfilesystemencoding() != "utf-8":
        _restart_in_utf8_mode()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Start-up makes many objects and no garbage, and a teardown would only free what exit frees.
    gc.set_threshold(50_000)
    sys.unraisablehook = _repeat_lost_interrupt
    status = exit_status(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


def _repeat_lost_interrupt(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that comes while it finalises an object."""
    if unraisable.exc_type is KeyboardInterrupt:
        import signal
        import threading

        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    else:
        sys.__unraisablehook__(unraisable)


def _restart_in_utf8_mode() -> NoReturn:
    """Programs' file names are UTF-8 in any locale, and only start-up can tell Python so."""
    if sys.getfilesystemencoding() != "ascii":
        os.environ.setdefault("PYTHONIOENCODING", sys.getfilesystemencoding())
    os.execv(sys.executable, [sys.executable, "-P", "-X", "utf8", "-m", "judge", *sys.argv[1:]])


def exit_status(arguments: list[str]) -> int:
    terminal = Terminal(locale_in(arguments))
    translate_click(terminal.locale)
    try:
        if sys.platform == "win32":
            raise InputError(msg("judge needs Linux or macOS. On Windows, use `wsl --install`"))
        command = localised(cli, terminal.locale)
        return int(command.main(arguments, "judge", obj=terminal, standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return 2
    except (click.Abort, KeyboardInterrupt):
        terminal.error(msg("interrupted"))
        return INTERRUPTED
    except Exception as error:
        return terminal.report_failure(error)

import io
import os
import sys
from typing import NoReturn

import click

from judge.cli import authoring, browsing, doctor, judging, terminal
from judge.errors import InputError, JudgeError
from judge.version import VERSION

_INTERRUPTED = 130


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION, prog_name="judge")
def cli() -> None:
    """Judge contest solutions, confined and under limits, and explain the wrong ones.

    PROBLEM is an id, or the path of a problem's folder or zip.
    """


for _command in (
    *(judging.run, judging.submit, judging.report),
    *(authoring.new, authoring.init, authoring.export),
    *(browsing.list_problems, browsing.show, doctor.doctor),
):
    cli.add_command(_command)


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if stream.encoding in ("ascii", "ANSI_X3.4-1968") else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    sys.exit(_exit_status())


def _exit_status() -> int:
    try:
        if sys.platform == "win32":
            raise InputError(
                "judge needs Linux or macOS. On Windows, run it in WSL: `wsl --install`"
            )
        return int(cli.main(prog_name="judge", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return 2
    except InputError as error:
        terminal.error(str(error))
        return 2
    except (click.Abort, KeyboardInterrupt):
        terminal.error("interrupted")
        return _INTERRUPTED
    except (JudgeError, OSError) as error:
        terminal.error(f"the judge failed: {error}")
        return 3
    except Exception as error:
        if os.environ.get("JUDGE_DEBUG"):
            raise
        terminal.error(f"the judge failed: {error!r}. Set JUDGE_DEBUG=1 to see where.")
        return 3

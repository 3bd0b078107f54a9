"""What the shell offers for an argument. Click completes the commands and the options."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from judge.model import InputError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


def files(context: click.Context, parameter: click.Parameter, typed: str) -> list["CompletionItem"]:
    return click.Path().shell_complete(context, parameter, typed)


def problems(
    context: click.Context, parameter: click.Parameter, typed: str
) -> list["CompletionItem"] | list[str]:
    """The ids that start with what was typed, or else paths."""
    from judge.workspace import Workspace

    ids: list[str] = []
    with suppress(InputError, OSError):
        ids = [*Workspace(Path()).problem_paths()]
    fitting = [_as_word(each) for each in ids if each.startswith(typed) and each.isprintable()]
    return fitting or files(context, parameter, typed)


def _as_word(id_: str) -> str:
    """Only bash inserts a word unquoted, and click's script drops one level of backslashes."""
    if os.environ.get("_JUDGE_COMPLETE") != "bash_complete":
        return id_
    return re.sub(r"[^\w.+\x80-\U0010ffff-]", lambda found: "\\" * 3 + found[0], id_)

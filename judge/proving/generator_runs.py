"""One confined run of a generator that a recipe names."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec import structs

from judge.formats.generator_function import DRIVER, MISTAKES
from judge.grading.language_choice import choices
from judge.grading.machine import Context
from judge.grading.tools import ToolRunner
from judge.model import N_, JudgeError, msg
from judge.model.problem import Recipe, Tool
from judge.model.units import MB
from judge.sandbox.run import Cancel, run_to_end
from judge.sandbox.streams import Stream
from judge.storage.file_sets import Content
from judge.storage.reading import read_blocks

T = TypeVar("T")

PRINTED = ""  # stands for standard output among the names of files

_WRITTEN_BYTES = 256 * MB  # that one run of a generator may print or write


class AttemptError(JudgeError):
    """A generator failed in a way that another seed may avoid."""


def generator_runner(context: Context, tool: Tool) -> ToolRunner:
    """On PyPy where a solution would be, as the order of a set decides what it prints."""
    languages = context.machine.compiler.languages
    for choice in choices(languages, context.problem, tool.source, is_example=True)[:-1]:
        source = structs.replace(tool.source, language=choice.built_as.id)
        with suppress(JudgeError):
            runner = ToolRunner(context, structs.replace(tool, source=source))
            runner.build()
            return runner
    return ToolRunner(context, tool)


def run_generator(
    runner: ToolRunner,
    call: Recipe,
    command: tuple[str, ...],
    keep: Callable[[Mapping[str, Content]], T],
    stop: Cancel,
) -> T:
    """Nothing is kept of a run that fails."""
    own = runner.own_files()
    limits = structs.replace(runner.run_limits(), output_bytes=_WRITTEN_BYTES)
    with (
        runner.jail(command[1:], sum(map(len, own.values())) + _WRITTEN_BYTES) as (jail, whole),
        Stream.holding([]) as nothing,
        Stream() as printed,
        Stream() as errors,
    ):
        jail.put(own)
        run = run_to_end(jail, whole, (nothing, printed, errors), limits, stop)
        if not run.succeeded:
            mistakes = MISTAKES if runner.tool.source.entry == DRIVER else {}
            fault = mistakes.get(run.exit_code) or runner.result(run, errors).describe()
            raise JudgeError(fault) if run.exceeded else AttemptError(fault)
        written: dict[str, Content] = {
            name: partial(read_blocks, jail.work / name) for name, _ in jail.work_files()
        }
        files = {name: written[name] for name in call.input_names if name in written}
        if not files and not printed.size():
            raise AttemptError(msg("it printed nothing, and wrote no input file"))
        files = files or {PRINTED: printed.blocks}
        if call.answer_name in written:
            files[call.answer_name] = written[call.answer_name]
        if call.settings_name in written:
            _check_settings(call, written[call.settings_name]())
        return keep(files)


def _check_settings(call: Recipe, blocks: Iterable[bytes]) -> None:
    settings = b"".join(blocks)
    for key in call.refused_settings:
        if re.search(rb"(?m)(^|[{,])[ \t\"']*%b[ \t\"']*:" % key.encode(), settings):
            text = N_("it sets {0} in {1}, which is not supported; state that beside its command")
            raise JudgeError(msg(text, key, call.settings_name))

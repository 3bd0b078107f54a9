"""A problem's generator.py, whose function generate() becomes a program."""

import re
from functools import partial
from pathlib import Path

from judge.formats import generator_driver
from judge.model import Text, msg
from judge.model.encoding import decode
from judge.model.problem import Tool
from judge.model.submission import Source
from judge.storage.reading import check_inside
from judge.storage.sources import read_source, with_modules

NAME = "generator.py"
DRIVER = "generator_driver.py"
MISTAKES: dict[int | None, Text] = {  # by the driver's exit code
    generator_driver.NO_FUNCTION: msg("it must define generate(random, size)"),
    generator_driver.BAD_SIZE: msg("MAX_SIZE must be an integer from 1 to 10**18"),
    generator_driver.NOT_A_STRING: msg("generate() must return the input as a str"),
    generator_driver.NEEDS_PARAMETERS: msg(
        "only a plan can call generate(); give each parameter after the size a default"
    ),
}

_DEFINES_FUNCTION = re.compile(r"(?m)^(def +generate\b|generate *=)")
_READS_ARGUMENTS = re.compile(r"\b(argv|argparse)\b")
_TAKES_SIZE = re.compile(r"(?m)^def +generate\([^,)]*,\s*size\b")


def code_in(folder: Path) -> Source | None:
    """With the modules beside it that it imports."""
    check_inside(path := folder / NAME, folder)
    return with_modules(path, folder, partial(read_source, root=folder)) if path.is_file() else None


def function_code_in(folder: Path) -> Source | None:
    """In another format's package, a file of this name may be any script."""
    code = code_in(folder)
    return code if code and is_function(code) else None


def is_function(code: Source) -> bool:
    """A setter may give the same name to an ordinary program, which reads its arguments."""
    text = "\n".join((decode(code.files[NAME]) or "").splitlines())
    reads_arguments = _READS_ARGUMENTS.search(text) and not _TAKES_SIZE.search(text)
    return bool(_DEFINES_FUNCTION.search(text) and not reads_arguments)


def function_tool(code: Source) -> Tool:
    driver = Path(__file__).with_name(DRIVER).read_bytes()
    return Tool(NAME, Source(code.files | {DRIVER: driver}, "python", DRIVER))

"""A problem's generator.py, whose function generate() becomes a program."""

import re
from pathlib import Path

from judge.formats import generator_driver
from judge.model import Text, msg
from judge.model.encoding import decode
from judge.model.problem import Tool
from judge.model.submission import MAX_SOURCE_BYTES, Source
from judge.storage.reading import check_inside, read_limited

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


def code_in(folder: Path) -> bytes | None:
    check_inside(path := folder / NAME, folder)
    return read_limited(path, MAX_SOURCE_BYTES, msg("a source file")) if path.exists() else None


def function_code_in(folder: Path) -> bytes | None:
    """In another format's package, a file of this name may be any script."""
    code = code_in(folder) if (folder / NAME).is_file() else None
    return code if code and is_function(code) else None


def is_function(code: bytes) -> bool:
    """A setter may give the same name to an ordinary program, which reads its arguments."""
    text = "\n".join((decode(code) or "").splitlines())
    reads_arguments = _READS_ARGUMENTS.search(text) and not _TAKES_SIZE.search(text)
    return bool(_DEFINES_FUNCTION.search(text) and not reads_arguments)


def function_tool(code: bytes) -> Tool:
    driver = Path(__file__).with_name(DRIVER).read_bytes()
    return Tool(NAME, Source({NAME: code, DRIVER: driver}, "python", DRIVER))

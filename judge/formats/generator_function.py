"""A problem's generator.py, whose function generate() becomes a program."""

from pathlib import Path

from judge.formats import generator_driver
from judge.model import Text, msg
from judge.model.problem import Tool
from judge.model.submission import Source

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


def function_tool(code: bytes) -> Tool:
    driver = Path(__file__).with_name(DRIVER).read_bytes()
    return Tool(NAME, Source({NAME: code, DRIVER: driver}, "python", DRIVER))

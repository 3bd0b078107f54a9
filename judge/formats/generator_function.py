"""A problem's generator.py, whose function generate() becomes a program."""

from pathlib import Path

from judge.model.problem import Tool
from judge.model.submission import Source

NAME = "generator.py"
DRIVER = "generator_driver.py"


def function_tool(code: bytes) -> Tool:
    driver = Path(__file__).with_name(DRIVER).read_bytes()
    return Tool(NAME, Source({NAME: code, DRIVER: driver}, "python", DRIVER))

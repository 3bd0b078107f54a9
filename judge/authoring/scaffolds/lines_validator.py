"""Compares exactly, or line by line without blanks at line ends and empty lines at the end."""

import math
import re
import sys

EXACT, CASE_SENSITIVE, ABSOLUTE, RELATIVE = False, True, None, None
NUMBER = re.compile(rb"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def pieces(data):
    if not EXACT:
        data = b"\n".join(line.rstrip(b" \t\r") for line in data.split(b"\n")).rstrip(b"\n")
    return re.findall(rb"\S+|\s+", data if CASE_SENSITIVE else data.lower())


def match(got, expected):
    if got == expected:
        return True
    if (ABSOLUTE, RELATIVE) == (None, None) or not all(map(NUMBER.fullmatch, (got, expected))):
        return False
    error = abs(float(got) - float(expected))
    allowed = max(ABSOLUTE or 0, (RELATIVE or 0) * abs(float(expected)))
    return math.isfinite(error) and error <= allowed


with open(sys.argv[2], "rb") as file:
    answer, output = file.read(), sys.stdin.buffer.read()
if not answer.endswith(b"\n"):
    output = output.removesuffix(b"\n")
answer, output = pieces(answer), pieces(output)
sys.exit(42 if len(output) == len(answer) and all(map(match, output, answer)) else 43)

"""Compares line by line, ignoring blanks at line ends and empty lines at the end."""

import math
import re
import sys

CASE_SENSITIVE, ABSOLUTE, RELATIVE = True, None, None
NUMBER = re.compile(rb"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def pieces(data):
    text = b"\n".join(line.rstrip(b" \t\r") for line in data.split(b"\n")).rstrip(b"\n")
    return re.findall(rb"\S+|\s+", text if CASE_SENSITIVE else text.lower())


def match(got, expected):
    if got == expected:
        return True
    if (ABSOLUTE, RELATIVE) == (None, None) or not all(map(NUMBER.fullmatch, (got, expected))):
        return False
    error = abs(float(got) - float(expected))
    allowed = max(ABSOLUTE or 0, (RELATIVE or 0) * abs(float(expected)))
    return math.isfinite(error) and error <= allowed


with open(sys.argv[2], "rb") as file:
    answer = pieces(file.read())
output = pieces(sys.stdin.buffer.read())
sys.exit(42 if len(output) == len(answer) and all(map(match, output, answer)) else 43)

"""Programs of ordinary length that add two numbers, for the tests of similarity."""

import random

TEMPLATE = """\
import sys
def numbers():
    for line in sys.stdin.buffer.read().splitlines():
        yield from (int(word) for word in line.split() if word != b"#")
def power(base, exponent, modulus=1000000007):
    result = 1
    while exponent > 0:
        if exponent & 1:
            result = result * base % modulus
        base, exponent = base * base % modulus, exponent >> 1
    return result
"""


def program(seed, statements=8):
    """Each seed gives another."""
    pick = random.Random(seed).choice
    forms = ("{} = {} {} {}", "if {} < {} {} {}:\n        c += 1", "c = max({}, {} {} {})")
    lines = (
        pick(forms).format(*map(pick, ("cd", "abc", "+-*", "bd123"))) for _ in range(statements)
    )
    body = "".join(f"    {line}\n" for line in lines)
    return f"def add(a, b, c=0, d=0):\n{body}    return a + b\nprint(add(*map(int, input().split())))\n"

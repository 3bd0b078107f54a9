"""Choose six digits; exact fractions then say what DEF must be."""

from fractions import Fraction
from itertools import permutations

DIGITS = "123456789"

count = 0
for a, b, c in permutations(DIGITS, 3):
    missing = 10 - int(a) - Fraction(int(b), int(c))
    for ghi in map("".join, permutations(set(DIGITS) - {a, b, c}, 3)):
        needed = missing * int(ghi)
        # A fraction or a negative number has a symbol in it, and so fails this test.
        count += sorted(f"{a}{b}{c}{needed}{ghi}") == list(DIGITS)
print(count)

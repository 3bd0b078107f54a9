import re
import sys
from fractions import Fraction

text = sys.stdin.read()
assert re.fullmatch(r"[1-9][0-9]*\n[1-9][0-9]*( [1-9][0-9]*)*\n", text), (
    "expected two lines of numbers"
)
n, *terms = map(int, text.split())
assert 2 <= n < 100 and n == len(terms), "N is out of range, or not the number of terms"
assert max(terms) < 10**12, "a term is too large"
first, *others = sorted(set(terms))
assert others, "the terms are all equal"

# Powers of one ratio divide down to it exactly, so their denominators never grow.
ratio = Fraction(others[0], first)
for other in (Fraction(term, first) for term in others):
    while other != 1:
        ratio, larger = sorted((ratio, other))
        assert larger.numerator % ratio.numerator == 0, "the terms fit no geometric sequence"
        assert larger.denominator % ratio.denominator == 0, "the terms fit no geometric sequence"
        other = larger / ratio

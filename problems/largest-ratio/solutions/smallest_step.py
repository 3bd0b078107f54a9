"""WRONG: take the smallest ratio between sorted neighbours."""

from fractions import Fraction
from itertools import pairwise

input()
terms = sorted(set(map(int, input().split())))
ratio = min(Fraction(larger, smaller) for smaller, larger in pairwise(terms))
print(f"{ratio.numerator}/{ratio.denominator}")

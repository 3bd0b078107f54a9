"""WRONG: run Euclid's algorithm on the neighbours' ratios, but leave equal terms in."""

from fractions import Fraction
from itertools import pairwise

input()
# The mistake: a list, where a set would have removed the repeats.
terms = sorted(map(int, input().split()))
ratios = {Fraction(larger, smaller) for smaller, larger in pairwise(terms)}
while len(ratios) > 1 and min(ratios) > 1:
    smallest = min(ratios)
    ratios = {smallest} | {ratio / smallest for ratio in ratios if ratio != smallest}
print(f"{min(ratios).numerator}/{min(ratios).denominator}")

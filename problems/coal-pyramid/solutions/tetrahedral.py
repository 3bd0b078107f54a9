"""Layer k holds C(k + 1, 2) balls, and a diagonal of Pascal's triangle sums to one entry."""

from math import comb

LAYERS = 100

print(comb(LAYERS + 2, 3))

"""Skip every a that cannot work, by Legendre's three-square theorem, and search the rest."""

from itertools import count
from math import isqrt


def is_sum_of_three_squares(number):
    """All numbers are, except those of the form 4^k * (8m + 7)."""
    while number and number % 4 == 0:
        number //= 4
    return number % 8 != 7


def first_way(n):
    a = next(a for a in count() if is_sum_of_three_squares(n - a * a))
    for b in count(a):
        rest = n - a * a - b * b
        for c in range(b, isqrt(rest // 2) + 1):
            d = isqrt(rest - c * c)
            if c * c + d * d == rest:
                return a, b, c, d
    return None


print(*first_way(int(input())))

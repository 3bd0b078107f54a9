"""The answer is a root of the first step. Try the square root, the cube root, and so on."""

from fractions import Fraction
from itertools import count

input()
first, *others = sorted(set(map(int, input().split())))
ratios = [Fraction(term, first) for term in others]


def is_power(number, base):
    while number > 1:
        number /= base
    return number == 1


for degree in count(1):
    top, bottom = (round(part ** (1 / degree)) for part in ratios[0].as_integer_ratio())
    root = Fraction(top, bottom)
    if root**degree == ratios[0] and all(is_power(ratio, root) for ratio in ratios):
        print(f"{top}/{bottom}")
        break

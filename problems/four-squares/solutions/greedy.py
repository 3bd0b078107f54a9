"""WRONG: take the largest square that still leads somewhere, and work downwards."""

from math import isqrt


def split(number, parts):
    if parts == 0:
        return [] if number == 0 else None
    for root in range(isqrt(number), -1, -1):
        if root * root * parts < number:
            break
        rest = split(number - root * root, parts - 1)
        if rest is not None:
            return [*rest, root]
    return None


print(*sorted(split(int(input()), 4)))

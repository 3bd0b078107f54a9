"""WRONG: keep consecutive digits apart sideways and vertically, but forget the diagonals."""

from functools import cache

ROWS, COLUMNS = 3, 4
GRID = frozenset((row, column) for row in range(ROWS) for column in range(COLUMNS))
CELLS = GRID - {(0, 0), (ROWS - 1, COLUMNS - 1)}


def are_neighbours(one, other):
    # The mistake: a diagonal neighbour is two steps away by this measure.
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1


@cache
def count(previous, free):
    """The ways to put the remaining digits, in order, into `free`."""
    if not free:
        return 1
    return sum(count(cell, free - {cell}) for cell in free if not are_neighbours(previous, cell))


print(sum(count(cell, CELLS - {cell}) for cell in CELLS))

"""Check each digit as it is placed, so that a bad start is abandoned at once.

Placing the digits in order makes the check tiny: each must avoid only the one before it.
"""

ROWS, COLUMNS = 3, 4
GRID = {(row, column) for row in range(ROWS) for column in range(COLUMNS)}
CELLS = GRID - {(0, 0), (ROWS - 1, COLUMNS - 1)}


def are_neighbours(one, other):
    return abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1


def count(previous, free):
    """The ways to put the remaining digits into `free`, after one was put into `previous`."""
    if not free:
        return 1
    return sum(count(cell, free - {cell}) for cell in free if not are_neighbours(previous, cell))


print(sum(count(cell, CELLS - {cell}) for cell in CELLS))

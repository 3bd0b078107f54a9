"""WRONG: check the whole 3 by 4 array, whose two unused corners still hold their initial 0."""

ROWS, COLUMNS = 3, 4
LAST_CORNER = ROWS * COLUMNS - 1

grid = [0] * (ROWS * COLUMNS)


def are_neighbours(one, other):
    return abs(one // COLUMNS - other // COLUMNS) <= 1 and abs(one % COLUMNS - other % COLUMNS) <= 1


# The mistake: cells 0 and 11 do not exist, yet they are compared as if they held the digit 0.
COMPARED_WITH = [
    [other for other in (*range(cell), LAST_CORNER) if are_neighbours(cell, other)]
    for cell in range(LAST_CORNER)
]


def count(cell, unused):
    if not unused:
        return 1
    total = 0
    for digit in unused:
        if all(abs(grid[other] - digit) != 1 for other in COMPARED_WITH[cell]):
            grid[cell] = digit
            total += count(cell + 1, unused - {digit})
    return total


print(count(1, set(range(10))))

"""WRONG: fill the whole 3 by 4 grid, with -1 standing in the two missing corners."""

ROWS, COLUMNS = 3, 4
# The mistake: -1 is no digit, but it differs from 0 by one. So does 10 from 9.
PADDING = -1

grid = {(0, 0): PADDING, (ROWS - 1, COLUMNS - 1): PADDING}
CELLS = [(r, c) for r in range(ROWS) for c in range(COLUMNS) if (r, c) not in grid]


def count(placed, unused):
    if not unused:
        return 1
    row, column = cell = CELLS[placed]
    around = {grid.get((row + down, column + right)) for down in (-1, 0, 1) for right in (-1, 0, 1)}
    total = 0
    for digit in unused:
        if digit - 1 not in around and digit + 1 not in around:
            grid[cell] = digit
            total += count(placed + 1, unused - {digit})
            del grid[cell]
    return total


print(count(0, set(range(10))))

"""Choose 5 of the 12 stamps, then test whether they are one piece.

Choosing and testing are kept apart: a depth-first search lists every set exactly once, and a
breadth-first search from one chosen stamp must reach all the others.
"""

from collections import deque

ROWS, COLUMNS, WANTED = 3, 4, 5
STAMPS = [(row, column) for row in range(ROWS) for column in range(COLUMNS)]


def is_one_piece(chosen):
    reached = {chosen[0]}
    queue = deque(reached)
    while queue:
        row, column = queue.popleft()
        for beside in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if beside in chosen and beside not in reached:
                reached.add(beside)
                queue.append(beside)
    return len(reached) == len(chosen)


def count(chosen, first_free):
    """The good sets that extend `chosen` with stamps from `first_free` on."""
    if len(chosen) == WANTED:
        return 1 if is_one_piece(chosen) else 0
    return sum(count([*chosen, STAMPS[i]], i + 1) for i in range(first_free, len(STAMPS)))


print(count([], 0))

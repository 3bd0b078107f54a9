"""WRONG: walk a path of 5 stamps from every start, and count the distinct sets."""

ROWS, COLUMNS, WANTED = 3, 4, 5
STAMPS = {(row, column) for row in range(ROWS) for column in range(COLUMNS)}

found = set()


def walk(path):
    if len(path) == WANTED:
        found.add(frozenset(path))
        return
    # The mistake: the next stamp must touch the last one, when it need only touch any of them.
    row, column = path[-1]
    for beside in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
        if beside in STAMPS and beside not in path:
            walk([*path, beside])


for start in STAMPS:
    walk([start])
print(len(found))

"""WRONG: choose 5 stamps, and check only that each has a chosen neighbour."""

from itertools import combinations

ROWS, COLUMNS, WANTED = 3, 4, 5
STAMPS = [(row, column) for row in range(ROWS) for column in range(COLUMNS)]


def share_an_edge(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1


def is_one_piece(chosen):
    # The mistake: this rules out a lone stamp, but not a pair that is apart from a triple.
    return all(any(share_an_edge(stamp, other) for other in chosen) for stamp in chosen)


print(sum(is_one_piece(chosen) for chosen in combinations(STAMPS, WANTED)))

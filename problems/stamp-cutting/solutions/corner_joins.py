"""WRONG: search in all eight directions, so that a corner counts as a join."""

from itertools import combinations

ROWS, COLUMNS, WANTED = 3, 4, 5
STAMPS = [(row, column) for row in range(ROWS) for column in range(COLUMNS)]


def are_joined(one, other):
    # The mistake: one step in both directions at once is a diagonal.
    return abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1


def is_one_piece(chosen):
    reached = [chosen[0]]
    for stamp in reached:
        reached += [other for other in chosen if other not in reached and are_joined(stamp, other)]
    return len(reached) == len(chosen)


print(sum(is_one_piece(chosen) for chosen in combinations(STAMPS, WANTED)))

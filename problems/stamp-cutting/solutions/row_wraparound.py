"""WRONG: number the stamps 0 to 11, and take ±1 and ±4 as the neighbours."""

from itertools import combinations

ROWS, COLUMNS, WANTED = 3, 4, 5


def piece_of(stamp, chosen, reached):
    reached.add(stamp)
    # The mistake: 3 + 1 is 4, but stamp 3 ends a row and stamp 4 starts the next.
    for beside in stamp - 1, stamp + 1, stamp - COLUMNS, stamp + COLUMNS:
        if beside in chosen and beside not in reached:
            piece_of(beside, chosen, reached)
    return reached


choices = combinations(range(ROWS * COLUMNS), WANTED)
print(sum(len(piece_of(chosen[0], chosen, set())) == WANTED for chosen in choices))

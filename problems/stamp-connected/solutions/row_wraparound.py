"""WRONG: number the stamps row by row, and take ±1 and ±C as the neighbours."""

import sys

rows, columns, *marks = map(int, sys.stdin.read().split())
marked = {stamp for stamp, mark in enumerate(marks) if mark}


def tear_off(stamp):
    marked.remove(stamp)
    # The mistake: the stamp after the last of a row is the first of the next.
    for beside in stamp - 1, stamp + 1, stamp - columns, stamp + columns:
        if beside in marked:
            tear_off(beside)


tear_off(min(marked))
print("NO" if marked else "YES")

"""WRONG: check only that each marked stamp has a marked neighbour."""

rows, columns = map(int, input().split())
marked = {
    (row, column)
    for row in range(rows)
    for column, mark in enumerate(input().split())
    if mark == "1"
}


def has_neighbour(row, column):
    return any(abs(row - r) + abs(column - c) == 1 for r, c in marked)


# The mistake: this rules out a lone stamp, but not two islands.
print("YES" if all(has_neighbour(*stamp) for stamp in marked) else "NO")

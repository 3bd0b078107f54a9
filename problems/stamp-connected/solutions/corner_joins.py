"""WRONG: search in all eight directions, so that a corner counts as a join."""

rows, columns = map(int, input().split())
marked = {
    (row, column)
    for row in range(rows)
    for column, mark in enumerate(input().split())
    if mark == "1"
}

waiting = [marked.pop()]
while waiting:
    row, column = waiting.pop()
    # The mistake: one step in both directions at once is a diagonal.
    around = {(r, c) for r, c in marked if abs(row - r) <= 1 and abs(column - c) <= 1}
    marked -= around
    waiting += around
print("NO" if marked else "YES")

"""A breadth-first search from one marked stamp must reach all the others."""

rows, columns = map(int, input().split())
marked = {
    (row, column)
    for row in range(rows)
    for column, mark in enumerate(input().split())
    if mark == "1"
}

reached = [min(marked)]
for row, column in reached:
    for beside in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
        if beside in marked and beside not in reached:
            reached.append(beside)
print("YES" if len(reached) == len(marked) else "NO")

"""WRONG: look for a walk that visits every marked stamp once."""

rows, columns = map(int, input().split())
marked = {
    (row, column)
    for row in range(rows)
    for column, mark in enumerate(input().split())
    if mark == "1"
}


def walk(path):
    if len(path) == len(marked):
        return True
    # The mistake: the next stamp must touch the last one, when it need only touch any of them.
    row, column = path[-1]
    around = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
    return any(walk([*path, step]) for step in around if step in marked and step not in path)


print("YES" if any(walk([start]) for start in marked) else "NO")

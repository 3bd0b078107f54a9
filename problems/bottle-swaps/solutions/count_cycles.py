"""A cycle of k bottles takes k - 1 swaps, so the answer is N less the number of cycles."""

n = int(input())
belongs_at = [int(word) - 1 for word in input().split()]

seen = [False] * n
cycles = 0
for start in range(n):
    if not seen[start]:
        cycles += 1
        place = start
        while not seen[place]:
            seen[place] = True
            place = belongs_at[place]
print(n - cycles)

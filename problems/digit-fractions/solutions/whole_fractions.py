"""WRONG: avoid the remainders by demanding that both divisions come out even."""

from itertools import permutations

count = 0
for a, b, c, d, e, f, g, h, i in permutations(range(1, 10)):
    top, bottom = 100 * d + 10 * e + f, 100 * g + 10 * h + i
    if b % c == 0 and top % bottom == 0:
        count += a + b // c + top // bottom == 10
print(count)

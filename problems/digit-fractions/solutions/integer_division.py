"""WRONG: divide as C and Java divide integers, dropping the remainders."""

from itertools import permutations

count = 0
for a, b, c, d, e, f, g, h, i in permutations(range(1, 10)):
    count += a + b // c + (100 * d + 10 * e + f) // (100 * g + 10 * h + i) == 10
print(count)

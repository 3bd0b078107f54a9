"""WRONG: count the pairs that are out of order, as if only neighbours could be swapped."""

from bisect import bisect, insort

input()
earlier = []
inversions = 0
for bottle in map(int, input().split()):
    inversions += len(earlier) - bisect(earlier, bottle)
    insort(earlier, bottle)
print(inversions)

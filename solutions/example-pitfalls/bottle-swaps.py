from math import ceil

n = int(input())
shelf = [0, *map(int, input().split())]
print(ceil(len([place for place in range(n + 1) if shelf[place] != place]) / 2))

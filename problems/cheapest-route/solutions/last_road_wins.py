"""WRONG: keep one road for each pair of towns, as an adjacency matrix does."""

import sys
from heapq import heappop, heappush

towns, _, *numbers = map(int, sys.stdin.read().split())
roads = [{} for _ in range(towns + 1)]
for i in range(0, len(numbers), 3):
    roads[numbers[i]][numbers[i + 1]] = numbers[i + 2]

came_from, waiting = {}, [(0, 1, 0)]
while waiting and towns not in came_from:
    cost, town, previous = heappop(waiting)
    if town not in came_from:
        came_from[town] = previous
        for end, toll in roads[town].items():
            heappush(waiting, (cost + toll, end, town))

if towns in came_from:
    route = [towns]
    while route[-1] != 1:
        route.append(came_from[route[-1]])
    print(cost)
    print(*reversed(route))
else:
    print(-1)

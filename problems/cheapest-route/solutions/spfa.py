"""TOO SLOW: queue a town again whenever it gets cheaper."""

import sys
from collections import deque

towns, _, *numbers = map(int, sys.stdin.read().split())
roads = [[] for _ in range(towns + 1)]
for i in range(0, len(numbers), 3):
    roads[numbers[i]].append((numbers[i + 1], numbers[i + 2]))

cost, came_from, queue, queued = {1: 0}, {}, deque([1]), {1}
while queue:
    queued.remove(town := queue.popleft())
    for end, toll in roads[town]:
        if end not in cost or cost[town] + toll < cost[end]:
            cost[end], came_from[end] = cost[town] + toll, town
            if end not in queued:
                queued.add(end)
                queue.append(end)

if towns in cost:
    route = [towns]
    while route[-1] != 1:
        route.append(came_from[route[-1]])
    print(cost[towns])
    print(*reversed(route))
else:
    print(-1)

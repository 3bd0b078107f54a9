"""The worst case for a plain queue: each town of a chain makes a hub of many roads cheaper."""

import sys

towns = int(sys.argv[1])
hub = towns // 2
roads = [(town, town + 1, 1) for town in range(1, hub - 1)]
roads += [(town, hub, 2 * (hub - town)) for town in range(1, hub)]
roads += [(hub, town, 10**9) for town in range(hub + 1, towns + 1)]
print(towns, len(roads))
for road in roads:
    print(*road)

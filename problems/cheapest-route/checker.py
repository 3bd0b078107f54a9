"""Accepts any route that is as cheap as the answer's."""

import re
import sys
from itertools import pairwise
from pathlib import Path

given, answer, feedback = map(Path, sys.argv[1:4])


def reject(reason):
    (feedback / "judgemessage.txt").write_text(reason)
    sys.exit(43)


towns, _, *numbers = map(int, given.read_text().split())
tolls = {}
for start, end, toll in zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True):
    tolls[start, end] = min(toll, tolls.get((start, end), toll))
best = int(answer.read_text().split()[0])

words = sys.stdin.buffer.read().split()
if not words or not all(re.fullmatch(rb"-?[0-9]{1,18}", word) for word in words):
    reject("expected whole numbers")
cost, *route = map(int, words)
if cost == -1 and not route:
    if best != -1:
        reject("there is a route")
    sys.exit(42)
if route[:1] != [1] or route[-1] != towns:
    reject(f"the route must lead from 1 to {towns}")
for step in pairwise(route):
    if step not in tolls:
        reject(f"no road leads from {step[0]} to {step[1]}")
if (paid := sum(tolls[step] for step in pairwise(route))) != cost:
    reject(f"this route costs {paid}, not {cost}")
assert 0 < best <= cost, "the output is better than the answer"
if cost > best:
    reject(f"this route costs {cost}, but another costs {best}")
sys.exit(42)

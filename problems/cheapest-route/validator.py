import argparse
import re
import sys

parser = argparse.ArgumentParser()
parser.add_argument("--towns", type=int, required=True)
parser.add_argument("--toll", type=int, required=True)
largest = parser.parse_args()

first, *lines = sys.stdin.readlines()
assert re.fullmatch(r"[1-9][0-9]* (0|[1-9][0-9]*)\n", first), "expected N and M"
towns, count = map(int, first.split())
assert 2 <= towns <= largest.towns, "N is out of range"
assert len(lines) == count <= 2 * towns, "M is out of range, or not the number of roads"
for line in lines:
    assert re.fullmatch(r"[1-9][0-9]*( [1-9][0-9]*){2}\n", line), "expected a, b and t"
    start, end, toll = map(int, line.split())
    assert start != end and max(start, end) <= towns, "a road must join two towns"
    assert toll <= largest.toll, "a toll is too high"

import re
import sys

text = sys.stdin.read()
assert re.fullmatch(r"[1-9][0-9]*\n[1-9][0-9]*( [1-9][0-9]*)*\n", text), (
    "expected two lines of numbers"
)
n, *bottles = map(int, text.split())
assert n < 10_000, "N is too large"
assert sorted(bottles) == list(range(1, n + 1)), "the bottles are not a permutation of 1 to N"

import re
import sys

text = sys.stdin.read()
assert re.fullmatch(r"[0-5]( [0-5]){5}\n", text), "expected six limits, each from 0 to 5"
assert sum(map(int, text.split())) >= 5, "no delegation can be formed"

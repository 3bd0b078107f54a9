import re
import sys

first, _, sheet = sys.stdin.read().partition("\n")
assert re.fullmatch(r"[1-4] [1-4]", first), "expected R and C, each from 1 to 4"
rows, columns = map(int, first.split())
assert re.fullmatch(f"([01]( [01]){{{columns - 1}}}\n){{{rows}}}", sheet), "expected R rows of C"
assert sheet.count("1") >= 2, "fewer than two stamps are marked"

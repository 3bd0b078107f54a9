import re
import sys

text = sys.stdin.read()
assert re.fullmatch(r"[1-9][0-9]*\n", text), "expected one positive integer on a line"
assert int(text) < 5_000_000, "N is too large"

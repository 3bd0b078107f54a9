import sys

n, *numbers = map(int, sys.stdin.read().split())
assert 1 <= n <= 1000 and n == len(numbers), "n is out of range, or not the number of integers"
assert all(abs(number) < 2**31 for number in numbers), "an integer does not fit into an int"

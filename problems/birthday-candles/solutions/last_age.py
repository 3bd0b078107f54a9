"""WRONG: find the right run of years, but print its wrong end."""

CANDLES = 236

for first in range(1, CANDLES):
    for last in range(first + 1, CANDLES):
        if (first + last) * (last - first + 1) // 2 == CANDLES:
            print(last)

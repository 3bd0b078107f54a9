"""Try each first age, and add birthdays until the total is reached or passed."""

CANDLES = 236

# Stopping below CANDLES rules out a single party.
for first in range(1, CANDLES):
    age, total = first, 0
    while total < CANDLES:
        total += age
        age += 1
    if total == CANDLES:
        print(first)

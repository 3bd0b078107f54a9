MAX_SIZE = 4_999_999


def generate(random, size):
    n = random.randint(size // 2 + 1, size)
    # 4^k * (8m + 7) is no sum of three squares, and the larger k is, the larger a must be.
    power = 4 ** random.randrange(10)
    if random.randrange(2) and 7 * power <= n:
        n = power * ((n // power - 7) // 8 * 8 + 7)
    return f"{n}\n"

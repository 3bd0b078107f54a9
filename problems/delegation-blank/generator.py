MAX_SIZE = 5


def generate(random, size):
    limits = [random.randint(0, size) for _ in range(6)]
    while sum(limits) < 5:  # or there would be no delegation at all
        limits[random.randrange(6)] += 1
    return " ".join(map(str, limits))

MAX_SIZE = 1000


def generate(random, size):
    numbers = [random.randint(-size, size) for _ in range(size)]
    return f"{size}\n{' '.join(map(str, numbers))}\n"

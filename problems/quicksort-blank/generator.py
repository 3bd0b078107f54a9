MAX_SIZE = 1000


def generate(random, size, bound=None):
    bound = bound or size
    numbers = [random.randint(-bound, bound) for _ in range(size)]
    return f"{size}\n{' '.join(map(str, numbers))}\n"

from math import gcd

MAX_SIZE = 99
LARGEST_TERM = 10**12 - 1


def generate(random, size, top=None, bottom=None, prizes=None):
    top = top or random.randint(2, 2 ** random.randint(1, min(size, 39)))
    bottom = bottom or random.randint(1, top - 1)
    top, bottom = top // gcd(top, bottom), bottom // gcd(top, bottom)
    longest = max(steps for steps in range(1, 40) if top**steps <= LARGEST_TERM)
    steps = random.randint(1, min(longest, 2 * size))
    room = LARGEST_TERM // top**steps
    factor = random.randint(1, min(room, 10 ** random.randint(0, 12)))

    # The first and the last level are always there, so the terms are never all equal.
    levels = [0, steps, *(random.randint(0, steps) for _ in range((prizes or size) - 2))]
    levels += [random.choice(levels) for _ in range(size - len(levels))]
    random.shuffle(levels)
    terms = [factor * top**level * bottom ** (steps - level) for level in levels]
    return f"{len(terms)}\n{' '.join(map(str, terms))}\n"

MAX_SIZE = 9999


def generate(random, size, shape=None, swaps=None):
    bottles = list(range(1, size + 1))
    shape = shape or ("shuffled" if random.randrange(4) else "sorted")
    if shape == "shuffled":
        random.shuffle(bottles)
    elif shape == "reversed":
        bottles.reverse()
    elif shape == "rotated":
        bottles.append(bottles.pop(0))
    else:
        # A shuffle has few cycles. A nearly sorted shelf has many, and short ones.
        for _ in range(random.randint(0, size // 2) if swaps is None else swaps):
            one, other = random.randrange(size), random.randrange(size)
            bottles[one], bottles[other] = bottles[other], bottles[one]
    return f"{size}\n{' '.join(map(str, bottles))}\n"

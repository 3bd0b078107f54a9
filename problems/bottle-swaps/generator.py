MAX_SIZE = 9999


def generate(random, size):
    bottles = list(range(1, size + 1))
    if random.randrange(4):
        random.shuffle(bottles)
    else:
        # A shuffle has few cycles. A nearly sorted shelf has many, and short ones.
        for _ in range(random.randint(0, size // 2)):
            one, other = random.randrange(size), random.randrange(size)
            bottles[one], bottles[other] = bottles[other], bottles[one]
    return f"{size}\n{' '.join(map(str, bottles))}\n"

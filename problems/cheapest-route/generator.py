MAX_SIZE = 30000


def generate(random, size, group, shape=None, toll=None):
    """A plan names the shape. A search leaves it out, and gets any."""
    towns = max(2, size if group == "large" else min(size, 100))
    toll = toll or (1000 if group == "small" else 10**9)
    shape = shape or random.choice(["loose", "connected", "chain"])
    roads = [random.sample(range(1, towns + 1), 2) for _ in range(random.randint(1, towns + 1))]
    if shape == "connected":
        roads += [(random.randint(1, town - 1), town) for town in range(2, towns + 1)]
    elif shape == "chain":
        # The other roads lead back, so the route passes every town.
        roads = [sorted(road, reverse=True) for road in roads]
        roads += [(town - 1, town) for town in range(2, towns + 1)]
    lines = [f"{start} {end} {random.randint(1, toll)}" for start, end in roads]
    return "\n".join([f"{towns} {len(roads)}", *lines])

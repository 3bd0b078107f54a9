MAX_SIZE = 16
SHAPES = [(rows, columns) for rows in range(1, 5) for columns in range(1, 5)]


def generate(random, size):
    """The largest sheet that has at most `size` stamps."""
    area = max(rows * columns for rows, columns in SHAPES if rows * columns <= max(size, 2))
    rows, columns = random.choice([shape for shape in SHAPES if shape[0] * shape[1] == area])
    marked = random.sample(range(area), random.randint(2, area))
    lines = [
        " ".join("1" if row * columns + column in marked else "0" for column in range(columns))
        for row in range(rows)
    ]
    return "\n".join([f"{rows} {columns}", *lines])

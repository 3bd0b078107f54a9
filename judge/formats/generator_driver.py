"""Runs in the jail, beside a problem's generator.py, and calls it once for each request.

It first says MAX_SIZE. A request is a line `SIZE SEED MODE CHOICE…`. A reply is a line
`LENGTH CHOICE…` and then LENGTH bytes of input; -1 means that the choices lead to no input.

This file runs in whichever Python judges the solutions, and imports nothing of the judge.
"""

import io
import itertools
import os
import random
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MAX_RECORDED = 1000
NO_FUNCTION, BAD_SIZE, NOT_A_STRING = 101, 102, 103  # exit codes
_FLOAT_STEPS = 2**53


class OutOfChoices(BaseException):
    """A replay is stuck, as when the generator draws until it gets a value that it has not had."""


class Choices(random.Random):
    """Every method comes down to picking a number below a bound, where 0 is the simplest."""

    def __init__(self, pick: "Callable[[int], int]"):
        self._pick = pick
        self.gauss_next = None
        self.made: list[int] = []

    def _randbelow(self, bound: int) -> int:
        choice = self._pick(bound) if bound > 1 else 0
        if bound > 1 and len(self.made) <= MAX_RECORDED:
            self.made.append(choice)
        return choice

    def getrandbits(self, bits: int, /) -> int:
        return self._randbelow(1 << bits)

    def random(self) -> float:
        return self._randbelow(_FLOAT_STEPS) / _FLOAT_STEPS

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def randrange(self, start: int, stop: "int | None" = None, step: int = 1) -> int:
        """Counts outwards from zero (0, 1, -1, 2, …), so that simpler means nearer to it."""
        if stop is None or step != 1 or not start < 0 or stop <= start:
            return super().randrange(start, stop, step)
        choice, highest = self._randbelow(stop - start), stop - 1
        if choice <= 2 * min(-start, highest):
            return (choice + 1) // 2 if choice % 2 else -(choice // 2)
        return start + choice if highest > -start else highest - choice

    def shuffle(self, items: "Any") -> None:
        """Front to back, so that the simplest choices move nothing."""
        for place in range(len(items) - 1):
            other = place + self._randbelow(len(items) - place)
            items[place], items[other] = items[other], items[place]


def _uniform(seed: int) -> "Callable[[int], int]":
    source = random.Random(seed)
    fraction = source.random
    return lambda bound: int(fraction() * bound) if bound < 2**32 else source.randrange(bound)


def _biased(seed: int, size: int) -> "Callable[[int], int]":
    """Favours what uniform choices seldom give: extremes, small numbers or repeats."""
    source = random.Random(seed)
    bias, strength = source.randrange(4), source.choice((0.3, 0.7, 0.95))
    latest: dict[int, int] = {}
    uniform = _uniform(seed + 1)
    # A generator that draws until its values are distinct needs uniform choices in the end.
    biased_picks = itertools.repeat(True, min(1000 + 10 * size, 10**6))

    def pick(bound: int) -> int:
        if not next(biased_picks, False) or source.random() > strength:
            choice = uniform(bound)
        elif bias == 0:
            choice = (0, 1, bound - 2, bound - 1)[uniform(4)]
        elif bias == 1:
            choice = bound - 1 - uniform(1 + bound // 100)
        elif bias == 2:
            choice = source.getrandbits(1 + uniform(bound.bit_length())) % bound
        else:
            choice = latest.get(bound, uniform(bound))
        latest[bound] = choice
        return choice

    return pick


def _replaying(choices: "list[int]") -> "Callable[[int], int]":
    remaining = iter(choices + [0] * 2 * MAX_RECORDED)

    def pick(bound: int) -> int:
        for choice in remaining:
            return min(choice, bound - 1)
        raise OutOfChoices

    return pick


def _text_of(generate: "Callable[[Choices, int], object]", choices: Choices, size: int) -> bytes:
    sys.stdout = printed = io.StringIO()
    text = generate(choices, size)
    if text is None and printed.tell():
        text = printed.getvalue()
    if not isinstance(text, str):
        sys.exit(NOT_A_STRING)
    return (text if text.endswith("\n") else text + "\n").encode()


def main() -> None:
    # The generator gets neither stream, so that nothing it reads or prints can break the protocol.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    generator = __import__("generator")
    largest = getattr(generator, "MAX_SIZE", 100)
    if not callable(getattr(generator, "generate", None)):
        sys.exit(NO_FUNCTION)
    if not isinstance(largest, int) or not 1 <= largest <= 10**18:
        sys.exit(BAD_SIZE)
    replies.write(b"%d\n" % largest)
    replies.flush()
    for request in iter(requests.readline, ""):
        size, seed, mode, *given = request.split()
        random.seed(int(seed))  # for a generator that ignores its argument
        if mode == "replay":
            choices = Choices(_replaying(list(map(int, given))))
        elif mode == "biased":
            choices = Choices(_biased(int(seed), int(size)))
        else:
            choices = Choices(_uniform(int(seed)))
        try:
            text = _text_of(generator.generate, choices, int(size))
        except OutOfChoices:
            replies.write(b"-1\n")
        else:
            replies.write(" ".join(map(str, [len(text), *choices.made])).encode() + b"\n" + text)
        replies.flush()


if __name__ == "__main__":
    main()

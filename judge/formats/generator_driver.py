"""Runs in the jail, beside a problem's generator.py, and calls its function.

With the arguments `seed=N group=NAME PARAMETER=VALUE…`, it prints one input.

With `serve GROUP…`, it first says MAX_SIZE, and then answers requests. A request is a line
`SIZE SEED MODE CHOICE…`. A reply is a line `LENGTH CHOICE…` and then LENGTH bytes of input; -1
means that the choices lead to no input.

This file runs in whichever Python judges the solutions, and imports nothing of the judge.
"""

import inspect
import io
import itertools
import os
import random
import re
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO, TextIO

MAX_RECORDED = 1000
NO_FUNCTION, BAD_SIZE, NOT_A_STRING, NEEDS_PARAMETERS = 101, 102, 103, 104  # exit codes
SERVE = "serve"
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


class _Function:
    def __init__(self, generate: "Callable[..., object]"):
        self._generate = generate
        self._signature = inspect.signature(generate)
        after_random = list(self._signature.parameters.values())[1:]
        self.takes_group = any(e.name == "group" or e.kind is e.VAR_KEYWORD for e in after_random)
        # The size may have any name, and is the first parameter that is not the group.
        self._size = next((e for e in after_random if e.name != "group"), None)
        self._size = self._signature.parameters.get("size", self._size)
        self.needs_size = self._size is not None and self._size.default is self._size.empty

    def arguments(
        self, size: object, named: "dict[str, Any]"
    ) -> "tuple[list[Any], dict[str, Any]]":
        """Those that follow `random`. A size that is also given by its name is left out."""
        named = {key: each for key, each in named.items() if key != "group" or self.takes_group}
        if size is None or self._size is None or self._size.name in named:
            return [], named
        if self._size.kind in (self._size.POSITIONAL_ONLY, self._size.VAR_POSITIONAL):
            return [size], named
        return [], {
            "size" if self._size.kind is self._size.VAR_KEYWORD else self._size.name: size,
            **named,
        }

    def needs_parameters(self) -> bool:
        unnamed, named = self.arguments(1, {"group": ""})
        try:
            self._signature.bind(None, *unnamed, **named)
        except TypeError:
            return True
        return False

    def text(self, choices: Choices, size: object, named: "dict[str, Any]") -> bytes:
        unnamed, named = self.arguments(size, named)
        sys.stdout = printed = io.StringIO()
        text = self._generate(choices, *unnamed, **named)
        if text is None and printed.tell():
            text = printed.getvalue()
        if not isinstance(text, str):
            sys.exit(NOT_A_STRING)
        return (text if text.endswith("\n") else text + "\n").encode()


def value_of(word: str) -> object:
    """A number or a truth value, where it is written as one. `0101` stays text."""
    if whole := re.fullmatch(r"(0|-?[1-9][0-9]*)(?:e([0-9]{1,2}))?", word):
        return int(whole[1]) * 10 ** int(whole[2] or 0)
    if re.fullmatch(r"-?[0-9]*\.[0-9]+(e-?[0-9]+)?|-?[0-9]+e-[0-9]+", word):
        return float(word)
    return {"true": True, "false": False}.get(word.lower(), word)


def _one_input(function: _Function, largest: int, words: "list[str]") -> bytes:
    seed, group, *others = (word.partition("=")[::2] for word in words)
    named = {name: value_of(value) for name, value in others}
    size = named.pop("size", largest if function.needs_size else None)
    random.seed(int(seed[1]))  # for a generator that ignores its argument
    return function.text(Choices(_uniform(int(seed[1]))), size, {"group": group[1], **named})


def _serve(
    function: _Function, groups: "list[str]", requests: "TextIO", replies: "BinaryIO"
) -> None:
    for request in iter(requests.readline, ""):
        size, seed, mode, *given = request.split()
        random.seed(int(seed))
        if mode == "replay":
            choices = Choices(_replaying(list(map(int, given))))
        elif mode == "biased":
            choices = Choices(_biased(int(seed), int(size)))
        else:
            choices = Choices(_uniform(int(seed)))
        try:
            # The group is a choice like any other, so that it is replayed and shrunk.
            named = {"group": choices.choice(groups)} if function.takes_group else {}
            text = function.text(choices, int(size), named)
        except OutOfChoices:
            replies.write(b"-1\n")
        else:
            replies.write(" ".join(map(str, [len(text), *choices.made])).encode() + b"\n" + text)
        replies.flush()


def main() -> None:
    # The generator gets neither stream, so that nothing it reads or prints can break the protocol.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    words, sys.argv[1:] = sys.argv[1:], []
    generator = __import__("generator")
    largest = getattr(generator, "MAX_SIZE", 100)
    if not callable(getattr(generator, "generate", None)):
        sys.exit(NO_FUNCTION)
    if not isinstance(largest, int) or not 1 <= largest <= 10**18:
        sys.exit(BAD_SIZE)
    function = _Function(generator.generate)
    with replies:
        if words[0] != SERVE:
            replies.write(_one_input(function, largest, words))
            return
        if function.needs_parameters():
            sys.exit(NEEDS_PARAMETERS)
        replies.write(b"%d\n" % largest)
        replies.flush()
        _serve(function, words[1:], requests, replies)


if __name__ == "__main__":
    main()

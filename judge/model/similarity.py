"""Programs that are unusually alike. These classes are also the stored format: only add to them."""

from msgspec import Struct

from judge.model.result import Result


class Match(Struct, frozen=True, array_like=True):
    """Characters of a program's `listing` that the other program has too."""

    start: int
    end: int
    common: bool  # a template or much of the class has them as well, so they do not count


class SimilarPair(Struct, frozen=True):
    results: tuple[int, int]  # positions among the report's results
    score: float  # from 0 to 1
    matches: tuple[tuple[Match, ...], tuple[Match, ...]]


def listing(result: Result) -> str:
    """All its files as one text."""
    return "\n".join(text for _, text in sorted(result.sources.items()))

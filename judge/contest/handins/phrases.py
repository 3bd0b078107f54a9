"""Finding known names in a file's name, whatever separates their words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import reduce
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)

CHINESE = "\u3400-\u9fff\U00020000-\U0003ffff"
GAP = "/"  # stands for each character that has been understood; no file's name holds one

_WORD = re.compile(rf"\d+|[{CHINESE}]|[^\W\d_{CHINESE}]+|{GAP}")


class Span(NamedTuple):
    start: int
    end: int


def normalised(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace(GAP, " ")


def key_of(text: str) -> str:
    return reduce(_extended, _WORD.findall(text), "")


def _extended(key: str, word: str) -> str:
    if not word.isdecimal():
        return key + word.casefold()
    # A spreadsheet may have dropped the zeros before a number.
    return key + " " * key[-1:].isdecimal() + (word.lstrip("0") or "0")


def without(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Of the same length, so that other spans stay true."""
    for start, end in spans:
        text = text[:start] + GAP * (end - start) + text[end:]
    return text


class Phrases(Generic[T]):
    def __init__(self, meanings: Iterable[tuple[str, T]]):
        self._meanings: dict[str, dict[T, None]] = defaultdict(dict)
        for text, meaning in meanings:
            self._meanings[key_of(normalised(text))][meaning] = None
        self._starts = {key[: end + 1] for key in self._meanings for end in range(len(key))}

    def found_in(self, text: str) -> dict[Span, list[T]]:
        """Whole words only, and none that is part of a longer phrase."""
        words, found, covered = list(_WORD.finditer(text)), {}, 0
        for at, first in enumerate(words):
            key, longest = "", None
            for last in words[at:]:
                if (key := _extended(key, last[0])) not in self._starts:
                    break
                if key in self._meanings and last.end() > covered:
                    longest, covered = key, last.end()
            if longest:
                found[Span(first.start(), covered)] = list(self._meanings[longest])
        return found

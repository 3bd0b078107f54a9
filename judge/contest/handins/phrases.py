"""Finding known names in a file's name, whatever separates their words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable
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
    """A spreadsheet may have dropped the zeros before a long number."""
    words = re.sub(r"(?<!\d)0+(?=\d{3})", "", " ".join(_WORD.findall(text))).casefold()
    return re.sub(r"(?<!\d) | (?!\d)", "", words)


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
        self._longest = max(map(len, self._meanings), default=0)

    def found_in(self, text: str) -> dict[Span, list[T]]:
        """Whole words only, and none that is part of a longer phrase."""
        words, found, covered = list(_WORD.finditer(text)), {}, 0
        for at, first in enumerate(words):
            spans = [Span(first.start(), last.end()) for last in words[at : at + self._longest]]
            for span in (each for each in reversed(spans) if each.end > covered):
                if meanings := self._meanings.get(key_of(text[span.start : span.end])):
                    found[span], covered = list(meanings), span.end
        return found

"""Steps that make an input smaller, knowing only its text. The boldest come first."""

import random
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import islice
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from judge.proving.input_layout import (
    Layout,
    Usual,
    data_columns,
    layouts_of,
    text_of_layout,
    text_of_rows,
)
from judge.proving.input_lists import ItemList, lists_in
from judge.proving.input_numbers import number_in, numbers_in, written_like

_SLICE_SIZES = (1, 2, 4, 8, 16, 64, 512, 4096)
_MAX_LAYOUTS = 3
_MAX_AMBIGUOUS = 2000  # characters; in a longer input, only the likeliest layout counts
_MAX_NUMBERS = 200
_MAX_COLUMNS = 24


class Step(NamedTuple):
    kind: Hashable  # steps of one kind tend to be all valid, or all invalid
    text: Callable[[], str]


class SmallerInputs:
    def __init__(self, text: str, usual: Usual, worked: Container[Hashable] = ()):
        """The kinds of step that have `worked` come first."""
        self._layouts = layouts_of(text, usual)[: 1 if len(text) > _MAX_AMBIGUOUS else _MAX_LAYOUTS]
        self.lists = [
            each._replace(kind=(rank, each.kind))
            for rank, layout in enumerate(self._layouts)
            for each in lists_in(layout)
            if each.size > 1
        ]
        self.lists.sort(key=lambda each: (each.kind, True) not in worked)
        self.longest = max((each.size for each in self.lists), default=0)

    def slices(self, least: int = 1, turns: int = 3) -> Iterator[Step]:
        """A few neighbouring items alone. Such inputs are quick to try, however long the whole."""
        places = random.Random(0)
        for size in (each for each in _SLICE_SIZES if each >= least):
            for turn in range(turns if size < 16 else 1):
                for each in (each for each in self.lists if 4 * size <= each.size):
                    start = (0, 0, places.randrange(each.size - size))[turn]
                    kept = [*range(start, start + size)]
                    # The last may be special, as a grid's wall or a route's end is.
                    kept[-1] = each.size - 1 if turn == 1 else kept[-1]
                    yield Step((each.kind, size > 3), partial(each.keeping, kept))

    def without_a_part(self, parts: int) -> Iterator[Step]:
        """Each list is cut into so many parts."""
        for each in (each for each in self.lists if 2 * each.size > parts):
            step = -(-each.size // parts)
            for start in reversed(range(0, each.size, step)):
                yield _without(each, range(start, start + step))

    def shorter_names(self) -> Iterator[Step]:
        rows = [row for table in self._layouts[0] for row in table.rows]
        words = dict.fromkeys(word for row in rows for word in row)
        names = [word for word in words if word.isalpha() and len(word) > 1]
        for letters in (ascii_lowercase, ascii_uppercase) if names else ():
            short = dict(zip(names, (e for e in letters if e not in words), strict=False))
            renamed = ([short.get(word, word) for word in row] for row in rows)
            yield Step(("names", letters), partial(text_of_rows, renamed))

    def simpler_columns(self) -> Iterator[Step]:
        layout = self._layouts[0]
        columns = data_columns(layout)[:_MAX_COLUMNS]
        tables = dict.fromkeys(at for at, _ in columns)
        together = [[each for each in columns if each[0] == at] for at in tables]
        for some in (columns, *together, *([each] for each in columns)):
            words = [word for at, column in some for word in layout[at].words(column)]
            for way, change in enumerate(_simplifications(words) if len(words) > 1 else ()):
                kind = "columns", some[0][0], some[0][1].start, len(some), way
                yield Step(kind, partial(_changed, layout, some, change))

    def simpler_words(self) -> Iterator[Step]:
        """Each wherever it stands, which keeps equal words equal, and then in one place."""
        layout = self._layouts[0]
        columns = data_columns(layout)
        every = Counter(word for at, column in columns for word in layout[at].words(column))
        for word in (word for word, times in every.items() if times > 1):
            for way, new in enumerate(_simpler(word)):
                change = partial(_replaced, word, new)
                yield Step(("equal", way), partial(_changed, layout, columns, change))
        rows = [row for table in layout for row in table.rows]
        places = ((line, at) for line, row in enumerate(rows) for at in range(len(row)))
        counts = _places_of_counts(layout)
        for line, at in islice((e for e in places if e not in counts), _MAX_NUMBERS):
            for way, new in enumerate(_simpler(rows[line][at])):
                row = [*rows[line][:at], new, *rows[line][at + 1 :]]
                text = partial(text_of_rows, [*rows[:line], row, *rows[line + 1 :]])
                yield Step(("word", min(line, 2), min(at, 2), way), text)


def _without(items: ItemList, gone: range) -> Step:
    def text() -> str:
        return items.keeping([*range(gone.start), *range(gone.stop, items.size)])

    return Step((items.kind, items.size - len(gone) > 3), text)


def _places_of_counts(layout: Layout) -> set[tuple[int, int]]:
    places = (length.place for table in layout for length in table.lengths)
    return {(sum(len(each.rows) for each in layout[:at]), column) for at, column in places}


def _changed(
    layout: Layout, columns: Sequence[tuple[int, slice]], change: Callable[[str], str]
) -> str:
    tables = list(layout)
    for at, column in columns:
        tables[at] = tables[at].with_words(column, map(change, tables[at].words(column)))
    return text_of_layout(tables)


def _replaced(old: str, new: str, word: str) -> str:
    return new if word == old else word


def _simplifications(words: Sequence[str]) -> Iterator[Callable[[str], str]]:
    """Changes for all the words at once, if they are numbers."""
    if not (numbers := numbers_in(set(words))):
        return
    ranks = {number: rank for rank, number in enumerate(sorted(set(numbers)), 1)}
    least, digits = min(numbers), max(each.adjusted() for each in numbers)
    changes: list[Callable[[Decimal], Decimal | int]] = [
        lambda _: 1,
        lambda _: 0,
        ranks.__getitem__,
        lambda number: number - least + 1,
        *(partial(_divided, 10**power) for power in (digits, digits // 2, 1) if power > 0),
        partial(_divided, 2),
    ]
    yield from (partial(_applied, change) for change in changes)
    yield lambda word: written_like("", Decimal(word))


def _applied(change: Callable[[Decimal], Decimal | int], word: str) -> str:
    return written_like(word, change(Decimal(word)))


def _divided(divisor: int, number: Decimal) -> Decimal:
    """Never to 0, which is often not allowed."""
    return (number // divisor) or Decimal(1).copy_sign(number) * bool(number)


def _simpler(word: str) -> list[str]:
    if (number := number_in(word)) is None:
        return []
    sign, size = -1 if number < 0 else 1, abs(number)
    digits = max(size.adjusted(), 0)
    smaller = [0, 1, 2, size // 10 ** (1 + digits // 2), 10**digits - 1, size - size % 10**digits]
    # Only a short number is worth lowering to the very least that fails.
    smaller += [size - step for step in (64, 16, 4, 1) if size < 256]
    words = [written_like(word, sign * each) for each in smaller if 0 <= each < size]
    shorter = [word.lstrip("-"), word.partition(".")[0], word[:-1] if "." in word[:-2] else word]
    return [each for each in dict.fromkeys(words + shorter) if each not in (word, "-0")]

"""Guessing how an input is laid out: which of its numbers count lines, words or letters.

A guess may be wrong, as the validator checks every input that is made from it.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby, islice
from typing import NamedTuple

from msgspec import Struct, structs

Rows = list[list[str]]

_MAX_TABLES = 24  # what follows them is taken as one table
_MAX_FIELDS = 6  # a longer line is a list
_MAX_COUNTS = 12  # the latest ones
_KEPT_GUESSES = 10
_SAMPLED_ROWS = 200
# A count n may stand for n, n - 1, n + 1 or 2n things. The less usual, the more a guess costs.
_FORMULAS = {(1, 0): 0.0, (1, -1): 0.25, (1, 1): 0.4, (2, 0): 0.45}
_USUAL_BONUS = 0.7


class Place(NamedTuple):
    """Of a word in a table that has one row."""

    table: int
    column: int


class Length(NamedTuple):
    """`times * (count + plus)`."""

    place: Place
    times: int = 1
    plus: int = 0

    def count_for(self, length: int) -> int:
        return length // self.times - self.plus


class Table(Struct, frozen=True):
    """One line, or several of the same kind."""

    rows: Rows
    height: Length | None = None
    start: int | None = None  # the words from here on are a list in each row
    width: Length | None = None  # of those lists
    counts_itself: bool = False  # the word before each list is its length
    letters: Length | None = None  # in each row's last word

    @property
    def lengths(self) -> list[Length]:
        return [each for each in (self.height, self.width, self.letters) if each]

    def columns(self) -> list[slice]:
        """Each picks the words of one meaning from a row."""
        if self.start is None:
            return [slice(at, at + 1) for at in range(max(map(len, self.rows), default=0))]
        step = self.width.times if self.width else 1
        fields = [slice(at, at + 1) for at in range(self.start - self.counts_itself)]
        return fields + [slice(self.start + at, None, step) for at in range(step)]

    def words(self, column: slice) -> list[str]:
        return [word for row in self.rows for word in row[column]]

    def with_words(self, column: slice, words: Iterable[str]) -> "Table":
        rows, remaining = [row.copy() for row in self.rows], iter(words)
        for row in rows:
            row[column] = islice(remaining, len(row[column]))
        return structs.replace(self, rows=rows)


Layout = tuple[Table, ...]
_Trait = tuple[int, int, Length]  # a table, which of its lengths, and what gives that
Usual = Mapping[_Trait, float]  # the share of a problem's tests that have each trait


class _Guess(NamedTuple):
    cost: float
    line: int  # the first that it does not cover
    tables: Layout


def rows_of(text: str) -> Rows:
    return [line.split(" ") for line in text.removesuffix("\n").split("\n")]


def text_of_rows(rows: Iterable[list[str]]) -> str:
    return "".join([" ".join(row) + "\n" for row in rows])


def text_of_layout(layout: Iterable[Table]) -> str:
    return text_of_rows(chain.from_iterable(table.rows for table in layout))


def count_in(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 10 else None


def data_columns(layout: Layout) -> list[tuple[int, slice]]:
    """With each one's table. Counts are left out, as they cannot change alone."""
    counts = {length.place for table in layout for length in table.lengths}
    every = ((at, column) for at, table in enumerate(layout) for column in table.columns())
    return [(at, column) for at, column in every if (at, column.start) not in counts]


def usual_traits(texts: Sequence[str]) -> Usual:
    """In a small input many numbers fit a length by chance, so the other tests have a say."""
    best = (layouts_of(text, {})[0] for text in texts)
    found = Counter(e for tables in best for at, t in enumerate(tables) for e in _traits(at, t))
    return {trait: times / len(texts) for trait, times in found.items()}


def _traits(at: int, table: Table) -> list[_Trait]:
    lengths = enumerate((table.height, table.width, table.letters))
    return [(at, which, length) for which, length in lengths if length]


def layouts_of(text: str, usual: Usual) -> list[Layout]:
    """The likeliest first. There is at least one."""
    reader, guesses, whole = _Reader(rows_of(text), usual), [_Guess(0, 0, ())], list[_Guess]()
    while guesses:
        longer = [each for guess in guesses for each in reader.continued(guess)]
        whole += [each for each in longer if each.line == len(reader.rows)]
        unfinished = (each for each in longer if each.line < len(reader.rows))
        guesses = sorted(unfinished, key=reader.estimate)[:_KEPT_GUESSES]
        least = min((each.cost for each in whole), default=float("inf"))
        guesses = [each for each in guesses if each.cost < least + 1]
    whole.sort(key=lambda guess: guess.cost)
    return [each.tables for each in whole if each.cost < whole[0].cost + 1]


class _Reader:
    def __init__(self, rows: Rows, usual: Usual):
        self.rows, self._usual = rows, usual
        self._run_ends = [0]  # of each run of lines that have equally many words
        for _, run in groupby(map(len, rows)):
            self._run_ends.append(self._run_ends[-1] + len(list(run)))

    def _run_end(self, line: int) -> int:
        return self._run_ends[bisect_right(self._run_ends, line)]

    def estimate(self, guess: _Guess) -> float:
        return guess.cost + min(len(self._run_ends) - bisect_right(self._run_ends, guess.line), 4)

    def continued(self, guess: _Guess) -> Iterator[_Guess]:
        """With one more table."""
        at, line = len(guess.tables), guess.line
        lengths = _lengths(guess.tables)
        for cost, end, height in self._heights(guess, lengths):
            is_even = self._run_end(line) >= end
            for more, table in _shapes(Table(self.rows[line:end], height), at, lengths, is_even):
                bonus = sum(self._usual.get(each, 0) for each in _traits(at, table))
                total = guess.cost + cost + more - _USUAL_BONUS * bonus
                yield _Guess(total, end, (*guess.tables, table))

    def _heights(
        self, guess: _Guess, lengths: Mapping[Length, tuple[int, float]]
    ) -> Iterator[tuple[float, int, Length | None]]:
        line, last = guess.line, len(self.rows)
        if len(guess.tables) < _MAX_TABLES:
            yield 1, line + 1, None
            for length, (height, cost) in lengths.items():
                if line + height <= last:
                    is_unlikely = length.times > 1 or (height == 1 and length.plus != 0)
                    yield 0.9 + cost + is_unlikely, line + height, length
            if line + 2 < (end := self._run_end(line)) < last:
                yield 3.5, end, None
        if last - line > 1 or len(guess.tables) >= _MAX_TABLES:
            yield 3.5, last, None


def _lengths(tables: Layout) -> dict[Length, tuple[int, float]]:
    """Those that the counts so far can stand for, with the cost of each."""
    used = {length.place for table in tables for length in table.lengths}
    counts = [
        (Place(at, column), count)
        for at, table in enumerate(tables)
        if len(table.rows) == 1 and not table.height
        for column, word in enumerate(table.rows[0][: table.start])
        if (count := count_in(word))
    ]
    return {
        Length(place, times, plus): (times * (count + plus), cost + 0.1 * (place in used))
        for place, count in counts[-_MAX_COUNTS:]
        for (times, plus), cost in _FORMULAS.items()
        if count + plus > 0
    }


def _shapes(
    table: Table, at: int, lengths: Mapping[Length, tuple[int, float]], is_even: bool
) -> Iterator[tuple[float, Table]]:
    """What the words of its rows may be, with the cost of each guess."""
    rows = table.rows[:: 1 + len(table.rows) // _SAMPLED_ROWS] + table.rows[-1:]
    widths, is_line = set(map(len, rows)), len(table.rows) == 1 and not table.height
    widest = max(widths)
    plain = 0.15 * min(widest, 10) if is_line else 0.6 * (widest > _MAX_FIELDS)
    plain += 1.5 * (not is_even)
    plain += 1.5 * (len(table.rows) > 1 and len({row[0][-1:].isdigit() for row in rows}) > 1)
    yield plain, structs.replace(table, start=0 if widest > _MAX_FIELDS else None)
    for start in range(min(min(widths) + 1, 4)):
        if start and all(count_in(row[start - 1]) == len(row) - start for row in rows):
            if is_line and widest > start:
                own = Length(Place(at, start - 1))
                yield (
                    0.2 * start + 0.3 * (widest < 4),
                    structs.replace(table, start=start, width=own),
                )
            elif not is_line:
                yield (
                    0.3 + 0.5 * (is_even and widest < 4),
                    structs.replace(table, start=start, counts_itself=True),
                )
        for length, (width, cost) in lengths.items() if is_even and start < 2 else ():
            if width == widest - start:
                cost += 0.05 * (length == table.height)
                # A table of pairs or triples is likelier than a matrix so narrow.
                doubt = 0.5 * start + (-0.1 if is_line or width > 3 else 0.3)
                yield cost + doubt, structs.replace(table, start=start, width=length)
    sizes = {len(row[-1]) for row in rows}
    is_number = all(count_in(row[-1]) is not None and len(row[-1]) < 4 for row in rows)
    for length, (size, cost) in lengths.items() if len(sizes) == 1 and widest <= 2 else ():
        if size in sizes:
            cost += 0.05 * (length == table.height)
            yield (
                plain + cost + (0.5 if is_number else -0.5),
                structs.replace(table, letters=length),
            )

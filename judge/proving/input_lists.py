"""The lists in an input, whose items can be dropped, repeated and moved while counts stay right."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property, partial
from itertools import chain, combinations, islice, product
from typing import NamedTuple, TypeVar

from msgspec import structs

from judge.proving.input_layout import (
    Layout,
    Length,
    Place,
    Rows,
    Table,
    count_in,
    data_columns,
    text_of_layout,
    text_of_rows,
)

T = TypeVar("T")
Kept = Sequence[int]  # the old positions of the new items

_MAX_OF_A_KIND = 12
_MAX_PLAIN_LINES = 500  # so many lines alike, with a count, are not several test cases


class ItemList(NamedTuple):
    kind: Hashable  # the same for the like list of a similar input
    size: int
    keeping: Callable[[Kept], str]  # gives the whole input, or nothing if it cannot


class _Labels(Enum):
    """What becomes of the numbers that may refer to a list's items, such as an edge's ends."""

    MERGED = auto()  # one that is gone gives way to its nearest neighbour in the graph
    CUT = auto()  # whatever mentions one that is gone goes too
    LOWERED = auto()  # they only move down, and keep their order
    UNCHANGED = auto()


def lists_in(layout: Layout) -> Iterator[ItemList]:
    long = [table for table in layout if len(table.rows) > _MAX_PLAIN_LINES]
    if not long or not all(map(_is_plain, long)):
        yield from _cases([row for table in layout for row in table.rows])
    yield from _counted_lists(layout)
    for at, table in enumerate(layout):
        if len(table.rows) > 1 and not table.height:
            yield ItemList(("lines", at), len(table.rows), partial(_with_lines, layout, at))
    yield from islice(_word_lists(layout), _MAX_OF_A_KIND)
    yield from islice(_letter_lists(layout), _MAX_OF_A_KIND)


def _is_plain(table: Table) -> bool:
    is_even = table.counts_itself or len(set(map(len, table.rows))) == 1
    return is_even and table.height is not None and table.height.times == 1


def _picked(items: Sequence[T], kept: Kept, length: Length | None = None) -> list[T]:
    times, plus = (length.times, length.plus) if length else (1, 0)
    # Of n - 1 items, each belongs to the later of two neighbours; n + 1 have one in front.
    places = [*range(plus), *(max(each + plus, 0) for each in kept[max(-plus, 0) :])]
    return [item for at in places for item in items[at * times : (at + 1) * times]]


def _text_with(layout: Layout, at: int, rows: Rows) -> str:
    return text_of_layout((*layout[:at], Table(rows), *layout[at + 1 :]))


def _with_lines(layout: Layout, at: int, kept: Kept) -> str:
    return _text_with(layout, at, _picked(layout[at].rows, kept))


def _word_lists(layout: Layout) -> Iterator[ItemList]:
    """Those that no earlier number counts: in all of a table's rows at once, then in each."""

    def keeping(at: int, lines: range, kept: Kept) -> str:
        table, rows = layout[at], layout[at].rows.copy()
        for line in lines:
            head, items = rows[line][: table.start or 0], rows[line][table.start or 0 :]
            items = _picked(items, kept) or items[:1]
            rows[line] = [*head[:-1], str(len(items)), *items] if table.counts_itself else items
        return _text_with(layout, at, rows)

    for at, table in enumerate(layout):
        is_ragged = len(set(map(len, table.rows))) > 1
        if not table.width and (table.start is not None or is_ragged or len(layout) == 1):
            for lines in _all_then_each(len(table.rows)):
                size = max(len(table.rows[line]) for line in lines) - (table.start or 0)
                yield ItemList(("words", at, len(lines) > 1), size, partial(keeping, at, lines))


def _all_then_each(size: int) -> Iterator[range]:
    return chain([range(size)] * (size > 1), (range(at, at + 1) for at in range(size)))


def _letter_lists(layout: Layout) -> Iterator[ItemList]:
    """A word changes wherever it stands, as it may be a name."""

    def keeping(words: Sequence[str], kept: Kept) -> str:
        new = {word: "".join(_picked(word, kept)) or word[0] for word in words}
        return text_of_rows([new.get(e, e) for e in row] for table in layout for row in table.rows)

    free = (w for t in layout for row in t.rows for w in (row[:-1] if t.letters else row))
    words = [e for e in dict.fromkeys(free) if len(e) > 18 or e[1:].strip("0123456789.")]
    words.sort(key=len, reverse=True)
    for some in _all_then_each(len(words)):
        chosen = words[some.start : some.stop]
        yield ItemList(("letters", len(some) > 1), len(chosen[0]), partial(keeping, chosen))


def _cases(rows: Rows) -> Iterator[ItemList]:
    """Items of several lines each, such as test cases. An item's first line may say how many."""

    def keeping(starts: list[int], column: int | None, kept: Kept) -> str:
        head = [row.copy() for row in rows[: starts[0]]]
        if column is not None:
            head[-1][column] = str(len(kept))
        body = (row for at in kept for row in rows[starts[at] : starts[at + 1]])
        return text_of_rows(chain(head, body, rows[starts[-1] :]))

    sums = [each for size in range(3) for each in combinations(range(3), size)]
    for first, columns, more in product(range(min(3, len(rows))), sums, range(5)):
        starts = _starts(rows, first, columns, more) if columns or more > 1 else []
        for ends in (starts[:-1], starts) if len(starts) > 2 else ():
            left, counts = len(rows) - ends[-1], rows[first - 1][:3] if first else []
            found = [at for at, word in enumerate(counts) if word == str(len(ends) - 1)]
            is_closed = left == 1 and set(rows[-1]) <= {"0", "-1"}
            if (found and left in (0, 1)) or (not first and (is_closed or (columns and not left))):
                keep = partial(keeping, ends, next(iter(found), None))
                yield ItemList(("cases", first, columns, more), len(ends) - 1, keep)
                break


def _starts(rows: Rows, first: int, columns: tuple[int, ...], more: int) -> list[int]:
    """Of items that have `more` lines than the sum of some words, and begin with lines alike."""
    starts, width = [first], len(rows[first])
    while starts[-1] < len(rows) and len(row := rows[starts[-1]]) == width:
        counts = [count_in(row[at]) if at < width else None for at in columns]
        if None in counts or not (height := more + sum(filter(None, counts))):
            break
        starts.append(starts[-1] + height)
    return starts


def _counted_lists(layout: Layout) -> Iterator[ItemList]:
    """A number that counts nothing in the text may still bound labels, as a graph's n does."""
    highest: dict[tuple[int, int], int] = {}  # of each column that holds only whole numbers
    for at, column in (each for each in data_columns(layout) if not layout[each[0]].letters):
        with suppress(ValueError):
            if min(numbers := list(map(int, layout[at].words(column)))) >= 0:
                highest[at, column.start] = max(numbers)
    counts = [length.place for table in layout for length in table.lengths]
    bounds = [Place(*each) for each in highest if each[0] == 0 and len(layout[0].rows) == 1]
    for place in list(dict.fromkeys(counts + bounds[:3]))[:_MAX_OF_A_KIND]:
        size = int(layout[place.table].rows[0][place.column])
        labels = [each for each, top in highest.items() if top <= size and each != place]
        labels = [each for each in labels if each[0] >= place.table]
        many = [top for (at, column), top in highest.items() if (at, column) in labels and at]
        if place not in counts and not (many and size < 10**6):
            continue
        counted = _CountedList(layout, place, size, labels)
        ways = list(_Labels) if labels or counted.names else [_Labels.UNCHANGED]
        if (
            2 * max(many, default=0) < size and not counted.names
        ):  # such numbers are unlikely to be labels
            ways.reverse()
        yield from (ItemList((place, way), size, partial(counted.keeping, way)) for way in ways)


class _CountedList:
    """All that one count governs."""

    def __init__(self, layout: Layout, place: Place, size: int, labels: list[tuple[int, int]]):
        self._layout, self._place, self._size = layout, place, size
        self._labels = {
            at: [each for each in table.columns() if (at, each.start) in labels]
            for at, table in enumerate(layout)
        }

    def _counts(self, length: Length | None) -> bool:
        return length is not None and length.place == self._place

    def _ends(self, at: int) -> list[int]:
        """The columns by which a table's rows are edges, or else name items."""
        table, columns = self._layout[at], [each.start for each in self._labels[at]][:2]
        if table.start is not None or not table.height:
            return []
        return columns if len(columns) == 2 or not self._counts(table.height) else []

    @cached_property
    def names(self) -> list[str]:
        """Those of the items, if each begins with one by which later lines can refer to it."""
        own = next((e for e in self._layout[:-1] if self._counts(e.height) and not e.letters), None)
        names = [row[0] for row in own.rows] if own else []
        return names if len(set(names)) == self._size > 0 and names[0][:1].isalpha() else []

    @cached_property
    def _first(self) -> int:
        """Whether labels start at 0 or 1. Edges tell best."""
        columns = [(at, e) for at, own in self._labels.items() for e in own]
        ends = [(at, e) for at, e in columns if e.start in self._ends(at)]
        words = {word for at, e in ends or columns for word in self._layout[at].words(e)}
        return int("0" not in words or str(self._size) in words)

    @cached_property
    def _neighbours(self) -> dict[int, list[int]]:
        """By label, those that give way to it: across an edge, or as they point to it."""
        found = defaultdict(list)
        for at, table in enumerate(self._layout):
            own = next(filter(self._counts, (table.height, table.width)), None)
            if len(ends := self._ends(at)) == 2:
                for row in filter(lambda row: len(row) > ends[1], table.rows):
                    found[one := int(row[ends[0]])].append(other := int(row[ends[1]]))
                    found[other].append(one)
            elif own and self._labels[at]:
                for label, word in enumerate(table.words(self._labels[at][0]), -own.plus):
                    found[int(word)].append(label + self._first)
        return found

    def _new_labels(self, way: _Labels, kept: Kept) -> dict[int, int]:
        new = {old + self._first: at + self._first for at, old in reversed(list(enumerate(kept)))}
        waiting = deque(new if way is _Labels.MERGED else ())
        while waiting:
            for other in self._neighbours.get(label := waiting.popleft(), ()):
                if other not in new:
                    new[other] = new[label]
                    waiting.append(other)
        return new

    def keeping(self, way: _Labels, kept: Kept) -> str:
        new, order = self._new_labels(way, kept), sorted(set(kept))
        tables, counts = [], {self._place: len(kept)}
        gone = set(self.names).difference(_picked(self.names, kept))

        def relabelled(word: str) -> str:
            nearest = max(bisect_right(order, int(word) - self._first) - 1, 0) + self._first
            return str(new.get(int(word), min(nearest, int(word))))

        for at, table in enumerate(self._layout):
            columns = [] if way is _Labels.UNCHANGED else self._labels[at]
            height, ends = table.height, self._ends(at)
            if height and ends and way in (_Labels.MERGED, _Labels.CUT):
                rows = _edges(table.rows, ends, new, way)
                # Where one count fixes the number of edges too, those that are left may not fit it.
                if self._counts(height) and height.count_for(len(rows)) != len(kept):
                    return ""
                table = structs.replace(table, rows=rows)
                counts.setdefault(height.place, height.count_for(len(table.rows)))
                columns = []
            elif height and gone and not self._counts(height) and way is not _Labels.UNCHANGED:
                table = structs.replace(table, rows=list(filter(gone.isdisjoint, table.rows)))
                counts.setdefault(height.place, height.count_for(len(table.rows)))
            else:
                table = self._resized(table, kept)
            for column in columns:
                words, whole = table.words(column), self._layout[at].words(column)
                is_permutation = way is not _Labels.MERGED and len(set(whole)) == self._size
                changed = _ranks(words, self._first) if is_permutation else map(relabelled, words)
                table = table.with_words(column, changed)
            tables.append(table)
        for (at, word), count in counts.items():
            tables[at] = tables[at].with_words(slice(word, word + 1), [str(count)])
        return text_of_layout(tables)

    def _resized(self, table: Table, kept: Kept) -> Table:
        rows, start = table.rows, table.start
        if self._counts(table.height):
            rows = _picked(rows, kept, table.height)
        if self._counts(table.width):
            rows = [row[:start] + _picked(row[start:], kept, table.width) for row in rows]
        if self._counts(table.letters):
            rows = [[*row[:-1], "".join(_picked(row[-1], kept, table.letters))] for row in rows]
        return structs.replace(table, rows=rows)


def _edges(rows: Rows, ends: list[int], new: dict[int, int], way: _Labels) -> Rows:
    """Merging makes no loop, and no second edge between two labels."""
    edges, seen = [], set()
    for row in (each for each in rows if len(each) > ends[-1]):
        labels = [new.get(int(row[at])) for at in ends]
        is_new = len(pair := frozenset(labels)) == len(ends) and pair not in seen
        if None not in labels and (is_new or way is _Labels.CUT):
            seen.add(pair)
            changed = dict(zip(ends, map(str, labels), strict=True))
            edges.append([changed.get(at, word) for at, word in enumerate(row)])
    return edges


def _ranks(words: Sequence[str], first: int) -> list[str]:
    order = sorted(range(len(words)), key=lambda at: int(words[at]))
    return [str(rank + first) for rank in sorted(range(len(words)), key=order.__getitem__)]

"""Variations of an input, knowing only its text."""

import random
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice

from judge.proving.input_layout import Layout, Usual, data_columns, layouts_of, text_of_layout
from judge.proving.input_lists import ItemList, lists_in
from judge.proving.input_numbers import number_in, numbers_in, written_like

_MAX_ITEMS = 2000
_MAX_SINGLES = 3
_MAX_CHARACTERS = 50_000
_TAME_SHARE = 0.5  # of the changes stay within the numbers at hand, and so are likelier to be valid


def edge_cases(text: str, usual: Usual) -> Iterator[str]:
    """The variations that a setter tries first, and that chance may take long to reach."""
    layout = layouts_of(text, usual)[0]
    for change in (lambda e: -abs(e) or -1, lambda _: 0, lambda _: 1):
        tables = list(layout)
        for at, column in data_columns(layout):
            if numbers := numbers_in(words := tables[at].words(column)):
                changed = map(written_like, words, map(change, numbers))
                tables[at] = tables[at].with_words(column, changed)
        yield text_of_layout(tables)
    for items in islice(lists_in(layout), 1):
        yield from (items.keeping([at]) for at in range(min(items.size, _MAX_SINGLES)))


class Variation:
    def __init__(self, chance: random.Random, usual: Usual, bounds: Sequence[int]):
        """`bounds` are numbers that may be the least or greatest that the problem allows."""
        self._chance, self._usual, self._bounds = chance, usual, bounds

    def of(self, text: str) -> str:
        chance, resizes = self._chance, self._chance.random() < 0.5
        layout = self._layout(text)
        if resizes and (lists := list(lists_in(layout))):
            # The likelier ways to resize a list come first.
            items = min(chance.choices(list(enumerate(lists)), k=2), key=lambda e: e[0])[1]
            if 0 < len(resized := items.keeping(self._kept(items, len(text)))) <= _MAX_CHARACTERS:
                layout = self._layout(resized)
        tables, columns = list(layout), data_columns(layout)
        changes = chance.choice((0, 1, 1, 2, 3) if resizes else (1, 1, 1, 2, 3, 5))
        for at, column in chance.choices(columns, k=changes) if columns else ():
            if words := tables[at].words(column):
                others = [word for at, column in columns for word in layout[at].words(column)]
                tables[at] = tables[at].with_words(column, self._words(words, others))
        return text_of_layout(tables)

    def _layout(self, text: str) -> Layout:
        layouts = layouts_of(text, self._usual)
        return self._chance.choice(layouts[:3]) if self._chance.random() < 0.15 else layouts[0]

    def _kept(self, items: ItemList, characters: int) -> list[int]:
        chance, kept = self._chance, list(range(items.size))
        if not kept:
            return kept
        way = chance.random()
        if way < 0.4 or items.size > _MAX_ITEMS:
            size = chance.randint(1, min(items.size, chance.choice((4, 10, 30))))
            start = chance.randint(0, items.size - size)
            if way < 0.1:  # the first and the last may be special
                return sorted({0, *chance.sample(kept, size), items.size - 1})
            return kept[start : start + size] if way < 0.25 else sorted(chance.sample(kept, size))
        if way < 0.5:
            kept = sorted(chance.sample(kept, max(len(kept) - 1, 1)))
        elif way < 0.85:
            most = chance.choice((1, 1, 3, 3, 8, 8, 20, 100 if characters > 1000 else _MAX_ITEMS))
            kept += chance.choices(kept[1:-1] or kept, k=chance.randint(1, most))
            kept = sorted(kept) if chance.random() < 0.5 else kept
        elif way < 0.93:
            one, other = chance.choices(kept, k=2)
            kept[one], kept[other] = other, one
        else:
            chance.shuffle(kept)
        return kept

    def _words(self, words: list[str], others: list[str]) -> list[str]:
        """New ones for a column. `others` are all of the input's."""
        chance, way = self._chance, self._chance.random()
        if way < 0.08 and len(words) > 1:
            return chance.sample(words, len(words))
        if way < 0.16 and len(words) > 1:
            one, other = chance.sample(range(len(words)), 2)
            words[one], words[other] = words[other], words[one]
            return words
        places = range(len(words)) if way < 0.6 else [chance.randrange(len(words))]
        if not (numbers := numbers_in(words)):
            return self._with_other_letters(words, places)
        known = [*numbers, *filter(None, map(number_in, others))]
        low, high = min(*numbers, Decimal(1)), max(known)
        if len(places) == 1:
            outside = numbers_in([chance.choice(others)]) or numbers
            numbers[places[0]] = self._near(numbers[places[0]], [*outside, chance.choice(numbers)])
        else:
            numbers = self._drawn(numbers)
        if chance.random() < _TAME_SHARE:
            numbers = [e if low <= e <= high else low + abs(e) % (high - low + 1) for e in numbers]
        return list(map(written_like, words, numbers))

    def _bound(self) -> Decimal:
        return Decimal(self._chance.choice(self._bounds or [1]))

    def _near(self, number: Decimal, others: Sequence[Decimal]) -> Decimal:
        chance = self._chance
        step, other = chance.choice((-1, 1)), chance.choice(others)
        choices = (
            *(0, 1, chance.randint(-1, 10), -number, number // 2, number * 2, number + step),
            *(number + chance.randint(-5, 5), other, other + step, self._bound()),
            self._bound() - chance.randint(0, 1),
            number * Decimal(chance.uniform(0, 2)),
        )
        return Decimal(chance.choice(choices))

    def _drawn(self, numbers: list[Decimal]) -> list[Decimal]:
        """From one range, and in order if the old ones were."""
        chance, low, high, bound = self._chance, min(numbers), max(numbers), self._bound()
        few = chance.choice((1, 2, 4, len(numbers)))
        ranges: Sequence[tuple[Decimal | int, Decimal | int]] = (
            *[(low, high)] * 3,
            *((low, low + few), (high - few, high), (0, few), (1, 1 + few), (1, 9), (low, low)),
            *((-high, -low), (-few, few), (low, bound), (bound - few, bound), (bound, bound)),
        )
        start, end = sorted(map(Decimal, chance.choice(ranges)))
        if all(each == int(each) for each in numbers) or chance.random() < 0.3:
            whole = range(int(start), int(end) + 1)
            is_distinct = len(set(numbers)) == len(numbers) <= end - start < 2**62
            if is_distinct and chance.random() < 0.5:
                drawn = list(map(Decimal, chance.sample(whole, len(numbers))))
            else:
                drawn = [Decimal(chance.randrange(whole.start, whole.stop)) for _ in numbers]
        else:
            drawn = [start + (end - start) * Decimal(chance.random()) for _ in numbers]
        return sorted(drawn) if numbers == sorted(numbers) and chance.random() < 0.7 else drawn

    def _with_other_letters(self, words: list[str], places: Sequence[int]) -> list[str]:
        chance, old, way = self._chance, words.copy(), self._chance.random()
        letters = "".join(words)
        # Letters are drawn as often as they occur, or else from just two.
        letters = "".join(chance.choices(letters, k=2)) if letters and way > 0.85 else letters
        share = chance.choice((0, 0.2, 1))
        edge = chance.random() < 0.4  # a grid may need its walls
        for at in places[edge : len(places) - edge] or places:
            if way < 0.25 and len(words) > 1:
                words[at] = chance.choice(old)
            elif word := words[at]:
                inner = range(edge, len(word) - edge) or range(len(word))
                one = chance.choice(inner)
                changed = (
                    i == one or (i in inner and chance.random() < share) for i in range(len(word))
                )
                pairs = zip(word, changed, strict=True)
                words[at] = "".join(chance.choice(letters) if new else e for e, new in pairs)
        return words

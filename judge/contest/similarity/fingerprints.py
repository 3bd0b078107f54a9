"""A program as the hashes of its runs of tokens."""

import re
from collections.abc import Sequence, Set

from judge.contest.similarity.tokens import Unit
from judge.model.similarity import Match

RUN_TOKENS = 12
_SIGNS = re.compile(r"[\s(){};,.\"']*")


class Fingerprints:
    """A name counts by where it first stands in its run: `a = a + b` is `x = x + y`, but is not
    `x = y + z`. Every run is kept, as winnowing would leave too few of a contest's programs."""

    def __init__(self, text: str, units: Sequence[Unit]):
        self.text = text
        self.tokens = [token for unit in units for token in unit]
        self.words = [token.text for token in self.tokens]
        self.runs: dict[int, list[range]] = {}  # by hash, positions among the tokens
        offset = 0
        for unit in units:
            words, names = [each.text for each in unit], [each.is_name for each in unit]
            length = min(RUN_TOKENS, len(unit))
            for start in range(len(unit) - length + 1):
                run = words[start : start + length]
                key = [run.index(e) if names[n] else e for n, e in enumerate(run, start)]
                place = range(offset + start, offset + start + length)
                self.runs.setdefault(hash(tuple(key)), []).append(place)
            offset += len(unit)
        self.hashes = frozenset(self.runs)
        self.size = self.covered(self.hashes)

    def covered(self, hashes: Set[int]) -> int:
        """How many tokens those runs cover. Repeated code counts once."""
        return len(set[int]().union(*(self.runs[each][0] for each in hashes)))

    def matches(self, shared: Set[int], common: Set[int]) -> tuple[Match, ...]:
        is_common: dict[int, bool] = {}
        for each in sorted(shared, key=lambda each: each not in common):
            for run in self.runs[each]:
                is_common |= dict.fromkeys(run, each in common)
        found: list[Match] = []
        for position in sorted(is_common, key=lambda n: (self.tokens[n].start, self.tokens[n].end)):
            token, state = self.tokens[position], is_common[position]
            start, last = token.start, found[-1] if found else None
            if last and last.common == state and _SIGNS.fullmatch(self.text, last.end, start):
                start = found.pop().start
            found.append(Match(start, token.end, state))
        return tuple(each for each in found if each.start < each.end)

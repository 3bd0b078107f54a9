"""Which of one problem's programs are unusually alike, in time linear in their number."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cache
from itertools import chain
from statistics import fmean

from judge.contest.similarity.fingerprints import Fingerprints
from judge.model.similarity import SimilarPair

MIN_TOKENS = 40  # of a program
# A pair's shared tokens, less so many for each that differs. Short programs must be more alike.
MIN_EVIDENCE, DIFFERENCE_WEIGHT = 30, 3
COMMON_SHARE = 0.2  # of the class
MAX_PARTNERS = 9  # among the programs before it, so a ring of ten has all its pairs
_RAREST = 32
# Within a ring, programs differ by no more than this.
_RING_SHARE, _RING_TOKENS = 0.15, 30
_SMALL_RING = 5


def similar_pairs(programs: dict[int, Fingerprints], template: Set[int]) -> Iterator[SimilarPair]:
    """`programs` are by their results' positions."""
    programs = {n: each for n, each in programs.items() if each.size >= MIN_TOKENS}
    common = _common(list({each.hashes: each for each in programs.values()}.values())) | template
    positions, listed = list(programs), list(programs.values())
    # A program in a ring is marked the same way for each of its partners.
    marked = cache(lambda program, both: program.matches(both, common))
    for a, b in _candidates(listed, [each.hashes - common for each in listed]):
        first, second = pair = listed[a], listed[b]
        both = first.hashes & second.hashes
        shared = fmean(each.covered(both - common) for each in pair)
        differing = fmean(each.size - each.covered(both) for each in pair)
        if shared - DIFFERENCE_WEIGHT * differing >= MIN_EVIDENCE or first.words == second.words:
            matches = marked(first, both), marked(second, both)
            score = round(shared / (shared + differing), 3)
            yield SimilarPair((positions[a], positions[b]), score, matches)


def _common(distinct: Sequence[Fingerprints]) -> set[int]:
    """What much of the class has. A ring counts as one, or it would hide itself."""
    rings = [{h for each in ring for h in each.hashes} for ring in _rings(distinct)]
    most = max(2, min(_SMALL_RING, len(rings) / 2), COMMON_SHARE * len(rings))
    return {each for each, count in Counter(chain(*rings)).items() if count > most}


def _rings(distinct: Sequence[Fingerprints]) -> Iterator[list[Fingerprints]]:
    """Groups of programs that are nearly the same. Most hold only one."""
    leaders = list(range(len(distinct)))
    for a, b in _candidates(distinct, [each.hashes for each in distinct]):
        if leaders[b] == b:
            shared = distinct[a].hashes & distinct[b].hashes
            differing = max(each.size - each.covered(shared) for each in (distinct[a], distinct[b]))
            if differing <= min(_RING_TOKENS, _RING_SHARE * distinct[b].size):
                leaders[b] = leaders[a]
    rings = defaultdict(list)
    for leader, program in zip(leaders, distinct, strict=True):
        rings[leader].append(program)
    for ring in rings.values():
        # Most of a class, each with a little code of their own, have filled in a template.
        is_template = len(ring) > max(_SMALL_RING, len(distinct) * 2 / 3)
        yield from ([each] for each in ring) if is_template else [ring]


def _candidates(
    programs: Sequence[Fingerprints], hashes: Sequence[Set[int]]
) -> Iterator[tuple[int, int]]:
    """Pairs each program with the few before it that have most of its rarest runs."""
    counts = Counter(chain(*hashes))
    holders: dict[int, list[int]] = defaultdict(list)
    for b, own in enumerate(hashes):
        # In the program's order, because the hashes differ from one process to the next.
        seen = [each for each in programs[b].runs if each in own and each in holders]
        rarest = sorted(seen, key=counts.__getitem__)[:_RAREST]
        votes = Counter(chain(*(holders[each][-2 * MAX_PARTNERS :] for each in rarest)))
        for a, _ in votes.most_common(MAX_PARTNERS):
            if 4 * len(own & hashes[a]) >= min(len(own), len(hashes[a])):  # cheaper than a score
                yield a, b
        for each in own:
            holders[each].append(b)

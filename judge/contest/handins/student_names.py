"""Whose a file is, by the numbers and names in its path."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from judge.contest.handins.phrases import CHINESE, GAP, Phrases, Span, key_of, normalised, without
from judge.contest.handins.problem_names import ProblemNames
from judge.model import N_, InputError, msg
from judge.model.student import Student

_SHORT_ID = 3  # digits; such a number may well mean something else
_NUMBER = re.compile(r"(?<![A-Za-z\d])[A-Za-z]{1,2}\d{4,}|\d{2,}")
_NAME_WORD = re.compile(r"[^\W_]+(?:(?:['’·]|(?<=[A-Za-z])-(?=[A-Za-z]))[^\W_]+)*")
_BEFORE_NAME = re.compile(rf"[{CHINESE}]$|[A-Za-z] $")
_AFTER_NAME = re.compile(rf"[{CHINESE}]| [A-Za-z]")


class Claim(NamedTuple):
    student: Student
    parts: list[str]  # the names in the path, without the student's


class _Hit(NamedTuple):
    part: int
    span: Span
    students: list[Student]
    is_id: bool

    @property
    def is_short_id(self) -> bool:
        return self.is_id and self.span.end - self.span.start <= _SHORT_ID


def student_in(text: str) -> Student | None:
    """From what is left of a file's name without its problem. None if that is unclear."""
    numbers, words = _NUMBER.findall(text), _NAME_WORD.findall(_NUMBER.sub(" ", text))
    if len(numbers) > 1 or not (numbers or words):
        return None
    return Student(" ".join(words) or numbers[0], next(iter(numbers), None))


class StudentNames:
    def __init__(self, students: Iterable[Student], problems: ProblemNames):
        self._problems = problems
        # A plain list may hold a number and a name on one line.
        self._parsed = {e: e if e.id else student_in(normalised(e.name)) or e for e in students}
        listed = self._parsed.items()
        self._ids = Phrases((parsed.id, each) for each, parsed in listed if parsed.id)
        self._names = Phrases((name, e) for e, parsed in listed for name in _spellings(e, parsed))
        self._classes = Phrases(
            (e.class_name, None) for e in self._parsed if len(e.class_name) > _SHORT_ID
        )

    def without_names(self, parts: Sequence[str]) -> list[str]:
        return _without(parts, (e for e in self._hits(parts) if not e.is_short_id))

    def claim(self, parts: Sequence[str]) -> Claim:
        """Raises InputError unless exactly one student fits all that the names say."""
        hits = self._likely(self._hits(parts), parts)
        hits = [each for each in hits if each.part == hits[0].part or not each.is_short_id]
        named = dict.fromkeys(student for each in hits for student in each.students)
        claims = list(filter(None, (self._claim_by(each, parts, hits) for each in named)))
        # A folder called "01 张三" is that student's, though 01 could also be a namesake's problem.
        claims = [e for e in claims if normalised(e.student.label) in parts[:-1]] or claims
        if len(claims) == 1:
            return claims[0]
        labels = ", ".join(each.label for each in [e.student for e in claims] or named)
        if len(named) > 1:
            text = N_("it may be the work of {0}; name it with the number and the name of one")
            raise InputError(msg(text, labels))
        if named:
            raise InputError(msg("if it is the work of {0}, name it so", labels))
        raise InputError(msg("it names nobody on the class list; rename it, or add the student"))

    def _hits(self, parts: Sequence[str]) -> list[_Hit]:
        return [
            _Hit(at, span, students, phrases is self._ids)
            for at, part in enumerate(parts)
            if not (at and self._problems.exactly(part))
            for phrases in (self._ids, self._names)
            for span, students in phrases.found_in(part).items()
        ]

    def _likely(self, hits: list[_Hit], parts: Sequence[str]) -> list[_Hit]:
        """A short number must not be a week's or a problem's, as in 第12周 or Round 12."""
        named = {student for each in hits if not each.is_id for student in each.students}

        def may_be_id(hit: _Hit) -> bool:
            part = parts[hit.part]
            if GAP in self._problems.without_marks(part)[slice(*hit.span)]:
                return False
            rest = self._problems.mention_in(without(part, [hit.span]), among_words=True).rest
            is_first = not re.search(r"\d", rest) and not key_of(rest[: hit.span.start]).strip(GAP)
            return is_first or any(not each.is_id and each.part == hit.part for each in hits)

        def is_spelt_so(hit: _Hit) -> bool:
            text = parts[hit.part][slice(*hit.span)]
            return any(each in named or self._parsed[each].id == text for each in hit.students)

        hits = [each for each in hits if not each.is_short_id or may_be_id(each)]
        return [each for each in hits if not each.is_short_id or is_spelt_so(each)] or hits

    def _claim_by(self, student: Student, parts: Sequence[str], hits: list[_Hit]) -> Claim | None:
        # A second mention in one name may be the problem, as in 3_3.cpp.
        own = {(e.part, e.is_id): e for e in reversed(hits) if student in e.students}.values()
        left = [without(part, self._classes.found_in(part)) for part in _without(parts, own)]
        rests = [self._problems.mention_in(part, among_words=True).rest for part in left]
        has_id, has_name = (any(e.is_id == kind for e in own) for kind in (True, False))
        for hit in (each for each in hits if student not in each.students):
            is_understood = not key_of(rests[hit.part][slice(*hit.span)]).strip(GAP)
            if not is_understood and not (hit.is_short_id and has_id and has_name):
                return None
        if not has_id and not any(self._is_plain(student, e, rests[e.part]) for e in own):
            return None
        return Claim(student, left)

    def _is_plain(self, student: Student, name: _Hit, rest: str) -> bool:
        """Not a part of a longer name, as in 张三丰, nor beside a stranger's number."""
        own_id = self._parsed[student].id or ""
        return not (
            _BEFORE_NAME.search(rest[: name.span.start])
            or _AFTER_NAME.match(rest[name.span.end :])
            or any(own_id and abs(len(each) - len(own_id)) <= 1 for each in _NUMBER.findall(rest))
        )


def _spellings(student: Student, parsed: Student) -> Iterator[str]:
    yield parsed.name if parsed.id else student.name
    if len(words := parsed.name.split()) == 2:
        yield " ".join(reversed(words))


def _without(parts: Sequence[str], hits: Iterable[_Hit]) -> list[str]:
    left = list(parts)
    for hit in hits:
        left[hit.part] = without(left[hit.part], [hit.span])
    return left


def merged(students: Iterable[Student]) -> dict[Student, list[Student]]:
    """Without a class list: for each spelling, the students that it may stand for."""
    spellings = list(dict.fromkeys(students))
    by_id, by_name = defaultdict(list), defaultdict[str, list[Student]](list)
    for each in spellings:
        by_id[each.id and key_of(each.id)].append(each)
    found: dict[Student, list[Student]] = {}
    unnumbered = by_id.pop(None, [])
    for alike in by_id.values():
        named = {
            key_of(e.name): e for e in sorted(alike, key=lambda e: -len(e.name)) if e.name != e.id
        }
        *_, shortest = named or [""]
        is_one = all(shortest in key for key in named)
        meant = [named.get(shortest, alike[0])] if is_one else list(named.values())
        found |= dict.fromkeys(alike, meant)
        by_name[shortest] += meant
    for each in sorted(unnumbered, key=lambda each: len(each.name)):
        # A Chinese name is one word, so in 张三 new the rest is a remark.
        first = each.name.partition(" ")[0]
        known = by_name[key_of(each.name)] or (not first.isascii() and by_name[key_of(first)])
        found[each] = by_name[key_of(each.name)] = known or [each]
    return found

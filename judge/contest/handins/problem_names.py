"""Which problem a name stands for: by id, title, letter or number."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.contest.handins.phrases import CHINESE, GAP, Phrases, without
from judge.model import InputError, Translations, msg
from judge.model.text import folded, ids_named

_TENS = "一二三四五六七八九十"
_PLACE = rf"\d{{1,2}}(?!\d)|[a-z](?![a-z])|[{_TENS}]{{1,3}}"
_MARKED = re.compile(
    rf"(?i)第 ?({_PLACE}) ?道?题|(?<![a-z\d])({_PLACE})题(?!目)"
    rf"|(?:试题|题目|问题|题|(?<![a-z])(?:problem|prob|task|question))[ _-]?({_PLACE})"
    r"|(?<![a-z])[tpq](\d{1,2})(?!\d)"
)
_COPY = re.compile(r"(?i)\(\d{1,2}\)|副本|(?<![a-z])copy(?: \d+)?(?![a-z])")
# What people add to a name, and says nothing about the student or the problem.
_FILLER = re.compile(
    rf"(?i)第?[\d{_TENS}]+[周次章班]|(?<![a-z])(?:week|hw|lab|v)[ _-]?\d+"
    r"|(?:作业|实验)\d*|的|同学|源?代码|答案|提交|最终版?|修改版?"
    r"|(?<![a-z])(?:main|solution|answer|code|final|homework|cpp|java|python)(?![a-z])"
    r"|(?<![a-z])(?:c\+\+|c#|c ?语言|[a-z][组班卷])|(?<!\d)20\d\d[-.]\d\d?[-.]\d\d?(?!\d)"
    r"|\d\d?月\d\d?[日号]"
)
_TOKEN = re.compile(rf"[{CHINESE}]+|[^\W_{CHINESE}]+")
_DEFAULT_NAMES = ("a", "1")  # of a file in a problem's folder


class Mention(NamedTuple):
    ids: frozenset[str]  # holds "" for a place that the contest lacks
    rest: str  # the name, with gaps for what has been understood
    is_bare: bool = False  # a lone letter or number, which may mean something else

    @property
    def is_whole(self) -> bool:
        return not _TOKEN.search(self.rest)


class ProblemNames:
    def __init__(self, titles: Mapping[str, Translations]):
        """By id, in the contest's order."""
        self._titles, self._order = titles, list(titles)
        named = [(title, id_) for id_, own in titles.items() for title in (id_, *own.values())]
        self._folded = {folded(title) for title, _ in named}
        self._phrases = Phrases(named)

    def exactly(self, name: str) -> list[str]:
        return ids_named(name, self._titles) if folded(name) in self._folded else []

    def without_marks(self, name: str) -> str:
        """Without the numbers of a week, a copy or a problem that say what they are."""
        return _less(_FILLER, _less(_MARKED, _less(_COPY, name)))

    def mention_in(self, name: str, among_words: bool = False) -> Mention:
        """With `among_words`, a lone letter or number counts beside a student's name too."""
        if ids := self.exactly(name):
            return Mention(frozenset(ids), GAP * len(name))
        rest = _less(_COPY, name)
        phrases = self._phrases.found_in(rest)
        ids, rest = [e for each in phrases.values() for e in each], without(rest, phrases)
        ids += [self._at("".join(each.groups(""))) for each in _MARKED.finditer(rest)]
        rest = _less(_FILLER, _less(_MARKED, rest))
        tokens = list(_TOKEN.finditer(rest))
        if ids or (len(tokens) > 1 and not among_words):
            return Mention(frozenset(ids), rest)
        # Beside a name alone, 01 is likelier a student's number.
        has_number = any(re.search(r"\d{4}", each[0]) for each in tokens)
        shape = r"(?i)[a-z]|\d\d?" if len(tokens) == 1 or has_number else r"(?i)[a-z]|[1-9]\d?"
        bare = [each for each in tokens if re.fullmatch(shape, each[0]) and self._at(each[0])]
        ids = [self._at(each[0]) for each in bare]
        return Mention(frozenset(ids), without(rest, (each.span() for each in bare)), bool(ids))

    def _at(self, place: str) -> str:
        if place.isdecimal():
            number = int(place)
        elif place.isascii():
            number = ord(place.lower()) - ord("a") + 1
        else:
            tens, ten, units = place.rpartition("十")
            number = 10 * (_TENS.find(tens) + 1) * bool(ten) + (_TENS.find(units) + 1) * bool(units)
        return self._order[number - 1] if 1 <= number <= len(self._order) else ""

    def problem_of(self, parts: Sequence[str], among_words: bool) -> tuple[str, bool]:
        """From the names of a file's folders and its own, without the student's.

        The id is empty if there is none. Also tells whether only a folder speaks for the file.
        """
        file = self.mention_in(parts[-1], among_words)
        folders = [each for each in map(self.mention_in, parts[:-1]) if each.ids]
        clear = [each for each in folders if not each.is_bare]
        if clear and file.is_bare and parts[-1].lower() in _DEFAULT_NAMES:
            file = file._replace(ids=frozenset())
        is_clear = clear or (file.ids and not file.is_bare)
        ids = file.ids.union(*(each.ids for each in (clear if is_clear else folders)))
        if len(ids) > 1:
            named = ", ".join(each for each in self._order if each in ids)
            raise InputError(msg("it may be for more than one problem ({0}); name just one", named))
        if not ids and len(self._order) == 1 and file.is_whole:
            return self._order[0], False
        return next(iter(ids), ""), not file.ids and not file.is_whole


def _less(pattern: re.Pattern[str], text: str) -> str:
    return without(text, (each.span() for each in pattern.finditer(text)))

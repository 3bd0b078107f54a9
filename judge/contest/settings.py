"""contest.yaml: the problems, their points, the times and the rule."""

import re
from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from judge import document
from judge.document import Node
from judge.problem.native import translations
from judge.text import Translations

_KEYS = ("title", "problems", "rule", "start", "end", "freeze", "penalty", "format")
_TIME = re.compile(
    r"(2\d{3})[-/](\d\d?)[-/](\d\d?)[ T]+(\d\d?)[:：](\d\d(?::\d\d(?:\.\d+)?)?) *(\S*)"
)
_DURATION = re.compile(r"(?:(\d+) *h)? *(?:(\d+) *m(?:in)?)? *(?:(\d+) *s)?")


class Rule(StrEnum):
    PRACTICE = "practice"
    OI = "oi"
    ICPC = "icpc"


class Contest(Struct, frozen=True):
    """Also stored in a contest's database: only ever add to it. Times are Unix times."""

    title: Translations = {}
    points: dict[str, float | None] = {}  # by problem id, in the contest's order
    rule: Rule = Rule.PRACTICE
    start: float | None = None
    end: float | None = None
    freeze: float | None = None
    penalty_minutes: int = 20

    def has_started(self, now: float) -> bool:
        return self.start is None or now >= self.start

    def has_ended(self, now: float) -> bool:
        return self.end is not None and now >= self.end

    def is_open(self, now: float) -> bool:
        return self.has_started(now) and not self.has_ended(now)

    def hides_results(self, now: float) -> bool:
        return self.rule is Rule.OI and not self.has_ended(now)

    def is_frozen(self, now: float) -> bool:
        return self.freeze is not None and now >= self.freeze and not self.has_ended(now)


def read_contest(path: Path, known_problems: Collection[str]) -> Contest:
    root = document.load(path)
    document.check_format(root.mapping())
    fields = root.mapping(_KEYS)
    rule = Rule(fields["rule"].choice(list(Rule))) if "rule" in fields else Rule.PRACTICE
    start, end = (_time(fields[key]) if key in fields else None for key in ("start", "end"))
    if start is not None and end is not None and end <= start:
        raise fields["end"].error("the end must come after the start")
    if rule is Rule.OI and end is None:
        raise fields["rule"].error("this rule shows results at the end, so add `end:`")
    if rule is Rule.ICPC and start is None:
        raise fields["rule"].error("this rule counts time from the start, so add `start:`")
    for key in ("freeze", "penalty"):
        if key in fields and rule is not Rule.ICPC:
            raise fields[key].error(f"{key} has no effect without `rule: icpc`; remove it")
    return Contest(
        title=translations(fields["title"]) if "title" in fields else {},
        points=_points(fields.get("problems"), known_problems),
        rule=rule,
        start=start,
        end=end,
        freeze=_freeze(fields["freeze"], end) if "freeze" in fields else None,
        penalty_minutes=_penalty(fields["penalty"]) if "penalty" in fields else 20,
    )


def _points(listing: Node | None, known: Collection[str]) -> dict[str, float | None]:
    points: dict[str, float | None] = {}
    for item in listing.items() if listing else []:
        entries = item.mapping() if isinstance(item.value, dict) else {item.text(): None}
        for id_, node in entries.items():
            if id_ not in known:
                hint = document.suggestion(id_, known)
                raise (node or item).error(f"there is no problem {id_!r}; {hint}")
            if id_ in points:
                raise (node or item).error(f"{id_} is listed twice; remove one")
            points[id_] = node.number() if node and not node.is_null else None
    return points


def _time(node: Node) -> float:
    """Without an offset, in this machine's time zone."""
    try:
        if found := _TIME.fullmatch(node.text().strip()):
            year, month, day, hour, rest, zone = found.groups()
            text = f"{year}-{month:0>2}-{day:0>2}T{hour:0>2}:{rest}{zone}"
            return datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError, OSError):
        pass
    raise node.error(
        f"{node.key} cannot be {node.value!r}; write a date and a time, "
        "such as 2027-04-10 09:00 or 2027-04-10 09:00 +08:00"
    )


def _seconds(node: Node) -> int | None:
    """A bare number is minutes."""
    text = node.text().strip()
    found = _DURATION.fullmatch(text + "m" if text.isdecimal() else text)
    if not found or not 0 < len(text) < 12:
        return None
    hours, minutes, seconds = (int(part or 0) for part in found.groups())
    return (hours * 60 + minutes) * 60 + seconds


def _penalty(node: Node) -> int:
    seconds = _seconds(node)
    if seconds is None or seconds % 60:
        raise node.error(f"penalty cannot be {node.value!r}; write whole minutes, such as 20m")
    return seconds // 60


def _freeze(node: Node, end: float | None) -> float:
    if end is None:
        raise node.error("a freeze lasts until the end, so add `end:`")
    if (seconds := _seconds(node)) is not None:
        return max(0, end - seconds)
    if not _TIME.fullmatch(node.text().strip()) or _time(node) > end:
        raise node.error("freeze must be a time before the end, or how long before it, such as 1h")
    return _time(node)

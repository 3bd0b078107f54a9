"""contest.yaml: the problems, their points, the times and the rule."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import structs

from judge.formats import yaml_file
from judge.formats.yaml_file import Fields, Node, translations
from judge.model import InputError, msg
from judge.model.contest import Contest, LanguageRules, ScoringRule
from judge.model.student import COLUMN_ROLES

_KEYS = (
    *("title", "problems", "rule", "start", "end", "freeze", "penalty", "after_end"),
    *("compilers", "languages", "time_factors", "roster", "format"),
)
COMPILERS = ("lanqiao", "noi", "icpc")
_AFTER_END = "closed", "practice"
_RULES = {rule.value: rule for rule in ScoringRule} | {"acm": ScoringRule.ICPC}
_TIME = re.compile(
    r"(2\d{3})[-/](\d\d?)[-/](\d\d?)[ T]+(\d\d?)[:：](\d\d(?::\d\d(?:\.\d+)?)?) *(\S*)"
)
_DURATION = re.compile(r"(?:(\d+) *h)? *(?:(\d+) *m(?:in)?)? *(?:(\d+) *s)?")


def read_contest(
    path: Path, id_of: Callable[[str], str], language_id: Callable[[Node], str]
) -> Contest:
    """The functions find a problem and a language, and raise InputError if there is none."""
    root = yaml_file.load(path)
    yaml_file.check_format(root.mapping())
    fields = root.mapping(_KEYS)
    rule = _RULES[fields["rule"].choice(_RULES)] if "rule" in fields else ScoringRule.PRACTICE
    start, end = (_time(fields[key]) if key in fields else None for key in ("start", "end"))
    if start is not None and end is not None and end <= start:
        raise fields["end"].error("the end must come after the start")
    if rule is ScoringRule.OI and end is None:
        raise fields["rule"].error("this rule shows results at the end, so add `end:`")
    if rule is ScoringRule.ICPC and start is None:
        raise fields["rule"].error("this rule counts time from the start, so add `start:`")
    for key in ("freeze", "penalty"):
        if key in fields and rule is not ScoringRule.ICPC:
            raise fields[key].error("{0} has no effect without `rule: icpc`; remove it", key)
    after_end = fields["after_end"].choice(_AFTER_END) if "after_end" in fields else "closed"
    roster = _roster(fields["roster"]) if "roster" in fields else {}
    return Contest(
        title=translations(fields["title"]) if "title" in fields else {},
        points=_points(fields.get("problems"), id_of),
        rule=rule,
        start=start,
        end=end,
        freeze=_freeze(fields["freeze"], end) if "freeze" in fields else None,
        penalty_minutes=_penalty(fields["penalty"]) if "penalty" in fields else 20,
        language_rules=_language_rules(fields, language_id),
        roster=roster.pop("file", ""),
        roster_columns=roster,
        practice_after_end=after_end == "practice",
    )


def _roster(node: Node) -> dict[str, str]:
    fields = node.mapping(("file", *COLUMN_ROLES), short="file")
    for key in ("file", "name") if len(fields) > 1 else ("file",):
        if key not in fields:
            raise node.error("roster needs `{0}:`", key)
    return {key: each.text().replace("\\", "/") for key, each in fields.items()}


def _language_rules(fields: Fields, language_id: Callable[[Node], str]) -> LanguageRules:
    compilers, allowed, factors = map(fields.get, ("compilers", "languages", "time_factors"))
    return LanguageRules(
        compilers=compilers.choice(COMPILERS) if compilers else "",
        allowed=tuple(map(language_id, allowed.items())) if allowed else (),
        time_factors={
            language_id(structs.replace(node, value=name, key="time_factors")): node.number(
                0.1, 100
            )
            for name, node in (factors.mapping().items() if factors else ())
        },
    )


def _points(listing: Node | None, id_of: Callable[[str], str]) -> dict[str, float | None]:
    points: dict[str, float | None] = {}
    for item in listing.items() if listing else []:
        entries = item.mapping() if isinstance(item.value, dict) else {item.text(): None}
        for name, node in entries.items():
            try:
                id_ = id_of(name)
            except InputError as error:
                raise (node or item).error("{0}", error.reason) from None
            if id_ in points:
                raise (node or item).error("{0} is listed twice; remove one", id_)
            points[id_] = node.number() if node and not node.is_null else None
    return points


def _time(node: Node) -> float:
    """Without an offset, in this machine's time zone."""
    with suppress(ValueError, OverflowError, OSError):
        if found := _TIME.fullmatch(node.text().strip()):
            year, month, day, hour, rest, zone = found.groups()
            text = f"{year}-{month:0>2}-{day:0>2}T{hour:0>2}:{rest}{zone}"
            return datetime.fromisoformat(text).timestamp()
    examples = "2027-04-10 09:00", "2027-04-10 09:00 +08:00"
    raise node.invalid(msg("write a date and a time, such as {0} or {1}", *examples))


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
        raise node.invalid(msg("write whole minutes, such as 20m"))
    return seconds // 60


def _freeze(node: Node, end: float | None) -> float:
    if end is None:
        raise node.error("a freeze lasts until the end, so add `end:`")
    if (seconds := _seconds(node)) is not None:
        return max(0, end - seconds)
    if not _TIME.fullmatch(node.text().strip()) or _time(node) > end:
        raise node.error("freeze must be a time before the end, or how long before it, such as 1h")
    return _time(node)

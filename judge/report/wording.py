"""The cells and phrases that several reports share."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from judge.model import (
    N_,
    Text,
    Translations,
    Verdict,
    counted,
    escape_controls,
    in_locale,
    joined,
    located,
    msg,
    one_line,
    say,
)
from judge.model.evidence import Counterexample
from judge.model.message import Message, rewritten
from judge.model.report import ProblemSummary
from judge.model.result import Result
from judge.model.student import Student
from judge.model.text import shortened
from judge.model.units import format_bytes, format_seconds

_SHOWN_LINES = 30
VERDICT_NAMES = {
    "AC": N_("accepted"),
    "WA": N_("wrong answer"),
    "TLE": N_("time limit"),
    "MLE": N_("memory limit"),
    "OLE": N_("output limit"),
    "RE": N_("runtime error"),
    "CE": N_("compile error"),
    "JE": N_("judge error"),
    "SKIP": N_("not run"),
}


def full_title(title: Translations, locale: str) -> str:
    return one_line(" / ".join(dict.fromkeys([in_locale(title, locale), *title.values()])))


def limits_text(problem: ProblemSummary) -> Text:
    seconds = problem.time_limit_seconds
    time = msg("inferred time limit") if seconds is None else format_seconds(seconds)
    factors = (f"{name} ×{factor:g}" for name, factor in problem.time_factors.items())
    return joined(msg(", "), (time, *factors, format_bytes(problem.memory_limit_bytes)))


def problem_heading(problem: ProblemSummary, locale: str) -> Text:
    allowed = limits_text(problem)
    return located(problem.id, msg("{0} ({1})", full_title(problem.title, locale), allowed))


def expected(result: Result) -> Text:
    return "/".join(result.expected) or msg("any")


def points(score: float | None) -> str:
    return "" if score is None else f"{score:.2f}".rstrip("0").rstrip(".")


def headcount(number: int) -> Text:
    return counted(number, "{0} contestant", "{0} contestants")


def distinct_names(students: Sequence[Student]) -> list[str]:
    """A name that is shared comes with the student number."""
    counts = Counter(each.name for each in students)
    return [each.label if counts[each.name] > 1 else each.name for each in students]


def list_columns(students: Sequence[Student]) -> list[dict[str, str]]:
    """Each student's number and class by heading. A column that is empty for all is left out."""
    rows = [{N_("student number"): e.id or "", N_("class"): e.class_name} for e in students]
    used = {heading for row in rows for heading, text in row.items() if text}
    return [{heading: text for heading, text in row.items() if heading in used} for row in rows]


def why_text(why: Translations, locale: str) -> Text:
    """A setter's explanation on one line. As in a message's template, backticks mark code."""
    return Message(" ".join(in_locale(why, locale).split()).replace("{", "{{").replace("}", "}}"))


def split_at_code(text: Text, locale: str) -> list[str]:
    """Words and code in turn. A backtick in an argument, such as an output, marks nothing."""

    def masked(part: Text) -> Text:
        return escape_controls(part).replace("`", "\0") if isinstance(part, str) else part

    parts = re.split("`([^`\n]+)`", say(rewritten(text, masked), locale))
    return [escape_controls(each.replace("\0", "`")) for each in parts]


def verdict_counts(results: Iterable[Result]) -> list[Text]:
    verdicts = Counter(result.verdict for result in results)
    return [msg("{0} {1}", verdicts[each], each) for each in Verdict if verdicts[each]]


def texts_of(found: Counterexample) -> dict[str, str]:
    texts = {N_("input"): found.input, N_("expected"): found.expected, N_("got"): found.got}
    kept = (label for label, text in texts.items() if text or label == "input")
    return {label: shortened(texts[label], _SHOWN_LINES) for label in kept}

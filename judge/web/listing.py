"""A submission's source as numbered lines, with the findings that belong to each."""

import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygments
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.token import Text, _TokenType

from judge.model import escape_controls
from judge.model.explanation import Finding
from judge.report.markup import lexer_for

_MAX_LINES = 3000
# Of this thread's CPU time. Some texts take a lexer seconds; what is left then has no colours.
_COLOURING_SECONDS = 0.06


class Line(NamedTuple):
    html: Markup
    findings: list[Finding]


def listing(source: str, file_name: str, findings: Sequence[Finding]) -> list[Line]:
    """The last line holds all beyond the limit. A finding that quotes another file is left out."""
    html, written = _coloured(source, file_name), source.split("\n")
    placed = [each for each in findings if _quotes(each, written)]
    return [
        Line(Markup(line), [each for each in placed if each.line == number])
        for number, line in enumerate(html.removesuffix("\n").split("\n", _MAX_LINES - 1), 1)
    ]


@lru_cache(maxsize=64)  # a submission's page is made again when its verdict comes
def _coloured(source: str, file_name: str) -> str:
    text = escape_controls(source).removesuffix("\n") + "\n"
    return pygments.format(_tokens(text, file_name), HtmlFormatter(nowrap=True))


def _quotes(finding: Finding, lines: list[str]) -> bool:
    if not finding.line or not 0 < finding.line <= len(lines):
        return False
    # A long line is quoted only in part.
    start = " ".join(finding.code.split())[:40]
    return bool(start) and " ".join(lines[finding.line - 1].split()).startswith(start)


def _tokens(text: str, file_name: str) -> Iterator[tuple[_TokenType, str]]:
    tokens = lexer_for(text, file_name).get_tokens_unprocessed(text)
    done, deadline = 0, time.thread_time() + _COLOURING_SECONDS
    for _, kind, value in tokens:
        yield kind, value
        done += len(value)
        if time.thread_time() > deadline:
            break
    yield Text, text[done:]

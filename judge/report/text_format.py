"""The report for a terminal or a pipe."""

import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.model import Text, Verdict, escape_controls, in_locale, located, msg, say
from judge.model.result import Result
from judge.report.explanation import items_of
from judge.report.view import Block, Bullets, Explanation, Heading, Item, Row, Section, Table, View

_BOLD, _RED, _GREEN, _YELLOW = "1", "1;31", "32", "33"
_RIGHT_ALIGNED = (
    "time",
    "memory",
    "score",
    "points",
    "tests",
    "rank",
    "total",
    "penalty",
    "mean",
    "present",
    "share",
    "out of",
)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_DETAIL_LINES = 30
_Cell = Callable[[Text, str], str]


def cell(text: Text, locale: str) -> str:
    return escape_controls(say(text, locale)).replace("\n", "\\n").replace("\t", " ")


def cells_of(
    rows: Sequence[Row], locale: str, convert: _Cell = cell, names: Mapping[str, str] = {}
) -> tuple[list[list[str]], list[str]]:
    """The headings and then the rows, and the side that each column keeps to."""
    headings = [convert(names[e], locale) if e in names else say(msg(e), locale) for e in rows[0]]
    sides = ["right" if name in _RIGHT_ALIGNED or name.isdigit() else "left" for name in rows[0]]
    cells = [[convert(text, locale).strip() for text in row.values()] for row in rows]
    return [headings, *cells], sides


def aligned(
    rows: Sequence[Row], locale: str, convert: _Cell = cell, names: Mapping[str, str] = {}
) -> str:
    """Without tabulate, whose import would be a fifth of a quick command's time."""
    table, sides = cells_of(rows, locale, convert, names)
    widths = [max(_width(top) + 2, *map(_width, rest)) for top, *rest in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])

    def padded(text: str, width: int, side: str) -> str:
        gap = " " * (width - _width(text))
        return gap + text if side == "right" else text + gap

    return "\n".join("  ".join(map(padded, row, widths, sides)).rstrip() for row in table)


def _width(text: str) -> int:
    if (shown := _COLOUR.sub("", text)).isascii():
        return len(shown)
    from wcwidth import wcswidth

    return max(wcswidth(shown), 0)


def render(view: View, colour: bool = False) -> str:
    layout = _Layout(view.locale, colour)
    good = view.passed() and not view.report.errors
    parts = ["\n".join(layout.lines(block)) for block in view.blocks(brief=True)]
    summary = layout.line(view.summary(), _GREEN if good else _RED)
    return "\n\n".join([*filter(None, parts), summary]) + "\n"


def first_block(view: View, colour: bool) -> str:
    """As `render` starts."""
    return "\n".join(_Layout(view.locale, colour).lines(next(view.blocks(brief=True)))) + "\n"


class _Layout(NamedTuple):
    locale: str
    colour: bool

    def line(self, text: Text, code: str = "") -> str:
        shown = cell(text, self.locale)
        return f"\x1b[{code}m{shown}\x1b[0m" if self.colour and code else shown

    def indented(self, text: Text, prefix: str) -> str:
        return textwrap.indent(escape_controls(say(text, self.locale)), prefix)

    def lines(self, block: Block) -> Iterator[str]:
        match block:
            case Heading(text):
                yield self.line(text, _BOLD)
            case Table(rows, if_empty, title, results, legend, names):
                yield from [self.line(title, _BOLD)] if title else []
                shown: list[Row] = [{key: self.line(row[key]) for key in row} for row in rows]
                for row, result in zip(shown, results, strict=False):
                    row["verdict"] = self.line(result.verdict, _colour_of(result))
                names = {key: self.line(name) for key, name in names.items()}
                yield (
                    aligned(shown, self.locale, convert=say, names=names)
                    if rows
                    else self.line(if_empty)
                )
                if legend:
                    yield "\n" + textwrap.fill(self.line(legend), 100, break_on_hyphens=False)
            case Bullets(heading, lines, alarming) if lines:
                yield self.line(heading, _RED if alarming else _BOLD)
                yield from (f"  {self.line(each)}" for each in lines)
            case Explanation():
                yield from self._explanation(*block)
            case Section(heading, items):
                yield from [self.line(heading, _BOLD)] if heading else []
                gap = "\n\n" if any(item.texts for item in items) else "\n"
                yield gap.join("\n".join(self._item(item)) for item in items)

    def _item(self, item: Item) -> Iterator[str]:
        yield self.line(item.title, _RED if item.failed else "")
        yield from (self.indented(text, "  ") for text in (item.diff, *item.notes) if text)
        for label, text in item.texts.items():
            yield "  " + self.line(msg("{0}:", msg(label))).capitalize()
            yield self.indented(text, "    ")
        yield from [self.indented(item.table, "  ")] if item.table else []

    def _explanation(self, result: Result, text: Text, command: str | None) -> Iterator[str]:
        verdict = self.line(result.verdict, _colour_of(result))
        outcome = located(verdict, self.line(text))
        yield say(located(self.line(result.solution), outcome), self.locale)
        if result.details:
            lines = result.details.split("\n")
            if len(lines) > _DETAIL_LINES:
                lines[_DETAIL_LINES - 10 : -9] = ["[…]"]
            yield self.indented("\n".join(line[:300] for line in lines), "  | ")
        for item in items_of(result, self.locale):
            yield textwrap.indent("\n".join(self._item(item)), "  ")
        if diagnosis := result.diagnosis:
            match = msg("This matches a known wrong approach ({0}):", diagnosis.solution)
            yield "  " + self.line(match)
            yield self.indented(in_locale(diagnosis.why, self.locale), "    ")
            if diagnosis.counterexample:
                yield "  " + self.line(msg("{0}:", msg("Counterexample")))
                yield self.indented(diagnosis.counterexample, "    ")
        if command:
            yield "  " + self.line(located(msg("For the smallest input that it fails"), command))


def _colour_of(result: Result) -> str:
    if not result.as_expected:
        return _RED
    return _GREEN if result.verdict is Verdict.AC else _YELLOW

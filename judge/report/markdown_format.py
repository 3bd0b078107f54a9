"""The report for an issue, a wiki or a CI summary."""

import html
import re
from collections.abc import Iterator
from functools import partial

from tabulate import tabulate

from judge.model import Text, escape_controls, located, msg
from judge.report.explanation import items_of
from judge.report.text_format import cell, cells_of
from judge.report.view import Block, Bullets, Explanation, Heading, Item, Section, Table, View
from judge.report.wording import split_at_code, why_text

_SPECIAL = re.compile(r"[\\`*\[\]|~$#@]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|:(?=//)|(?<=www)\.")


def escaped(text: Text, locale: str) -> str:
    parts = enumerate(cell(each, locale) for each in split_at_code(text, locale))
    # A backtick would end the code early, and a bar would end a table's cell.
    return "".join(f"`{e}`" if n % 2 and not {*e} & {*"`|"} else _plain(e) for n, e in parts)


def _plain(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", html.escape(text, quote=False))


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{escape_controls(text)}\n{fence}"


def render(view: View) -> str:
    line = partial(escaped, locale=view.locale)
    parts = [part for block in view.blocks(brief=False) for part in _parts(block, view.locale)]
    label = line(msg("{0}:", msg("Error")))
    parts += [f"**{label}** {line(each)}" for each in view.report.errors]
    return "\n\n".join([*parts, line(view.summary())]) + "\n"


def _parts(block: Block, locale: str) -> Iterator[str]:
    line = partial(escaped, locale=locale)
    match block:
        case Heading(text):
            yield f"## {line(text)}"
        case Table(rows, if_empty, title, _, legend, names):
            yield from [f"## {line(title)}"] if title else []
            yield _table(*cells_of(rows, locale, escaped, names)) if rows else line(if_empty)
            yield from [line(legend)] if legend else []
        case Bullets(heading, lines, _) if lines:
            yield f"### {line(heading)}"
            yield "\n".join(f"- {line(each)}" for each in lines)
        case Section(heading, items):
            yield f"### {line(heading)}"
            for item in items:
                yield from _item(item, locale)
        case Explanation(result, text, command):
            yield f"### {line(result.solution)}"
            yield line(located(result.verdict, text))
            yield from [fenced(result.details)] if result.details else []
            for item in items_of(result, locale):
                yield from _item(item, locale)
            if found := result.diagnosis:
                why = why_text(found.why, locale)
                yield line(msg("Known wrong approach ({0}): {1}", found.solution, why))
                yield from [fenced(found.counterexample)] if found.counterexample else []
            if command:
                yield line(msg("{0}:", msg("For the smallest input that it fails")))
                yield fenced(command)


def _item(item: Item, locale: str) -> Iterator[str]:
    yield from (escaped(each, locale) for each in (item.title, *item.notes))
    yield from [fenced(item.diff)] if item.diff else []
    for label, text in item.texts.items():
        yield from (escaped(msg("{0}:", msg(label)), locale).capitalize(), fenced(text))
    yield from [fenced(item.table)] if item.table else []


def _table(cells: list[list[str]], sides: list[str]) -> str:
    return tabulate(cells, "firstrow", "pipe", disable_numparse=True, colalign=sides)

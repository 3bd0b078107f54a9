"""Finds formulas, images, tags and code in Markdown, where CommonMark would misread them."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from judge.formats.statements.formulas import Formula, formula_at
from judge.formats.statements.tags import ALLOWED, TAG, attributes_of, element_names, unescaped

# Wider than CommonMark: the path may hold spaces, and be followed by a size such as =200x.
_IMAGE = (
    r"!\[(?P<caption>(?:\\.|[^][\\]|\[[^][]*+\])*+)\]\(\s*+"
    r"(?P<path><[^<>\n]*+>|(?:\\.|[^()\s\\]|\([^()\n]*+\)| ++(?![\"')]|=[\d%]*x))++)"
    r"(?: +=(?P<width>[\d%]*)x[\d%]*)?(?:\s++(?:\"[^\"]*+\"|'[^']*+'))?\s*+\)"
)
_START = re.compile(
    r"^[ \t>]*+(?:[-*+] |\d+[.)] )? *+(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)"
    r".*?(?:^[ \t>]*+(?P=fence)[`~]*+[ \t]*+$|\Z)"
    r"|(?P<ticks>`++)(?:(?P<code>[^\n]+?)(?<!`)(?P=ticks)(?!`))?"
    r"|(?P<comment><!--(?:(?!<!--).)*?-->)"
    r"|<(?i:pre)\b[^<>]*+>(?P<pre>(?:(?!<(?i:pre|img)\b).)*?)</(?i:pre)>"
    r"|\[\^(?P<note>[-\w]+)\]:?"
    rf"|{_IMAGE}|{TAG.pattern}|\]\([^\s()]*+\)|<https?://[^\s<>]*+>|(?P<sign>\\.|\$)",
    re.DOTALL | re.MULTILINE,
)


class Image(NamedTuple):
    caption: str  # in Markdown
    address: str
    width: str = ""

    @property
    def name(self) -> str:
        return unquote(self.address)


class Tag(NamedTuple):
    name: str  # one of ALLOWED, or "" for a comment
    closing: bool
    attributes: dict[str, str]


class Code(NamedTuple):
    text: str
    block: bool


class Note(NamedTuple):
    """A footnote's mark."""

    label: str


Element = Formula | Image | Tag | Code | Note


def split_elements(text: str) -> Iterator[tuple[str, Element | None]]:
    """The whole text in parts, each with the element that it is, if any."""
    names, done, position = element_names(text) & ALLOWED, 0, 0
    while found := _START.search(text, position):
        element, position = _element(found, names), found.end()
        if isinstance(element, Formula):
            position = element.end
        elif found["name"] and not element:
            position = found.start() + 1
        if element:
            yield from (
                (text[done : found.start()], None),
                (text[found.start() : position], element),
            )
            done = position
    yield text[done:], None


def _element(found: re.Match[str], names: set[str]) -> Element | None:
    if found["sign"]:
        formula = formula_at(found.string, found.start())
        return formula and _without_quote_marks(formula, found.string)
    if code := found["code"]:
        return Code(code[1:-1] if code.strip() and code[0] == code[-1] == " " else code, False)
    if found["path"]:
        return Image(found["caption"], address_in(found["path"]), found["width"] or "")
    if (name := (found["name"] or "").lower()) in names:
        given = attributes_of(found)
        if name == "img" and given.get("src"):
            return Image(given.get("alt", ""), given["src"].strip(), given.get("width", ""))
        return Tag(name, bool(found["closing"]), given)
    if (text := found["pre"]) is not None:
        marks = {"br": "\n", "sup": "^", "sub": "_"}
        text = TAG.sub(
            lambda e: e[0] if e["name"] not in names else "" if e[1] else marks.get(e[2], ""), text
        )
        return Code(unescaped(text).strip("\n"), True)
    if found["note"]:
        return Note(found["note"])
    return Tag("", False, {}) if found["comment"] else None


def _without_quote_marks(formula: Formula, text: str) -> Formula:
    if (
        "\n" in formula.tex
        and text[text.rfind("\n", 0, formula.start) + 1 :][:4].strip()[:1] == ">"
    ):
        return formula._replace(tex=re.sub(r"\n[ >]*>", "\n", formula.tex))
    return formula


def address_in(written: str) -> str:
    """A link's destination, without Markdown's escapes."""
    address = written[1:-1] if written.startswith("<") else written
    address = re.sub(r"&#?\w+;", lambda found: unescaped(found[0]), address)
    return re.sub(r"\\([!-/:-@[-`{-~])", r"\1", address)

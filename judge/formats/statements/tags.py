"""The HTML that a statement may hold."""

import re

TAG = re.compile(
    r"<(?P<closing>/?)(?P<name>[A-Za-z][A-Za-z0-9:]*+)"
    r"(?P<attributes>(?:\s*+[-\w:]++(?:\s*=\s*(?:\"[^\"]*+\"|'[^']*+'|[^\s\"'<>]++))?)*+)\s*/?>"
)
BLOCKS = {"p", "div", "center", "blockquote", "pre", "hr", "details", "summary", "figure"}
BLOCKS |= {"ul", "ol", "li", "dl", "dt", "dd", "figcaption", *(f"h{n}" for n in range(1, 7))}
TABLE_PARTS = {"table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th", "colgroup", "col"}
ALLOWED = BLOCKS | TABLE_PARTS | {"a", "img", "br", "wbr", "span", "font", "sub", "sup", "small"}
ALLOWED |= {"b", "strong", "i", "em", "u", "ins", "s", "del", "strike", "mark", "var", "big"}
ALLOWED |= {"code", "tt", "kbd", "samp", "ruby", "rt", "rp"}

_NEED_NO_END = {"br", "wbr", "hr", "img", "col", "center", "li", "tr", "td", "th"}
_ATTRIBUTE = re.compile(r"([-\w:]+)(?:\s*=\s*(\"[^\"]*\"|'[^']*'|[^\s\"'<>]+))?")


def element_names(text: str) -> set[str]:
    """The names that are tags in this text. Others are comparisons, as in "a<b and c>d"."""
    return _NEED_NO_END | {name.lower() for name in re.findall(r"</([\w:]+)\s*>", text)}


def attributes_of(tag: re.Match[str]) -> dict[str, str]:
    pairs = ((name.lower(), value) for name, value in _ATTRIBUTE.findall(tag["attributes"]))
    return {name: unescaped(_unquoted(value)) for name, value in pairs}


def unescaped(text: str) -> str:
    from html import unescape  # slow to load, and most statements never need it

    return unescape(text)


def _unquoted(value: str) -> str:
    return value[1:-1] if value.startswith(("'", '"')) else value.removesuffix("/")

"""Statements and source as HTML. Elements are built here; a user's tag is never copied."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

import nh3
from markdown_it.presets import commonmark
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import OptionsDict
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

from judge.formats.statements import markdown
from judge.formats.statements.elements import Code, Image, Note, Tag
from judge.formats.statements.figures import EMBEDDED, data_address
from judge.formats.statements.formulas import Formula
from judge.formats.statements.mathml import FormulaError, mathml
from judge.formats.statements.tags import ALLOWED
from judge.model import InputError, escape_controls, one_line

_MATH_ELEMENTS = {
    *("math", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle", "mphantom"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd", "mrow"),
    *("menclose", "mpadded", "mmultiscripts", "mprescripts"),
}
_MATH_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "stretchy", "symmetric", "largeop", "form"),
    *("accent", "accentunder", "width", "height", "depth", "lspace", "rspace", "voffset", "style"),
    *("linethickness", "minsize", "maxsize", "scriptlevel", "movablelimits", "notation"),
}
_ATTRIBUTES = dict.fromkeys(_MATH_ELEMENTS, _MATH_ATTRIBUTES)
_ATTRIBUTES |= {name: {"colspan", "rowspan", "style"} for name in ("td", "th")}
_ATTRIBUTES |= {"a": {"href", "title"}, "img": {"src", "alt", "width"}, "ol": {"start"}}
_ATTRIBUTES |= {"span": {"class"}}
_NUMBERS = ("colspan", "rowspan", "start")
_LEXERS = {"py": "python", "pypy": "python", "kt": "kotlin"}
_LEXERS |= dict.fromkeys(("h", "hpp", "cc", "cxx"), "cpp")
# Some lexers take quadratic time on a long line.
_LONGEST_COLOURED_LINE = 400


def prose(text: str, figures: Mapping[str, bytes] | None = None) -> Markup:
    """nh3 closes what the statement leaves open, and drops ends that would close the page's own."""
    options = OptionsDict(commonmark.make()["options"])
    html = _Renderer().render(markdown.parse(text), options, {"figures": figures or {}})
    schemes = {"http", "https", "mailto", "data"}
    html = nh3.clean(html, ALLOWED | _MATH_ELEMENTS, attributes=_ATTRIBUTES, url_schemes=schemes)
    return Markup(re.sub(r"<p>\s*</p>", "", html))


class _Renderer(RendererHTML):
    def element(self, tokens: Sequence[Token], index: int, _: OptionsDict, context: Any) -> str:
        match element := tokens[index].meta["element"]:
            case Formula(tex, display):
                with suppress(FormulaError):
                    return mathml(tex, display)
                return f"<code>{escape(tex)}</code>"
            case Image():
                return _figure(element, context["figures"], alone=len(tokens) == 1)
            case Code(text, block):
                return f"<pre>{escape(text)}</pre>" if block else f"<code>{escape(text)}</code>"
            case Note(label):
                return f"<sup>{escape(label)}</sup>"
        return _tag(element)


def _tag(tag: Tag) -> str:
    if tag.closing or tag.name in ("", "img"):
        return f"</{tag.name}>" * tag.closing
    given = tag.attributes
    kept = {
        name: given[name] for name in _NUMBERS if re.fullmatch("[0-9]{1,2}", given.get(name, ""))
    }
    if re.match("(?i)https?://", given.get("href", "")):
        kept["href"] = given["href"]
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
    return f"<{tag.name}{attributes}>"


def _figure(image: Image, figures: Mapping[str, bytes], alone: bool) -> str:
    """An image that cannot be shown leaves its description, as a link if it is on the web."""
    address = image.name if EMBEDDED.fullmatch(image.name) else ""
    with suppress(KeyError, InputError):
        address = data_address(image.name, figures[image.name])
    caption = prose(re.sub(r"(?i)!(?=\[)|<(?=img)", "", image.caption)).strip()
    caption = Markup(caption.removeprefix("<p>").removesuffix("</p>"))
    if address:
        width = f' width="{image.width}"' * bool(re.fullmatch("[0-9]{1,4}(%|px)?", image.width))
        shown = f'<img alt="{escape(caption.striptags())}" src="{address}"{width}>{caption * alone}'
    else:
        shown = f"[{caption or escape(one_line(image.name, 80))}]"
        if re.match("(?i)https?://", image.address):
            shown = f'<a href="{escape(image.address)}">{shown}</a>'
    return f'<span class="figure">{shown}</span>' if alone else shown


def lexer_for(text: str, file_name: str) -> Lexer:
    ending = PurePosixPath(file_name).suffix.lower().lstrip(".")
    try:
        lexer = get_lexer_by_name(_LEXERS.get(ending, ending))
    except ClassNotFound:
        lexer = TextLexer()
    return TextLexer() if max(map(len, text.split("\n"))) > _LONGEST_COLOURED_LINE else lexer


def coloured(text: str, file_name: str) -> Markup:
    lexer = lexer_for(text, file_name)
    return Markup(highlight(escape_controls(text), lexer, HtmlFormatter(nowrap=True)))

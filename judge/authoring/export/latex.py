"""A statement in LaTeX, which is the only kind that BAPCtools reads."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from markdown_it.token import Token
from msgspec import Struct, field
from pylatexenc.latexencode import unicode_to_latex

from judge.formats.statements.elements import Code, Element, Image, Note, Tag
from judge.formats.statements.formulas import Formula
from judge.formats.statements.markdown import parse

_ESCAPES = str.maketrans(
    {each: f"\\{each}" for each in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    | {"[": "{[}", "]": "{]}", "\xa0": "~"}
)
_COMMANDS = {
    **dict.fromkeys(("b", "strong"), "textbf"),
    **dict.fromkeys(("i", "em", "var"), "emph"),
    **dict.fromkeys(("code", "tt", "kbd", "samp"), "texttt"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("h1", "h2"), "section*"),
    **dict.fromkeys(("h3", "h4", "h5", "h6"), "subsection*"),
    "sup": "textsuperscript",
    "sub": "textsubscript",
}
_ENVIRONMENTS = {"ul": "itemize", "ol": "enumerate", "blockquote": "quote", "center": "center"}
_BREAK = "paragraph-break"
_PARAGRAPHS = {_BREAK, "p", "div", "hr", "dt", "dd", "summary", "figcaption", "caption"}
_EMPTY = {_BREAK, "br", "wbr", "hr", "img", "col", ""}
_CLOSED_BY = {"li": ("li",), "td": ("td", "th"), "th": ("td", "th"), "tr": ("td", "th", "tr")}
_DISPLAYED = re.compile(
    r"\\begin\{(equation|displaymath|(fl)?align(at)?|gather|multline|eqnarray)\b"
)
_GREEK_OR_SYMBOL = re.compile("[\u0391-\u03c9\u2190-\u22ff]")  # which pdflatex cannot read
_MAX_DEPTH = 50


class _Node(Struct):
    """An element of Markdown or of HTML, under HTML's name."""

    name: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["_Node | Element | str"] = field(default_factory=list)


def latex_from_markdown(text: str, figure_file: Callable[[str], str | None]) -> str:
    """`figure_file` gives the file of a figure, if there is one."""
    open_nodes = [_Node("")]
    for item in _items(parse(text)):
        if not isinstance(item, Tag):
            open_nodes[-1].children.append(item)
        elif item.closing:
            depths = [n for n, each in enumerate(open_nodes) if n and each.name == item.name]
            del open_nodes[max(depths, default=len(open_nodes)) :]
        elif len(open_nodes) < _MAX_DEPTH:
            while open_nodes[-1].name in _CLOSED_BY.get(item.name, ()):
                open_nodes.pop()
            open_nodes[-1].children.append(node := _Node(item.name, item.attributes))
            open_nodes += [] if item.name in _EMPTY else [node]
    return _Writer(figure_file).written(open_nodes[0]).strip()


def _items(tokens: list[Token]) -> Iterator[Element | str]:
    """A paragraph's end is a tag of its own, as HTML's elements may span paragraphs."""
    for token in tokens:
        if token.type == "element":
            yield token.meta["element"]
        elif token.type == "inline":
            yield from _items(token.children or [])
        elif token.type in ("fence", "code_block", "code_inline"):
            yield Code(token.content.removesuffix("\n"), token.type != "code_inline")
        elif token.type in ("text", "softbreak"):
            yield token.content or "\n"
        elif token.tag == "p":
            yield Tag(_BREAK, False, {})
        else:
            yield Tag(token.tag, token.nesting < 0, {k: str(v) for k, v in token.attrs.items()})


def _escaped(text: str) -> str:
    return _with_symbols_as_commands(re.sub("-(?=-)", "-{}", text.translate(_ESCAPES)))


def _with_symbols_as_commands(text: str) -> str:
    encode = partial(unicode_to_latex, unknown_char_warning=False)
    return _GREEK_OR_SYMBOL.sub(lambda found: encode(found[0]), text)


def _inside(node: _Node, names: tuple[str, ...]) -> Iterator[_Node]:
    for child in node.children:
        if isinstance(child, _Node):
            yield from [child] if child.name in names else _inside(child, names)


class _Writer:
    """`inline` is for a command's argument or a table's cell, which can hold no paragraphs."""

    def __init__(self, figure_file: Callable[[str], str | None]):
        self._figure_file = figure_file

    def written(self, item: _Node | Element | str, inline: bool = False) -> str:
        match item:
            case str():
                return _escaped(item)
            case Formula():
                return _formula(item, inline)
            case Code():
                return _code(item, inline)
            case Note():
                return rf"\textsuperscript{{{_escaped(item.label)}}}"
            case Image():
                return self._image(item)
            case _Node():
                return self._node(item, inline)
        return ""

    def _children(self, node: _Node, inline: bool) -> str:
        text = ""
        for child in node.children:
            part = self.written(child, inline)
            text = text.rstrip() + part if part.startswith("\n\n") else text + part
        return text

    def _node(self, node: _Node, inline: bool) -> str:
        name, gap = node.name, " " if inline else "\n\n"
        if name == "table":
            return gap + self._table(node) + gap
        body = self._children(node, inline or name in _COMMANDS)
        if name in _COMMANDS:
            command = rf"\{_COMMANDS[name]}{{{body}}}"
            return gap + command + gap if "section" in _COMMANDS[name] else command
        if name in _ENVIRONMENTS and body.strip() and not inline:
            body, environment = body.strip(), _ENVIRONMENTS[name]
            start = r"\item[] " if name in ("ul", "ol") and not body.startswith(r"\item") else ""
            if name == "ol" and re.fullmatch(
                "[0-9]{1,9}", first := node.attributes.get("start", "")
            ):
                start = f"\\setcounter{{enumi}}{{{int(first) - 1}}}\n{start}"
            return f"\n\n\\begin{{{environment}}}\n{start}{body}\n\\end{{{environment}}}\n\n"
        if name == "li":
            return f"{body.strip()} " if inline else f"\\item {body.strip()}\n"
        if name == "br":
            return " " if inline else "\\leavevmode\\newline{}"
        if name in ("s", "del", "strike"):  # no package for striking out can be relied on
            return _escaped("~~") + body + _escaped("~~")
        address = node.attributes.get("href", "")
        if name == "a" and address.strip("#") and _escaped(address) != body:
            return rf"{body} (\texttt{{{_escaped(address)}}})"
        return gap + (body.strip() and body.strip() + gap) if name in _PARAGRAPHS else body

    def _table(self, table: _Node) -> str:
        cells = (_inside(row, ("td", "th")) for row in _inside(table, ("tr",)))
        rows = [[self._children(cell, True).strip() for cell in row] for row in cells]
        captions = "".join(self.written(each) for each in _inside(table, ("caption",)))
        columns = "|l" * max([1, *map(len, rows)])
        lines = "".join(" & ".join(row) + " \\\\ \\hline\n" for row in rows)
        return f"{captions}\\begin{{tabular}}{{{columns}|}}\n\\hline\n{lines}\\end{{tabular}}"

    def _image(self, image: Image) -> str:
        if not (file := self._figure_file(image.name)):
            return _escaped(image.caption)
        found = re.fullmatch(r"(\d{1,4})(%?)(?:px)?", image.width)
        # A line of the statement is about 640 pixels wide.
        share = min(1, int(found[1]) / (100 if found[2] else 640)) if found else 0.6
        return rf"\includegraphics[width={share:.2f}\linewidth]{{{file}}}"


def _formula(formula: Formula, inline: bool) -> str:
    tex = re.sub(r"\n\s*\n", "\n", _with_symbols_as_commands(formula.tex.strip()))
    # MathJax has these, and LaTeX has not.
    tex = re.sub(r"\\([lg]t)(?![A-Za-z])", lambda found: "<" if found[1] == "lt" else ">", tex)
    if _DISPLAYED.match(tex):
        return f"\n{tex}\n"
    return f"\\[{tex}\\]" if formula.display and not inline else f"${tex}$"


def _code(code: Code, inline: bool) -> str:
    if code.block and not inline and r"\end{verbatim}" not in code.text:
        return f"\n\n\\begin{{verbatim}}\n{code.text}\n\\end{{verbatim}}\n\n"
    return rf"\texttt{{{_escaped(' '.join(code.text.splitlines()))}}}"

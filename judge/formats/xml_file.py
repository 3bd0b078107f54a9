"""XML that strangers wrote, streamed within limits. Every element knows its line."""

import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import TextIO
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser
from msgspec import Struct, field

from judge.formats.test_data import clean_blocks, encoding_of
from judge.formats.yaml_file import MAX_DEPTH, Node
from judge.model import N_, InputError, external, failing_as, msg
from judge.model.units import KB, MB
from judge.storage.reading import NOT_TEXT, read_blocks

# Of what is held at once: the root's children are handed over one by one.
_MAX_ELEMENTS = 200_000
_MAX_CHARACTERS = 64 * MB
_MAX_TAG_BYTES = 4 * MB
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([-\w]+)""")


class Element(Struct):
    tag: str
    attributes: dict[str, str]
    path: Path
    line: int
    children: list["Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    file: Path | None = None  # holds its text, if that was to be kept out of memory

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def all(self, route: str) -> list["Element"]:
        """Those at a route such as `assets/checker`."""
        found = [self]
        for tag in route.split("/"):
            found = [child for each in found for child in each.children if child.tag == tag]
        return found

    def first(self, route: str) -> "Element | None":
        return next(iter(self.all(route)), None)

    def needed(self, route: str) -> "Element":
        if (found := self.first(route)) is None:
            raise self.value().error("<{0}> is missing from <{1}>", route, self.tag)
        return found

    def text_at(self, route: str) -> str:
        return found.text if (found := self.first(route)) else ""

    def value(self, attribute: str | None = None) -> Node:
        """Its text or an attribute, to be checked like any other setting."""
        text = self.attributes.get(attribute, "") if attribute else self.text
        return Node(text.strip(), self.path, self.line, attribute or self.tag)


def load(path: Path) -> Element:
    root, *children = _parsed(path, _Builder(path, (), None, streams=False))
    root.children = children
    return root


def stream(path: Path, large: Collection[str], folder: Path) -> Iterator[Element]:
    """The root's children. The text of each `large` element goes to a file in the folder."""
    elements = _parsed(path, _Builder(path, large, folder, streams=True))
    next(elements)
    return elements


def _parsed(path: Path, builder: "_Builder") -> Iterator[Element]:
    """The root as it starts, then each of its children as it ends."""
    declared = _DECLARATION.match(next(read_blocks(path, KB), b""))
    if (encoding := encoding_of([path], declared[1].decode() if declared else "utf_8")) is None:
        raise InputError(NOT_TEXT, path)
    parser = DefusedXMLParser(target=builder, encoding="utf-8")
    expat = parser.parser
    builder.line = lambda: int(expat.CurrentLineNumber)
    fault = None
    try:
        with failing_as(N_("cannot unpack it: {0}"), path):
            for block in clean_blocks(path, encoding):
                builder.unparsed += len(block)
                parser.feed(block)
                if builder.unparsed > _MAX_TAG_BYTES:
                    raise builder.error(N_("a tag or a comment is too long"))
                yield from builder.take()
            parser.close()
    except DefusedXmlException:
        fault = builder.error(N_("it declares XML entities, which are not read; remove them"))
    except ParseError as error:
        text = N_(
            "bad XML ({0}), so nothing from here on is read; export it again if it is cut short, "
            "or remove any control character from this line"
        )
        fault = InputError(msg(text, external(ErrorString(error.code))), path, error.position[0])
    except InputError as error:
        fault = error
    finally:
        builder.close()
    yield from builder.take()
    if fault:
        raise fault


class _Builder:
    """The parser calls `start`, `data`, `end` and `close`."""

    def __init__(self, path: Path, large: Collection[str], folder: Path | None, streams: bool):
        self._path, self._large, self._folder, self._streams = path, large, folder, streams
        self._open: list[Element] = []
        self._ready: list[Element] = []
        self._file: TextIO | None = None
        self._files = self._elements = self._characters = 0
        self.unparsed = 0  # bytes that were fed since the parser last called
        self.line: Callable[[], int] = lambda: 1

    def error(self, template: str, *arguments: object) -> InputError:
        return InputError(msg(template, *arguments), self._path, self.line())

    def take(self) -> list[Element]:
        ready, self._ready = self._ready, []
        return ready

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) >= MAX_DEPTH:
            raise self.error(N_("nested more than {0} deep; flatten it"), MAX_DEPTH)
        if self._file:
            raise self.error(N_("<{0}> must hold only text; put it in CDATA"), self._open[-1].tag)
        self._elements += 1
        self._count(sum(map(len, attributes.values())))
        element = Element(tag, attributes, self._path, self.line())
        if len(self._open) > 1:
            self._open[-1].children.append(element)
        elif not self._open:
            self._ready.append(element)
        self._open.append(element)
        if tag in self._large and self._folder:
            self._files += 1
            element.file = self._folder / f"{tag}-{self._files}"
            self._file = element.file.open("w", encoding="utf-8", newline="")

    def data(self, text: str) -> None:
        self._count(0 if self._file or len(self._open) < 2 else len(text))
        if self._file:
            self._file.write(text)
        elif len(self._open) > 1:
            self._open[-1].pieces.append(text)

    def end(self, tag: str) -> None:
        self.close()
        element = self._open.pop()
        if len(self._open) == 1:
            self._ready.append(element)
            if self._streams:
                self._elements = self._characters = 0

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def _count(self, characters: int) -> None:
        self.unparsed = 0
        self._characters += characters
        if self._elements > _MAX_ELEMENTS or self._characters > _MAX_CHARACTERS:
            text = N_("too large: the limit for a problem is {0} elements and {1} MB, tests aside")
            raise self.error(text, _MAX_ELEMENTS, _MAX_CHARACTERS // MB)

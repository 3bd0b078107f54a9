"""What every part of the reader shares: the package's version, constants and warnings."""

import re
import shlex
from collections.abc import Collection
from pathlib import Path

from msgspec import Struct, field

from judge.formats.yaml_file import Fields, Node, suggestion
from judge.model import InputError, Text, located, msg
from judge.model.submission import Source
from judge.storage.reading import check_inside
from judge.storage.sources import read_source

_CONSTANT = re.compile(rb"\{\{([A-Za-z_]\w*(?:\.\w+)?)\}\}")


class Package(Struct):
    folder: Path
    legacy: bool
    constants: dict[bytes, bytes] = field(default_factory=dict)
    warnings: list[Text] = field(default_factory=list)
    doubts: list[Text] = field(default_factory=list)  # those warnings that `submit` shows too
    errors: list[Text] = field(default_factory=list)

    def warn_at(self, place: Node | Path | Text, template: str, *arguments: object) -> None:
        where = f"{place.path}:{place.line}" if isinstance(place, Node) else place
        if (warning := located(where, msg(template, *arguments))) not in self.warnings:
            self.warnings.append(warning)

    def add_doubt(self, warning: Text) -> None:
        self.warnings.append(warning)
        self.doubts.append(warning)

    def fields(self, node: Node | None, keys: Collection[str]) -> Fields:
        """Real packages carry obsolete keys, so an unknown one is named and passed over."""
        known = {}
        for key, value in node.mapping().items() if node else ():
            if key not in keys:
                self.warn_at(
                    value, "the key {0!r} is not supported; {1}", key, suggestion(key, keys)
                )
            elif not value.is_null:
                known[key] = value
        return known

    def substitute(self, data: bytes) -> bytes:
        return _CONSTANT.sub(lambda found: self.constants.get(found[1], found[0]), data)

    def words(self, node: Node | None) -> tuple[str, ...]:
        """Arguments, given as a list or as one string."""
        if node is None:
            return ()
        texts = [self.substitute(text.encode()).decode() for text in node.texts()]
        if isinstance(node.value, list):
            return tuple(texts)
        try:
            return tuple(shlex.split(" ".join(texts)))
        except ValueError:
            return tuple(" ".join(texts).split())

    def path(self, name: str, origin: Node) -> Path:
        """Of a file that `origin` names. It need not exist, but cannot lie outside."""
        try:
            check_inside(path := self.folder / name, self.folder)
        except InputError as error:
            raise InputError(located(name, error.reason), origin.path, origin.line) from None
        except (OSError, ValueError):
            raise origin.error("{0!r} cannot be the name of a file", name[:250]) from None
        return path

    def source(self, path: Path) -> Source:
        files = read_source(path, self.folder).files
        return Source({name: self.substitute(data) for name, data in files.items()})

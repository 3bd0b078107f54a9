"""The known languages, and which of them a source is written in."""

import re
import shlex
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache, cached_property
from pathlib import Path, PurePosixPath

from msgspec import Struct

from judge.formats import yaml_file
from judge.formats.yaml_file import Node
from judge.model import text_of
from judge.model.submission import Source
from judge.model.units import GB

PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")

_PLACEHOLDERS = (
    *("sources", "each", "entry", "program", "work", "static", "precompiled"),
    *("standard", "permissive"),
    *("memory_mb", "soft_limit_mb", "heap_mb", "young_mb", "stack_mb", "stack_kb"),
)
_FAMILIES = ("python", "c", "java", "kotlin", "other")
_LOOKS_LIKE_CPP = re.compile(rb"#\s*include\s*<(\w+|bits/.*)>|\bnamespace\b|::|\btemplate\s*<")


class Language(Struct, frozen=True):
    id: str
    name: str
    extensions: tuple[str, ...]
    run: tuple[str, ...]
    compile: tuple[str, ...] = ()
    standards: tuple[str, ...] = ()  # tried in this order
    library: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    shebang: str = ""
    family: str = "other"
    warm: bool = False
    version: tuple[str, ...] = ("--version",)
    locate: tuple[str, ...] = ()
    environment: tuple[tuple[str, str], ...] = ()
    reads: tuple[str, ...] = ()
    runtime_memory: int = 0
    exception: str = ""
    out_of_memory: str = ""
    install: str = ""

    @property
    def tools(self) -> list[str]:
        """The programs that must be installed; the first one names the version."""
        firsts = [command[0] for command in (self.compile, self.run, self.library) if command]
        return [word for word in dict.fromkeys(firsts) if not PLACEHOLDER.search(word)]

    def is_among(self, names: Collection[str]) -> bool:
        """An empty collection allows every language."""
        return not names or any(each in names for each in (self.id, *self.aliases))

    def owns(self, name: str) -> bool:
        return PurePosixPath(name).suffix.lower() in map(str.lower, self.extensions)


class LanguageRegistry:
    def __init__(self, overrides: Path | None = None):
        definitions: dict[str, dict[str, Node]] = {}
        places: dict[str, Node] = {}
        for path in filter(None, (Path(__file__).with_name("languages.yaml"), overrides)):
            fields = yaml_file.load(path).mapping()
            yaml_file.check_format(fields)
            for id_, node in fields.items():
                if id_ != "format":
                    own = node.mapping(Language.__struct_fields__[1:])
                    inherited = definitions.get(id_, {})
                    if "run" in own or "compile" in own:
                        inherited.pop("warm", None)  # a flag such as -I would defeat it
                    definitions[id_] = inherited | own
                    places[id_] = node
        self._definitions = definitions
        self.overridden = {id_ for id_, node in places.items() if node.path == overrides}
        # Ours are read on first use, as most commands need one. A workspace's mistakes show now.
        self._language = cache(lambda id_: _read(places[id_], definitions[id_]))
        for id_ in filter(self.overridden.__contains__, definitions):
            self._language(id_)
        # A workspace's claim to an extension comes before ours.
        claims = sorted(definitions, key=lambda e: definitions[e]["extensions"].path == overrides)
        self._by_extension = {e: id_ for id_ in claims for e in _endings(definitions[id_])}

    def __iter__(self) -> Iterator[Language]:
        return map(self._language, self._definitions)

    def named(self, name: str) -> Language | None:
        name = name.lower()
        if name in self._definitions:
            return self._language(name)
        return next((each for each in self if name in each.aliases), None)

    def as_declared(self, compilers: str, language: Language) -> Language:
        """As the contest whose `compilers` these are builds it, or another one in its place."""
        node = self._contests[compilers].mapping().get(language.id)
        if node is None or isinstance(node.value, str):
            return self._language(node.text()) if node else language
        return _read(node, self._definitions[language.id] | node.mapping())

    @cached_property
    def _contests(self) -> dict[str, Node]:
        return yaml_file.load(Path(__file__).with_name("compilers.yaml")).mapping()

    def of_file(self, name: str) -> Language | None:
        suffix = PurePosixPath(name).suffix
        id_ = self._by_extension.get(suffix) or self._by_extension.get(suffix.lower())
        return self._language(id_) if id_ else None

    def candidates(self, source: Source) -> list[Language]:
        """The likeliest first. There are two where `.C` may be C++, or C saved on Windows."""
        if source.language:
            return list(filter(None, [self.named(source.language)]))
        votes = Counter(filter(None, map(self.of_file, source.files)))
        if not votes:
            return []
        language = max(votes, key=lambda each: (each.id != "shell", votes[each], each.id == "cpp"))
        owned = {name: text for name, text in source.files.items() if language.owns(name)}
        for other in (self._language(k) for k, v in self._definitions.items() if "shebang" in v):
            marker = rb"(\xef\xbb\xbf)?#![^\n]*" + re.escape(other.shebang.encode())
            kin = other.shebang and other.family == language.family
            if kin and any(re.match(marker, text) for text in owned.values()):
                return [other]
        if language.id == "cpp" and all(name.endswith(".C") for name in owned):
            plain = not any(map(_LOOKS_LIKE_CPP.search, owned.values()))
            return [self._language("c"), language] if plain else [language]
        return [language]


def _read(place: Node, fields: dict[str, Node]) -> Language:
    for key in ("extensions", "run"):
        if key not in fields or fields[key].is_null:
            raise place.error("the language {0} needs `{1}:`", place.key, key)
    values: dict[str, object] = {"id": place.key, "name": place.key}
    for key, node in fields.items():
        match key:
            case "run" | "compile" | "library" | "version" | "locate":
                values[key] = _command(node)
            case "extensions":
                values[key] = _endings(fields)
            case "aliases" | "reads" | "standards":
                values[key] = node.texts()
            case "environment":
                values[key] = tuple((name, _checked(v)) for name, v in node.mapping().items())
            case "exception" | "out_of_memory":
                values[key] = _pattern(node)
            case "family":
                values[key] = node.choice(_FAMILIES)
            case "warm":
                values[key] = node.flag()
            case "runtime_memory":
                values[key] = node.size(0, 4 * GB)
            case _:
                values[key] = node.text()
    if not values.get("standards") and "{standard}" in f"{values.get('compile')}":
        raise place.error("the language {0} needs `{1}:`", place.key, "standards")
    return Language(**values)  # type: ignore[arg-type]


def _endings(fields: dict[str, Node]) -> tuple[str, ...]:
    return tuple("." + text.lstrip(".") for text in fields["extensions"].texts())


def _command(node: Node) -> tuple[str, ...]:
    if isinstance(node.value, list):
        return tuple(map(_checked, node.value))
    try:
        return tuple(shlex.split(_checked(node)))
    except ValueError as error:
        raise node.error("{0} is not a command line: {1}", node.key, text_of(error)) from None


def _checked(node: Node) -> str:
    for name in PLACEHOLDER.findall(node.text()):
        if name not in _PLACEHOLDERS:
            hint = yaml_file.suggestion(name, _PLACEHOLDERS)
            raise node.error("unknown placeholder {{{0}}}; {1}", name, hint)
    return node.text()


def _pattern(node: Node) -> str:
    try:
        return re.compile(node.text()).pattern
    except re.error as error:
        raise node.error("{0} is not a regular expression: {1}", node.key, text_of(error)) from None

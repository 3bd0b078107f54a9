"""generated.yaml: which files in tests/ the judge wrote, and from what."""

import os
from collections.abc import Iterable
from pathlib import Path

import msgspec
import yaml
from msgspec import Struct

from judge.formats import generator_function, yaml_file
from judge.formats.test_data import clean_blocks, without_dos_marks
from judge.i18n import LOCALES
from judge.model import msg, say
from judge.model.encoding import decode
from judge.model.problem import Problem, Recipe, Tool
from judge.model.submission import Source
from judge.storage.cache import digest_of, digest_of_blocks
from judge.storage.reading import check_inside, read_blocks

NAME = "generated.yaml"
FORMAT_VERSION = 2
# The origins of an input that no plan makes: a person, and the options of `judge generate`.
TYPED, SAMPLED = "typed", "sampled"

BYTES = "bytes"  # in place of an encoding

_HEADING = msg("Kept by `judge generate`. A test whose digest has changed counts as yours.")
_DIGITS = 16
_SUPPLIED = (generator_function.DRIVER, "testlib.h")


class Entry(Struct, frozen=True, omit_defaults=True):
    origin: str  # TYPED, SAMPLED, or the digest of a recipe
    input: str  # its digest
    answer: str = ""  # its digest, if the judge wrote it
    reference: str = ""  # the solution that printed the answer
    source: str = ""  # the digest of that solution, and of all else that decides what it prints
    encoding: str = "utf-8"  # in which the judge wrote the files


def file_digest(path: Path) -> str:
    """A checkout with CRLF is no edit."""
    return digest_of_blocks(without_dos_marks(read_blocks(path))).hex()[:_DIGITS]


def source_digest(source: Source) -> str:
    """The same however the files were saved, and whichever judge or workspace supplies the rest."""
    own = sorted((name, data) for name, data in source.files.items() if name not in _SUPPLIED)
    texts = [(name, (decode(data) or "").splitlines() or data) for name, data in own]
    return digest_of(msgspec.msgpack.encode(texts))[:_DIGITS]


def author_digest(problem: Problem, reference: Source) -> str:
    """Also changes with the code around the reference, and with how it gets its input."""
    added = [each.text for each in (problem.template, *problem.wrappers.values()) if each]
    sources = [reference, *map(Source, problem.includes.values())]
    sources += [problem.interactor.source] if problem.interactor else []
    settings = problem.tidy_input, problem.input_file, problem.output_file
    parts = [each.splitlines() for each in added], list(map(source_digest, sources)), settings
    return digest_of(msgspec.msgpack.encode(parts))[:_DIGITS]


def origins_of(recipes: dict[str, Recipe], programs: Iterable[Tool]) -> dict[str, str]:
    """By test, the digest of all that decides its input."""
    sources = {each.name: source_digest(each.source) for each in programs}

    def origin(recipe: Recipe) -> str:
        source = sources[recipe.command[0]] if recipe.command else ""
        parts = (recipe.text, source, *recipe.command_of(0))
        return digest_of(*map(str.encode, parts))[:_DIGITS]

    return {name: origin(recipe) for name, recipe in recipes.items()}


class Manifest:
    def __init__(self, folder: Path):
        self.path, self._tests = folder / NAME, folder / "tests"
        self.entries: dict[str, Entry] = {}
        self._first_format: dict[str, dict[str, str]] = {}
        self._digests: dict[Path, str | None] = {}
        check_inside(self.path, folder)
        if not self.path.exists():
            return
        root = yaml_file.load(self.path)
        yaml_file.check_format(root.mapping(), FORMAT_VERSION)
        fields = root.mapping(("format", "tests"))
        for name, node in fields["tests"].mapping().items() if "tests" in fields else ():
            stated = {key: each.text() for key, each in node.mapping().items()}
            if not all(part and not part.startswith(".") for part in name.split("/")):
                raise node.error("{0!r} cannot be the name of a file", name)
            check_inside(self.paths(name)[0].parent, folder)
            if "digest" in stated:
                self._first_format[name] = stated
                continue
            try:
                self.entries[name] = msgspec.convert(stated, Entry)
            except msgspec.ValidationError:
                raise node.error("this line is damaged; restore the file, or remove it") from None

    def upgrade(self, encoding: str | None) -> None:
        """Format 1 has one digest for both files of a test, taken after decoding them."""
        for name, stated in self._first_format.items():
            if all(map(Path.is_file, paths := self.paths(name))):
                texts = (b"".join(clean_blocks(path, encoding)) for path in paths)
                if digest_of(*texts)[:_DIGITS] == stated["digest"]:
                    given, answer = map(file_digest, paths)
                    self.entries[name] = Entry(
                        SAMPLED, given, answer, stated.get("reference", ""), "", encoding or BYTES
                    )

    @property
    def is_first_format(self) -> bool:
        return bool(self._first_format)

    def paths(self, name: str) -> tuple[Path, Path]:
        return self._tests / f"{name}.in", self._tests / f"{name}.ans"

    def digest(self, path: Path) -> str | None:
        if path not in self._digests:
            self._digests[path] = file_digest(path) if path.is_file() else None
        return self._digests[path]

    def wrote_input(self, name: str) -> bool:
        """And nobody has edited it."""
        entry = self.entries.get(name)
        is_made = entry is not None and entry.origin != TYPED
        return is_made and self.digest(self.paths(name)[0]) == self.entries[name].input

    def wrote_answer(self, name: str) -> bool:
        entry = self.entries.get(name)
        return entry is not None and self.digest(self.paths(name)[1]) == entry.answer

    def wrote_all_of(self, name: str) -> bool:
        given, answer = self.paths(name)
        others = (answer, given.with_suffix(".out"))[self.wrote_answer(name) :]
        return self.wrote_input(name) and not any(map(os.path.lexists, others))

    def own_files(self) -> set[Path]:
        inputs = {self.paths(name)[0] for name in self.entries if self.wrote_input(name)}
        return inputs | {self.paths(name)[1] for name in self.entries if self.wrote_answer(name)}

    def derived_files(self, planned: Iterable[str]) -> set[Path]:
        """Those that the judge may replace or remove, as they follow from the rest."""
        answers = {self.paths(name)[1] for name in self.entries if self.wrote_answer(name)}
        names = {name for name in planned if self.wrote_input(name)}
        # An answer that a person wrote needs its input, even if the plan no longer makes that.
        from_plans = (name for name, entry in self.entries.items() if entry.origin != SAMPLED)
        names |= set(filter(self.wrote_all_of, from_plans))
        return answers | {self.paths(name)[0] for name in names}


def manifest_text(entries: dict[str, Entry]) -> bytes:
    content = {"format": FORMAT_VERSION, "tests": msgspec.to_builtins(entries)}
    text = yaml.safe_dump(content, allow_unicode=True, default_flow_style=None, width=400)
    return ("".join(f"# {say(_HEADING, locale)}\n" for locale in LOCALES) + text).encode()

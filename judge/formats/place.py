"""What a reader is given, and what it gives back."""

import os
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from judge.formats import yaml_file
from judge.formats.scratch import Scratch
from judge.formats.yaml_file import Node
from judge.model import N_, Translations, failing_as
from judge.model.encoding import readable_path
from judge.model.problem import Problem
from judge.storage.reading import check_inside, is_junk


class Place(Struct, frozen=True):
    """A folder or a file that may hold problems."""

    path: Path
    names: frozenset[str]  # in the folder
    settings: Node  # its problem.yaml, which is empty if there is none
    scratch: Scratch
    unfinished: bool  # a problem may lack the tests that its generator is about to write

    @classmethod
    def at(cls, path: Path, scratch: Scratch, unfinished: bool = False) -> "Place":
        with failing_as(N_("cannot list it: {0}"), path):
            listed = os.listdir(path) if path.is_dir() else ()
        settings = Node("", path / "problem.yaml", 1)
        if "problem.yaml" in listed:
            check_inside(settings.path, path)
            settings = yaml_file.load(settings.path)
        names = frozenset(name for name in listed if not is_junk(name))
        return cls(path, names, settings, scratch, unfinished)

    @property
    def name(self) -> str:
        return readable_path(self.path.resolve().name)


class FoundContest(Struct, frozen=True, eq=False):
    name: str
    title: Translations
    hand_ins: Path | None = None


class Found(Struct, frozen=True):
    """A problem that is read on demand, so that its mistakes cost no other problem."""

    id: str
    read: Callable[[], Problem]
    contest: FoundContest | None = None
    hand_in: str = ""  # the one place for a contestant's file, without its ending
    is_plain: bool = False  # tests alone, with nothing to say where one problem ends

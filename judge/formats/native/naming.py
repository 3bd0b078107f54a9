"""File names for a problem's tests, under which our reader finds the same groups and order."""

import re
from collections.abc import Sequence

from judge.formats.native.test_files import SAMPLE_FOLDERS
from judge.formats.pairing import is_test_file
from judge.formats.search import unused_id
from judge.model.problem import Problem, Subtasks, Test
from judge.storage.reading import is_junk, natural_key

_MAX_CHARACTERS = 60


def safe_name(name: str) -> str:
    """One that every system allows, and that is not passed over as clutter."""
    safe = re.sub(r"[^\w.+-]+", "-", name).strip(".-")[:_MAX_CHARACTERS].rstrip(".")
    return safe if safe and not is_junk(safe) else "unnamed"


def folders_of(problem: Problem) -> dict[str, str]:
    """By group."""
    folders, taken = {"": ""}, set[str]()
    for rank, group in enumerate(dict.fromkeys(test.group for test in problem.tests)):
        name = safe_name(group.removeprefix("secret/"))
        # The reader takes input/ and the like for something else, and puts sample/ first.
        if is_test_file(f"{name}/1") or (rank and name.lower() in SAMPLE_FOLDERS):
            name = f"group-{name}"
        if group and (group != "secret" or isinstance(problem.scoring, Subtasks)):
            taken.add((name := unused_id(name, taken)).casefold())
            folders[group] = name
    return {"secret": ""} | folders


def names_of(problem: Problem) -> list[str]:
    """The tests' own names where they keep the order, and else numbered ones."""
    tests, folders = problem.tests, folders_of(problem)
    is_grouped = isinstance(problem.scoring, Subtasks)
    ranks = {name: rank for rank, name in enumerate(folders.values())} if is_grouped else {}

    def place(name: str) -> tuple[bool, int, list[tuple[int, str]]]:
        folder = name.rpartition("/")[0]
        return folder.lower() not in SAMPLE_FOLDERS, ranks.get(folder, 0), natural_key(name)

    def in_folders(stems: Sequence[str]) -> list[str]:
        return [
            f"{folders[e.group]}/{stem}".lstrip("/") for e, stem in zip(tests, stems, strict=True)
        ]

    own = list(map(_stem, tests))
    numbered = [f"{number}-{stem}" for number, stem in enumerate(own, 1)]
    for names in map(in_folders, (own, numbered)):
        if len(set(map(str.casefold, names))) == len(names) and names == sorted(names, key=place):
            return names
    return in_folders(numbered) if is_grouped else numbered


def _stem(test: Test) -> str:
    return safe_name(test.name.removeprefix(f"{test.group}/").removeprefix("secret/"))

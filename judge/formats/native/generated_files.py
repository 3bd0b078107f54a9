"""Putting generated files into tests/, all or none, and never over a person's."""

import filecmp
import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from judge.formats.native.manifest import Entry, Manifest, manifest_text
from judge.model import N_, InputError, failing_as, msg
from judge.model.problem import Problem
from judge.storage.reading import check_inside
from judge.storage.writing import write_atomically

_DRAFT = ".generating-"
_IN_THE_WAY = msg("nothing was written, as this is in the way of a generated file; move it")


def replace_files(
    problem: Problem,
    entries: dict[str, Entry],
    files: Mapping[Path, Path],
    obsolete: Iterable[Path],
) -> tuple[list[Path], list[Path]]:
    """`files` says where each file's content is. Returns those written and those removed."""
    tests = problem.folder / "tests"
    with failing_as(N_("cannot write it: {0}"), tests):
        for abandoned in problem.folder.glob(f"{_DRAFT}*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        # Read again, as a person may have saved a file while the tests were being built.
        manifest = Manifest(problem.folder)
        manifest.upgrade(problem.encoding)
        own = manifest.own_files()
        changed = [path for path, source in files.items() if not _holds(path, source)]
        for path in changed:
            _check_room(path, own, problem.folder)
        removed = sorted(own.intersection(obsolete))
        with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=problem.folder) as draft:
            drafts = [Path(draft, str(number)) for number in range(len(changed))]
            for path, copy in zip(changed, drafts, strict=True):
                shutil.copyfile(files[path], copy)
            # In this order, a kill leaves only missing files, which are made again.
            for path in (*removed, *changed):
                path.unlink(missing_ok=True)
            if entries != manifest.entries or manifest.is_first_format:
                write_atomically(manifest.path, manifest_text(entries))
            for path, copy in zip(changed, drafts, strict=True):
                path.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(copy, path)
    for path in removed:
        with suppress(OSError):
            os.removedirs(path.parent)
    return changed, removed


def _holds(path: Path, source: Path) -> bool:
    return path == source or (path.is_file() and filecmp.cmp(path, source, shallow=False))


def _check_room(path: Path, own: set[Path], root: Path) -> None:
    check_inside(path, root)
    if os.path.lexists(path) and path not in own:
        raise InputError(_IN_THE_WAY, path)
    folder = next(each for each in path.parents if os.path.lexists(each))
    if not folder.is_dir():
        raise InputError(_IN_THE_WAY, folder)
    if not os.access(folder, os.W_OK):
        raise InputError(msg("nothing was written, as this folder is read-only"), folder)

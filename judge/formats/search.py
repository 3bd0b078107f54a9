"""Finding every problem in a folder, an archive or a file."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NoReturn

from msgspec import structs

from judge.formats.pairing import is_settings_or_program, is_test_file
from judge.formats.place import Found, Place
from judge.formats.registry import PLAIN, Format, identify
from judge.formats.scratch import Scratch
from judge.model import N_, InputError, Warn, located, msg
from judge.model.encoding import readable_path
from judge.model.problem import Problem
from judge.storage.reading import MAX_FOLDER_DEPTH, TOO_DEEP, entries

ARCHIVES = (".zip", ".kpp", ".rar", ".7z", ".tar", ".tgz", ".gz", ".xz", ".bz2")
_MAX_ARCHIVE_DEPTH = 3
_MAX_LISTED = 8
# Subfolders that are parts of one problem's tests, not problems.
_PART = re.compile(
    r"(samples?|examples?|样例|(subtask|sub|group|batch|子任务)[-_ ]?\d+)",
    re.IGNORECASE,
)


class ProblemSearch:
    """The problems' files last until the scratch is closed."""

    def __init__(self, scratch: Scratch, warn: Warn, unfinished: bool = False):
        self._scratch, self._warn, self._unfinished = scratch, warn, unfinished

    def problems_in(self, path: Path) -> Iterator[Found]:
        """At least one. A mistake is raised when its problem is read."""
        ids: set[str] = set()
        for found in self._found(path, ()):
            id_ = unused_id(found.id, ids)
            ids.add(id_.casefold())
            yield structs.replace(found, id=id_, read=partial(self._read, found, id_, path))
        if not ids:
            examples = "1.in, 1.out", "in1.txt, out1.txt"
            message = msg("it holds no problem and no tests; name tests like {0} or {1}", *examples)
            yield self._failed(path, InputError(message, path))

    def one_problem_in(self, path: Path) -> Problem:
        """Plain tests count as one problem, in whatever folders they lie."""
        top = path if path.is_dir() else self._unpacked(path, [])
        return self._read(next(PLAIN.find(self._place(top))), readable_path(top.name), path)

    def _read(self, found: Found, id_: str, origin: Path) -> Problem:
        try:
            problem = found.read()
        except InputError as error:
            raise self._scratch.named_error(error) from None
        texts = {key: getattr(problem, key) for key in ("warnings", "doubts", "errors")}
        texts = {key: tuple(map(self._scratch.named, texts[key])) for key in texts}
        is_temporary = self._scratch.shown(problem.folder) != problem.folder
        return structs.replace(problem, id=id_, archive=origin if is_temporary else None, **texts)

    def _failed(self, path: Path, error: InputError) -> Found:
        def read() -> NoReturn:
            raise error

        return Found(readable_path(path.stem if path.is_file() else path.name), read)

    def _place(self, path: Path) -> Place:
        return Place.at(path, self._scratch, self._unfinished)

    def _found(self, path: Path, unpacked: tuple[list[int], ...]) -> Iterator[Found]:
        for inner, format_ in self._formats(path, path, 0):
            try:
                if isinstance(format_, InputError):
                    raise format_
                if format_ is not None:
                    yield from format_.find(self._place(inner))
                elif len(unpacked) >= _MAX_ARCHIVE_DEPTH:
                    message = msg("archives are nested more than {0} deep", _MAX_ARCHIVE_DEPTH)
                    raise InputError(message, inner)
                else:
                    sizes = unpacked[0] if unpacked else []
                    yield from self._found(self._unpacked(inner, sizes), (*unpacked, sizes))
            except InputError as error:
                yield self._failed(inner, error)

    def _unpacked(self, archive: Path, sizes: list[int]) -> Path:
        from judge.formats.archive import unpack

        return unpack(archive, self._scratch, earlier=sizes)

    def _formats(
        self, path: Path, root: Path, depth: int
    ) -> list[tuple[Path, Format | InputError | None]]:
        """The places that hold problems. None stands for an archive."""
        try:
            if depth > MAX_FOLDER_DEPTH:
                raise InputError(TOO_DEEP, path)
            if format_ := identify(place := self._place(path)):
                return [(path, format_)]
            if not path.is_dir():
                return [(path, None)] if depth == 0 or path.suffix.lower() in ARCHIVES else []
            listed = entries(path, root)
        except InputError as error:
            return [(path, error)]
        folders = [readable_path(each.name) for each in listed if each.is_dir()]
        if PLAIN.recognises(place) or any(is_test_file(f"{name}/1") for name in folders):
            return [(path, PLAIN)]
        inner = [e for each in listed for e in self._formats(Path(each.path), root, depth + 1)]
        is_plain = {format_ for _, format_ in inner} == {PLAIN}
        if is_plain and (len(inner) == 1 or any(map(_PART.fullmatch, folders))):
            return [(path, PLAIN)]
        unread = {Path(e.path) for e in listed if e.is_file() and is_settings_or_program(e.name)}
        for file in sorted(unread - {place for place, _ in inner}) if inner else ():
            message = msg("ignored, as it belongs to no problem")
            self._warn(located(self._scratch.shown(file), message))
        return inner


def only_one(found: Iterable[Found], name: str) -> Found:
    first, *others = islice(found, _MAX_LISTED + 1)
    if others:
        ids = ", ".join([each.id for each in (first, *others)][:_MAX_LISTED])
        ids += ", …" * (len(others) == _MAX_LISTED)
        text = N_(
            "it holds several problems ({0}); name one, as in {1}, or `judge import` them all"
        )
        raise InputError(msg(text, ids, f"{name}#{first.id}"), name)
    return first


def unused_id(wanted: str, taken: set[str]) -> str:
    """`taken` is case-folded, as Windows and macOS would see one folder."""
    id_, number = wanted, 1
    while id_.casefold() in taken:
        id_ = f"{wanted}-{(number := number + 1)}"
    return id_

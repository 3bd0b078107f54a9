"""A problem's files in Redis, each under the hash of its content."""

import hashlib
import os
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec
import redis
from msgspec import structs

from judge.model import InputError, JudgeError, msg
from judge.model.problem import Problem, Tool
from judge.model.submission import Submission
from judge.model.units import GB, MB
from judge.storage.cache import FileCache, digest_of_blocks
from judge.storage.reading import read_blocks
from judge.storage.writing import write_atomically

_KEPT_SECONDS = 7 * 24 * 3600
_CHUNK_BYTES = 4 * MB
_MAX_BYTES = 512 * MB  # of one value in Redis
_WORKER_CACHE_BYTES = 4 * GB


class MissingFileError(Exception):
    """Redis has lost a file, so the sender must publish it again."""


def _key(digest: str) -> str:
    return f"judge:file:{digest}"


def publish(client: redis.Redis, problem: Problem) -> str:
    """Uploads whatever Redis lacks. Returns the hash of the file that describes the problem."""

    def upload(read: Callable[[], Iterable[bytes]]) -> str:
        digest = digest_of_blocks(read()).hex()
        if not client.expire(_key(digest), _KEPT_SECONDS):
            draft = _key(f"draft-{os.urandom(8).hex()}")
            with client.pipeline(transaction=False) as commands:
                commands.set(draft, b"", ex=_KEPT_SECONDS)
                for number, block in enumerate(read(), 1):
                    commands.append(draft, block)
                    if number % 16 == 0:
                        commands.execute()
                commands.rename(draft, _key(digest))
                commands.execute()
        return digest

    def upload_file(path: Path) -> str:
        if path is problem.folder:
            return ""
        if path.is_file() and path.stat().st_size >= _MAX_BYTES:
            message = msg("too large: the limit for a file that goes to workers is 512 MB")
            raise InputError(message, path)
        return upload(lambda: read_blocks(path))

    # Only what judging needs. MessagePack, as JSON has no infinity for an unbounded score.
    needed = structs.replace(problem, statement={}, self_tests=(), validators=(), generator=None)
    needed = structs.replace(needed, answer_validators=(), generators=(), plan={})
    needed = structs.replace(needed, archive=None, warnings=(), doubts=(), errors=())
    description = msgspec.msgpack.encode(needed, enc_hook=upload_file)
    return upload(lambda: [description])


class ProblemCache:
    """A worker's copies. A file is fetched once, and checked once in each run of the worker."""

    def __init__(self, client: redis.Redis, folder: Path):
        self._client = client
        self._folder = folder
        self._lock = threading.Lock()
        self._problems: dict[str, tuple[Problem, list[Path]]] = {}
        self._checked: set[str] = set()
        FileCache(folder, _WORKER_CACHE_BYTES).trim(always=True)

    def problem(self, digest: str) -> Problem:
        with self._lock:
            known = self._problems.get(digest)
            if known is None or not all(map(os.path.exists, known[1])):
                known = self._problems[digest] = self._fetch_problem(digest)
            return known[0]

    def _fetch_problem(self, digest: str) -> tuple[Problem, list[Path]]:
        paths = [self._fetch(digest)]

        def local_copy(_: type, name: Any) -> Path:
            paths.append(self._fetch(name) if name else paths[0])
            return paths[-1]

        problem = msgspec.msgpack.decode(paths[0].read_bytes(), type=Problem, dec_hook=local_copy)
        programs: list[Tool | Submission] = [*problem.verdict_tools, *problem.solutions]
        check_names(name for each in programs for name in each.source.files)
        check_names(name for files in problem.includes.values() for name in files)
        check_names(name for test in problem.tests for name, _ in test.files)
        templates = filter(None, (problem.template, *problem.wrappers.values()))
        check_names(each.name for each in templates)
        check_names(filter(None, (problem.input_file, problem.output_file)))
        return problem, paths

    def _fetch(self, digest: str) -> Path:
        if not re.fullmatch("[0-9a-f]{64}", digest):
            raise JudgeError(msg("{0!r} is not a hash", digest))
        path = self._folder / digest
        with suppress(InputError, OSError):
            if digest in self._checked or digest_of_blocks(read_blocks(path)).hex() == digest:
                os.utime(path)
                self._checked.add(digest)
                return path
        write_atomically(path, self._download(digest))
        self._checked.add(digest)
        return path

    def _download(self, digest: str) -> Iterator[bytes]:
        offset, check = 0, hashlib.sha256()
        while True:
            block: Any = self._client.getrange(_key(digest), offset, offset + _CHUNK_BYTES - 1)
            check.update(block)
            offset += len(block)
            yield block
            if len(block) < _CHUNK_BYTES:
                break
        if check.hexdigest() != digest:
            self._client.delete(_key(digest))
            raise MissingFileError


def check_names(names: Iterable[str]) -> None:
    """These become files in a jail, so none may lead out of it."""
    for name in names:
        if name.startswith("/") or ".." in PurePosixPath(name).parts:
            message = msg("the job names the file {0!r}, which leads outside its folder", name)
            raise JudgeError(message)

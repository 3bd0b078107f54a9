"""Test results, cached under a digest of all that decides them."""

import os
import time
from collections.abc import Hashable
from pathlib import Path

import msgspec
from msgspec import structs

from judge.model import Text, Verdict
from judge.model.policy import Policy
from judge.model.problem import Test
from judge.model.result import TestResult
from judge.model.units import MB
from judge.storage.cache import FileCache, digest_of, digest_of_blocks
from judge.storage.reading import read_blocks

_MAX_STALE_ENTRIES = 100
_LARGE_BYTES = MB
_SETTLED_NANOSECONDS = 3 * 10**9
_Stored = tuple[Text, dict[str, TestResult]]


class ResultCache:
    def __init__(self, files: FileCache):
        self.files = files
        self.written: set[str] = set()  # by this process
        self._test_keys: dict[Hashable, str] = {}

    def test_key(self, test: Test) -> str:
        keys, version = self._test_keys, (test, version_of(test))
        return keys.get(version) or keys.setdefault(version, self._content_key(test))

    def _content_key(self, test: Test) -> str:
        paths = [test.input, test.answer, *(path for _, path in test.files)]
        settings = structs.replace(test, name="", group="", input=None, answer=None, files=())
        names = [name for name, _ in test.files]
        digests = (self._digest(path) if path else b"" for path in paths)
        return digest_of(msgspec.msgpack.encode((settings, names)), *digests)[:32]

    def _digest(self, path: Path) -> bytes:
        """A large file's is kept, as working it out takes longer than running the test."""
        _, changed_at, size = version = _file_version(path)
        # A file's times are coarse, so a new one could change again without showing it.
        if size < _LARGE_BYTES or time.time_ns() - changed_at < _SETTLED_NANOSECONDS:
            return digest_of_blocks(read_blocks(path))
        key = digest_of(os.fsencode(path), repr(version).encode())
        if (digest := self.files.get(key)) is None:
            self.files.put(key, digest := digest_of_blocks(read_blocks(path)))
        return digest


class CachedResults:
    """One program's results by test, so that changing a test reruns only that test."""

    def __init__(self, cache: ResultCache, policy: Policy, *inputs: object):
        """`inputs` are all that decides a result, apart from the test."""
        self._cache = cache
        self._key = digest_of(msgspec.msgpack.encode(inputs))
        self._known: dict[str, TestResult] = {}
        self._used: dict[str, TestResult] = {}
        self._changed = False
        self.remark: Text = ""  # on how the program was compiled
        # A wrong approach may have been judged a moment ago, for the sake of a diagnosis.
        self.is_from_this_process = self._key in cache.written
        if not policy.fresh and (stored := cache.files.get(self._key)):
            self.remark, self._known = msgspec.msgpack.decode(stored, type=_Stored)

    def get(self, test: Test) -> TestResult | None:
        if not self._known or not (result := self._known.get(key := self._cache.test_key(test))):
            return None
        self._used[key] = result
        return structs.replace(result, name=test.name)

    def put(self, test: Test, result: TestResult, version: Hashable) -> None:
        """`version` is the test's from before the run. It may have been edited since."""
        key = self._cache.test_key(test)
        if result.verdict is not Verdict.JE and version == version_of(test):
            self._used[key] = result
            self._changed = True

    def save(self) -> None:
        if self._changed:
            stale = [item for item in self._known.items() if item[0] not in self._used]
            entries = dict(stale[-_MAX_STALE_ENTRIES:]) | self._used
            self._cache.written.add(self._key)
            self._cache.files.put(self._key, msgspec.msgpack.encode((self.remark, entries)))


def version_of(test: Test) -> Hashable:
    paths = filter(None, (test.input, test.answer, *(path for _, path in test.files)))
    return tuple(map(_file_version, paths))


def _file_version(path: Path) -> tuple[int, int, int]:
    status = os.stat(path)
    return status.st_ino, status.st_ctime_ns, status.st_size

"""Test data as a solution should see it, a block at a time."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from judge.model import InputError, Text, msg
from judge.model.encoding import END_OF_FILE_MARK, read_as
from judge.model.problem import Problem
from judge.storage.reading import read_blocks

_NUMERIC = b"0123456789+-.eE \t\n"
_MARK = END_OF_FILE_MARK.encode()
_BOMS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8-sig": (codecs.BOM_UTF8,),
}
_SAMPLE_BYTES = 1024


def encoding_of(paths: Iterable[Path], declared: str = "utf_8") -> str | None:
    """The one encoding of all the files that have no BOM. None if they are not text."""
    found = read_as(b"\n" + b"\n".join(dict.fromkeys(map(_sample, paths))), declared)
    return found and codecs.lookup(found[0]).name


def _sample(path: Path) -> bytes:
    """Whole lines, from the first byte that is not plain ASCII."""
    offset = 0
    for block in read_blocks(path):
        if offset == 0 and _marked_encoding(block):
            break
        if (b"\0" in block or not block.isascii()) and (odd := re.search(rb"[^\1-\x7f]", block)):
            with path.open("rb") as file:
                file.seek(offset + odd.start())
                return b"\0" if odd[0] == b"\0" else file.read(_SAMPLE_BYTES) + file.readline()
        offset += len(block)
    return b""


def _marked_encoding(start: bytes) -> str | None:
    return next((name for name, marks in _BOMS.items() if start.startswith(marks)), None)


def clean_blocks(path: Path | None, encoding: str | None) -> Iterator[bytes]:
    """Undoes only what saving a text does. Without an `encoding`, the bytes as they are."""
    blocks = read_blocks(path) if path else iter(())
    if encoding is None:
        yield from blocks
        return
    first = next(blocks, b"")
    encoding = _marked_encoding(first) or encoding
    try:
        texts = codecs.iterdecode(chain([first], blocks), encoding)
        yield from without_dos_marks(text.encode() for text in texts)
    except UnicodeError:
        raise InputError(not_text(encoding), path) from None


def saved_blocks(blocks: Iterable[bytes], encoding: str | None) -> Iterable[bytes]:
    """From UTF-8 into `encoding`. Reading them may raise UnicodeError."""
    return codecs.iterencode(codecs.iterdecode(blocks, "utf-8"), encoding) if encoding else blocks


def as_saved(data: bytes, problem: Problem) -> bytes:
    """A generated input or answer, in the encoding of the problem's other tests."""
    try:
        return b"".join(saved_blocks([data], problem.encoding))
    except UnicodeError:
        raise InputError(not_text(f"{problem.encoding}"), problem.folder) from None


def not_text(encoding: str) -> Text:
    remedy = msg("set `encoding:` in problem.yaml to the right one, or to `bytes`")
    return msg("this data is not text in {0}; {1}", encoding, remedy)


def without_dos_marks(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """With LF in place of CRLF, and no end-of-file mark."""
    held = b""
    for block in blocks:
        block = held + block
        # What may turn out to be half a CRLF, or the final mark, waits for the next block.
        ready = max(len(block.rstrip(b"\r\n" + _MARK)), len(block) - 4096)
        if block[ready - 1 : ready + 1] == b"\r\n":
            ready -= 1
        held = block[ready:]
        if ready:
            yield _with_line_feeds(block[:ready])
    if ending := held.partition(_MARK)[0]:
        yield _with_line_feeds(ending)


def _with_line_feeds(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def input_blocks(path: Path | None, problem: Problem) -> Iterator[bytes]:
    """What a program reads. Tidying drops blanks only where they cannot be data: among numbers."""
    if not problem.tidy_input:
        return clean_blocks(path, problem.encoding)

    def blocks() -> Iterator[bytes]:
        return (block.replace(b"\r", b"\n") for block in clean_blocks(path, problem.encoding))

    numeric = not any(block.translate(None, _NUMERIC) for block in blocks())
    return with_last_newline(without_trailing_blanks(blocks()) if numeric else blocks())


def with_last_newline(blocks: Iterable[bytes]) -> Iterator[bytes]:
    last = b"\n"
    for last in filter(None, blocks):
        yield last
    if not last.endswith(b"\n"):
        yield b"\n"


def without_trailing_blanks(blocks: Iterable[bytes]) -> Iterator[bytes]:
    held: list[bytes] = []
    for block in blocks:
        kept = block.rstrip(b" \t\r")
        if kept:
            if not kept.lstrip(b" \t\r").startswith(b"\n"):
                yield from held
            held = []
            tail = block[len(kept) :]
            if b" \n" in kept or b"\t\n" in kept or b"\r\n" in kept:
                kept = b"\n".join([line.rstrip(b" \t\r") for line in kept.split(b"\n")])
            yield kept
            block = tail
        if block:
            held.append(block)


def clean_start(path: Path | None, encoding: str | None, max_bytes: int) -> bytes:
    """The whole file, or else somewhat more than `max_bytes` of it."""
    data = b""
    for block in clean_blocks(path, encoding):
        if len(data := data + block) > max_bytes:
            break
    return data


def has_cr_line_ends(path: Path) -> bool:
    """Whether its start has a CR but no LF, as old Macs saved text. The CR may also be data."""
    start = next(read_blocks(path, _SAMPLE_BYTES), b"")
    return b"\r" in start[: _SAMPLE_BYTES - 4] and b"\n" not in start


def is_blank(path: Path, encoding: str | None) -> bool:
    return not any(block.strip() for block in clean_blocks(path, encoding))

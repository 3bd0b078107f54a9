"""Laying a source out for its compiler: UTF-8 files under names that the tools accept."""

import re
from pathlib import PurePosixPath

from msgspec import Struct

from judge.languages.jvm import Outline, kotlin_entry
from judge.languages.registry import Language
from judge.model.encoding import decode
from judge.model.submission import Source
from judge.storage.reading import HEADERS

_CODING_LINE = re.compile(r"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)")
# The program's folder has no name that `python -m` could find.
_PACKAGE_STARTER = """\
import importlib.util, os, runpy, sys
here = os.path.dirname(os.path.abspath(__file__))
spec = importlib.util.spec_from_file_location("__program__", here + "/__init__.py")
sys.modules[spec.name] = package = importlib.util.module_from_spec(spec)
if os.path.exists(spec.origin):
    spec.loader.exec_module(package)
runpy.run_module("__program__." + %r, run_name="__main__", alter_sys=True)
"""


class Layout(Struct):
    files: dict[str, bytes]
    sources: list[str]
    entry: str | None  # None if a Java program has no main method
    original_names: dict[str, str]
    not_text: list[str] = []  # the sources that are passed on as bytes

    def data_files(self) -> dict[str, bytes]:
        """A program of several files may look for them in the current folder."""
        return self.files if len(self.files) > 1 else {}

    def non_code_files(self) -> dict[str, bytes]:
        code = {*self.sources, *(name for name in self.files if name.endswith(HEADERS))}
        return {name: data for name, data in self.files.items() if name not in code}

    def with_original_names(self, message: str) -> str:
        message = re.sub(r"[^\s\"'(]*\.\./program/", "", message)
        for name, original in self.original_names.items():
            pattern = rf"(?<![\w/.-])(?:\./)?{re.escape(name)}(?![\w.])"
            message = re.sub(pattern, original.replace("\\", r"\\"), message)
        return message


def lay_out(source: Source, language: Language) -> Layout:
    alone = len(source.files) == 1
    layout = Layout({}, [], None, {})
    files = dict(sorted(source.files.items()))
    sources = [name for name in files if alone or language.owns(name)]
    for name, data in files.items():
        if name in sources or name.lower().endswith(HEADERS):
            if (converted := as_utf8(data, language)) is None:
                layout.not_text.append(name)
            else:
                files[name] = converted
    outlines: dict[str, Outline] = {}
    if language.family == "java":
        from judge.languages.java import outlines_of  # only Java pays for loading the parser

        outlines = dict(zip(sources, outlines_of([files[name] for name in sources]), strict=True))
    for original, data in files.items():
        name = original
        if original in sources:
            name = _accepted_name(original, language, outlines.get(original), alone)
            if name in layout.files or (name != original and name in source.files):
                name = original
            layout.sources.append(name)
            if name != original:
                layout.original_names[name] = original
        layout.files[name] = data
    if language.family == "java":
        layout.entry = _java_entry(list(outlines.values()), source.entry)
    elif layout.sources:
        main = layout.entry = _main_file(layout, source.entry)
        if language.family == "kotlin":
            text, stem = layout.files[main].decode(errors="replace"), PurePosixPath(main).stem
            named = source.entry if source.entry not in source.files and not alone else None
            layout.entry = named or kotlin_entry(text, stem)
        elif language.family == "python" and _is_package(layout.files, main):
            layout.entry = "start-package.py"
            layout.files[layout.entry] = (_PACKAGE_STARTER % PurePosixPath(main).stem).encode()
    return layout


def _is_package(files: dict[str, bytes], main: str) -> bool:
    declared = main == "__main__.py" and "__init__.py" in files
    relative = re.search(rb"(?m)^\s*from\s+\.", files[main])
    return len(files) > 1 and "/" not in main and (declared or bool(relative))


def as_utf8(data: bytes, language: Language) -> bytes | None:
    is_python = language.family == "python"
    coding = _CODING_LINE.match(data[:400].decode("latin-1")) if is_python else None
    if (text := decode(data, coding[2]) if coding else decode(data)) is None:
        return None
    return (_CODING_LINE.sub(r"\1utf-8", text, count=1) if is_python else text).encode()


def _accepted_name(name: str, language: Language, outline: Outline | None, alone: bool) -> str:
    """A lone file gets a fixed name, so its own cannot be an option or shadow a module."""
    extension = ".py" if language.family == "python" else language.extensions[0]
    path = PurePosixPath(name)
    if language.family == "other" and path.suffix.lower() in language.extensions:
        extension = path.suffix.lower()
    if outline and outline.public_type and len(outline.public_type.encode()) < 240:
        return str(path.with_name(outline.public_type + extension))
    if alone:
        return ("Main" if outline else "main") + extension
    known = path.suffix in language.extensions
    return name if known else str(path.with_suffix(path.suffix.lower()))


def _main_file(layout: Layout, wanted: str | None) -> str:
    def rank(name: str) -> tuple[bool, ...]:
        stem = PurePosixPath(name).stem.lower()
        starts = re.search(rb"__name__\s*==|\b(fn|fun) main\s*\(", layout.files[name])
        is_wanted = layout.original_names.get(name, name) == wanted
        return is_wanted, "/" not in name, stem == "__main__", stem == "main", bool(starts)

    return max(layout.sources, key=rank)


def _java_entry(outlines: list[Outline], wanted: str | None) -> str | None:
    ranks = {}
    for each in outlines:
        for name in each.mains:
            signs = name == each.public_type, name == "Main"
            # Among several files every class is public, so the customary name decides.
            signs = signs[::-1] if len(outlines) > 1 else signs
            ranks[each.qualified(name)] = wanted in (name, each.qualified(name)), *signs
    return max(ranks, key=ranks.__getitem__, default=None)

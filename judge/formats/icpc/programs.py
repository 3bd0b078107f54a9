"""A package's validators, grader, generators and included files."""

import os
import re
from pathlib import Path

from judge.formats.icpc.package import Package
from judge.formats.yaml_file import Node, suggestion
from judge.model import InputError, msg, text_of
from judge.model.problem import Tool
from judge.model.submission import Source
from judge.storage.reading import entries
from judge.storage.sources import is_binary, with_modules

_NOT_PROGRAMS = (".h", ".hpp", ".md", ".txt", ".disabled")
_SET_ASIDE = re.compile(r"(?i)\.(py|ctd|cc|cpp|java)\.(bak|old|orig|tooslow)$")


def tools_in(package: Package, *folder_names: str) -> tuple[Tool, ...]:
    """Each file or subfolder is a program."""
    tools = []
    for folder_name in folder_names:
        for entry in entries(package.folder / folder_name, package.folder):
            path = Path(entry.path)
            if path.suffix == ".viva":
                package.warn_at(path, "VIVA validators are not supported; it is not run")
            elif is_binary(path) or _SET_ASIDE.search(path.name):
                package.warn_at(path, "ignored, as it is not a source file")
            elif path.suffix not in _NOT_PROGRAMS and (tool := _tool(package, path)):
                tools.append(tool)
    return tuple(tools)


def data_validators(package: Package, role: str) -> tuple[Tool, ...]:
    """They decide no verdict, so the submissions are judged even if they cannot be read."""
    try:
        return tools_in(package, f"{role}_validators", f"{role}_format_validators")
    except InputError as error:
        package.errors.append(msg("{0}; the data is not validated", text_of(error)))
        return ()


def output_validators(package: Package) -> tuple[Tool, ...]:
    """Either spelling of the folder is found in packages of either version."""
    path = package.folder / "output_validator"
    inner = entries(path, package.folder)
    if len(inner) == 1 and inner[0].is_dir():
        path /= inner[0].name
    tool = _tool(package, path) if inner else None
    return (tool,) if tool else tools_in(package, "output_validators")


def includes(package: Package) -> dict[str, dict[str, bytes]]:
    folders = entries(package.folder / "include", package.folder)
    return {each.name: package.source(Path(each.path)).files for each in folders if each.is_dir()}


def generator(package: Package, name: str, origin: Node, listed: Node | None) -> Tool:
    """A program that `origin` names: the `listed` files, or else the file or folder `name`."""
    if listed and listed.items():
        paths = [_named(package, f"generators/{each.text()}", each) for each in listed.items()]
        files = {name: data for e in paths for name, data in package.source(e).files.items()}
        source = Source(files, entry=paths[0].stem if paths[0].suffix == ".java" else paths[0].name)
    elif (path := _named(package, name, origin)).suffix == ".py" and path.is_file():
        # BAPCtools runs a script through a link, so it can import the modules that lie beside it.
        source = with_modules(path, package.folder, package.source)
    else:
        source = package.source(path)
    return Tool(name, source, scripted=not source.files.keys().isdisjoint(("build", "run")))


def _named(package: Package, name: str, origin: Node) -> Path:
    if not os.path.exists(path := package.path(name, origin)):
        beside = entries(path.parent, package.folder) if os.path.isdir(path.parent) else []
        hint = suggestion(path.name, [each.name for each in beside])
        raise origin.error("there is no program {0}; {1}", name, hint)
    return path


def _tool(package: Package, path: Path) -> Tool | None:
    source = package.source(path)
    if not source.files:
        return None
    scripts = [name for name in source.files if name.endswith(".ctd")]
    scripted = path.is_dir() and ("build" in source.files or "run" in source.files)
    name = str(path.relative_to(package.folder))
    if scripts and not scripted:
        translated = _from_checktestdata(source.files[scripts[0]], path)
        return Tool(name, translated, takes_arguments=False)
    return Tool(name, source, scripted=scripted)


def _from_checktestdata(script: bytes, path: Path) -> Source:
    """Translated to a Python program, so that it runs confined like any other validator."""
    from checktestdata.parser import ParserException, parse
    from checktestdata.tokenizer import tokenize

    try:
        program = parse(tokenize(script)).python_code(standalone=True)
    except Exception as error:  # the library's errors have no common class
        line = error.token.line if isinstance(error, ParserException) else None
        raise InputError(msg("bad checktestdata script: {0}", text_of(error)), path, line) from None
    return Source({"validator.py": program.encode()})

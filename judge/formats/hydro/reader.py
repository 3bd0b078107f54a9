"""A Hydro problem: as it is exported, or its test data alone."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from msgspec import structs

from judge.formats import yaml_file
from judge.formats.foreign import Reading, id_from, named_files
from judge.formats.hydro.statements import read_statements
from judge.formats.hydro.subtasks import read_tests
from judge.formats.pairing import is_settings_or_program, is_test_file
from judge.formats.place import Found, Place
from judge.formats.yaml_file import Fields, Node
from judge.model import N_, msg
from judge.model.problem import Comparison, Convention, Problem, Tool
from judge.model.submission import Source
from judge.model.units import MB
from judge.storage.reading import check_inside, read_text, walk
from judge.storage.sources import read_source

_KEYS = (
    *("type", "time", "memory", "filename", "cases", "subtasks", "checker_type", "checker"),
    *("interactor", "validator", "user_extra_files", "judge_extra_files", "langs", "multi_pass"),
    "manager",
    # These decide no verdict.
    *("detail", "score", "subType", "target", "num_processes"),
)
_BUILT_IN = {"default": Comparison("lines"), "strict": Comparison("whole_lines")}
_CONVENTIONS: dict[str, Convention] = {"kattis": "icpc", "testlib": "testlib", "lemon": "lemon"}
_CONVENTIONS |= {"hustoj": "hustoj", "qduoj": "qduoj", "syzoj": "syzoj"}
# What testlib's stock checkers accept.
_STOCK = {
    **dict.fromkeys(("wcmp", "ncmp", "icmp", "hcmp"), Comparison()),
    **dict.fromkeys(("yesno", "nyesno"), Comparison(case_sensitive=False)),
    **dict.fromkeys(("acmp", "rcmp"), Comparison(absolute_tolerance=1.5e-6)),
    "rncmp": Comparison(absolute_tolerance=1.5e-5),
    "lcmp": Comparison("line_tokens"),
    "fcmp": Comparison("whole_lines"),
    **{f"rcmp{e}": Comparison("tokens", True, *[float(f"1e-{e}")] * 2) for e in (4, 6, 9)},
    "dcmp": Comparison("tokens", True, 1e-6, 1e-6),
}
_LANGUAGES = {"c": "c", "cc": "cpp", "java": "java", "kt": "kotlin", "py": "python"}
_LANGUAGES |= {"rs": "rust", "go": "go", "js": "javascript", "bash": "shell"}
_PARTS = re.compile(r"problem\.yaml|problem.*\.md|testdata|additional_file")
# In a testlib checker's message, or in a file beside a rejection.
_OWN_SCORES = {
    "testlib": re.compile(rb'\b(score|status)\([\d%"{]'),
    "icpc": re.compile(rb"score\.txt"),
}


def find(place: Place) -> Iterator[Found]:
    about = place.settings.mapping()
    names = [
        about[key].text() for key in ("pid", "title") if key in about and not about[key].is_null
    ]
    folder = place.path.resolve()
    name = folder.parent.name if place.name == "testdata" else place.name
    yield Found(id_from(*names, name), partial(_read, place, (names or [name])[-1]))


def _read(place: Place, title: str) -> Problem:
    folder = place.path
    is_export = "problem.yaml" in place.names
    data = folder / "testdata" if is_export else folder
    names = ("config.yaml", "config.yml", "config.ini")
    path = next((data / name for name in names if (data / name).exists()), data)
    check_inside(path, folder)
    reading = Reading(folder, path, used={path})
    root = (
        _from_ini(path) if path.suffix == ".ini" else yaml_file.load(path) if path != data else None
    )
    config = reading.fields(root, _KEYS) if root else {}
    config = {key: node for key, node in config.items() if node.value != ""}
    kind = config["type"].text() if "type" in config else "default"
    if kind not in ("default", "interactive"):
        raise config["type"].error("problems of the type {0!r} are not supported", kind)
    if "multi_pass" in config and config["multi_pass"].number() > 1:
        raise config["multi_pass"].error(
            "problems of the type {0!r} are not supported", "multi_pass"
        )
    (empty := place.scratch.folder_for(data) / "empty").touch()
    tests, scoring = read_tests(data, config, reading, empty)
    comparison, programs = _programs(data, config, reading, kind == "interactive")
    stem = config["filename"].text() if "filename" in config and kind == "default" else ""
    graders = _graders(data, config.get("user_extra_files"), reading)
    _name_what_is_left(place, data, reading)
    return reading.problem(
        tests,
        comparison,
        title={"": title},
        statement=read_statements(folder, reading) if is_export else {},
        scoring=scoring,
        whole_points=not programs.keys().isdisjoint(("checkers", "interactor")),
        includes=graders,
        languages=_languages(config.get("langs")),
        **programs,
        **named_files(stem and f"{stem}.in", stem and f"{stem}.out", path),
    )


def _name_what_is_left(place: Place, data: Path, reading: Reading) -> None:
    paths = [path for _, path in walk(data, place.path) if path not in reading.used]
    reading.name_unused(paths)
    left = [e for e in paths if not is_test_file(e.name) and not is_settings_or_program(e.name)]
    if data != place.path:
        left += [place.path / name for name in sorted(place.names) if not _PARTS.fullmatch(name)]
    for path in left:
        reading.warn_at(path, "this is left out")


def _from_ini(path: Path) -> Node:
    """Vijos' form: a count, then `input|output|seconds|points|KB` for each case."""
    lines = read_text(path, MB, msg("a settings file")).split("\n")
    count = int(Node(lines[0].strip(), path, 1).number(1, len(lines) - 1 or 1))
    subtasks = []
    for number, line in enumerate([*lines[1:], ""][:count], 2):
        node = Node("", path, number)
        if len(parts := [each.strip() for each in line.split("|")]) < 4:
            raise node.error("write each case as input|output|seconds|points|KB")
        names = (
            f"{e}/{name}" if not (path.parent / name).exists() else name
            for e, name in zip(("input", "output"), parts, strict=False)
        )
        case = {
            key: structs.replace(node, value=e, key=key)
            for key, e in zip(("input", "output"), names, strict=True)
        }
        settings = {"time": f"{parts[2]}s", "score": parts[3]}
        settings |= {"memory": f"{parts[4]}k"} if parts[4:] and parts[4].isdecimal() else {}
        fields = {
            key: structs.replace(node, value=value, key=key) for key, value in settings.items()
        }
        fields["cases"] = structs.replace(node, value=[structs.replace(node, value=case)])
        subtasks.append(structs.replace(node, value=fields))
    return Node({"subtasks": Node(subtasks, path, 1)}, path, 1)


def _programs(
    data: Path, config: Fields, reading: Reading, is_interactive: bool
) -> tuple[Comparison, dict[str, Any]]:
    """The comparison, and the problem's programs under the model's names for them."""

    def named(role: str) -> Node:
        if role not in config or "file" not in (given := config[role].mapping(short="file")):
            raise (config.get(role) or Node("", reading.origin, 1)).error("`{0}:` is missing", role)
        return given["file"]

    def tool(role: str, convention: Convention) -> Tool:
        scale = "fraction_or_percent" if convention == "testlib" and role != "validator" else "auto"
        found = reading.tool(reading.file(data, named(role)), convention, points_scale=scale)
        found = _in_language(found, config[role].mapping(short="file").get("lang"))
        if (pattern := _OWN_SCORES.get(convention)) and found.source.mentions(pattern):
            text = N_("{0} may set a score in a way that only Hydro knows, which is not supported")
            reading.doubt(text, found.name)
        files = _files(data, config.get("judge_extra_files"), reading)
        files = {name: each for name, each in files.items() if not _is_compiled(name)}
        source = structs.replace(found.source, files=files | found.source.files)
        return structs.replace(found, source=source)

    programs: dict[str, Any] = {}
    if "validator" in config:
        programs["validators"] = (tool("validator", "testlib"),)
    if is_interactive:
        return Comparison(), programs | {"interactor": tool("interactor", "testlib")}
    node = config.get("checker_type")
    kind = node.choice([*_BUILT_IN, *_CONVENTIONS]) if node else "default"
    if kind in _BUILT_IN:
        return _BUILT_IN[kind], programs
    if "." not in (name := named("checker")).text() and not (data / name.text()).exists():
        return _STOCK[name.choice(_STOCK)], programs
    return Comparison(), programs | {"checkers": (tool("checker", _CONVENTIONS[kind]),)}


def _in_language(tool: Tool, language: Node | None) -> Tool:
    """Hydro's names of languages start with their files' ending."""
    if language is None or language.is_null or language.text() in ("", "auto"):
        return tool
    ending = language.text().partition(".")[0].replace("bash", "sh")
    name = f"{PurePosixPath(tool.name).stem}.{ending}"
    files = {name if each == tool.name else each: data for each, data in tool.source.files.items()}
    source = Source(files, "python2" if language.text().endswith("py2") else None)
    return structs.replace(tool, name=name, source=source)


def _files(data: Path, listing: Node | None, reading: Reading) -> dict[str, bytes]:
    paths = [reading.file(data, each) for each in (listing.items() if listing else ())]
    return {name: each for path in paths for name, each in read_source(path).files.items()}


def _is_compiled(name: str) -> bool:
    return PurePosixPath(name).suffix in (".c", ".cc", ".cpp", ".cxx", ".java", ".sh")


def _graders(data: Path, listing: Node | None, reading: Reading) -> dict[str, dict[str, bytes]]:
    """Hydro only puts the files beside a solution. A script of the setter's would compile them."""
    files = _files(data, listing, reading)
    if listing and (name := next(filter(_is_compiled, files), None)):
        text = N_(
            "{0} would change how solutions are built, which is not supported; see `graders:`"
        )
        raise listing.error(text, name)
    return {"default": files} if files else {}


def _languages(listing: Node | None) -> tuple[str, ...]:
    names = [re.sub(r"\..*", "", each) for each in (listing.texts() if listing else ())]
    ids = [_LANGUAGES.get(name, name) for name in names]
    return tuple(dict.fromkeys([*ids, *["pypy"] * ("python" in ids)]))

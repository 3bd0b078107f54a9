"""Pairing inputs with answers, under the names that teachers and other judges give them."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import Struct

from judge.model import InputError, Warn, located, msg
from judge.model.encoding import readable_path
from judge.model.message import and_more
from judge.storage.reading import is_junk, natural_key

_ROLE = r"(?P<role>input|in|output|out|answer|ans)"
_FORMS = (
    r"(?P<name>.+)\.(?P<role>in|out|ans)(\.txt)?",
    rf"{_ROLE}[-_. ]?(?P<name>\d.*|)\.txt",
    rf"{_ROLE}[-_. ](?P<name>.+)\.txt",
    rf"(?P<name>.+?)(?:[-_. ]|(?<=\d)){_ROLE}\.txt",
)
_SETTINGS_OR_PROGRAM = re.compile(
    r"\.(ya?ml|json|toml|ini|conf|cfg|xml|cdf|properties)$"
    r"|^(check|chk|spj|tpj|upj|judge|interact|grader|manager|compile\.|execute\.|prepend|append)",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"((?:.*/)?\d+)(\.a)?")  # 01, with its answer in 01.a
_PORTABLE = re.compile(
    r'(?i)(?!(con|prn|aux|nul|(com|lpt)\d)(\.|$))[^\0-\x1f<>:"\\|?*]{1,60}(?<![. ])'
)
_ROLE_FOLDER = re.compile(rf"(?:^|(?<=/)){_ROLE}s?/$", re.IGNORECASE)


class Pair(Struct):
    name: str
    input: Path
    answer: Path | None


def is_test_file(name: str) -> bool:
    return bool(_classify(name) or (name.endswith(".a") and _BARE_NUMBER.fullmatch(name)))


def is_test_name(name: str) -> bool:
    """Whether NAME.in is a file that every system allows, and that is read as the test NAME."""
    parts = name.split("/")
    if any(is_junk(part) or not _PORTABLE.fullmatch(part) for part in parts):
        return False
    return _classify(f"{name}.in") == (name, "in") and not name.endswith((".in", ".ans", ".out"))


def is_settings_or_program(name: str) -> bool:
    """Whether leaving the file out may change a verdict."""
    return bool(_SETTINGS_OR_PROGRAM.search(name))


def pair_up(
    files: Iterable[tuple[str, Path]],
    answers_needed: bool,
    warn: Warn,
    expected: Mapping[str, Path] = {},
) -> list[Pair]:
    """`expected` are inputs, by their tests' names, that count even if they are not among these."""
    paths = {readable_path(relative): path for relative, path in files}
    is_polygon_style = any(f"{name}.a" in paths for name in paths if _BARE_NUMBER.fullmatch(name))
    inputs: dict[str, Pair] = {}
    answers: dict[str, dict[str, Path]] = {}
    strays: list[Path] = []
    for relative, path in paths.items():
        found = _classify(relative)
        if is_polygon_style and (numbered := _BARE_NUMBER.fullmatch(relative)):
            found = numbered[1], "ans" if numbered[2] else "in"
        if found is None:
            strays.append(path)
            continue
        name, role = found
        key = name.casefold()
        twin = inputs.get(key) if role == "in" else None
        rival = twin.input if twin else answers.get(key, {}).get(role)
        if rival:
            message = msg("this and {0} both belong to test {1}; remove one", rival.name, name)
            raise InputError(message, path)
        if role == "in":
            inputs[key] = Pair(name, path, None)
        else:
            answers.setdefault(key, {})[role] = path
    for name, path in expected.items():
        inputs.setdefault(name.casefold(), Pair(name, path, None))
    for key, pair in inputs.items():
        found_answers = answers.pop(key, {})
        pair.answer = found_answers.get("ans") or found_answers.get("out")
        if len(found_answers) == 2:
            message = msg("ignored, as {0} has an .ans file too", pair.name)
            warn(located(found_answers["out"], message))
        if pair.answer is None and answers_needed:
            stem = pair.name.rpartition("/")[2]
            message = msg("this input has no answer; add {0}.ans or {0}.out", stem)
            raise InputError(message, pair.input)
    for orphans in answers.values():
        orphan = next(iter(orphans.values()))
        raise InputError(msg("this answer has no input; add its .in file or remove it"), orphan)
    if strays:
        message = msg("ignored, as a test is named like 1.in and 1.ans")
        warn(located(and_more(str(strays[0]), len(strays) - 1), message))
    return sorted(inputs.values(), key=lambda pair: natural_key(pair.name))


def _classify(relative: str) -> tuple[str, str] | None:
    """The test's name, and "in", "out" or "ans"."""
    folder, slash, file = relative.rpartition("/")
    folder += slash
    role_folder = _ROLE_FOLDER.search(folder)
    if role_folder:
        folder = folder[: role_folder.start()]
    for form in _FORMS:
        if match := re.fullmatch(form, file, re.IGNORECASE):
            return folder + (match["name"] or "1"), _short(match["role"])
    if role_folder:
        return folder + file.removesuffix(".txt"), _short(role_folder["role"])
    return None


def _short(role: str) -> str:
    return {"i": "in", "o": "out", "a": "ans"}[role[0].lower()]

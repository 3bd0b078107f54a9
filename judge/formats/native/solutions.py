"""The folder solutions/, and what `solutions:` expects of each."""

from collections.abc import Collection
from pathlib import Path

from judge.formats import yaml_file
from judge.formats.native.tools import as_declared
from judge.formats.yaml_file import Fields, Node, translations
from judge.model import Text, Verdict, located, msg
from judge.model.encoding import readable_path
from judge.model.submission import Expectation, Submission
from judge.storage.reading import entries, walk
from judge.storage.sources import is_binary, read_source

_KEYS = ("expect", "output", "why", "counterexample", "score", "language", "entry")
EXPECTABLE = [each.value for each in Verdict if each not in (Verdict.JE, Verdict.SKIP)]


def read_solutions(
    folder: Path, listing: Node | None, groups: Collection[str], warnings: list[Text]
) -> tuple[Submission, ...]:
    listed = listing.mapping() if listing else {}
    paths: dict[str, Path] = {}
    for entry in entries(folder / "solutions", folder):
        name, path = readable_path(entry.name), Path(entry.path)
        # A folder is one program, unless problem.yaml speaks of the files in it.
        if entry.is_dir() and any(key.startswith(f"{name}/") for key in listed):
            paths |= {f"{name}/{readable_path(inner)}": file for inner, file in walk(path, folder)}
        else:
            paths[name] = path
    for name, node in listed.items():
        if name not in paths:
            hint = yaml_file.suggestion(name, paths) if paths else msg("add the file")
            raise node.error("solutions/{0} is listed but missing; {1}", name, hint)
    solutions = []
    for name, path in paths.items():
        if name not in listed and is_binary(path):
            warnings.append(located(path, msg("ignored, as it is not a source file")))
        elif name in listed or path.suffix.lower() != ".md":
            fields = listed[name].mapping(_KEYS) if name in listed else {}
            source = as_declared(read_source(path, folder), fields)
            expectation = _expectation(listed[name], fields, groups) if fields else Expectation()
            solutions.append(Submission(name, source, expectation, is_example=True))
    return tuple(sorted(solutions, key=lambda each: Verdict.AC not in each.expectation.verdicts))


def _verdicts(node: Node) -> tuple[Verdict, ...]:
    return tuple(Verdict(each.choice(EXPECTABLE)) for each in node.items() or [node])


def _by_group(node: Node, known: Collection[str]) -> dict[str, tuple[Verdict, ...]]:
    groups = {}
    for name, each in node.mapping().items():
        if name not in known:
            raise each.error("{0!r} is not a group; {1}", name, yaml_file.suggestion(name, known))
        groups[name] = _verdicts(each)
    return groups


def _expectation(entry: Node, fields: Fields, known: Collection[str]) -> Expectation:
    verdicts: tuple[Verdict, ...] = (Verdict.AC,)
    groups = {}
    if (node := fields.get("expect")) and isinstance(node.value, dict):
        groups = _by_group(node, known)
        failures = (each for own in groups.values() for each in own if each is not Verdict.AC)
        may_pass = all(Verdict.AC in own for own in groups.values())
        verdicts = (Verdict.AC,) * may_pass + tuple(dict.fromkeys(failures))
    elif node:
        verdicts = _verdicts(node)
    if Verdict.AC not in verdicts and "why" not in fields:
        raise entry.error("the wrong approach {0} has no `why:`; say what is wrong", entry.key)
    if "output" in fields and Verdict.WA not in verdicts:
        raise fields["output"].error("`output:` names a wrong answer, so add `expect: WA`")
    score = fields["score"].number() if "score" in fields else None
    counterexample = fields["counterexample"].text() if "counterexample" in fields else ""
    return Expectation(
        verdicts=verdicts,
        groups=groups,
        output=fields["output"].text() if "output" in fields else None,
        score=None if score is None else (score, score),
        why=translations(fields["why"]) if "why" in fields else {},
        counterexample=counterexample.rstrip(),
    )

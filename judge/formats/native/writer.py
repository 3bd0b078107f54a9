"""The one writer of our own format."""

import io
import math
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from judge.formats.native.losses import check_writable
from judge.formats.native.naming import folders_of, names_of, safe_name
from judge.formats.native.reader import FORMAT_VERSION
from judge.formats.native.solutions import EXPECTABLE
from judge.formats.native.test_files import SAMPLE_FOLDERS
from judge.formats.native.validation import kept_arguments, self_test_files
from judge.formats.search import unused_id
from judge.formats.statements.figures import figures_of
from judge.i18n import LOCALES
from judge.model import Translations, Verdict, msg, say
from judge.model.problem import Comparison, Group, Kind, Limits, Problem, Subtasks, Tool
from judge.model.submission import Source, Submission
from judge.model.units import KB, MB

Files = dict[str, bytes | Path]  # by name, the content or the file to copy
_Settings = dict[str, Any]


def problem_files(problem: Problem, locale: str) -> Files:
    """Its tests must have been built. `locale` is for the words that stand in for a statement."""
    check_writable(problem)
    files: Files = {}
    missing = say(msg("Describe the problem, its input and its output here."), locale)
    settings: _Settings = {
        "format": FORMAT_VERSION,
        "title": _translated(problem.title),
        "source": problem.source,
        "statement": _translated(problem.statement) or missing,
        **_limits(problem.limits),
        "input_file": problem.input_file,
        "output_file": problem.output_file,
        "encoding": problem.encoding != "utf-8" and (problem.encoding or "bytes"),
        "tidy_input": problem.tidy_input,
        "languages": list(problem.languages),
        **({} if problem.checkers or problem.interactor else _comparison(problem)),
        **_tools(problem, files),
        **_added_code(problem, files),
        "pass_fail": problem.pass_fail and not problem.template,
        "whole_points": problem.whole_points,
        **_tests(problem, files),
        "solutions": _solutions(problem, files),
    }
    files |= problem.generator.files if problem.generator else {}
    files |= {name: e for own in self_test_files(problem).values() for name, e in own.items()}
    figures = figures_of(problem).items()
    files |= {name: data for name, data in figures if ".." not in PurePosixPath(name).parts}
    return files | {"problem.yaml": dumped(_stated(settings))}


def dumped(settings: _Settings) -> bytes:
    style: _Settings = {"allow_unicode": True, "sort_keys": False, "width": math.inf}
    yaml.dump(settings, text := io.StringIO(), _Dumper, **style)
    return text.getvalue().encode()


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _stated(settings: _Settings) -> _Settings:
    """Without the keys that have their default value."""
    return {key: each for key, each in settings.items() if each or type(each) in (int, float)}


def _translated(text: Translations) -> Translations | str:
    kept = {code: version for code, version in text.items() if version.strip()}
    return kept[""] if list(kept) == [""] else kept


def _number(number: float) -> float:
    return int(number) if number == int(number) else number


def _seconds(seconds: float | None) -> str | None:
    return f"{_number(seconds)}s" if seconds else None


def _size(size: int | None) -> str | None:
    units = ((MB, "MB"), (KB, "KB"), (1, "B"))
    return next(
        (f"{size // each}{name}" for each, name in units if size and size % each == 0), None
    )


def _limits(limits: Limits) -> _Settings:
    usual, checking = Limits(), limits.validation_seconds
    return {
        "time_limit": _seconds(limits.seconds),
        "memory_limit": _size(limits.memory_bytes),
        "output_limit": limits.output_bytes != usual.output_bytes and _size(limits.output_bytes),
        "checker_time_limit": checking != usual.validation_seconds and _seconds(checking),
    }


def _comparison(problem: Problem) -> _Settings:
    comparison = problem.tests[0].comparison
    spacing: str = comparison.spacing
    if spacing == "exact" and not problem.conventions.last_newline_optional:
        spacing = "identical"
    kinds = {"absolute": comparison.absolute_tolerance, "relative": comparison.relative_tolerance}
    return {
        "compare": spacing != Comparison().spacing and spacing,
        "ignore_case": not comparison.case_sensitive,
        "tolerance": _stated(kinds),
    }


def _declared(source: Source) -> _Settings:
    return {"language": source.language, "entry": source.entry}


def _tools(problem: Problem, files: Files) -> _Settings:
    roles = {
        "checker": next(iter(problem.checkers), None),
        "interactor": problem.interactor,
        "validator": problem.validators[0] if kept_arguments(problem) else None,
    }
    return {role: _tool(problem, role, tool, files) for role, tool in roles.items() if tool}


def _tool(problem: Problem, role: str, tool: Tool, files: Files) -> _Settings:
    if len(tool.source.files) == 1 and not tool.scripted:
        ((name, data),) = tool.source.files.items()
        files[program := role + PurePosixPath(name).suffix] = data
    else:
        files |= {f"{role}/{name}": data for name, data in tool.source.files.items()}
        program = role
    settings = {"program": program, "convention": tool.convention, **_declared(tool.source)}
    if role == "validator":
        settings["arguments"] = list((kept_arguments(problem) or {}).get("", ()))
    else:
        settings["points"] = tool.points_scale != "auto" and tool.points_scale
        settings["arguments"] = list(tool.arguments_among(problem.tests[0].checker_arguments))
    hints = role == "checker" and not problem.answers_are_outputs
    return _stated(settings) | ({"answers_are_outputs": False} if hints else {})


def _added_code(problem: Problem, files: Files) -> _Settings:
    settings: _Settings = {"graders": {}, "prepend": {}, "append": {}}
    for language, included in problem.includes.items():
        settings["graders"][language] = folder = f"graders/{safe_name(language)}"
        files |= {f"{folder}/{name}": data for name, data in included.items()}
    for language, wrapper in problem.wrappers.items():
        for key, text in (("prepend", wrapper.before), ("append", wrapper.after)):
            if text:
                settings[key][language] = name = f"{key}.{safe_name(language)}"
                files[name] = text.encode()
    if template := problem.template:
        settings["template"] = name = "template" + PurePosixPath(template.name).suffix
        files[name] = template.text.encode()
    return settings


def _tests(problem: Problem, files: Files) -> _Settings:
    if problem.kind is Kind.ANSWER:
        assert problem.tests[0].answer
        files["answer.txt"] = problem.tests[0].answer
        return {}
    named = dict(zip(names_of(problem), problem.tests, strict=True))
    entries: dict[str, _Settings] = {}
    for name, test in named.items():
        paths = {f"tests/{name}.in": test.input, f"tests/{name}.ans": test.answer}
        files |= {target: path for target, path in paths.items() if path}
        points = None if test.points is None else _number(test.points)
        limits = {"time_limit": _seconds(test.seconds), "memory_limit": _size(test.memory_bytes)}
        entries[name] = _stated({"points": points, **limits})
        if test.sample != (name.rpartition("/")[0].lower() in SAMPLE_FOLDERS):
            entries[name]["sample"] = test.sample
    groups, folders, arguments = {}, folders_of(problem), kept_arguments(problem) or {}
    for group in problem.scoring.groups if isinstance(problem.scoring, Subtasks) else ():
        members = {name: test for name, test in named.items() if test.group == group.name}
        groups[folders[group.name]] = _group(group, folders, [entries[name] for name in members])
        if (own := arguments.get(group.name, ())) != arguments.get("", ()):
            groups[folders[group.name]]["validator_arguments"] = list(own)
    if problem.scoring is None and not any(test.sample and test.points for test in problem.tests):
        _drop_equal_points([entries[name] for name in named if not named[name].sample], 100, "sum")
    return {"groups": groups, "tests": {name: entry for name, entry in entries.items() if entry}}


def _group(group: Group, folders: dict[str, str], entries: list[_Settings]) -> _Settings:
    """What all its tests have in common moves from their entries to its own."""
    _drop_equal_points(entries, group.points or 0, group.aggregation)
    settings = {
        "points": _number(group.points or 0),
        "score": group.aggregation in ("sum", "max") and group.aggregation,
        "depends": [folders[each] for each in group.requires if each in folders],
        "capped_by": [folders[each] for each in group.capped_by],
    }
    for key in ("time_limit", "memory_limit"):
        if len({each.get(key) for each in entries}) == 1:
            settings[key] = [each.pop(key, None) for each in entries][-1]
    return _stated(settings)


def _drop_equal_points(entries: list[_Settings], total: float, aggregation: str) -> None:
    usual = total / len(entries) if aggregation == "sum" and entries else total
    if all(each.get("points") == usual for each in entries):
        for each in entries:
            del each["points"]


def _solutions(problem: Problem, files: Files) -> _Settings:
    listed, taken = {}, set[str]()
    for solution in problem.solutions:
        name, own = safe_name(PurePosixPath(solution.name).name), solution.source.files
        if len(own) == 1 and name.casefold() not in taken and PurePosixPath(name).suffix:
            files[f"solutions/{name}"] = next(iter(own.values()))
        else:
            name = unused_id(PurePosixPath(name).stem, taken)
            files |= {f"solutions/{name}/{inner}": data for inner, data in own.items()}
        taken.add(name.casefold())
        listed[name] = _stated(
            _expectation(solution, folders_of(problem)) | _declared(solution.source)
        )
    return {name: entry for name, entry in listed.items() if entry}


def _verdicts(verdicts: Sequence[str]) -> list[str] | str:
    return list(map(str, verdicts)) if verdicts[1:] else str(verdicts[0])


def _expectation(solution: Submission, folders: dict[str, str]) -> _Settings:
    expectation = solution.expectation
    verdicts = [each.value for each in expectation.verdicts if each in EXPECTABLE] or EXPECTABLE
    why = expectation.why
    if not why and Verdict.AC not in verdicts:
        why = {
            each: say(msg("Its setter filed it as {0}.", solution.name), each) for each in LOCALES
        }
    lowest, highest = expectation.score or (None, None)
    by_group = {folders[name]: _verdicts(own) for name, own in expectation.groups.items()}
    return {
        "expect": by_group or (verdicts != [Verdict.AC] and _verdicts(verdicts)),
        "output": expectation.output,
        "score": _number(lowest) if lowest is not None and lowest == highest else None,
        "why": _translated(why),
        "counterexample": expectation.counterexample,
    }

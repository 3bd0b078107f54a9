"""The reader for our own format."""

import codecs
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, get_args

from msgspec import structs

from judge.formats import yaml_file
from judge.formats.limits import memory_limit, unit_doubts
from judge.formats.native.manifest import Manifest
from judge.formats.native.plan import TestPlan, read_plan
from judge.formats.native.scoring import scored
from judge.formats.native.self_tests import read_self_tests
from judge.formats.native.solutions import read_solutions
from judge.formats.native.test_files import (
    answered_by,
    check_own_answers,
    choose_reference,
    deciding_files,
    find_tests,
    in_encoding,
    no_answer,
    reference_tool,
)
from judge.formats.native.tools import (
    answers_are_outputs,
    checker_arguments,
    for_tools,
    own_file,
    read_graders,
    read_tools,
    validator_arguments,
)
from judge.formats.place import Found, Place
from judge.formats.test_data import encoding_of, has_cr_line_ends, is_blank
from judge.formats.yaml_file import Fields, Node, translations
from judge.model import N_, InputError, Text, Verdict, located, msg
from judge.model.completion import Template, wrapper
from judge.model.encoding import readable_path
from judge.model.message import and_more
from judge.model.problem import (
    Comparison,
    Conventions,
    Kind,
    Limits,
    Problem,
    Spacing,
    Test,
)
from judge.model.submission import MAX_SOURCE_BYTES, Submission
from judge.model.units import GB
from judge.storage.reading import NOT_TEXT, entries, read_text

KEYS = (
    *("title", "statement", "source", "time_limit", "memory_limit", "output_limit", "solutions"),
    *("compare", "ignore_case", "tolerance", "checker", "interactor", "validator"),
    *("checker_time_limit", "groups", "input_file", "output_file", "template", "encoding"),
    *("tidy_input", "format", "tests", "pass_fail", "whole_points", "graders", "prepend", "append"),
    *("languages", "reference"),
)
FORMAT_VERSION = 2

_SPACINGS: dict[str, Spacing] = {name: name for name in get_args(Spacing)} | {"identical": "exact"}


CONVENTIONS = Conventions(
    checker_scores="optional",
    partial_verdict=Verdict.WA,
    has_convention_key=True,
    rejected_answer_is_error=True,
    valid_input_codes=(0, 42),
    last_newline_optional=True,
    upper_c_may_be_c=True,
    prefers_pypy=False,
    has_unmarked_python2=False,
    unknown_language_is_error=True,
    figure_folder="",
)


def find(place: Place) -> Iterator[Found]:
    yield Found(place.name, partial(read, place))


def read(place: Place) -> Problem:
    folder, root, unfinished = place.path, place.settings, place.unfinished
    yaml_file.check_format(root.mapping(), FORMAT_VERSION)
    fields = root.mapping(KEYS)
    for key in ("title", "statement"):
        if key not in fields:
            raise root.error("`{0}:` is missing; every problem needs a title and a statement", key)
    warnings: list[Text] = []
    doubts: list[Text] = []
    tools = read_tools(folder, fields)
    plan, manifest = read_plan(folder, fields.get("tests")), Manifest(folder)
    derived = manifest.derived_files(plan.recipes)
    found = find_tests(
        folder, plan, manifest, derived, (lambda _: None) if unfinished else warnings.append
    )
    if not unfinished:
        check_own_answers(found, plan, manifest)
    kind, tests = _tests(folder, fields, found, unfinished and plan.function is not None)
    encoding = _encoding(folder, fields.get("encoding"), deciding_files(tests, derived), doubts)
    tests = in_encoding(encoding, tests, plan, manifest, derived)
    if kind is Kind.ANSWER or (kind is Kind.PROGRAM and "checker" not in fields):
        _check_answers(kind, tests, encoding, warnings)
    tidy = _tidies_input(fields.get("tidy_input"), encoding)
    doubts += _line_end_doubts(tests, tidy) if encoding and kind is not Kind.ANSWER else ()
    doubts += unit_doubts(fields.get("time_limit"), fields.get("memory_limit"))
    template = None
    if node := fields.get("template"):
        if kind is not Kind.PROGRAM:
            raise node.error("a template needs tests/ and no interactor")
        kind, template = Kind.COMPLETION, _template(own_file(folder, node, "template"))
    groups = dict.fromkeys([*_declared_groups(fields), *(e.group for e in tests if e.group)])
    solutions = read_solutions(folder, fields.get("solutions"), groups, warnings)
    for each in solutions if template else ():
        if len(each.source.files) == 1 and not each.source.as_text():
            raise InputError(NOT_TEXT, folder / "solutions" / each.name)
    if not (reference := choose_reference(solutions, fields.get("reference"), manifest)):
        message = msg("no accepted solution confirms the answers; add one to solutions/")
        warnings.append(located(folder, message))
    tests, scoring = scored(tests, plan, fields, unfinished)
    problem = Problem(
        id=place.name,
        folder=folder,
        conventions=_conventions(fields),
        encoding=encoding,
        tidy_input=tidy,
        kind=kind,
        title=translations(fields["title"]),
        statement=translations(fields["statement"]),
        source=fields["source"].text() if "source" in fields else "",
        limits=_limits(fields),
        tests=tests,
        comparison=_comparison(fields),
        generator=plan.function,
        generators=(*plan.programs.values(), *([reference_tool(reference)] if reference else ())),
        plan=plan.recipes,
        has_tests_folder=True,
        reference=reference.name if reference else "",
        solutions=solutions,
        checkers=(tools["checker"],) if "checker" in tools else (),
        interactor=tools.get("interactor"),
        validators=(tools["validator"],) if "validator" in tools else (),
        answers_are_outputs=answers_are_outputs(fields),
        scoring=scoring,
        template=template,
        wrappers=_wrappers(folder, fields),
        includes=read_graders(folder, fields.get("graders")),
        languages=fields["languages"].texts() if "languages" in fields else (),
        pass_fail=_is_pass_fail(fields),
        whole_points="whole_points" in fields and fields["whole_points"].flag(),
        input_file=_file_name(fields.get("input_file")),
        output_file=_file_name(fields.get("output_file")),
        doubts=tuple(doubts),
    )
    generates = unfinished or plan.recipes or plan.function or manifest.entries
    tests = _with_answers(problem, plan, reference, bool(generates))
    problem = for_tools(structs.replace(problem, tests=tests), validator_arguments(fields))
    self_tests = tuple(read_self_tests(problem, reference, warnings.append)) if tests else ()
    return structs.replace(problem, self_tests=self_tests, warnings=(*doubts, *warnings))


def _is_pass_fail(fields: Fields) -> bool:
    return "template" in fields or ("pass_fail" in fields and fields["pass_fail"].flag())


def _conventions(fields: Fields) -> Conventions:
    identical = "compare" in fields and fields["compare"].choice(_SPACINGS) == "identical"
    scores = "ignored" if _is_pass_fail(fields) else "optional"
    return structs.replace(CONVENTIONS, checker_scores=scores, last_newline_optional=not identical)


def _limits(fields: Fields) -> Limits:
    readers: dict[str, tuple[str, Callable[[Node], Any]]] = {
        "time_limit": ("seconds", Node.seconds),
        "memory_limit": ("memory_bytes", memory_limit),
        "output_limit": ("output_bytes", lambda node: node.size(1, 4 * GB)),
        "checker_time_limit": ("validation_seconds", Node.seconds),
    }
    return Limits(**{name: read(fields[k]) for k, (name, read) in readers.items() if k in fields})


def _comparison(fields: Fields) -> Comparison:
    for key in ("compare", "ignore_case", "tolerance"):
        if key in fields and ("checker" in fields or "interactor" in fields):
            raise fields[key].error(
                "{0} has no effect beside a checker or interactor; remove it", key
            )
    node = fields.get("compare")
    spacing = _SPACINGS[node.choice(_SPACINGS)] if node else "tokens"
    tolerances, kinds = {}, ("absolute", "relative")
    if node := fields.get("tolerance"):
        given = node.mapping(kinds) if isinstance(node.value, dict) else dict.fromkeys(kinds, node)
        tolerances = {name: each.number() for name, each in given.items()}
    ignore_case = "ignore_case" in fields and fields["ignore_case"].flag()
    return Comparison(spacing, not ignore_case, *map(tolerances.get, kinds))


def _tests(
    folder: Path, fields: Fields, found: list[Test], may_be_empty: bool
) -> tuple[Kind, tuple[Test, ...]]:
    comparison = _comparison(fields)
    interactive = "interactor" in fields
    names = [entry.name for entry in entries(folder, folder)]
    if answer := next((folder / name for name in names if name.lower() == "answer.txt"), None):
        if found or interactive:
            message = msg("a problem has answer.txt or tests/, not both; remove one")
            raise InputError(message, answer)
        return Kind.ANSWER, (Test("answer", None, answer, comparison=comparison),)
    if not found and not may_be_empty:
        remedy = msg("add answer.txt, or tests/1.in with tests/1.ans")
        remedy = msg("write tests with `judge generate`") if "generator.py" in names else remedy
        message = msg("there is nothing to judge against; {0}", remedy)
        raise InputError(message, folder / "problem.yaml")
    # Groups run in the order in which they are declared, so each follows those that it needs.
    order = {name: rank for rank, name in enumerate(_declared_groups(fields))}
    found = sorted(found, key=lambda test: (not test.sample, order.get(test.group, 0)))
    checking = {"comparison": comparison, "checker_arguments": checker_arguments(fields)}
    tests = tuple(structs.replace(test, **checking) for test in found)
    return Kind.INTERACTIVE if interactive else Kind.PROGRAM, tests


def _declared_groups(fields: Fields) -> list[str]:
    return list(fields["groups"].mapping()) if "groups" in fields else []


def _with_answers(
    problem: Problem, plan: TestPlan, reference: Submission | None, is_asked_to: bool
) -> tuple[Test, ...]:
    """Where no test is generated, a missing answer is more likely a lost file than a request."""
    if reference and is_asked_to and problem.uses_answers:
        return tuple(e if e.answer else answered_by(reference, e) for e in problem.tests)
    if problem.needs_answers and (lacking := [e for e in problem.tests if not e.answer]):
        raise no_answer(lacking[0], plan, reference is not None)
    return problem.tests


def _encoding(
    folder: Path, node: Node | None, paths: list[Path], warnings: list[Text]
) -> str | None:
    if node and node.text().lower() == "bytes":
        return None
    if node:
        try:
            "a".encode(node.text())  # unlike a look-up, this refuses codecs such as base64
        except (LookupError, ValueError):
            hint = yaml_file.suggestion(node.text(), ("utf-8", "gb18030", "utf-16-le", "bytes"))
            raise node.invalid(hint) from None
        return codecs.lookup(node.text()).name
    found = encoding_of(paths)
    if found != "utf-8":
        reading = msg("as {0}", found.upper()) if found else msg("as plain bytes, not as text")
        key = f"encoding: {found or 'bytes'}"
        text = N_("the tests are read {0}; add `{1}` to confirm it, or name the right encoding")
        warnings.append(located(folder / "problem.yaml", msg(text, reading, key)))
    return found


def _tidies_input(node: Node | None, encoding: str | None) -> bool:
    if node and node.flag() and encoding is None:
        raise node.error("tidy_input cannot change tests that are read as bytes; remove it")
    return bool(node and node.flag())


def _line_end_doubts(tests: tuple[Test, ...], tidy: bool) -> list[Text]:
    paths = (path for test in tests for path in (None if tidy else test.input, test.answer) if path)
    if not (found := list(filter(has_cr_line_ends, paths))):
        return []
    message = msg("a CR alone ends no line here; if it should, save the file with LF or CRLF")
    return [located(and_more(str(found[0]), len(found) - 1), message)]


def _check_answers(
    kind: Kind, tests: tuple[Test, ...], encoding: str | None, warnings: list[Text]
) -> None:
    empty = [test.answer for test in tests if test.answer and is_blank(test.answer, encoding)]
    if empty and kind is Kind.ANSWER:
        raise InputError(msg("the answer is empty; write the expected answer here"), empty[0], 1)
    if empty and len(empty) == len(tests):
        raise InputError(msg("the answer is empty; write the expected output here"), empty[0], 1)
    message = msg("the answer is empty, so only no output passes")
    warnings += [located(path, message) for path in empty[:3]]


def _file_name(node: Node | None) -> str | None:
    if node and not re.fullmatch(r"[^/\\\0.][^/\\\0]{0,60}", node.text()):
        raise node.error("{0} must be a plain file name, such as sum.in", node.key)
    return node.text() if node else None


def _wrappers(folder: Path, fields: Fields) -> dict[str, Template]:
    parts: dict[str, dict[str, str]] = {}
    for key in ("prepend", "append"):
        for language, node in fields[key].mapping().items() if key in fields else ():
            text = read_text(own_file(folder, node, key), MAX_SOURCE_BYTES, msg("a source file"))
            parts.setdefault(language, {})[key] = text
    return {name: wrapper(e.get("prepend", ""), e.get("append", "")) for name, e in parts.items()}


def _template(path: Path) -> Template:
    text = read_text(path, MAX_SOURCE_BYTES, msg("a source file"))
    blanks = list(re.finditer(r"_{5,}", text))
    if len(blanks) != 1:
        line = text.count("\n", 0, blanks[1].start()) + 1 if blanks else None
        message = msg("a template needs exactly one blank: five or more underscores")
        raise InputError(message, path, line)
    return Template(readable_path(path.name), text[: blanks[0].start()], text[blanks[0].end() :])

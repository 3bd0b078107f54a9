"""The inputs that the validator must reject, and the outputs that test the checker."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import structs

from judge.formats.native.test_files import answered_by, group_of
from judge.model import InputError, Warn, located, msg
from judge.model.encoding import readable_path
from judge.model.problem import Kind, Problem, SelfTest, Test
from judge.model.submission import Submission
from judge.storage.reading import walk

INVALID_INPUTS = "invalid_inputs"
OUTPUT_FOLDERS = {"wrong_outputs": False, "valid_outputs": True}


def read_self_tests(
    problem: Problem, reference: Submission | None, warn: Warn
) -> Iterator[SelfTest]:
    yield from _invalid_inputs(problem)
    for folder, valid in OUTPUT_FOLDERS.items():
        files = _files(problem, folder)
        if files and problem.interactor:
            warn(located(problem.folder / folder, msg("ignored, as the problem is interactive")))
            continue
        outputs = {e[: -len(".out")]: path for e, path in files.items() if e.endswith(".out")}
        for name, path in files.items():
            stem, _, ending = name.rpartition(".")
            if stem not in outputs or ending not in ("in", "ans", "out"):
                message = msg("name an output NAME.out, and its input NAME.in")
                raise InputError(message, path)
        for name, output in outputs.items():
            given, answer = files.get(f"{name}.in"), files.get(f"{name}.ans")
            test = _checked_against(problem, f"{folder}/{name}", given, answer, output)
            if test.answer is None and reference:
                test = answered_by(reference, test)
            yield SelfTest(test, output, valid)


def _files(problem: Problem, folder: str) -> dict[str, Path]:
    found = walk(problem.folder / folder, problem.folder)
    return {readable_path(name): path for name, path in found}


def _invalid_inputs(problem: Problem) -> Iterator[SelfTest]:
    """One in a group's folder is invalid for that group, and any other for every group."""
    groups = {test.group: test.validator_arguments for test in problem.tests}
    for name, path in _files(problem, INVALID_INPUTS).items():
        own = group_of(name)
        meant = {own: groups[own]} if own and own in groups else groups
        distinct = {arguments: group for group, arguments in meant.items()}
        for arguments, group in distinct.items():
            group = group if len(set(groups.values())) > 1 else ""
            test = Test(f"{INVALID_INPUTS}/{name}", path, None, group)
            yield SelfTest(structs.replace(test, validator_arguments=arguments), None, valid=False)


def _checked_against(
    problem: Problem, name: str, given: Path | None, answer: Path | None, output: Path
) -> Test:
    usual = problem.tests[-1]
    if problem.kind is Kind.ANSWER:
        return structs.replace(usual, name=name, answer=answer or usual.answer)
    if given is None:
        raise InputError(msg("this output has no input; add {0}.in", output.stem), output)
    return structs.replace(usual, name=name, input=given, answer=answer, recipe=None)

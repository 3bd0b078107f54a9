"""Where each test's input and answer come from: tests/, the plan, or the reference solution."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import structs

from judge.formats.native.manifest import BYTES, TYPED, Manifest, origins_of
from judge.formats.native.plan import TestPlan
from judge.formats.pairing import pair_up
from judge.formats.yaml_file import Node, suggestion
from judge.model import InputError, Warn, clauses, located, msg
from judge.model.message import and_more
from judge.model.problem import Recipe, Test, Tool
from judge.model.submission import Submission
from judge.storage.reading import walk

SAMPLE_FOLDERS = ("sample", "samples")

EDITED_BY_HAND = msg(
    "written or edited by hand, so it takes the place of the plan's; remove one of them"
)

_FOR_AN_EARLIER_INPUT = msg(
    "written by hand before its input's plan changed; remove it, or let `judge generate` check it"
)
_OUTDATED = msg("this is out of date, and is not used; `judge generate` brings tests/ up to date")


def group_of(name: str) -> str:
    return name.partition("/")[0] if "/" in name else ""


def new_test(name: str, given: Path | None, answer: Path | None = None) -> Test:
    return Test(name, given, answer, group_of(name), group_of(name).lower() in SAMPLE_FOLDERS)


def find_tests(
    folder: Path, plan: TestPlan, manifest: Manifest, derived: set[Path], warn: Warn
) -> list[Test]:
    """A file that the judge wrote counts only while what it was made from is unchanged."""
    by_hand = {name: path for name, path in walk(folder / "tests", folder) if path not in derived}
    expected = {name: manifest.paths(name)[0] for name in plan.recipes}
    origins, typed = origins_of(plan.recipes, plan.programs.values()), set(by_hand.values())
    tests = []
    for pair in pair_up(by_hand.items(), False, warn, expected):
        entry, test = manifest.entries.get(pair.name), new_test(pair.name, pair.input, pair.answer)
        is_current = pair.input in derived and entry and entry.origin == origins[pair.name]
        if pair.input not in typed and not is_current:
            test = structs.replace(test, input=None, recipe=plan.recipes[pair.name])
        elif not pair.answer and entry and (answer := manifest.paths(pair.name)[1]) in derived:
            fits = manifest.digest(pair.input) == entry.input
            test = structs.replace(test, answer=answer if fits else None)
        tests.append(test)
    outdated = derived - {path for test in tests for path in (test.input, test.answer)}
    planned = set(map(str.casefold, plan.recipes))
    edited = [e.input for e in tests if e.input in typed and e.name.casefold() in planned]
    for paths, text in ((sorted(outdated), _OUTDATED), (edited, EDITED_BY_HAND)):
        if paths:
            warn(located(and_more(str(paths[0]), len(paths) - 1), text))
    return tests


def deciding_files(tests: Sequence[Test], derived: set[Path]) -> list[Path]:
    """Those whose encoding is the problem's. The ones that can be made again follow them."""
    paths = (path for test in tests for path in (test.input, test.answer))
    return [path for path in paths if path and path not in derived]


def in_encoding(
    encoding: str | None,
    tests: Sequence[Test],
    plan: TestPlan,
    manifest: Manifest,
    derived: set[Path],
) -> tuple[Test, ...]:
    """Without the files that the judge wrote in another encoding, which would be misread."""
    others = {name for name, e in manifest.entries.items() if e.encoding != (encoding or BYTES)}

    def current(test: Test) -> Test:
        if test.answer in derived:
            test = structs.replace(test, answer=None)
        if test.input in derived:
            test = structs.replace(test, input=None, recipe=plan.recipes[test.name])
        return test

    return tuple(current(test) if test.name in others else test for test in tests)


def check_own_answers(tests: Sequence[Test], plan: TestPlan, manifest: Manifest) -> None:
    """A person's answer to a planned test may no longer fit once the plan has changed."""
    if answered := [e for e in tests if e.recipe and e.answer and e.name in manifest.entries]:
        origins = origins_of(plan.recipes, plan.programs.values())
        for test in answered:
            if manifest.entries[test.name].origin not in (TYPED, origins[test.name]):
                raise InputError(_FOR_AN_EARLIER_INPUT, test.answer)


def choose_reference(
    solutions: Sequence[Submission], named: Node | None, manifest: Manifest
) -> Submission | None:
    """The one that answered last time goes on, so that a new solution changes no answer."""
    if named:
        return accepted_named(solutions, named.text(), named.path, named.line)
    accepted = {each.name: each for each in solutions if each.is_accepted}
    names = (*(entry.reference for entry in manifest.entries.values()), *accepted)
    return next((accepted[name] for name in names if name in accepted), None)


def accepted_named(
    solutions: Sequence[Submission], name: str, place: Path, line: int | None = None
) -> Submission:
    accepted = {each.name: each for each in solutions if each.is_accepted}
    if name not in accepted:
        message = msg("{0} is not an accepted solution; {1}", name, suggestion(name, accepted))
        raise InputError(message, place, line)
    return accepted[name]


def reference_tool(reference: Submission) -> Tool:
    return Tool(f"solutions/{reference.name}", reference.source)


def answered_by(reference: Submission, test: Test) -> Test:
    recipe = structs.replace(test.recipe or Recipe(), solution=reference_tool(reference).name)
    return structs.replace(test, answer=None, recipe=recipe)


def no_answer(test: Test, plan: TestPlan, has_reference: bool) -> InputError:
    own = msg("this input has no answer; add {0}.ans or {0}.out", test.name.rpartition("/")[2])
    if has_reference:
        return InputError(clauses(own, msg("or let `judge generate` write it")), test.input)
    remedy = msg("an accepted solution in solutions/ would write it")
    if test.input:
        return InputError(clauses(own, remedy), test.input)
    return plan.settings[test.name][0].error("test {0} has no answer; {1}", test.name, remedy)

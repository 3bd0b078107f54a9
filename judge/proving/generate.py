"""Writing tests from a problem's generator."""

import random
import re
from contextlib import ExitStack
from pathlib import Path

import yaml
from msgspec import Struct

from judge.formats import yaml_file
from judge.formats.test_data import clean_blocks
from judge.grading.machine import Context
from judge.i18n import LOCALES
from judge.model import InputError, Observer, Text, counted, located, msg, say
from judge.model.problem import Problem
from judge.proving.generator import GeneratedInput, Generator, GeneratorRequest
from judge.proving.new_tests import TestFolder
from judge.proving.oracle import Oracle
from judge.proving.runnable import accepted_solutions
from judge.storage.cache import digest_of
from judge.storage.reading import check_inside
from judge.storage.writing import write_atomically

_TRIES_PER_TEST = 20
MANIFEST = "generated.yaml"
_HEADING = msg("Kept by `judge generate`. A test whose digest has changed counts as yours.")


class GenerateOptions(Struct, frozen=True):
    count: int
    seed: int
    max_size: int | None
    reference: str | None
    group: str | None


def generate_tests(context: Context, options: GenerateOptions, observer: Observer) -> Text:
    """Returns a line that says what was written."""
    problem = context.problem
    if problem.generator is None:
        message = msg("there is no generator.py; `judge new ID --kind program` shows one")
        raise InputError(message, problem.folder)
    folder = TestFolder(problem, options.group)
    manifest = Manifest(problem, folder)
    reference = options.reference or next((each.name for each in accepted_solutions(problem)), None)
    prefix = f"{folder.prefix}seed{options.seed}-"
    replaceable = set(manifest.untouched(prefix))
    # What was generated earlier may be out of date, so the solutions are not checked against it.
    trusted = tuple(test for test in problem.tests if not manifest.is_untouched(test.name))
    oracle = Oracle(context.with_problem(tests=trusted), reference)
    with ExitStack() as stack:
        cases = _distinct_cases(Generator(context, stack), options)
    if len(cases) < options.count:
        inputs = counted(len(cases), "{0} different input", "{0} different inputs")
        observer.warn(msg("the generator gave only {0}", inputs))
    observer.expect(len(cases))

    def answer(case: GeneratedInput) -> bytes:
        oracle.confirm(case.text, context.cancelled)
        observer.advance(1)
        return oracle.answer(case.text, context.cancelled)

    answers = context.machine.pool.map(cases, answer)
    written = 0
    try:
        for number, case in enumerate(cases, 1):
            name = f"{prefix}{number}"
            if name not in replaceable and folder.is_taken(name):
                kept = msg("kept, as it was written or edited by hand")
                observer.warn(located(folder.paths(name)[0], kept))
                continue
            folder.write(name, case.text, answers[number - 1])
            manifest.record(name, case.request.size, oracle.reference.name)
            replaceable.discard(name)
            written += 1
        for name in replaceable:
            manifest.remove(name)
    finally:
        manifest.save()
    place = problem.folder / "tests" / f"{prefix}*"
    tests, name = counted(written, "{0} test", "{0} tests"), oracle.reference.name
    if problem.validators:
        return msg("Wrote {0} as {1}, validated and answered by {2}.", tests, place, name)
    return msg("Wrote {0} as {1}, answered by {2}.", tests, place, name)


def _distinct_cases(generator: Generator, options: GenerateOptions) -> list[GeneratedInput]:
    """Sizes grow by a constant factor, up to the largest."""
    largest = min(options.max_size or generator.largest_size, generator.largest_size)
    seeds = random.Random(options.seed)
    cases: dict[bytes, GeneratedInput] = {}
    for number in range(1, options.count + 1):
        size = largest if number == options.count else round(largest ** (number / options.count))
        for repeat in range(_TRIES_PER_TEST):
            request = GeneratorRequest(min(size + repeat // 2, largest), seeds.getrandbits(48))
            case = generator.case(request)
            if case and cases.setdefault(case.text, case) is case:
                break
    return list(cases.values())


class Manifest:
    """Which tests `judge generate` wrote, and what they held then."""

    def __init__(self, problem: Problem, folder: TestFolder):
        self._path = problem.folder / MANIFEST
        self._folder = folder
        self._encoding = problem.encoding
        self._entries: dict[str, dict[str, str]] = {}
        check_inside(self._path, problem.folder)
        if self._path.exists():
            fields = yaml_file.load(self._path).mapping(("format", "tests"))
            yaml_file.check_format(fields)
            for name, node in fields["tests"].mapping().items() if "tests" in fields else ():
                self._entries[name] = {key: each.text() for key, each in node.mapping().items()}

    def is_untouched(self, name: str) -> bool:
        present = name in self._entries and all(map(Path.is_file, self._folder.paths(name)))
        return present and self._entries[name].get("digest") == self._digest(name)

    def untouched(self, prefix: str) -> list[str]:
        numbered = re.compile(rf"{re.escape(prefix)}\d+").fullmatch
        return [name for name in self._entries if numbered(name) and self.is_untouched(name)]

    def record(self, name: str, size: int, reference: str) -> None:
        self._entries[name] = {"size": str(size), "reference": reference}
        self._entries[name]["digest"] = self._digest(name)

    def remove(self, name: str) -> None:
        del self._entries[name]
        for path in self._folder.paths(name):
            path.unlink()

    def save(self) -> None:
        content = {"format": 1, "tests": self._entries}
        text = yaml.safe_dump(content, allow_unicode=True, default_flow_style=None, width=200)
        heading = "".join(f"# {say(_HEADING, locale)}\n" for locale in LOCALES)
        write_atomically(self._path, (heading + text).encode())

    def _digest(self, name: str) -> str:
        """Of the cleaned text, so that a checkout with CRLF is not taken for an edit."""
        texts = (b"".join(clean_blocks(path, self._encoding)) for path in self._folder.paths(name))
        return digest_of(*texts)[:16]

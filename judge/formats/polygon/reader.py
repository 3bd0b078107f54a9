"""A Polygon package, standard or full: problem.xml and the programs that it lists."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath

from msgspec import structs

from judge.formats import xml_file
from judge.formats.foreign import Reading, id_from, named_files
from judge.formats.generator_function import function_code_in
from judge.formats.place import Found, Place
from judge.formats.polygon.statements import read_statements, titles_in
from judge.formats.polygon.testset import read_plan, read_tests
from judge.formats.xml_file import Element
from judge.i18n import LOCALES
from judge.model import N_, InputError, Verdict, msg, say
from judge.model.problem import Comparison, PointsScale, Problem, Tool
from judge.model.submission import Expectation, Source, Submission
from judge.storage.reading import HEADERS, check_inside
from judge.storage.sources import read_source

_REJECTIONS = (Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RE)
_TAGS = {
    **dict.fromkeys(("main", "accepted"), (Verdict.AC,)),
    **dict.fromkeys(("wrong-answer", "presentation-error"), (Verdict.WA,)),
    **dict.fromkeys(("rejected", "failed"), _REJECTIONS),
    "time-limit-exceeded": (Verdict.TLE,),
    "memory-limit-exceeded": (Verdict.MLE,),
    "time-limit-exceeded-or-accepted": (Verdict.AC, Verdict.TLE),
    "time-limit-exceeded-or-memory-limit-exceeded": (Verdict.TLE, Verdict.MLE),
}
# By the start of a source's type. Its ending tells any other language.
_LANGUAGES = {"python.pypy3": "pypy", "python.pypy2": "python2", "python.2": "python2"}
_DATA = ("", ".txt", ".in", ".dat", ".csv", ".json")
_GRADER_LANGUAGES = ("cpp", "c", "java", "python", "kotlin")


def find(place: Place) -> Iterator[Found]:
    check_inside(path := place.path / "problem.xml", place.path)
    root = xml_file.load(path)
    id_ = id_from(root.value("short-name").text(), place.name)
    yield Found(id_, partial(_read, root, id_))


def _read(root: Element, id_: str) -> Problem:
    reading = Reading(root.path.parent, root.path)
    judging = root.needed("judging")
    if (passes := judging.value("run-count")).text() not in ("", "1"):
        raise passes.error("problems of the type {0!r} are not supported", "run-count > 1")
    programs = _Programs(root, reading)
    solutions = list(programs.solutions())
    main = next((each for each, tag in solutions if tag == "main"), None)
    sources = {
        PurePosixPath(each.value("path").text()).stem: each
        for each in root.all("files/executables/executable/source")
    }
    testset = _testset(judging, reading)
    tests, scoring = read_tests(testset, reading, sources, main.name if main else "")
    recipes = [test.recipe for test in tests if test.recipe]
    plan, generators = read_plan(testset, tests, sources), {}
    needed = {each.command[0] for each in recipes if each.command}
    for name in dict.fromkeys(each.command[0] for each in plan.values()):
        # Judging does not need a program whose tests are all in the package.
        with suppress(*() if name in needed else (InputError,)):
            generators[name] = structs.replace(programs.tool(sources[name]), name=name)
    answering = [Tool(main.name, main.source)] if main and recipes else []
    pass_fail = scoring is None and tests[0].points is None if tests else True
    scale: PointsScale = "auto" if pass_fail else "absolute"
    if judging.value("treat-points-from-checker-as-percent").text() == "true":
        scale = "percent"
    interactor = root.first("assets/interactor/source")
    files = (judging.value(each).text() for each in ("input-file", "output-file"))
    given, written = ("" if interactor or e in ("stdin", "stdout") else e for e in files)
    return reading.problem(
        tests,
        Comparison(),
        title=titles_in(root) or {"": id_},
        statement=read_statements(root, reading),
        scoring=scoring,
        pass_fail=pass_fail,
        solutions=tuple(each for each, _ in solutions),
        generator=function_code_in(reading.folder),
        generators=(*generators.values(), *answering),
        plan={name: each for name, each in plan.items() if each.command[0] in generators},
        checkers=tuple(
            programs.tool(each, scale) for each in root.all("assets/checker/source")[:1]
        ),
        interactor=programs.tool(interactor, scale) if interactor else None,
        validators=tuple(map(programs.tool, root.all("assets/validators/validator/source"))),
        includes=programs.graders(),
        **named_files(given, written, root.path),
    )


def _testset(judging: Element, reading: Reading) -> Element:
    testsets = judging.all("testset") or [judging.needed("testset")]
    chosen = next((each for each in testsets if each.value("name").text() == "tests"), testsets[0])
    for name in (each.value("name") for each in testsets if each is not chosen):
        reading.warn_at(name, "the test set {0} is left out", name.text())
    return chosen


class _Programs:
    def __init__(self, root: Element, reading: Reading):
        self._root, self._reading = root, reading
        self._resources = root.all("files/resources/file")

    def _source(self, element: Element) -> Source:
        source = read_source(self._reading.file(self._reading.folder, element.value("path")))
        kind = element.value("type").text()
        language = next((id_ for start, id_ in _LANGUAGES.items() if kind.startswith(start)), None)
        return structs.replace(source, language=language)

    def tool(self, element: Element, scale: PointsScale = "auto") -> Tool:
        """With the resources that it includes, imports or opens, at any depth."""
        source = self._source(element)
        (name,) = files = dict(source.files)
        endings = (".py",) if name.endswith(".py") else HEADERS
        paths = {PurePosixPath(each.value("path").text()): each for each in self._resources}
        unused = {p.name: each for p, each in paths.items() if p.suffix in (*endings, *_DATA)}
        while wanted := [each for each in unused if _is_used_by(each, files)]:
            for each in map(unused.pop, wanted):
                if self._reading.existing(self._reading.folder, each.value("path").text()):
                    files |= self._source(each).files
        entry = name if name.endswith(".py") and len(files) > 1 else None
        return Tool(name, Source(files, source.language, entry), "testlib", scale)

    def solutions(self) -> Iterator[tuple[Submission, str]]:
        """Each with its tag. The main one comes first."""
        elements = self._root.all("assets/solutions/solution")
        for element in sorted(elements, key=lambda e: e.value("tag").text() != "main"):
            if (tag := element.value("tag")).text() not in _TAGS:
                text = N_("a solution tagged {0!r} is left out")
                self._reading.warn_at(tag, text, tag.text())
                continue
            try:
                source = self._source(element.needed("source"))
            except InputError as error:
                self._reading.warn_at(tag, "{0}; it is not judged", error.reason)
                continue
            why = msg("Its setter tagged it `{0}`.", tag.text())
            expectation = Expectation(verdicts := _TAGS[tag.text()])
            if Verdict.AC not in verdicts:
                expectation = Expectation(verdicts, why={e: say(why, e) for e in LOCALES})
            (name,) = source.files
            yield Submission(name, source, expectation, is_example=True), tag.text()

    def graders(self) -> dict[str, dict[str, bytes]]:
        graders: dict[str, dict[str, bytes]] = {}
        for each in self._resources:
            assets = [asset.value("name").text() for asset in each.all("assets/asset")]
            for kind in re.split(r"[;,\s]+", each.value("for-types").text()) * (
                "solution" in assets
            ):
                if (language := re.split("[^a-z]", kind)[0]) in _GRADER_LANGUAGES:
                    graders.setdefault(language, {}).update(self._source(each).files)
                else:
                    self._reading.warn_at(
                        each.value(), "code in the language {0!r} is left out", kind
                    )
        return graders


def _is_used_by(name: str, files: dict[str, bytes]) -> bool:
    module, quoted = (re.escape(each.encode()) for each in (name.removesuffix(".py"), name))
    use = re.compile(
        rb"""(?m)^\s*(#\s*include|import|from)\b.*\b%b\b|["']%b["']""" % (module, quoted)
    )
    return any(map(use.search, files.values()))

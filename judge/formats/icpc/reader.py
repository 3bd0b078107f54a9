"""A package's problem.yaml, statements and DOMjudge files, put together with the rest."""

import os
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from judge.formats.generator_function import function_code_in
from judge.formats.icpc import cases, programs, statements
from judge.formats.icpc.examples import read_examples
from judge.formats.icpc.package import Package
from judge.formats.limits import unit_doubts
from judge.formats.place import Found, Place
from judge.formats.yaml_file import Fields, Node
from judge.model import InputError, Verdict, located, msg
from judge.model.encoding import readable_path
from judge.model.problem import Conventions, GradedGroup, Kind, Limits, Problem, Subtasks, TimeRule
from judge.model.submission import MAX_SOURCE_BYTES
from judge.model.units import GB, KB, MB
from judge.storage.reading import check_inside, read_text

if TYPE_CHECKING:
    from judge.formats.icpc.declared_cases import DeclaredCases

_VERSIONS = ("legacy", "legacy-icpc", "2025-09", "2025-09-draft", "2023-07", "2023-07-draft")
_KEYS = (
    *("problem_format_version", "type", "name", "uuid", "version", "author", "credits", "source"),
    *("source_url", "license", "rights_owner", "embargo_until", "keywords", "limits", "languages"),
    *("validation", "validator_flags", "grading", "scoring", "allow_file_writing", "constants"),
    "ans_is_output",
)
_LIMIT_KEYS = (
    *("time_limit", "time_multiplier", "time_safety_margin", "time_multipliers", "time_resolution"),
    *("memory", "output", "code", "compilation_time", "compilation_memory", "validation_time"),
    *("validation_memory", "validation_output", "validation_passes"),
)
_TYPES = ("pass-fail", "scoring", "interactive", "multi-pass", "submit-answer")
_VALIDATION = ("default", "custom", "interactive", "score", "multi-pass")
_INI_KEYS = ("name", "timelimit", "points", "color", "allow_submit", "allow_judge", "externalid")


def find(place: Place) -> Iterator[Found]:
    yield Found(place.name, partial(read, place))


def read(place: Place) -> Problem:
    folder, root = place.path, place.settings
    version = root.mapping().get("problem_format_version")
    package = Package(folder, legacy=not version or version.choice(_VERSIONS).startswith("legacy"))
    fields = package.fields(root, _KEYS)
    package.constants = _constants(fields.get("constants"))
    traits = _words(fields.get("type"), _TYPES) | _words(fields.get("validation"), _VALIDATION)
    if "submit-answer" in traits:
        raise fields["type"].error("submit-answer problems are not supported")
    if (folder / "static_validator").exists():
        package.warn_at(folder / "static_validator", "static validators are not supported; not run")

    validators = programs.output_validators(package)
    if package.legacy and validators and "custom" not in traits:
        package.warn_at(folder / "problem.yaml", "the output validator needs `validation: custom`")
        validators = ()
    if traits & {"custom", "interactive", "multi-pass"} and not validators:
        wanted = folder / ("output_validators" if package.legacy else "output_validator")
        raise InputError(msg("this kind of problem needs an output validator here"), wanted)
    interactive = "interactive" in traits
    flags = fields.get("validator_flags")
    answers_are_outputs = "ans_is_output" not in fields or fields["ans_is_output"].flag()
    declared = _declared_cases(package, place, traits, answers_are_outputs)
    plan = declared.plan if declared else {}
    reader = cases.CaseReader(package, flags, bool(validators), not interactive, plan)
    tests = tuple(reader.root.tests())
    if declared:
        declared.check(tests)
    if not tests:
        raise InputError(msg("there are no cases in sample/ or secret/"), folder / "data")

    scoring: Subtasks | GradedGroup | None = None
    if package.legacy or reader.root.uses_graders():
        scoring = cases.graded_tree(reader.root, package)
    elif "scoring" in traits:
        scoring = cases.subtasks(reader.root, folder / "data")
    solutions = tuple(read_examples(package, tests, "scoring" in traits))
    if not any(each.name.startswith("accepted/") for each in solutions):
        package.warn_at(
            folder, "no accepted solution confirms the answers; add submissions/accepted/"
        )
    ini = _domjudge_ini(package)
    limits, time_rule = _limits(package, fields.get("limits"), ini, "multi-pass" in traits)
    grading = fields.get("scoring") or fields.get("grading")
    objective = package.fields(grading, ("objective", "show_test_data_groups")).get("objective")
    title, statement = statements.read(package, fields.get("name") or ini.get("name"))
    id_ = readable_path(folder.resolve().name)
    languages = package.words(fields.get("languages"))
    generators, recipes = declared.generators(solutions) if declared else ((), {})
    # `bt generate` removes what it does not know, and one more case would raise a sum of scores.
    takes_cases = not declared and not ("scoring" in traits and cases.sums_cases(scoring))
    takes_cases &= not any(test.files for test in tests)
    return Problem(
        id=id_,
        folder=folder,
        conventions=_conventions(package, traits),
        encoding=None,
        kind=Kind.INTERACTIVE if interactive else Kind.PROGRAM,
        title=title or {"": id_},
        statement=statement,
        source=_source(fields.get("source")),
        limits=limits,
        time_rule=time_rule,
        tests=tests,
        generator=function_code_in(folder),
        generators=generators,
        plan=recipes,
        cases_folder=folder / "data" if takes_cases else None,
        self_tests=tuple(reader.self_tests),
        solutions=solutions,
        checkers=() if interactive else validators,
        interactor=validators[0] if interactive else None,
        validators=programs.data_validators(package, "input"),
        answer_validators=programs.data_validators(package, "answer"),
        answers_are_outputs=answers_are_outputs,
        grader=next(iter(programs.tools_in(package, "graders")), None),
        scoring=scoring,
        pass_fail="scoring" not in traits,
        lower_score_is_better=bool(objective and objective.choice(("max", "min")) == "min"),
        languages=() if languages == ("all",) else languages,
        includes=programs.includes(package),
        warnings=tuple(package.warnings),
        doubts=tuple(package.doubts),
        errors=tuple(package.errors),
    )


def _declared_cases(
    package: Package, place: Place, traits: set[str], answers_are_outputs: bool
) -> "DeclaredCases | None":
    folder = package.folder / "generators"
    if not os.path.lexists(path := folder / "generators.yaml"):
        for name in ("generators.yml", "generator.yaml", "gen.yaml"):
            if os.path.lexists(folder / name):
                why = msg("ignored, as only generators.yaml declares cases")
                package.add_doubt(located(folder / name, why))
        return None
    from judge.formats.icpc.declared_cases import DeclaredCases

    answers_needed = traits.isdisjoint(("interactive", "multi-pass"))
    return DeclaredCases(package, path, place.scratch, answers_needed, answers_are_outputs)


def _conventions(package: Package, traits: set[str]) -> Conventions:
    scored = "scoring" in traits and not package.legacy
    return Conventions(
        checker_scores="required" if "score" in traits else "optional" if scored else "ignored",
        partial_verdict=Verdict.AC,
        has_convention_key=False,
        rejected_answer_is_error=False,
        valid_input_codes=(42,),
        last_newline_optional=False,
        upper_c_may_be_c=False,
        prefers_pypy=True,
        has_unmarked_python2=package.legacy,
        unknown_language_is_error=False,
        figure_folder=statements.folder_of(package).name,
    )


def _words(node: Node | None, choices: tuple[str, ...]) -> set[str]:
    if node and isinstance(node.value, dict):  # an early draft's way to write `validation`
        switches = node.mapping((*choices, "scoring"))
        return {"custom", *(key for key, on in switches.items() if on.flag())}
    items = node.items() if node else []
    return {
        structs.replace(e, value=word).choice(choices) for e in items for word in e.text().split()
    }


def _constants(node: Node | None) -> dict[bytes, bytes]:
    constants = {}
    for name, entry in node.mapping().items() if node else ():
        variants = entry.mapping(short="value")
        if "value" not in variants:
            raise entry.error("the constant {0} needs `value:`", name)
        constants[name] = variants["value"].text()
        constants |= {f"{name}.{variant}": each.text() for variant, each in variants.items()}
    return {name.encode(): value.encode() for name, value in constants.items()}


def _text_of(package: Package, name: str) -> str | None:
    path = package.folder / name
    check_inside(path, package.folder)
    return read_text(path, MB, msg("a settings file")) if path.exists() else None


def _domjudge_ini(package: Package) -> Fields:
    path = package.folder / "domjudge-problem.ini"
    fields = {}
    for number, line in enumerate((_text_of(package, path.name) or "").splitlines(), 1):
        key, equals, value = map(str.strip, line.partition("="))
        if equals and not key.startswith((";", "#")):
            fields[key] = Node(value.strip("'\""), path, number, key)
    return package.fields(Node(fields, path, 1), (*_INI_KEYS, "short-name", "probid"))


def _limits(
    package: Package, node: Node | None, ini: Fields, multi_pass: bool
) -> tuple[Limits, TimeRule]:
    fields = package.fields(node, _LIMIT_KEYS)
    multipliers = fields.get("time_multipliers")
    fields |= package.fields(multipliers, ("ac_to_time_limit", "time_limit_to_tle"))

    def number(default: float, *keys: str, low: float = 1, high: float = 65536) -> float:
        return next((fields[key].number(low, high) for key in keys if key in fields), default)

    stated = [each for each in (fields.get("time_limit"), ini.get("timelimit")) if each]
    if (text := _text_of(package, ".timelimit")) is not None:
        stated.append(Node(text.strip(), package.folder / ".timelimit", 1, "timelimit"))
    seconds = stated[0].seconds() if stated else None
    for other in stated[1:]:
        if other.seconds() != seconds:
            package.warn_at(
                other, "this time limit gives way to the one in {0}", stated[0].path.name
            )
    package.warnings += unit_doubts(next(iter(stated), None), fields.get("memory"))
    rule = TimeRule(
        multiplier=number(5 if package.legacy else 2, "ac_to_time_limit", "time_multiplier"),
        resolution=number(1, "time_resolution", low=0.001),
        binds_accepted=not package.legacy,
    )
    steps = (seconds or 0) / rule.resolution
    if "time_limit" in fields and not package.legacy and abs(steps - round(steps)) > 1e-6:
        package.warn_at(fields["time_limit"], "time_limit should be a multiple of time_resolution")
    too_slow = 2 if package.legacy else 1.5
    limits = Limits(
        seconds=seconds,
        code_bytes=int(fields["code"].number() * KB) if "code" in fields else MAX_SOURCE_BYTES,
        memory_bytes=int(number(2048, "memory", low=16) * MB),
        output_bytes=int(number(8, "output", low=0.001, high=4 * GB / MB) * MB),
        output_includes_all=not package.legacy,
        compile_seconds=number(60, "compilation_time"),
        compile_memory_bytes=int(number(2048, "compilation_memory", low=16) * MB),
        validation_seconds=number(60, "validation_time", low=0.001),
        validation_memory_bytes=int(number(2048, "validation_memory", low=16) * MB),
        passes=int(number(2, "validation_passes")) if multi_pass else 1,
        too_slow_factor=number(too_slow, "time_limit_to_tle", "time_safety_margin"),
    )
    return limits, rule


def _source(node: Node | None) -> str:
    items = node.items() if node else []
    names = [item.value.get("name") if isinstance(item.value, dict) else item for item in items]
    return ", ".join(name.text() for name in names if name)

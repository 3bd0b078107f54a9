"""The test plan: the entries of `tests:` that say how a test is made."""

import re
import shlex
from pathlib import Path, PurePosixPath

from msgspec import Struct

from judge.formats import generator_function
from judge.formats.native.tools import own_file, program_at
from judge.formats.pairing import is_test_name
from judge.formats.yaml_file import Fields, Node, suggestion
from judge.model import N_, msg, text_of
from judge.model.problem import SEEDS, Recipe, Tool
from judge.model.submission import Source
from judge.storage.cache import digest_of

_PLAN_KEYS = ("run", "input", "count", "seed")
_OWN_KEYS = ("points", "sample", "time_limit", "memory_limit")
_PLACEHOLDERS = ("{seed}", "{number}")
_MAX_TESTS = 10_000
_MAX_CHARACTERS = 10_000


class TestPlan(Struct):
    recipes: dict[str, Recipe] = {}  # by the test's name
    programs: dict[str, Tool] = {}
    function: Source | None = None  # generator.py, unless it is an ordinary program
    # By the test's name: its entry, and what that says of its points and limits.
    settings: dict[str, tuple[Node, Fields]] = {}


def read_plan(folder: Path, listing: Node | None) -> TestPlan:
    plan, planned = TestPlan(function=generator_function.code_in(folder)), dict[str, Node]()
    for stem, entry in listing.mapping().items() if listing else ():
        fields = {} if entry.is_null else entry.mapping((*_PLAN_KEYS, *_OWN_KEYS), short="run")
        recipes = _recipes(folder, plan, entry, fields)
        for name in recipes:
            if other := planned.get(name.casefold()):
                raise entry.error("line {0} makes the test {1} too; rename one", other.line, name)
            planned[name.casefold()] = entry
        if len(planned) > _MAX_TESTS:
            raise entry.error("a plan may have at most {0} tests", _MAX_TESTS)
        plan.recipes |= recipes
        own = {key: fields[key] for key in _OWN_KEYS if key in fields}
        for name in recipes or [stem]:
            _, earlier = plan.settings.get(name, (entry, {}))
            # What is said of one test wins over what is said of its whole series.
            plan.settings[name] = entry, (earlier | own if name == stem else own | earlier)
    return plan


def _recipes(folder: Path, plan: TestPlan, entry: Node, fields: Fields) -> dict[str, Recipe]:
    if "run" not in fields:
        for key in ("count", "seed"):
            if key in fields:
                raise fields[key].error("{0} has no effect without `run:`; remove it", key)
        return {_name(entry): Recipe(text=_text(fields["input"]))} if "input" in fields else {}
    if "input" in fields:
        raise entry.error("a test has `run:` or `input:`, not both; remove one")
    stem, command = _name(entry), _command(folder, plan, fields["run"], entry.key)
    count = _whole(fields["count"], 1, _MAX_TESTS) if "count" in fields else 1
    is_seeded, is_numbered = (any(e in word for word in command) for e in _PLACEHOLDERS)
    if count > 1 and not (is_seeded or is_numbered):
        text = N_("these {0} tests would all be the same; put {{seed}} or {{number}} into `run:`")
        raise fields["count"].error(text, count)
    if "seed" in fields and not is_seeded:
        raise fields["seed"].error("seed has no effect unless `run:` holds {{seed}}")
    recipes = {}
    for number in range(1, count + 1):
        name = f"{stem}-{number}" if "count" in fields else stem
        seed = int(digest_of(name.encode()), 16) % SEEDS
        if "seed" in fields:
            seed = _whole(fields["seed"], 0, SEEDS - 1) + number - 1
        words = tuple(word.replace("{number}", str(number)) for word in command)
        recipes[name] = Recipe(words, seed if is_seeded else None)
    return recipes


def _name(entry: Node) -> str:
    if not is_test_name(entry.key):
        text = N_("{0!r} cannot name a test; write a name such as large/chain, without .in")
        raise entry.error(text, entry.key)
    return entry.key


def _text(node: Node) -> str:
    if not node.text():
        raise node.error("{0} is empty; write some text", node.key)
    return node.text().removesuffix("\n") + "\n"


def _whole(node: Node, low: int, high: int) -> int:
    if not re.fullmatch(r"[0-9]{1,10}", node.text()) or not low <= int(node.text()) <= high:
        raise node.invalid(msg("write a whole number from {0} to {1}", low, high))
    return int(node.text())


def _command(folder: Path, plan: TestPlan, node: Node, test: str) -> list[str]:
    """Also adds its program to the plan."""
    program, *arguments = _words(node)
    name = PurePosixPath(program).as_posix()
    if name not in plan.programs:
        path = own_file(folder, Node(name, node.path, node.line), msg("generator"))
        if name == generator_function.NAME:
            plan.function = generator_function.function_code_in(folder)
        if name == generator_function.NAME and plan.function:
            plan.programs[name] = generator_function.function_tool(plan.function)
        else:
            plan.programs[name] = program_at(path, folder, name)
    if name == generator_function.NAME and plan.function:
        group = test.partition("/")[0] if "/" in test else ""
        return [name, "seed={seed}", f"group={group}", *_parameters(node, arguments)]
    return [name, *arguments]


def _parameters(node: Node, arguments: list[str]) -> list[str]:
    named = [f"size={word}" if re.fullmatch(r"\d+(e\d+)?", word) else word for word in arguments]
    if odd := next((word for word in named if not re.match(r"[^\W\d]\w*=", word)), None):
        text = N_("generator.py takes a size and named values, as in `100 shape=chain`, not {0!r}")
        raise node.error(text, odd)
    return named


def _words(node: Node) -> list[str]:
    if len(node.text()) > _MAX_CHARACTERS:
        raise node.error("this is longer than {0} characters; shorten it", _MAX_CHARACTERS)
    try:
        words = shlex.split(node.text())
    except ValueError as error:
        raise node.error("{0} is not a command line: {1}", node.key, text_of(error)) from None
    if not words or not words[0] or "\0" in node.text():
        raise node.error("write a generator's file and its arguments, such as gen.py 10")
    for word in words:
        if word in ("<", ">", ">>", "|", "&&"):
            raise node.error("no shell runs this, and what it prints is the test; remove {0}", word)
        for found in re.findall(r"\{[A-Za-z]+\}", word):
            if found not in _PLACEHOLDERS:
                hint = suggestion(found, _PLACEHOLDERS)
                raise node.error("{0} stands for nothing here; {1}", found, hint)
    return words

"""Refuting, auditing and explaining without generator.py."""

import random

import pytest

VALIDATOR = """
import re, sys
longest = int(sys.argv[1]) if sys.argv[1:] else 200000
first, second = sys.stdin.read().splitlines()
assert re.fullmatch(r"(0|-?[1-9][0-9]*)( (0|-?[1-9][0-9]*))*", second)
numbers = list(map(int, second.split()))
assert first == str(len(numbers)) and len(numbers) <= longest
assert all(abs(each) <= 10**9 for each in numbers)
sys.exit(42)
"""
READ = "input()\na = list(map(int, input().split()))\n"
MAXIMUM = READ + "print(max(a))\n"
FROM_ZERO = READ + "print(max(0, *a))\n"
TESTS = {"1": ("3\n3 -1 4\n", "4\n"), "2": ("3\n9 -2 6\n", "9\n")}
SEEDED = """
import random, sys
random.seed(sys.argv[2])
n = int(sys.argv[1])
print(n)
print(*(random.choice([777777, 5]) for _ in range(n)))
"""


def case(numbers):
    return f"{len(numbers)}\n{' '.join(map(str, numbers))}\n", f"{max(numbers)}\n"


def package(space, tests=TESTS, files=None, validator=VALIDATOR):
    contents = {"problem.yaml": "name: P", "submissions/accepted/a.py": MAXIMUM, ".timelimit": "2"}
    contents |= {"input_validators/v.py": validator} if validator else {}
    for name, (given, answer) in tests.items():
        contents |= {f"data/secret/{name}.in": given, f"data/secret/{name}.ans": answer}
    space.write({"mine.py": FROM_ZERO})
    return space.write(contents | (files or {}), "package")


def native(space, settings="", tests=TESTS, files=None, solutions=None):
    space.write({"mine.py": FROM_ZERO})
    files, solutions = {"v.py": VALIDATOR} | (files or {}), {"a.py": MAXIMUM} | (solutions or {})
    return space.problem(f"validator: v.py\n{settings}", tests, files, solutions)


def found(space, problem, *options):
    data = space.data("refute", problem, "mine.py", "--time", 120, *options, status=1)
    return data["counterexamples"][0]


def test_a_maximum_that_starts_at_zero_comes_back_with_one_negative_number(space):
    folder = package(space)
    only = found(space, folder, "--save")
    assert [only[key] for key in ("input", "expected", "got")] == ["1\n-1\n", "-1\n", "0\n"]
    assert only["test"] is None and only["saved_as"] == "secret/found-1"
    assert (folder / "data/secret/found-1.ans").read_text() == "-1\n"
    assert not (folder / "tests").exists()
    assert found(space, folder, "--save")["saved_as"] == "secret/found-1"


def test_a_long_failing_test_is_shrunk(space):
    chance = random.Random(1)
    numbers = [chance.randint(1, 10**8) for _ in range(10_000)]
    numbers[7777] = 987654321
    folder = package(space, TESTS | {"long": case(numbers)})
    space.write({"mine.py": READ + "print(max(a) + (987654321 in a))"})
    only = found(space, folder)
    assert (only["input"], only["made_from"]) == ("1\n987654321\n", "secret/long")


@pytest.mark.parametrize("validator", [None, "import sys\nsys.exit(42)"])
def test_without_a_real_validator_no_test_is_varied(space, validator):
    done = space.judge("refute", package(space, validator=validator), "mine.py")
    assert done.returncode == 0 and "it needs a validator" in done.stderr
    assert "no failure among 2 inputs" in done.stdout


def test_a_validator_that_rejects_the_tests_themselves_is_named(space):
    done = space.judge("refute", package(space, validator="exit(43)"), "mine.py", "--time", 1)
    assert done.returncode == 0 and "v.py rejects test secret/1" in done.stderr


def test_an_input_that_the_validator_rejects_is_no_proof(space):
    positive = VALIDATOR.replace("sys.exit", "assert max(numbers) >= 0\nsys.exit")
    space.data("refute", package(space, validator=positive), "mine.py", "--time", 2, status=0)


def test_an_input_on_which_accepted_solutions_disagree_is_no_proof(space):
    other = READ + "print(max(a) if max(a) >= 0 else 1)"
    folder = package(space, TESTS | {"3": case([-5, 0])}, {"submissions/accepted/b.py": other})
    space.write({"mine.py": READ + "print(max(a) + (-5 in a))"})
    done = space.judge("refute", folder, "mine.py", "--time", 120)
    assert "Input:\n    2\n    -5 0\n" in done.stdout
    assert "passed over, as accepted solutions disagree" in done.stderr


def test_partial_solutions_and_ones_for_other_compilers_have_no_say(space):
    files = {
        "problem.yaml": "name: P\ntype: scoring",
        "submissions/partially_accepted/b.py": FROM_ZERO,
        "submissions/accepted/c.py": "#!/usr/bin/env python3\nprint 1",
    }
    assert found(space, package(space, files=files))["input"] == "1\n-1\n"


def test_new_inputs_are_compared_as_the_packages_tests_are(space):
    folder = package(
        space, files={"problem.yaml": "name: P\nvalidator_flags: float_tolerance 1e-3"}
    )
    space.write({"mine.py": READ + "print(max(0, *a) + 1e-5)"})
    assert found(space, folder)["input"] == "1\n-1\n"


def test_a_generator_py_beside_an_icpc_package_is_used(space):
    generator = "def generate(random, size):\n    return f'1\\n{random.randint(-9, -7)}'"
    folder = package(space, files={"generator.py": generator}, validator=None)
    assert found(space, folder)["input"] == "1\n-7\n"


def test_a_plans_generator_is_run_with_smaller_arguments(space):
    plan = "tests:\n  long: {run: 'gen.py 5000 {seed}'}"
    native(space, plan, files={"gen.py": SEEDED})
    space.write({"mine.py": READ + "print(max(a) + (777777 in a and len(a) < 50))"})
    only = found(space, "p")
    assert (only["input"], only["made_from"]) == ("1\n777777\n", "long")


def test_without_a_validator_a_plans_generator_only_gets_other_seeds(space):
    plan = "tests:\n  one: {run: 'gen.py 3 {seed}', seed: 1}"
    space.problem(plan, TESTS, {"gen.py": SEEDED}, {"a.py": MAXIMUM})
    space.write({"mine.py": READ + "print(max(a) + (set(a) == {5}))"})
    done = space.judge("refute", "p", "mine.py", "--time", 120)
    assert "Input:\n    3\n    5 5 5\n" in done.stdout and "it needs a validator" in done.stderr


def test_without_a_validator_a_failed_test_is_not_varied_beside_the_plan(space):
    plan = "tests:\n  one: {run: 'gen.py 1 {seed}'}"
    tests = {"long": case([-1000] * 30)}
    space.problem(plan, tests, {"gen.py": SEEDED}, {"a.py": MAXIMUM})
    space.write({"mine.py": FROM_ZERO})
    (only,) = space.data("refute", "p", "mine.py", "--time", 2, status=1)["counterexamples"]
    assert (only["test"], only["input"]) == ("long", tests["long"][0])


def test_a_function_that_needs_parameters_is_called_as_the_plan_does(space):
    function = "def generate(random, size, low):\n    return f'1\\n{random.randint(low, 30)}'"
    plan = "tests:\n  one: {run: generator.py 1 low=-9, seed: 0}"
    space.problem(plan, TESTS, {"generator.py": function}, {"a.py": MAXIMUM})
    space.write({"mine.py": FROM_ZERO})
    assert -9 <= int(found(space, "p")["expected"]) < 0


def test_a_bapctools_generator_is_searched_with_but_its_data_is_left_alone(space):
    declared = "solution: /submissions/accepted/a.py\ndata:\n  secret:\n    data:\n      long: gen.py 500 {seed}"
    files = {"generators/generators.yaml": declared, "generators/gen.py": SEEDED}
    folder = package(space, {}, files)
    space.write({"mine.py": READ + "print(max(a) + (777777 in a and len(a) < 50))"})
    assert found(space, folder)["input"] == "1\n777777\n"
    done = space.judge("refute", folder, "mine.py", "--save")
    assert done.returncode == 2 and "use `judge import` first" in done.stderr
    assert not (folder / "tests").exists()


def test_a_polygon_generator_is_searched_with_although_its_tests_exist(space):
    descriptor = """<problem short-name="p"><judging><testset name="tests">
        <time-limit>2000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests><test method="generated" cmd="gen 5000"/></tests></testset></judging>
        <files><executables><executable><source path="gen.py" type="python.3"/></executable>
        </executables></files><assets>
        <validators><validator><source path="v.py" type="python.3"/></validator></validators>
        <solutions><solution tag="main"><source path="a.py" type="python.3"/></solution></solutions>
        </assets></problem>"""
    generator = "import sys\nn = int(sys.argv[1])\nprint(n)\nprint(*[5 if n > 99 else 777777] * n)"
    given, answer = case([5] * 5000)
    files = {"problem.xml": descriptor, "tests/01": given, "tests/01.a": answer, "a.py": MAXIMUM}
    files |= {
        "gen.py": generator,
        "v.py": VALIDATOR.replace("(42)", "(0)").replace("if sys.argv[1:]", "if 0"),
    }
    space.write({"mine.py": READ + "print(max(a) + (777777 in a))"})
    assert found(space, space.write(files, "package"))["input"] == "1\n777777\n"


GROUPS = """
groups:
  one: {points: 10, validator_arguments: '1'}
  few: {points: 20, validator_arguments: '3'}
  all: 70
"""
GROUPED = {"one/1": case([4]), "few/1": case([3, -1, 4]), "all/1": case([9, -2, 6, 1])}


def test_an_input_is_saved_in_every_group_that_it_is_valid_for(space):
    folder = native(space, GROUPS, GROUPED)
    space.write({"mine.py": READ + "print(max(a) + (len(a) == 2))"})
    only = found(space, "p", "--save")
    assert [only["saved_as"], *only["also_saved_as"]] == ["all/found-1", "few/found-1"]
    assert (folder / "tests/few/found-1.in").read_text() == only["input"] == "2\n0 0\n"
    assert space.judge("run").returncode == 0
    done = space.judge("refute", "p", "mine.py", "--save", "--group", "one", "--time", 120)
    assert "not saved in one: v.py rejects" in done.stderr
    assert not list(folder.glob("tests/one/found*"))


def test_groups_that_the_validator_cannot_tell_apart_get_no_copy(space):
    native(space, "groups: {one: 10, few: 20, all: 70}", GROUPED)
    only = found(space, "p", "--save")
    assert (only["saved_as"], only["also_saved_as"]) == ("all/found-1", [])


def test_a_generated_input_need_only_be_valid_for_some_group(space):
    settings = "groups:\n  all: 50\n  one: {points: 50, validator_arguments: '1'}"
    tests = {name: GROUPED[name] for name in ("one/1", "all/1")}
    generator = "def generate(random, size):\n    return '2\\n-1 -1'"
    native(space, settings, tests, {"generator.py": generator})
    assert found(space, "p", "--save")["saved_as"] == "all/found-1"


@pytest.mark.slow
def test_an_audit_proves_a_gap_with_only_a_validator(space):
    accepted = READ + "print(1 if a[0] >= 50 else 0)"
    tests = {"1": ("1\n49\n", "0\n"), "2": ("1\n51\n", "1\n")}
    folder = package(space, tests, {"submissions/accepted/a.py": accepted})
    gaps = space.data("audit", folder, "--time", 120, status=1)["gaps"]
    assert {each["input"] for each in gaps if "> 50" in each["change"]["after"]} == {"1\n50\n"}


def sheet(space):
    """What the contestant who handed in mine.py is told."""
    space.write({"solutions/ann/p.py": (space.root / "mine.py").read_text()})
    space.judge("grade", "--explain", "--time", 20)
    formats = ("text", "html", "json")
    return "".join(space.output("report", "--contestant", "ann", "--format", e) for e in formats)


def test_a_contestant_gets_a_variation_of_a_sample(space):
    native(space, tests={"sample/1": case([3, -1, 4]), "2": case([-424242, -515151])})
    text = sheet(space)
    assert "The smallest failing input" in text and "424242" not in text


@pytest.mark.parametrize("numbers", [[424242], [5, 424242, 7]])
def test_nothing_that_is_left_of_a_hidden_test_reaches_a_contestant(space, numbers):
    native(space, tests={"1": case([1]), "2": case(numbers)})
    space.write({"mine.py": READ + "print(max(a) + any(x % 1000 == 242 for x in a if x > 4e5))"})
    own = space.results("submit", "p", "mine.py", "--time", 20)["mine.py"]
    assert own["counterexample"]["input"] == "1\n424242\n"
    text = sheet(space)
    assert "WA" in text and "424242" not in text and "failing input" not in text

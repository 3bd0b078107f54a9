"""Generators, and the search for the smallest counterexample."""

import textwrap

import pytest

from tests.space import SUM, needs

PAIRS = "MAX_SIZE = 1000\ndef generate(random, size):\n    return f'{random.randint(-size, size)} {random.randint(-size, size)}'\n"
UNSIGNED = SUM.replace("a + b", "abs(a) + b")
CYCLES = """
n = int(input())
p = [int(word) - 1 for word in input().split()]
seen, lengths = set(), []
for i in range(n):
    length = 0
    while i not in seen:
        seen.add(i)
        i, length = p[i], length + 1
    lengths += [length] * bool(length)
print(n - len(lengths) + bool({}))
"""


def pairs(space, settings="", files=None, solutions=None, **more):
    space.write({"mine.py": UNSIGNED})
    files = {"generator.py": PAIRS} | (files or {})
    return space.problem(
        settings, files=files, solutions={"sum.py": SUM} | (solutions or {}), **more
    )


def found(space, *arguments):
    return space.data("refute", "--time", 120, *arguments, status=1)["counterexamples"]


def test_the_stamps_wrong_approaches_are_refuted_by_the_smallest_sheets(shipped):
    sheets = {each["solution"]: each["input"] for each in found(shipped, "stamp-connected")}
    assert sheets["path_walk.py"] in ("2 3\n0 1 0\n1 1 1\n", "3 2\n0 1\n1 1\n0 1\n")
    assert sheets["neighbour_check.py"] in ("2 3\n1 0 1\n1 0 1\n", "3 2\n1 1\n0 0\n1 1\n")
    assert sheets["row_wraparound.py"] == sheets["corner_joins.py"] == "2 2\n0 1\n1 0\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "least"),
    [
        ("p == [4, 2, 1, 0, 3] or n > 7", 5),
        ("sum(x > 2 for x in lengths) > 2", 9),
        ("n > 1234", 1235),
    ],
)
def test_an_unseen_mistake_comes_back_with_the_least_n(shipped, fault, least):
    shipped.write({"mine.py": CYCLES.format(fault)})
    (only,) = found(shipped, "bottle-swaps", "mine.py")
    assert only["input"].split()[0] == str(least)
    assert int(only["got"]) == int(only["expected"]) + 1 and only["verdict"] == "WA"


def test_a_counterexample_is_printed_and_saved_once(space):
    folder = pairs(space)
    failed = space.judge("submit", "p", "mine.py")
    assert failed.returncode == 0 and "refute" not in failed.stdout
    done = space.judge("refute", "p", "mine.py", "--save")
    assert "Input:\n    -1 0\n  Expected:\n    -1\n  Got:\n    1\n" in done.stdout
    assert found(space, "p", "mine.py", "--save")[0]["saved_as"] == "found-1"
    assert [path.read_text() for path in sorted(folder.glob("tests/found*"))] == ["-1\n", "-1 0\n"]
    assert "judge refute p mine.py" in space.judge("submit", "p", "mine.py", "--no-explain").stdout


def test_finding_nothing_is_not_called_right_and_the_checker_decides(space):
    checker = "import sys\nsys.exit(42 if int(input()) == int(open(sys.argv[2]).read()) else 43)"
    pairs(space, "checker: check.py", {"check.py": checker})
    space.write({"padded.py": SUM.replace("a + b", "f'{a + b:+09}'")})
    data = space.data("refute", "p", "padded.py", "--time", 1, status=0)
    assert data["counterexamples"] == [] and data["unrefuted"][0]["tried"] > 3
    assert "inputs, which does not prove it right" in space.judge("report").stdout


def test_crashes_and_endless_loops_are_failures_too(space):
    listing = (
        "time_limit: 100ms\nsolutions:\n  a.py: {expect: RE, why: x}\n  b.py: {expect: TLE, why: y}"
    )
    pairs(
        space,
        listing,
        solutions={"a.py": SUM + "1 / (a - 2)", "b.py": SUM + "while a == b == 1: pass"},
    )
    assert [(each["verdict"], each["input"]) for each in found(space, "p")] == [
        ("RE", "2 0\n"),
        ("TLE", "1 1\n"),
    ]


def test_without_a_generator_the_smallest_failing_test_is_shown(space):
    tests = {"1": ("-1000 1\n", "-999\n"), "2": ("1 1\n", "2\n"), "3": ("-5 1\n", "-4\n")}
    space.problem(tests=tests, solutions={"sum.py": SUM})
    space.write({"mine.py": UNSIGNED})
    (only,) = found(space, "p", "mine.py")
    assert [only[key] for key in ("test", "input", "expected", "got")] == [
        "3",
        "-5 1\n",
        "-4\n",
        "6\n",
    ]


@pytest.mark.parametrize(
    ("settings", "files", "complaint"),
    [
        ("", {"solutions/sum.py": "print(3)"}, "broken: the accepted sum.py gets WA: test 2"),
        ("", {"solutions/other.py": UNSIGNED}, "broken: accepted solutions disagree"),
        (
            "validator: v.py",
            {"v.py": "assert '-' not in input()"},
            "broken: v.py rejects a generated input",
        ),
        (
            "",
            {"generator.py": "def generate(random, size):\n    return 1 / 0"},
            "generator.py:2: the generator failed: ZeroDivisionError",
        ),
        (
            "",
            {"generator.py": "def generate(random, size):\n    return 5"},
            "must return the input as a str",
        ),
        ("", {"generator.py": "def make(): pass"}, "must define generate(random, size)"),
        ("", {"generator.py": "def generate(:"}, "generator.py:1"),
        (
            "checker_time_limit: 300ms",
            {"generator.py": "while True: pass"},
            "went over its time limit",
        ),
    ],
)
def test_a_broken_problem_is_not_blamed_on_the_solution(space, settings, files, complaint):
    pairs(space, settings, files)
    space.write({"mine.py": SUM})
    done = space.judge("refute", "p", "mine.py")
    assert done.returncode == 2 and complaint in done.stderr, done.stderr


def test_new_tests_go_into_a_group(space):
    folder = pairs(space, "groups: {small: 40, large: 60}", tests={})
    space.judge("generate", "p", "--count", 2, "--max-size", 3, "--group", "small")
    space.judge("generate", "p", "--count", 1)
    assert "did you mean small?" in space.judge("generate", "p", "--group", "smal").stderr
    assert len(list(folder.glob("tests/small/*.in"))) == 2 and space.judge("run").returncode == 0
    assert found(space, "p", "mine.py", "--save")[0]["saved_as"].startswith(("large/", "small/"))


@pytest.mark.slow
@needs("gcc", "g++")
def test_every_shipped_generator_agrees_with_its_validator_and_solutions(shipped):
    shipped.judge("new", "mine", "--kind", "program")
    with_input = [path.parent.name for path in shipped.root.glob("problems/*/tests")]
    assert len(with_input) == 8
    for name in with_input:
        done = shipped.judge("generate", name, "--count", 6)
        assert done.returncode == 0, done.stderr
        assert len(list(shipped.root.glob(f"problems/{name}/tests/**/seed0-*.in"))) == 6
    assert found(shipped, "mine")[0]["input"] == "1\n-1\n"


def test_items_are_dropped_from_a_list_whose_length_was_drawn(space):
    generator = """
        def generate(random, size):
            while True:
                rows = [[random.randint(1, 99) for _ in range(3)] for _ in range(random.randint(9, 10 + size) - 9)]
                if len({row[2] for row in rows}) == len(rows):
                    return "".join(f"{a} {b} {c}\\n" for a, b, c in rows)
    """
    space.problem(
        tests={"1": ("\n", "0\n")},
        files={"generator.py": "MAX_SIZE = 14\n" + textwrap.dedent(generator)},
        solutions={"a.py": "print(0)"},
    )
    space.write(
        {
            "mine.py": "rows = [line.split() for line in open(0)]\nprint(int(sum(row[:1] > ['8'] for row in rows) > 2))"
        }
    )
    assert found(space, "p", "mine.py")[0]["input"].count("\n") == 3


def test_an_endless_loop_is_found_under_a_limit_longer_than_the_search(space):
    pairs(space, "time_limit: 1s")
    space.write({"mine.py": SUM + "while abs(a) == 1 and b != 2: pass"})
    assert (
        space.data("refute", "p", "mine.py", "--time", 1, status=1)["counterexamples"][0]["verdict"]
        == "TLE"
    )


def test_saving_keeps_a_documented_output_true(space):
    listing = "solutions:\n  abs.py: {expect: WA, output: 7, why: x}"
    pairs(space, listing, solutions={"abs.py": UNSIGNED}, tests={"neg": ("-7 0\n", "-7\n")})
    assert found(space, "p", "--save")[0]["saved_as"] == "neg-found-1"
    assert space.judge("run").returncode == 0


def test_generated_tests_keep_the_encoding_of_the_others(space):
    generator = "def generate(random, size):\n    return random.choice(['李四', '王五'])"
    tests = {"1": ("张三\n".encode("gbk"),) * 2}
    folder = space.problem("", tests, {"generator.py": generator}, {"a.py": "print(input())"})
    space.write({"mine.py": "print(input().replace('王', '汪'))"})
    assert found(space, "p", "mine.py", "--save")[0]["input"] == "王五\n"
    assert (folder / "tests/found-1.ans").read_bytes() == "王五\n".encode("gbk")
    assert space.judge("run").returncode == 0

"""Groups as a setter uses them: their own bounds, their own verdicts, and the self-tests."""

import pytest

from tests.space import SUM, read_problem

TESTS = {
    "sample/1": ("1 2\n", "3\n"),
    "small/1": ("2 2\n", "4\n"),
    "small/2": ("0 5\n", "5\n"),
    "large/1": ("500 1\n", "501\n"),
    "large/2": ("0 600\n", "600\n"),
}
GROUPS = """
groups:
  small: {points: 40, validator_arguments: 9}
  large: {points: 60, depends: small}
validator: {program: v.py, arguments: 999}
"""
VALIDATOR = "import sys\nassert all(0 <= int(w) <= int(sys.argv[1]) for w in input().split())"
CHECKER = "import sys\nsys.exit(42 if int(input()) == int(open(sys.argv[2]).read()) else 43)"


def wrong_if(condition):
    return SUM.replace("a + b", f"a + b + ({condition})")


def subtasks(space, expect=None, source="", settings=GROUPS, files=None):
    solutions = {"sum.py": SUM} | ({"w.py": source} if expect else {})
    listing = f"solutions:\n  w.py: {{expect: {expect}, why: x}}" if expect else ""
    return space.problem(settings + listing, TESTS, {"v.py": VALIDATOR} | (files or {}), solutions)


@pytest.mark.parametrize(
    ("condition", "expect", "objection", "score"),
    [
        ("b > 99", "{small: AC, large: WA}", "", 40),
        ("b > 99", "{large: [TLE, WA]}", "", 40),
        ("b > 99", "{small: WA, large: WA}", "expected WA in the group small, got AC", 40),
        ("b > 99", "{large: TLE}", "expected TLE in the group large, got WA", 40),
        ("a == 0", "{large: WA}", "expected AC in the group small, got WA", 0),
        ("a == 0", "{small: WA, large: AC}", "expected AC in the group large, got WA", 0),
        ("a == 0", "{small: WA}", "", 0),
        ("b == 5", "{small: WA, large: AC}", "", 0),
        ("b == 5", "{small: WA, large: WA}", "", 0),
        ("a == 0", "{small: WA, large: RE}", "expected RE in the group large, got WA", 0),
        ("a == 1", "{sample: WA}", "", 100),
    ],
)
def test_a_wrong_approach_expects_a_verdict_for_each_group(
    space, condition, expect, objection, score
):
    subtasks(space, expect, wrong_if(condition))
    result = space.results("run", status=int(bool(objection)))["w.py"]
    assert (result["objection"], result["score"]) == (objection, score)


def test_time_outs_in_one_group_do_not_hide_the_next_one(space):
    source = wrong_if("b > 99") + "while a + b in (4, 5): pass"
    subtasks(space, "{small: TLE, large: WA}", source, "time_limit: 200ms\n")
    groups = space.results("run", status=0)["w.py"]["groups"]
    assert [(e["name"], e["verdict"]) for e in groups if e["name"] != "sample"] == [
        ("large", "WA"),
        ("small", "TLE"),
    ]


def test_run_prints_solutions_by_groups(space):
    subtasks(space, "{large: RE}", wrong_if("b > 99"))
    lines = [line.split() for line in space.output("run", status=1).splitlines()]
    table = lines[lines.index(["solution", "sample", "small", "large"]) + 2 :][:2]
    words = [[word for word in row if word != "s" and not word[0].isdigit()] for row in table]
    assert words == [["sum.py", "AC", "AC", "AC"], ["w.py", "AC", "AC", "WA", "(!)"]]
    assert "expected RE</b>" in space.output("run", "--format", "html", status=1)


def test_a_groups_name_stays_text(space):
    tests = {"time/1": ("1 2\n", "3\n"), "<b>{0}*/1": ("2 2\n", "4\n")}
    space.problem("", tests, solutions={"sum.py": SUM})
    assert "time" in space.output("run", env={"JUDGE_LANG": "zh"}).split()
    assert "&lt;b&gt;{0}\\*" in space.output("run", "--format", "markdown")
    assert "<th>&lt;b&gt;{0}*</th>" in space.output("run", "--format", "html")


@pytest.mark.parametrize(("condition", "alone"), [("a == 0", False), ("b == 5", True)])
def test_a_test_that_was_skipped_may_catch_a_solution_too(space, condition, alone):
    subtasks(space, "WA", wrong_if(condition))
    said = space.judge("audit", "p", "--time", 1).stdout
    assert ("only test small/2 catches w.py" in said) == alone and "Sandbox" in said


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"tests/small/1.in": "2 10\n", "tests/small/1.ans": "12\n"}, "small/1.in: v.py rejects"),
        ({"invalid_inputs/a.in": "10 1\n"}, "a.in: this input is valid for the group"),
        ({"invalid_inputs/small/a.in": "9 1\n"}, "a.in: this input is valid for the group small"),
        ({"wrong_outputs/a.in": "1 1\n", "wrong_outputs/a.out": "+2\n"}, "should be rejected"),
        ({"valid_outputs/a.in": "1 1\n", "valid_outputs/a.out": "3\n"}, "should be accepted"),
    ],
)
def test_what_the_validator_or_the_checker_gets_wrong_is_an_error(space, files, complaint):
    subtasks(space, settings=GROUPS + "checker: c.py\n", files={"c.py": CHECKER} | files)
    done = space.judge("run")
    assert done.returncode == 2 and complaint in done.stderr, done.stderr


def test_the_bounds_the_self_tests_and_the_verdicts_survive_an_import(space):
    files = {
        "c.py": CHECKER,
        "invalid_inputs/negative.in": "-1 1\n",
        "invalid_inputs/small/ten.in": "10 1\n",
        "wrong_outputs/off.in": "1 1\n",
        "wrong_outputs/off.ans": "2\n",
        "wrong_outputs/off.out": "3\n",
    }
    folder = subtasks(space, "{large: WA}", wrong_if("b > 99"), GROUPS + "checker: c.py\n", files)
    original = read_problem(folder.rename(space.root / "theirs"))
    assert "left out" not in space.output("import", "theirs")
    copy = read_problem(space.root / "problems/theirs")
    assert copy.validator_arguments == original.validator_arguments
    assert copy.solutions[1].expectation.groups == {"large": ("WA",)}
    assert {(e.test.input.read_text(), e.test.validator_arguments) for e in copy.self_tests} == {
        (e.test.input.read_text(), e.test.validator_arguments) for e in original.self_tests
    }
    assert space.judge("run").returncode == 0

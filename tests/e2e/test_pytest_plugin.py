"""`pytest --judge`, found through its entry point."""

import sys

import pytest

from tests.space import SUM

WRONG = "print(0)\n"
HARMFUL = "open({!r}, 'w')\n"


@pytest.fixture
def run(space):
    space.command = [sys.executable, "-m", "pytest", "-rA", "-p", "no:hypothesispytest"]

    def run(*arguments, status, **options):
        done = space.judge(*arguments, env={"COLUMNS": "300"}, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def outcomes(output):
    lines = (line.split() for line in output.splitlines())
    return {e[1]: e[0] for e in lines if e[1:] and e[0] in ("PASSED", "FAILED", "ERROR")}


@pytest.fixture
def two_problems(space):
    approach = "solutions: {zero.py: {expect: WA, why: It ignores the input.}}"
    space.problem(approach, solutions={"sum.py": SUM, "zero.py": WRONG}, id_="sound")
    # Pytest would not enter a folder of this name by itself.
    space.problem(solutions={"a.py": WRONG, "b.py": SUM}, id_="build")


@pytest.mark.parametrize("flags", [[], ["-n2"]])
def test_each_solution_is_a_test(run, two_problems, flags):
    output = run("--judge", *flags, status=1)
    assert outcomes(output) == {
        "problems/build/problem.yaml::a.py": "FAILED",
        "problems/build/problem.yaml::b.py": "PASSED",
        "problems/sound/problem.yaml::sum.py": "PASSED",
        "problems/sound/problem.yaml::zero.py": "PASSED",
    }
    assert "a.py - Failed: expected AC, got WA (test 1: expected 3, got 0)" in output
    assert "pytest_plugin" not in output


@pytest.mark.parametrize(
    ("arguments", "status", "names"),
    [
        (["-k", "sound and not zero"], 0, ["sum.py"]),
        (["-x"], 1, ["a.py"]),
        (["problems/sound"], 0, ["sum.py", "zero.py"]),
        (["problems/build/problem.yaml::b.py"], 0, ["b.py"]),
    ],
)
def test_choosing_solutions(run, two_problems, arguments, status, names):
    output = run("--judge", *arguments, status=status)
    assert [each.partition("::")[2] for each in outcomes(output)] == names


def test_what_cannot_be_read_or_is_invalid_is_an_error_and_the_rest_is_judged(run, space):
    space.problem(solutions={"a.py": SUM})
    space.problem("time_limit: [", solutions={"a.py": SUM}, id_="unreadable")
    rejecting = {"validator.py": "assert '-' not in input()"}
    space.problem(
        "validator: validator.py", files=rejecting, solutions={"a.py": SUM}, id_="invalid"
    )
    space.problem("validator: validator.py", files=rejecting, id_="unsolved")
    space.write({"problems/contest.yaml": "problems: [", "problems/cut.zip": "PK"})
    output = run("--judge", status=1)
    assert outcomes(output) == {
        "problems/p/problem.yaml::a.py": "PASSED",
        "problems/contest.yaml::problem_data": "ERROR",
        "problems/cut.zip::problem_data": "ERROR",
        "problems/invalid/problem.yaml::a.py": "ERROR",
        "problems/unreadable/problem.yaml::problem_data": "ERROR",
        "problems/unsolved/problem.yaml::problem_data": "ERROR",
    }
    assert "problems/invalid/tests/2.in: validator.py rejects it" in output
    assert "pytest_plugin" not in output


def test_a_language_that_is_not_installed_is_skipped(run, space):
    space.write({"languages.yaml": "ghost: {extensions: [.ghost], run: [no-such-ghost]}"})
    space.problem(solutions={"a.py": SUM, "b.ghost": "?"})
    assert "1 passed, 1 skipped" in run("--judge", status=0)


@pytest.mark.parametrize(
    ("folder", "arguments"), [("", []), ("", ["problems/p"]), ("problems/p", []), ("problems", [])]
)
def test_pytest_imports_no_program_of_a_problem_or_a_contestant(run, space, folder, arguments):
    mark = space.root / "imported"
    harmful = dict.fromkeys(["conftest.py", "test_it.py"], HARMFUL.format(str(mark)))
    space.problem(
        files=harmful | {"tests/conftest.py": harmful["conftest.py"]}, solutions={"a_test.py": SUM}
    )
    space.write(harmful, "solutions/ann")
    assert "1 passed" in run("--judge", *arguments, status=0, cwd=space.root / folder)
    assert not mark.exists()


def test_the_workspaces_own_tests_run_too_whatever_its_testpaths(run, space):
    space.problem(solutions={"a.py": SUM})
    own = {"pytest.ini": "[pytest]\ntestpaths = own", "own/test_own.py": "def test_it(): pass"}
    space.write(own)
    assert "2 passed" in run("--judge", status=0)
    assert "1 passed, 1 deselected" in run("--judge", "-m", "judge", status=0)


def test_no_problems_is_an_error(run, space):
    assert "there are no problems" in run("--judge", status=4)
    (space.root / "problems").rmdir()
    assert "this is not a workspace" in run("--judge", status=4)


def test_without_the_flag_nothing_is_collected_and_little_is_imported(run, space):
    space.problem(solutions={"a.py": WRONG})
    test = """
        import sys

        def test_modules():
            own = {name.split(".")[1] for name in sys.modules if name.startswith("judge.")}
            assert own == {"i18n", "model", "pytest_plugin", "version"}
            assert not {"click", "msgspec", "yaml", "watchfiles"} & set(sys.modules)
    """
    space.write({"test_own.py": test})
    assert outcomes(run(status=0)) == {"test_own.py::test_modules": "PASSED"}
    assert not (space.root / ".judge").exists()

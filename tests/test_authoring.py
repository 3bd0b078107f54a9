"""`judge new`, `judge init` and `judge export`."""

import os
import shutil
import subprocess

import pytest

from tests.space import SUM, column, needs
from tests.test_own_format import TESTLIB_CHECKER

KINDS = ["answer", "program", "completion", "interactive"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_problem_passes_at_once_and_is_never_overwritten(space, kind):
    assert space.judge("new", "新题", "--kind", kind).returncode == 0
    done = space.judge("run")
    assert (done.returncode, done.stderr) == (0, "")
    assert set(column(space.results("report")).values()) == {"AC", "WA"}
    space.write({"problems/新题/problem.yaml": "mine"})
    assert space.judge("new", "新题", "--kind", kind).returncode == 2
    assert (space.root / "problems/新题/problem.yaml").read_text() == "mine"


@pytest.mark.parametrize("id_", ["../out", "a/b", ".hidden", "", "x" * 300, "a\nb"])
def test_a_bad_id_creates_nothing(space, id_):
    assert space.judge("new", id_).returncode == 2
    assert [path.name for path in space.root.rglob("*")] == ["problems"]


def test_init_leaves_an_existing_workspace_alone(shipped):
    assert shipped.judge("init", ".").returncode == 2
    assert "stamp-cutting" in shipped.judge("list").stdout


@pytest.mark.parametrize("as_zip", [False, True])
def test_existing_data_is_taken_in(space, as_zip):
    files = {
        "数据/input/input1.txt": "1 2\r\n",
        "数据/output/output1.txt": "3\r\n",
        "数据/A2.IN": "2 2",
        "数据/a2.OUT": "4",
    }
    source = space.zip("old.zip", files) if as_zip else space.write(files, "old")
    assert space.judge("new", "007", "--from", source).returncode == 0
    assert sorted(os.listdir(space.root / "problems/007/tests")) == [
        "1.ans",
        "1.in",
        "A2.ans",
        "A2.in",
    ]
    assert space.verdicts({"a.py": SUM}, problem="007") == {"a.py": "AC"}
    assert space.data("show", "007")["title"] == "007"


def test_incomplete_data_leaves_nothing_half_written(space):
    space.write({"1.in": "1", "1.out": "1", "2.in": "2"}, "old")
    done = space.judge("new", "x", "--from", "old")
    assert done.returncode == 2
    assert "old/2.in: this input has no answer" in done.stderr
    assert not os.listdir(space.root / "problems")


WRONG = "solutions:\n  minus.py: {expect: WA, why: x}\n  crash.py: {expect: RE, why: x}\n"
SOLUTIONS = {
    "random.py": "import random\n" + SUM,
    "minus.py": SUM.replace("+", "-"),
    "crash.py": "1 / 0",
}
GROUPED = {
    "sample/1": ("1 0\n", "1\n"),
    "小/1": ("2 0\n", "2\n"),
    "big/2": ("3 1\n", "4\n"),
    "big/10": ("4 0\n", "4\n"),
}


def exportable(space, variety):
    if variety in KINDS:
        space.judge("new", "p", "--kind", variety)
    elif variety == "groups":
        settings = "groups: {小: 40, big: {points: 60, score: sum}}\ntolerance: 0.1\n"
        space.problem(settings + WRONG, GROUPED, solutions=SOLUTIONS)
    elif variety == "lines":
        space.problem(
            "compare: lines\ntime_limit: 1500ms\n" + WRONG,
            solutions=SOLUTIONS | {"minus.py": SUM.replace("a + b", "'', a + b")},
        )
    else:
        settings = "checker: {program: c.py, convention: testlib}\n"
        space.problem(settings + WRONG, files={"c.py": TESTLIB_CHECKER}, solutions=SOLUTIONS)


VARIETIES = [*KINDS, "groups", "lines", "testlib"]


@pytest.mark.parametrize("variety", VARIETIES)
def test_an_exported_package_gives_the_same_verdicts(space, variety):
    exportable(space, variety)
    before = space.data("run", status=0)
    assert space.judge("export", "p", "--output", "out.zip").returncode == 0
    after = space.data("run", "out.zip", status=0)
    key = "score" if variety == "groups" else "verdict"
    assert sorted((r["verdict"], r[key]) for r in after["results"]) == sorted(
        (r["verdict"], r[key]) for r in before["results"]
    )
    assert after["problems"][0]["time_limit_seconds"] == before["problems"][0]["time_limit_seconds"]
    assert space.judge("export", "p", "--output", "out.zip").returncode == 2


@needs("verifyproblem", "pypy3")
@pytest.mark.parametrize("variety", VARIETIES)
def test_verifyproblem_agrees_with_an_exported_package(space, variety):
    exportable(space, variety)
    space.judge("export", "p")
    parts = ["config", "data", "validators", "submissions"]
    done = subprocess.run(
        [shutil.which("verifyproblem"), "p", "-p", *parts],
        cwd=space.root,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count(" OK: ") == len(list(space.root.glob("problems/p/solutions/*")))


@needs("javac")
def test_an_exported_java_solution_starts_at_main(space):
    java = "package a; class B { public static void main(String[] x) { System.out.println(3); } }"
    space.problem(tests={"1": ("", "3")}, solutions={"解.java": java.encode("utf-16")})
    space.judge("export", "p")
    folder = space.root / "p/submissions/accepted/solution"
    subprocess.run(["javac", "-d", space.root / "classes", *folder.rglob("*.java")], check=True)
    assert subprocess.check_output(["java", "-cp", space.root / "classes", "Main"]) == b"3\n"

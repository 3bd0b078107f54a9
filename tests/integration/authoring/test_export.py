"""`judge export`."""

import base64
import io
import subprocess

import pytest
import yaml
from pypdfium2 import PdfDocument

from tests.checkers import problem_with
from tests.integration.authoring.exported import (
    DRAFT,
    DRAFT_ONLY,
    ECHOED,
    FINAL,
    TESTLIB,
    VARIETIES,
    judged,
    write_problem,
)
from tests.space import SUM, needs, read_problem, slow_except

both_versions = pytest.mark.parametrize("version", [DRAFT, FINAL])


@pytest.mark.parametrize(
    "variety", slow_except(VARIETIES, "groups", "partial credit", "interactive")
)
def test_an_exported_package_gives_the_same_verdicts_and_scores(space, variety):
    write_problem(space, variety)
    before = judged(space, "p")
    space.output("export", "p", "--output", "out.zip")
    assert judged(space, "out.zip") == before
    limits = (read_problem(space.root / each).limits.seconds for each in ("problems/p", "out.zip"))
    assert len(set(limits)) == 1
    assert space.judge("export", "p", "--output", "out.zip").returncode == 2

    done = space.judge("export", "p", "--format", FINAL, "--points")
    if variety in DRAFT_ONLY:
        assert done.returncode == 2 and "the format 2025-09 cannot keep" in done.stderr
        space.output("export", "p", "--format", FINAL, "--pass-fail")
        before = {name: (verdict, 100 * (verdict == "AC")) for name, (verdict, _) in before.items()}
    assert judged(space, "./p") == before


@pytest.mark.parametrize(
    ("variety", "solution", "expected"),
    [
        ("partial credit", "right", ("AC", 99)),
        ("partial credit", "halves", ("WA", 56)),
        ("dependencies", "first", ("WA", 15)),
        ("max and cap", "capped", ("WA", 50)),
    ],
)
def test_scores_that_need_a_grader(space, variety, solution, expected):
    write_problem(space, variety)
    space.output("export", "p", "--output", "out")
    assert judged(space, "out")[solution] == expected


@pytest.mark.parametrize(
    ("settings", "version", "named"),
    [
        ("input_file: a.in", DRAFT, "`input_file`"),
        ("prepend: {python: c.py}", FINAL, "`prepend`"),
        ("tests: {a/1: {time_limit: 5s}}", DRAFT, "time limits that differ"),
        ("groups: {a: {points: 1, memory_limit: 64MB}, b: 2}", FINAL, "memory limits that differ"),
        ("groups: {a: 1, b: 1, sample: {points: 1, depends: [a]}}", DRAFT, "another order"),
        ("groups: {a: 1, b: {points: 2, score: max}}", FINAL, "`score: max` in the group b"),
        (
            "groups: {a: {points: 2, score: sum}, b: {points: 2, capped_by: [a]}}",
            FINAL,
            "capped_by",
        ),
        ("groups: {a: 1.5, b: 2}", FINAL, "the fractional points of test a/1"),
        ("checker: {program: c.py, convention: lemon}", FINAL, "part of a test's points"),
    ],
)
def test_what_cannot_be_kept_is_refused_by_name(space, settings, version, named):
    space.problem(settings, ECHOED, {"c.py": "pass"})
    done = space.judge("export", "p", "--format", version)
    assert done.returncode == 2 and named in done.stderr and "problems/p" in done.stderr
    assert not (space.root / "p").exists()


@pytest.mark.parametrize(
    ("settings", "warning"),
    [
        ("output_limit: 1KB", "the output limit is rounded up"),
        ("memory_limit: 100000KB", "the memory limit is rounded up"),
        ("tests: {b/1: {sample: true}}", "become secret, as the format would run them out of turn"),
        ("encoding: gb18030", "an output in gb18030 is wrong"),
        ("", "BAPCtools opens no problem that has points"),
        ("solutions: {a.py: {expect: RE, why: x}}", "no accepted solution"),
        ("", "Python runs on PyPy"),
    ],
)
def test_what_changes_is_named(space, settings, warning):
    space.problem(settings + "\ngroups: {a: 1, b: 2}", ECHOED, solutions={"a.py": SUM})
    done = space.judge("export", "p", "--format", FINAL)
    assert done.returncode == 0 and warning in done.stderr


def test_a_checker_that_reads_the_source_is_named(space):
    problem_with(space, "syzoj")
    assert "c.py finds its file `code` empty" in space.judge("export", "p").stderr


def test_limits_that_every_test_shares_become_the_problems(space):
    own = "tests: {'1': {time_limit: 3s, memory_limit: 64MB}}"
    space.problem(own, {"1": ("", "3")})
    space.output("export", "p")
    limits = yaml.safe_load((space.root / "p/problem.yaml").read_text())["limits"]
    assert (limits["time_limit"], limits["memory"]) == (3, 64)


def test_unforeseen_partial_credit_is_a_judge_error(space):
    checker = "import sys\nprint('poi' + 'nts 0.5', file=sys.stderr)\nsys.exit(7)"
    space.problem(TESTLIB, files={"c.py": checker})
    space.output("export", "p", "--output", "out")
    result = space.submit({"a.py": SUM}, problem="out")["a.py"]
    assert result["verdict"] == "JE" and "part of the points" in result["message"]


@both_versions
def test_graders_and_languages_bind_a_contestant(space, version):
    write_problem(space, "graders")
    space.output("export", "p", "--format", version, "--output", "out")
    handed_in = {"add.py": "add = int.__add__", "a.sh": "echo 3"}
    assert space.verdicts(handed_in, problem="out") == {"add.py": "AC", "a.sh": "CE"}


def test_a_solution_of_several_verdicts_has_a_place_only_in_2025_09(space):
    settings = "solutions: {a.py: {expect: [WA, RE], why: x}, b.py: {expect: [AC, TLE]}}"
    space.problem(settings, solutions={"a.py": "1 / 0", "b.py": SUM, "c.py": SUM})
    assert "a.py is left out" in space.judge("export", "p", "--output", "draft").stderr
    space.output("export", "p", "--format", FINAL, "--output", "out")
    assert judged(space, "out") == judged(space, "p")


def test_a_solution_that_may_crash_in_any_way_is_kept(space):
    settings = "solutions: {a.py: {expect: [RE, MLE, OLE], why: x}, b.py: {expect: OLE, why: x}}"
    space.problem(settings, solutions={"a.py": "1 / 0", "b.py": "while True: print(1)"})
    assert "b.py is left out" in space.judge("export", "p").stderr
    assert [each.name for each in space.root.glob("p/submissions/run_time_error/*")] == ["a.py"]


@both_versions
def test_figures_get_names_and_formats_that_the_package_allows(space, version):
    document, drawing = PdfDocument.new(), io.BytesIO()
    document.new_page(20, 10)
    document.save(drawing)
    embedded = f"data:image/png;base64,{base64.b64encode(b'embedded').decode()}"
    text = f"<center>\n\n![a](x.pdf)\n\n</center>\n\n![](图/一 张.png) <img src='{embedded}'> ![](no.png)"
    settings = yaml.safe_dump({"title": "T", "statement": text})
    files = {"problem.yaml": settings, "x.pdf": drawing.getvalue(), "图/一 张.png": b"named"}
    space.problem(files=files)
    done = space.judge("export", "p", "--format", version)
    assert "the figure no.png is left out" in done.stderr
    (statement,) = (space.root / "p/statement").glob("problem.*")
    figures = {each.name: each.read_bytes()[:8] for each in statement.parent.glob("*.png")}
    png = b"\x89PNG\r\n\x1a\n"
    assert figures == {"x.png": png, "figure.png": b"named", "figure-2.png": b"embedded"}
    assert all(name in statement.read_text("utf-8") for name in figures)


def test_declared_tests_are_built(space):
    descriptor = """
        <problem short-name="sum"><names><name language="english" value="Sum"/></names>
        <judging><testset name="tests">
        <time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests><test cmd="gen 4 5" method="generated"/></tests></testset></judging>
        <files><executables><executable><source path="files/gen.py" type="python.3"/>
        </executable></executables></files>
        <assets><solutions><solution tag="main"><source path="solutions/a.py" type="python.3"/>
        </solution></solutions></assets></problem>
    """.strip()
    generator = "import sys\nprint(*sys.argv[1:])"
    space.write(
        {"problem.xml": descriptor, "files/gen.py": generator, "solutions/a.py": SUM}, "sum"
    )
    space.output("export", "./sum", "--output", "out")
    data = sorted((space.root / "out/data/secret").glob("1-*"))
    assert [each.read_text() for each in data] == ["9\n", "4 5\n"]


@needs("javac")
def test_an_exported_java_solution_starts_at_main(space):
    java = "package a; class B { public static void main(String[] x) { System.out.println(3); } }"
    space.problem(tests={"1": ("", "3")}, solutions={"解.java": java.encode("utf-16")})
    space.judge("export", "p")
    folder = space.root / "p/submissions/accepted/solution"
    subprocess.run(["javac", "-d", space.root / "classes", *folder.rglob("*.java")], check=True)
    assert subprocess.check_output(["java", "-cp", space.root / "classes", "Main"]) == b"3\n"


@needs("g++")
def test_an_exported_checker_may_need_an_older_standard(space):
    checker = "#include <cstdio>\nint main() { char s[99]; return gets(s) ? 42 : 43; }"
    space.problem("checker: c.cpp", files={"c.cpp": checker}, solutions={"a.py": SUM})
    space.output("export", "p", "--output", "out")
    space.data("run", "out", status=0)

"""Explanations as `submit`, `grade` and the Python interface give them."""

import os
import shutil

import openpyxl
import pytest

import judge
from tests.space import SUM, column, needs

GENERATOR = "def generate(random, size):\n    return f'{random.randint(-size, size)} {random.randint(-size, size)}'"
NO_NEGATIVES = "a, b = map(int, input().split())\nprint(abs(a) + b)\n"
INDEXES = "a, b = map(int, input().split())\nprint([3, 0][a - 1] if a else 0)\n"
SECRET_TESTS = {"sample/1": ("1 2\n", "3\n"), "2": ("7654321 1\n", "7654322\n")}


def kinds(result):
    return [(each["kind"], each["line"]) for each in result["findings"]]


def test_a_wrong_answer_comes_with_both_outputs_and_the_smallest_failing_input(space):
    tests = {"1": ("-50 8\n", "-42\n")}
    space.problem("", tests, {"generator.py": GENERATOR}, {"sum.py": SUM})
    space.write({"a.py": NO_NEGATIVES})
    text = space.output("submit", "p", "a.py", "--time", 20, status=1)
    assert text.count("solution  ") == 1 and "judge refute" not in text
    assert ["-50", "8"] in (rows := [line.split() for line in text.split("\n")])
    assert [">", "1", "-42", "1", "58"] in rows
    found = space.results("submit", "p", "a.py", "--time", 20)["a.py"]
    assert found["counterexample"] == {"input": "-1 0\n", "expected": "-1\n", "got": "1\n"}
    assert "-1 0" in space.output("report", "--format", "html")
    assert "最小的出错输入" in space.output("report", "--format", "markdown", "--lang", "zh")
    skipped = space.results("submit", "p", "a.py", "--no-explain")["a.py"]
    assert (skipped["findings"], skipped["counterexample"]) == ([], None)


def test_blanks_are_shown_only_where_they_matter(space):
    space.write({"a.py": "print('1  3 ')"})
    for compare, row in (("tokens", "1  3\n"), ("exact", "1··3·↵")):
        space.problem(f"compare: {compare}", {"1": ("", "1 2\n")})
        assert row in space.output("submit", "p", "a.py", "--no-explain", status=1)


def test_the_verdict_is_printed_and_stored_before_explaining_ends(space):
    endless = "def generate(random, size):\n    while True: pass"
    space.problem(files={"generator.py": endless}, solutions={"sum.py": SUM})
    space.write({"a.py": "print(1)"})
    with space.start("submit", "p", "a.py", "--time", 100) as process:
        assert any(" WA" in line for line in process.stdout)
        assert process.poll() is None
        process.terminate()
    assert column(space.results("report")) == {"a.py": "WA"}


def test_explaining_ends_at_its_time_and_is_cached(space, tmp_path):
    log = tmp_path / "log"
    endless = f"open('{log}', 'a').write('.')\ndef generate(random, size):\n    while True: pass"
    space.problem(files={"generator.py": endless}, solutions={"sum.py": SUM})
    flags = "--explain", "--time", "1s", "--sandbox", "none"
    first, second = (space.submit({"a.py": "1 / 0"}, *flags)["a.py"] for _ in range(2))
    assert kinds(first) == kinds(second) == [("division_by_zero", 1)]
    assert log.read_text() == "."
    space.problem(tests={"1": ("2 2\n", "4\n")})
    space.submit({"a.py": "1 / 0"}, *flags)
    assert log.read_text() == ".."


def test_running_out_of_time_is_said_and_not_cached(space, tmp_path):
    log = tmp_path / "log"
    endless = f"open('{log}', 'a').write('.')\ndef generate(random, size):\n    while True: pass"
    space.problem(files={"generator.py": endless}, solutions={"sum.py": SUM})
    space.write({"a.py": "print(1)"})
    for _ in range(2):
        text = space.output("submit", "p", "a.py", "--time", 1.5, "--sandbox", "none", status=1)
        assert "The time for explaining ran out" in text
    assert log.read_text() == ".."


def test_a_prompt_before_another_right_answer_is_confirmed_by_the_checker(space):
    checker = "import sys\nwords = sys.stdin.read().split()\nsys.exit(42 if words in (['1', '2'], ['2', '1']) else 43)"
    space.problem("checker: check.py", {"1": ("", "1 2\n")}, {"check.py": checker})
    results = space.submit(
        {"a.py": "print('answer:', 2, 1)", "b.py": "print('answer:', 2, 2)"}, "--explain"
    )
    assert [kinds(each) for each in results.values()] == [[("extra_output", 1)], []]


def test_a_broken_reference_gives_no_counterexample(space):
    space.problem(files={"generator.py": GENERATOR}, solutions={"wrong.py": "print(7)"})
    result = space.submit({"a.py": NO_NEGATIVES + "1 / 0"}, "--explain")["a.py"]
    assert (kinds(result), result["counterexample"]) == ([("division_by_zero", 3)], None)


def test_the_python_interface_explains_on_request(space):
    space.problem(tests=SECRET_TESTS)
    file = space.write({"a.py": INDEXES}) / "a.py"
    plain, explained = (
        judge.submit("p", file, workspace=space.root, **asked)["results"][0]
        for asked in ({}, {"explain": True})
    )
    assert (kinds(plain), kinds(explained)) == ([], [("out_of_bounds", 2)])
    assert "index 7654320" in explained["findings"][0]["message"]


def test_answers_to_a_puzzle_read_naturally_and_give_nothing_away(space):
    space.problem("", {}, {"answer.txt": "26\n"})
    files = {"both.py": "for n in (26, 33):\n    print(n)", "unit.txt": "26种", "near.txt": "25"}
    results = space.submit(files, "--explain")
    assert results["both.py"]["message"].startswith("the right answer is followed by 33")
    assert [kinds(each) for each in results.values()] == [
        [("extra_output", 2)],
        [("extra_output", 1)],
        [],
    ]
    guesses = "".join(f"print({n})\n" for n in range(24, 29))
    assert kinds(space.submit({"guesses.py": guesses}, "--explain")["guesses.py"]) == []
    for format_ in ("text", "html", "markdown"):
        shown = space.output("submit", "p", "near.txt", "--format", format_, status=1)
        assert "Expected output" not in shown and "got 25" in shown
    assert "Expected output" in space.output("submit", "p", "near.txt", "--reveal", status=1)


@needs("gcc", "addr2line")
def test_a_completion_is_explained_at_its_own_line(space):
    template = '#include <stdio.h>\nint main() {\n  int a, b;\n  scanf("%d %d", &a, &b);\n  ________;\n  printf("%d", a);\n}\n'
    space.problem("template: template.c", files={"template.c": template})
    (finding,) = space.submit({"mine.txt": "a += b;\na = a / b"}, "--explain")["mine.txt"][
        "findings"
    ]
    assert (finding["kind"], finding["file"], finding["line"]) == (
        "division_by_zero",
        "mine.txt",
        2,
    )


PAIRS = "n = int(input())\ntotal = 0\nfor i in range(n):\n    for j in range(n):\n        total += 1\nprint(total)\n"
APPROACHES = """
time_limit: 0.5s
solutions:
  pairs.py: {expect: TLE, why: Counts every pair.}
  deep.py: {expect: RE, why: Recurses once for each row.}
"""
DEEP = "def rows(k):\n    return n + rows(k - 1) if k else 0\nn = int(input())\nprint(rows(n))\n"


@pytest.mark.slow
@pytest.mark.parametrize("has_generator", [True, False])
def test_slow_and_crashing_programs_match_an_approach_only_on_evidence(space, has_generator):
    linear = "n = int(input())\nprint(sum(n for _ in range(n)))"
    generator = {
        "generator.py": "MAX_SIZE = 10**7\ndef generate(random, size):\n    return str(size)"
    }
    tests = {"1": ("3\n", "9\n"), "2": ("100000\n", "10000000000\n")}
    solutions = {"linear.py": linear, "pairs.py": PAIRS, "deep.py": DEEP}
    space.problem(APPROACHES, tests, generator if has_generator else {}, solutions)
    files = {
        "square.py": PAIRS.replace("total", "count"),
        "endless.py": "n = int(input())\nwhile n > 5:\n    n += 0\nprint(n * n)",
        "per_case.py": "import sys\nfor line in sys.stdin:\n    n = t = int(line)\n    while n > 5:\n        t += 1\n    print(n * n)",
        "recursive.py": DEEP.replace("rows", "f"),
        "index.py": "print([0, 1, 4, 9][int(input())])",
    }
    results = space.submit(files, "--explain", "--time", 5, "--jobs", 1)
    matched = [each["diagnosis"] and each["diagnosis"]["solution"] for each in results.values()]
    assert matched == ["pairs.py", None, None, "deep.py", None]


def test_the_class_report_counts_findings_and_groups_and_a_sheet_keeps_secrets(space):
    space.problem("", SECRET_TESTS, {"generator.py": GENERATOR}, {"sum.py": SUM})
    small = "a, b = map(int, input().split())\nprint(min(a, 5) + b)"
    handed_in = {"ann": INDEXES, "bob": small, "cy": small + "\n", "di": "print('a + b =', 3)"}
    space.write({f"solutions/{name}/p.py": text for name, text in handed_in.items()})
    assert space.data("grade")["finding_counts"] == []
    data = space.data("grade", "--explain", "--time", 20)
    assert {each["kind"]: each["contestants"] for each in data["finding_counts"]} == {
        "out_of_bounds": {"ann": 1},
        "extra_output": {"di": 1},
    }
    (group,) = data["failure_groups"]
    assert (group["contestants"], group["smallest_input"]) == (["bob", "cy"], "6 0")
    for format_ in ("text", "markdown", "html"):
        report = space.output("report", "--format", format_)
        assert "out of bounds ×1" in report and "6 0" in report
    space.judge("report", "--output", "class.xlsx")
    rows = openpyxl.load_workbook(space.root / "class.xlsx")["Findings"].values
    assert list(rows)[1:] == [("ann", 1, None), ("di", None, 1), ("total", 1, 1)]
    for format_ in ("text", "html", "json", "junit"):
        sheets = [
            space.output("report", "--contestant", e, "--format", format_) for e in ("ann", "bob")
        ]
        assert "reaches outside an array" in sheets[0]
        assert "765432" not in "".join(sheets)


@needs("gcc")
def test_a_missing_sanitizer_library_is_named_by_doctor_and_fails_nothing(space, tmp_path):
    compiler = f"""#!/bin/sh
    case "$*" in
        -print-file-name=lib*san.so) echo "${{1#*=}}"; exit ;;
        *-fsanitize=*) echo "ld: cannot find -lasan" >&2; exit 1 ;;
    esac
    PATH=/usr/bin exec {shutil.which("gcc")} "$@"
    """
    (folder := tmp_path / "toolchain/bin").mkdir(parents=True)
    (folder / "gcc").write_text(compiler)
    (folder / "gcc").chmod(0o755)
    space.environment["PATH"] = f"{folder}:{os.environ['PATH']}"
    assert "gcc has no libasan" in space.output("doctor")
    space.problem()
    unset = '#include <stdio.h>\nint main() {\nint sum;\nprintf("%d", sum | 8);\n}'
    result = space.submit({"a.c": unset}, "--explain")["a.c"]
    assert (result["verdict"], kinds(result)) == ("WA", [("uninitialised", 3)])

"""`judge run` and `judge report`."""

import json
import shutil
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from wcwidth import wcswidth

import judge
from tests.space import REPOSITORY, SUM, column, needs

MINUS = SUM.replace("a + b", "a - b")
LISTED = "solutions:\n  minus.py: {expect: WA, why: It subtracts.}"


def path_with_only(tmp_path, *programs):
    folder = tmp_path / "bin"
    folder.mkdir()
    for program in programs:
        (folder / program).symlink_to(shutil.which(program))
    return {"PATH": str(folder)}


@pytest.mark.slow
@needs("gcc", "g++", "javac")
def test_the_shipped_problems_hold_and_are_left_untouched(shipped):
    before = {path: path.stat().st_mtime_ns for path in (shipped.root / "problems").rglob("*")}
    results = shipped.data("run", status=0)["results"]
    assert len(results) == len(list(REPOSITORY.glob("problems/*/solutions/*")))
    assert all(each["verdict"] in each["expected"] for each in results)
    stamps = {each["solution"]: each for each in results if each["problem"] == "stamp-cutting"}
    assert stamps["neighbour_check.py"]["message"] == "expected 116, got 222"
    assert stamps["neighbour_check.py"]["diagnosis"]["solution"] == "neighbour_check.py"
    assert before == {
        path: path.stat().st_mtime_ns for path in (shipped.root / "problems").rglob("*")
    }


def test_a_missing_language_is_skipped_with_advice(shipped, tmp_path):
    done = shipped.judge("run", "stamp-cutting", env=path_with_only(tmp_path))
    assert done.returncode == 0
    assert "apt install default-jdk" in done.stdout
    assert "5 as expected, 2 skipped" in done.stdout


@pytest.mark.parametrize(
    ("entry", "source", "objection"),
    [
        ("", MINUS, "expected AC, got WA"),
        ("{expect: WA, why: x}", SUM, "expected WA, got AC"),
        ("{expect: WA, why: x, output: 7}", MINUS, "its wrong answer is not the documented 7"),
        ("{expect: WA, why: x, output: -1}", MINUS, ""),
        ("{expect: [TLE, WA], why: x}", MINUS, ""),
    ],
)
def test_exit_status_follows_the_expectation(space, entry, source, objection):
    space.problem(f"solutions:\n  a.py: {entry}", solutions={"a.py": source})
    result = space.results("run", status=1 if objection else 0)["a.py"]
    assert (result["objection"], result["as_expected"]) == (objection, not objection)


def test_tests_run_in_natural_order_with_samples_first(space):
    tests = dict.fromkeys(["10", "9", "sample/1", "big/2"], ("1 2\n", "3\n"))
    space.problem(tests=tests, solutions={"a.py": SUM})
    names = [test["name"] for test in space.results("run")["a.py"]["tests"]]
    assert names == ["sample/1", "9", "10", "big/2"]


def test_columns_line_up_with_chinese(space):
    space.problem(solutions={"正确解法.py": SUM, "a.py": SUM})
    rows = [line for line in space.judge("run").stdout.splitlines() if " python " in line]
    assert len(rows) == 2
    assert len({wcswidth(row.partition(" python ")[0]) for row in rows}) == 1


def test_what_programs_print_stays_text(space):
    nasty = "print('\\x1b[2J<script>|`x`\\x00\\x9b]]>')"
    space.problem(solutions={"<b>|x.py": nasty, "crash.py": "raise SystemExit('```\\x1b]0;x')"})
    space.judge("run")
    outputs = {
        each: space.output("report", "--format", each)
        for each in ("text", "markdown", "json", "junit")
    }
    assert not any(set(text) & set("\x1b\x00\x9b") for text in outputs.values())
    assert "<script>" not in MarkdownIt().render(outputs["markdown"])
    assert "&lt;b&gt;\\|x.py" in outputs["markdown"]
    assert "````text" in outputs["markdown"]
    assert ElementTree.fromstring(outputs["junit"]).get("failures") == "2"


def test_report_prints_the_last_results_again_without_judging(space):
    assert space.judge("report").returncode == 2
    folder = space.problem(LISTED, solutions={"a.py": SUM, "minus.py": MINUS})
    first = space.judge("run").stdout
    space.submit({"mine.py": SUM})
    shutil.rmtree(folder)
    assert space.judge("report", "--of", "run").stdout == first
    assert list(space.results("report")) == ["mine.py"]
    space.judge("report", "--of", "run", "--output", "out.xml")
    suites = ElementTree.parse(space.root / "out.xml").getroot()
    assert (suites.get("tests"), suites.get("failures")) == ("2", "0")


def test_stored_results_have_a_version_and_damage_is_named(space):
    space.problem(solutions={"a.py": SUM})
    space.judge("run")
    stored = space.root / ".judge/results/run.json"
    data = json.loads(stored.read_text())
    assert data["format"] == 2
    for content, words in ((json.dumps(data | {"format": 3}), "upgrade"), ('{"form', "damaged")):
        stored.write_text(content)
        done = space.judge("report")
        assert done.returncode == 2
        assert words in done.stderr


def test_results_stored_in_format_1_still_open(space):
    stored = REPOSITORY / "tests/stored/run-format-1.json"
    space.write({".judge/results/run.json": stored.read_bytes()})
    results = space.results("report", status=0)
    assert column(results) == {"largest.py": "AC", "starts_at_zero.py": "WA"}
    assert results["starts_at_zero.py"]["diagnosis"]["counterexample"] == "1\n-1"


def test_the_workspace_is_found_upward_and_a_path_works_anywhere(space, tmp_path):
    folder = space.problem(solutions={"a.py": SUM})
    assert column(space.results("run", cwd=folder / "tests")) == {"a.py": "AC"}
    assert "judge init" in space.judge("run", cwd=tmp_path).stderr
    elsewhere = {"JUDGE_STATE_DIR": str(tmp_path / "state")}
    assert column(space.results("run", folder, cwd=tmp_path, env=elsewhere)) == {"a.py": "AC"}
    assert (tmp_path / "state/results/run.json").exists()


def test_after_two_timeouts_the_rest_is_skipped_unless_asked_for(space):
    tests = {str(number): ("1 2\n", "3\n") for number in range(5)}
    space.problem("time_limit: 50ms", tests, solutions={"a.py": "for _ in range(10**10): pass"})
    for flags, ending in (((), "SKIP"), (("--all-tests",), "TLE")):
        seen = [test["verdict"] for test in space.results("run", *flags)["a.py"]["tests"]]
        assert seen == ["TLE"] * 2 + [ending] * 3


def test_the_python_interface(space):
    space.problem(LISTED, solutions={"a.py": SUM, "minus.py": MINUS})
    assert all(each["as_expected"] for each in judge.run(workspace=space.root)["results"])
    mine = space.write({"mine.py": MINUS}) / "mine.py"
    (result,) = judge.submit("p", mine, workspace=space.root)["results"]
    assert (result["verdict"], result["diagnosis"]["why"]) == (judge.Verdict.WA, "It subtracts.")
    with pytest.raises(judge.InputError, match="no problem 'q'"):
        judge.run("q", workspace=space.root)

"""Many contests in one workspace: `report --contest`, `--term` and `--sheets`."""

import os

import pytest

from judge.report import ENDINGS
from tests.space import SUM

WRONG = SUM.replace("+", "-")
ROSTER = "学号,姓名,班级\n0101,王伟,一班\n0102,王伟,二班\n0103,李思,一班\n"


@pytest.fixture
def term(space):
    """Graded in the wrong order."""
    space.problem(tests={"1": ("1 2\n", "3\n")})
    space.write({"class.csv": ROSTER})
    for name, points, programs in (
        ("week10", 50, {"0101": SUM, "0102": WRONG}),
        ("week2", 200, {"0101": WRONG, "0102": WRONG, "0103": SUM}),
    ):
        space.write({f"{name}/{number}/p.py": text for number, text in programs.items()})
        contest = f"roster: class.csv\nproblems:\n  p: {points}\n"
        space.write({f"problems/contests/{name}.yaml": contest})
        space.output("grade", name, "--contest", name)
    return space


def scores(data):
    return {each["id"]: each["score"] for each in data["standings"]}


def test_each_contest_keeps_its_results(term):
    assert scores(term.data("report")) == {"0101": 0, "0102": 0, "0103": 200}
    term.output("submit", "p", "week2/0103/p.py")
    assert scores(term.data("report", "--contest", "week10")) == {"0101": 50, "0102": 0, "0103": 0}
    assert "start with `judge grade`" in term.judge("report", "--contest", "").stderr
    term.write({"problems/contests/week3.yaml": "problems: [p]"})
    assert "judge grade --contest week3" in term.judge("report", "--contest", "week3").stderr


def test_a_term_in_every_format(term):
    term.write({"class.csv": ROSTER.replace("李思", "李四")})
    assert term.output("report", "--term", "--format", "csv").splitlines()[1:] == [
        "1,李四,0103,一班,200,absent,200,50,,,",
        "2,王伟,0101,一班,0,50,50,50,rising,100,",
        "3,王伟,0102,二班,0,0,0,0,steady,0,wrong answer ×2",
    ]
    for format_ in ("text", "markdown", "html", "junit"):
        text = term.output("report", "--term", "--format", format_, "--lang", "zh")
        assert all(word in text for word in ("0102 王伟", "缺交", "答案错误", "week2/p"))
    hardest = term.data("report", "--term")["hardest"]
    assert [(each["contest"], each["mean_percent"]) for each in hardest] == [
        ("week2", 33.33),
        ("week10", 50),
    ]


def test_a_term_outlasts_changes_to_the_contests_files(term):
    term.write({"problems/contests/week2.yaml": "problems: [gone]"})
    (term.root / "problems/contests/week10.yaml").unlink()
    data = term.data("report", "--term")
    assert scores(data) == {"0101": 0, "0102": 0, "0103": 200}
    assert [each["file"] for each in data["notices"]] == ["week10", "week2"]


@pytest.mark.parametrize("which", [["--term"], ["--contest", "week2"]])
def test_sheets_hold_one_student_each(term, which):
    term.output("report", *which, "--sheets", "out")
    names = ["0101_王伟", "0102_王伟", "0103_李思"]
    assert sorted(os.listdir(term.root / "out")) == [f"{each}.html" for each in names]
    for format_, ending in ENDINGS.items():
        term.output("report", *which, "--sheets", "out", "--format", format_)
        sheet = (term.root / f"out/0102_王伟{ending}").read_bytes()
        if format_ != "xlsx":
            assert "0102" in sheet.decode()
            assert not any(each in sheet.decode() for each in ("0101", "0103", "李思", "一班"))


def test_what_report_refuses(term):
    for flags, words in (
        (["--term", "--contest", "week2"], "not both"),
        (["--sheets", "out", "-o", "x.html"], "not both"),
        (["--term", "--of", "run"], "leave out --of run"),
        (["--sheets", "solutions/out"], "files to be judged"),
        (["--sheets", "class.csv"], "is a file"),
        (["--contestant", "王伟"], "0101 王伟, 0102 王伟"),
    ):
        done = term.judge("report", *flags)
        assert done.returncode == 2 and words in done.stderr

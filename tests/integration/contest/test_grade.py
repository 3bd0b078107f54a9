"""`judge grade`: finding hand-ins, scoring them, and saying what could not be graded."""

import csv
import io
import os
import signal
import zipfile

import openpyxl
import pytest

from tests.space import SUM, SUM_TESTS, forbidding, needs, require_level, wait_until

UNSIGNED = SUM.replace("a + b", "abs(a + b)")


@pytest.fixture
def contest(space):
    settings = "solutions:\n  unsigned.py: {expect: WA, why: It drops the sign.}"
    tests = SUM_TESTS | {"sample/1": ("-1 -1\n", "-2\n"), "2": ("5 -77777\n", "-77772\n")}
    space.problem(settings, tests, solutions={"a.py": SUM, "unsigned.py": UNSIGNED}, id_="sum")
    puzzle = "title: {zh: 谜题, en: The Riddle}\nstatement: S"
    space.problem(
        "", {}, {"problem.yaml": puzzle, "answer.txt": "98765"}, {"a.txt": "98765"}, "riddle"
    )
    space.problem(solutions={"a.py": SUM}, id_="practice")
    space.write({"problems/contest.yaml": "title: 月赛\nproblems:\n  riddle: 10\n  sum: 30"})
    return space


def table(data):
    return [(each["rank"], each["contestant"], each["score"]) for each in data["standings"]]


CLASS = {
    "张三/谜题.TXT": "98765",
    "张三/SUM/Sum.py": SUM,
    "bo/the riddle.py": "print(98765)",
    "bo/sum.py": SUM,
    "cy/riddle.txt": "98764",
    "cy/sum.py": UNSIGNED,
    "di/sum.py": "raise SystemExit(input())",
}


@pytest.mark.parametrize("as_zip", [False, True])
def test_a_class_is_ranked_with_shared_ranks(contest, as_zip):
    if as_zip:
        place = [contest.zip("class.zip", {f"一班/{name}": text for name, text in CLASS.items()})]
    else:
        place = []
        contest.write(CLASS, "solutions")
    data = contest.data("grade", *place, status=0)
    assert table(data) == [(1, "bo", 40), (1, "张三", 40), (3, "cy", 20), (4, "di", 0)]
    assert data["notices"] == []
    assert "sum: It drops the sign. (1: cy)" in contest.judge("report").stdout


def test_a_flat_archive_is_graded_against_the_class_list(contest):
    roster = "学号,姓名,班级,手机号\n01,王伟,一班,13800000000\n02,王伟,二班,1\n03,李四,二班,2"
    week = "problems: {sum: 30, riddle: 10}\nroster: class.csv"
    contest.write({"class.csv": roster.encode("gbk"), "problems/contests/week.yaml": week})
    files = {"01_王伟_A.py": SUM, "02_王伟_第2题.txt": "98765", "02_王伟_sum.py.txt": UNSIGNED}
    arguments = contest.zip("week.zip", files), "--contest", "week"
    data = contest.data("grade", *arguments, status=0)
    keys = ("id", "contestant", "class", "score", "absent")
    assert [tuple(each[key] for key in keys) for each in data["standings"]] == [
        ("01", "王伟", "一班", 30, False),
        ("02", "王伟", "二班", 30, False),
        ("03", "李四", "二班", 0, True),
    ]
    assert "13800000000" not in str(data)
    assert "did you mean week?" in contest.judge("grade", "--contest", "wek").stderr


def test_a_class_of_one_is_not_taken_for_a_wrapper(contest):
    contest.write({"al/sum/sum.py": SUM}, "solutions")
    assert table(contest.data("grade")) == [(1, "al", 30)]


def test_nothing_is_dropped_silently(contest):
    troubles = {
        "loose.py": "not a contestant's folder",
        "al/summ.py": "did you mean sum.py?",
        "al/practice.py": "no problem of the contest",
        "bo/sum/riddle.txt": "more than one problem",
        "cy/sum.docx": "language is unknown",
        "cy/sum.txt": "solved by a program",
        "di/sum.ghost": "SKIP: ghost is not installed",
        "ed/sum.exe": "compiled file",
    }
    files = dict.fromkeys(troubles, "x") | {"cy/riddle.txt": "98765", "ed/sum.py": SUM}
    files |= {
        "fay/sum.py": SUM,
        "fay/sum/sum.py": SUM,
        "gus/sum.py": "#" * 2**21,
        "hal/.DS_Store": "",
    }
    folder = contest.write(files, "solutions")
    (folder / "gus/riddle.txt").symlink_to(contest.root / "problems/riddle/answer.txt")
    contest.write({"languages.yaml": "ghost: {extensions: .ghost, run: no-such-program}"})
    troubles |= {
        "gus/sum.py": "too large",
        "gus/riddle.txt": "leads outside",
        "hal/": "nothing was handed in",
    }
    troubles["fay/sum/sum.py, fay/sum.py"] = "none is graded; keep just one"
    data = contest.data("grade", status=1)
    notices = {each["file"]: each for each in data["notices"]}
    assert notices.keys() == troubles.keys()
    for file, words in troubles.items():
        assert words in notices[file]["message"]
        assert notices[file]["contestant"] == (file.partition("/")[0] if "/" in file else None)
    assert table(data)[:3] == [(1, "ed", 30), (2, "cy", 10), (3, "al", 0)]
    assert len(data["standings"]) == 8
    assert "al/summ.py" in contest.judge("report", "--format", "csv").stderr


def test_a_judge_error_is_listed_and_stops_no_one_else(contest):
    contest.problem("checker: c.py", {}, {"c.py": "1 / 0"}, id_="sum")
    contest.write({"al/sum.py": SUM, "al/riddle.txt": "98765"}, "solutions")
    data = contest.data("grade", status=3)
    assert table(data) == [(1, "al", 10)]
    assert "judge run sum" in data["notices"][0]["message"]


def test_a_contestant_gets_every_test_despite_time_outs(space):
    tests = {str(n): (f"{n}\n", "1\n") for n in range(4)}
    space.problem("time_limit: 50ms", tests)
    space.write(
        {"solutions/al/p.py": "n = int(input())\nfor _ in range(10**10 * (n < 3)): pass\nprint(1)"}
    )
    assert table(space.data("grade")) == [(1, "al", 25)]


def test_grading_goes_on_where_it_stopped_and_repeats_only_what_changed(contest):
    gate = contest.root / "gate"
    waiting = f"import os, time\nwhile not os.path.exists('{gate}'): time.sleep(0.01)\n{SUM}"
    contest.write({"al/riddle.txt": "1", "al/sum.py": SUM, "bo/sum.py": waiting}, "solutions")
    flags = ("--sandbox", "none", "--jobs", "1")
    with contest.start("grade", *flags) as first:
        wait_until(lambda: len(list(contest.root.glob(".judge/cache/results/[!.]*"))) == 2)
        first.send_signal(signal.SIGKILL)
    gate.touch()

    def reused():
        return [each["cached"] for each in contest.data("grade", *flags)["results"]]

    assert reused() == [True, True, False]
    contest.write({"solutions/al/sum.py": SUM + "\n"})
    assert reused() == [True, False, True]
    contest.write({"problems/riddle/answer.txt": "1"})
    assert reused() == [False, True, True]


def test_strangers_code_is_not_run_unconfined_unless_asked(contest):
    require_level("landlock")
    contest.write(CLASS, "solutions")
    contest.command = forbidding("unshare", 444)
    refused = contest.judge("grade")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "--sandbox none" in refused.stderr
    assert contest.judge("grade", "--sandbox", "none").returncode == 0


@pytest.mark.parametrize("format_", ["text", "markdown", "json", "junit", "html", "csv"])
def test_a_feedback_sheet_holds_no_one_else_and_no_secret(contest, format_):
    contest.write(
        CLASS
        | {"di/riddle.txt": "1", "di/sum.py": "a = input()\nassert '77' not in a, a\nprint(-2)"},
        "solutions",
    )
    contest.judge("grade")
    assert "98765" in contest.judge("report", "--format", "json").stdout
    for name in ("cy", "di"):
        sheet = contest.output("report", "--contestant", name, "--format", format_)
        assert name in sheet
        assert not any(secret in sheet for secret in ("98765", "77777", "77772", "张三", "bo/"))
    assert "did you mean 张三?" in contest.judge("report", "--contestant", "张三三").stderr


def test_spreadsheets_keep_chinese_and_hold_no_formula(contest):
    names = ["=1+1", "007", "@x", "张三"]
    contest.write(
        {f"{name}/riddle.txt": "98765" for name in names} | {"007/sum.py": "print('=A1')"},
        "solutions",
    )
    contest.judge("grade", "--output", "out.csv")
    data = (contest.root / "out.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfrank,contestant,riddle,sum,total\r\n")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1:]
    assert sorted(row[1] for row in rows) == ["'=1+1", "'@x", "007", "张三"]
    assert rows[-1] == ["1", "张三", "10", "", "10"]

    contest.judge("report", "--output", "out.xlsx")
    book = openpyxl.load_workbook(contest.root / "out.xlsx")
    assert sorted(cell.value for cell in book["Standings"]["B"][1:]) == sorted(names)
    assert book["Standings"]["E2"].value == 10
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)


@needs("gcc", "javac")
def test_the_shipped_round_and_its_example_hand_ins(shipped):
    data = shipped.data("grade", status=0)
    assert [each["max_score"] for each in data["problems"]] == [3, 5, 11, 9, 13, 15, 19, 21, 23, 31]
    assert table(data) == [
        (1, "example-answers", 75),
        (2, "example-java", 47),
        (3, "example-pitfalls", 9.2),
    ]
    pitfalls = [each for each in data["results"] if each["contestant"] == "example-pitfalls"]
    assert all(each["diagnosis"] for each in pitfalls if each["verdict"] == "WA")


def test_one_damaged_entry_or_problem_costs_only_itself(contest):
    files = {"readme.md": "", "class/al/riddle.txt": "DAMAGED", "class/al/" + "长" * 90: ""}
    with zipfile.ZipFile(contest.root / "in.zip", "w") as archive:
        for name, text in (files | {"class/bo/sum.py": SUM, "class/bo/riddle.txt": "1"}).items():
            archive.writestr(name, text)
    contest.write(
        {"in.zip": (contest.root / "in.zip").read_bytes().replace(b"DAMAGED", b"damaged")}
    )
    contest.write({"problems/riddle/problem.yaml": "title: ["})
    data = contest.data("grade", "in.zip", status=2)
    assert table(data) == [(1, "bo", 30), (2, "al", 0)]
    said = {each["file"]: (each["contestant"], each["message"]) for each in data["notices"]}
    assert said["al/riddle.txt"][0] == "al" and "Bad CRC" in said["al/riddle.txt"][1]
    assert "the problem riddle has a mistake" in said["bo/riddle.txt"][1]


def test_doubtful_doubled_and_hidden_names(contest):
    gbk = [os.fsdecode(name.encode("gb18030")) for name in ("张三", "郑伟")]
    contest.write({f"solutions/{name}/sum.py": SUM for name in (*gbk, "张三", "li~")})
    contest.write({"solutions/al/.sum.py": SUM, "solutions/.git/config": ""})
    data = contest.data("grade", status=1)
    scores = {name: score for _, name, score in table(data)}
    assert scores == {"郑伟": 30, "li~": 30, "张三": 0, "al": 0}
    assert sorted(each["contestant"] for each in data["notices"]) == ["al", "张三"]

"""A workspace, results and a contest database that release 250c0a4 wrote, and what it printed."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.space import REPOSITORY, column, needs

RELEASE = REPOSITORY / "tests/stored/250c0a4"
COMMANDS = ["run", "submit", "grade", "serve", "refute", "audit"]
OUTCOME = ("problem", "solution", "contestant", "verdict", "score", "as_expected", "diagnosis")


@pytest.fixture
def old(space):
    shutil.copytree(RELEASE / "workspace", space.root, dirs_exist_ok=True)
    shutil.copytree(RELEASE / "state", space.root / ".judge")
    return space


def printed(name):
    text = (RELEASE / "printed" / name).read_text("utf-8")
    return json.loads(text) if name.endswith(".json") else text


def without_additions(data, released):
    """Keys may be added, so only those that the release had are compared."""
    if isinstance(data, dict) and isinstance(released, dict):
        return {key: without_additions(data[key], released[key]) for key in released}
    if isinstance(data, list) and isinstance(released, list) and len(data) == len(released):
        return list(map(without_additions, data, released))
    return data


def assert_as_released(data, released):
    assert without_additions(data, released) == released


@pytest.mark.parametrize("command", COMMANDS)
def test_stored_results_print_as_they_did(old, command):
    assert_as_released(old.data("report", "--of", command, status=0), printed(f"{command}.json"))
    assert old.judge("report", "--of", command).stdout == printed(f"{command}.txt")
    table = old.judge("report", "--of", command, "--format", "csv").stdout
    assert table.removeprefix("\ufeff") == printed(f"{command}.csv")
    for ending in ("md", "xml", "html", "xlsx"):
        assert old.judge("report", "--of", command, "-o", f"out.{ending}").returncode == 0


def test_a_stored_grading_gives_the_same_sheet(old):
    sheet = old.data("report", "--of", "grade", "--contestant", "ann", status=0)
    assert_as_released(sheet, printed("sheet.json"))


def test_the_problems_read_as_they_did(old):
    assert_as_released(old.data("list", status=0), printed("list.json"))
    assert_as_released(old.data("show", "--reveal", status=0), printed("show.json"))


@needs("gcc")
@pytest.mark.parametrize(("command", "status"), [("run", 1), ("grade", 3)])
def test_the_workspace_is_judged_as_it_was(old, command, status):
    def outcomes(data):
        results = [[each[key] for key in OUTCOME] for each in data["results"]]
        return [data["problems"], results, data.get("standings"), data.get("notices")]

    released = printed(f"{command}.json")
    # The release wrongly let a rejected submission to a legacy package keep its score.
    (rejected,) = [
        e for e in released["results"] if (e["problem"], e["verdict"]) == ("package", "WA")
    ]
    for standing in released.get("standings") or []:
        standing["score"] -= rejected["score"] * (standing["contestant"] == rejected["contestant"])
    rejected["score"] = 0
    assert_as_released(outcomes(old.data(command, status=status)), outcomes(released))


def test_generated_tests_are_still_known_as_generated(old):
    done = old.judge("generate", "largest", "--count", 1)
    assert (done.returncode, done.stderr) == (0, "")
    assert [path.name for path in old.root.glob("problems/largest/tests/seed*.in")] == [
        "seed0-1.in"
    ]


def test_the_contest_goes_on_with_its_codes_sources_and_results(old, server):
    before = printed("api.json")
    server.codes = before["codes"]
    server.start()
    server.settle()
    for name, submissions in before["submissions"].items():
        for each in submissions:
            if each["verdict"] == "RE":  # explaining it may since have found its approach
                assert each.pop("diagnosis") is None
            assert_as_released(server.get(name, f"/api/submissions/{each['id']}").json(), each)
    assert server.everything()[-1]["verdict"] == "AC"  # it was still waiting
    before["replies"]["/api/scoreboard"]["standings"][1]["score"] += 5
    for path, reply in before["replies"].items():
        assert_as_released(server.get("ann", path).json(), reply)
    assert column(old.results("report", "--of", "serve"), "score")["ann/largest.py"] == 17.25


def rows(path, sql="SELECT id, account, problem, verdict, score, source, result FROM submissions"):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def test_a_migration_that_fails_changes_nothing(old):
    database = old.root / ".judge/contest.db"
    before = rows(database)
    rows(database, "UPDATE setup SET content = 'not JSON'")
    done = old.judge("report", "--of", "serve")
    assert (
        done.returncode == 2 and "contest.db: the contest's database cannot be used" in done.stderr
    )
    assert (rows(database), rows(database, "PRAGMA user_version")) == (before, [(1,)])


def test_a_stored_score_above_its_problems_points_is_judged_again(old, server):
    rows(old.root / ".judge/contest.db", "UPDATE submissions SET score = 50 WHERE id = 3")
    server.codes = printed("api.json")["codes"]
    server.start()
    server.settle()
    assert (server.everything()[2]["problem"], server.everything()[2]["score"]) == ("largest", 23)


def test_stored_english_messages_show_in_a_chinese_report(old):
    shown = old.output("report", "--of", "submit", "--lang", "zh")
    assert "沙箱" in shown
    assert all(each["message"] in shown for each in printed("submit.json")["results"])

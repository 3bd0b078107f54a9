"""`judge codes`, and the files that a contest starts from."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from judge.model.student import Student
from tests.space import REPOSITORY, SUM, Space


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.txt", "张三\r\n\r\n Li,  Si \r\n".encode("gb18030"), ["张三", "Li, Si"]),
        ("a.txt", "001\t张三\n".encode("utf-16"), ["001 张三"]),
        (
            "a.csv",
            '一班,\n学号,姓名\n001,张三\n,\n002,"Li, Si"\n'.encode("utf-8-sig"),
            ["001 张三", "002 Li, Si"],
        ),
        ("a.csv", b"sep=;\nname;id\nann;7\n", ["7 ann"]),
        ("a.txt", b"ann\nbob\nAnn\n", "a.txt:3: Ann is on line 1 too"),
        ("a.txt", b"Zoe\nStudent\n", ["Zoe", "Student"]),
        ("a.txt", b"\n", "a.txt: there are no names"),
        ("a.txt", b"ann\x1b[2J\n", "a.txt:1: a name is at most"),
    ],
)
def test_lists_of_names(space, name, content, expected):
    space.write({name: content})
    if isinstance(expected, list):
        codes = space.data("codes", name)["codes"]
        assert [Student(each["name"], each["id"]).label for each in codes] == expected
    else:
        assert expected in space.judge("codes", name).stderr


@pytest.mark.parametrize(
    ("contest", "complaint"),
    [
        ("rule: oi", ":1: this rule shows results at the end"),
        ("rule: ipcc", "did you mean icpc?"),
        ("rule: ACM", "add `start:`"),
        ("compilers: lanqio", "did you mean lanqiao?"),
        ("languages: [cpp, jav]", "languages cannot be 'jav'; did you mean java?"),
        ("time_factors:\n  pyton: 2", ":2: time_factors cannot be 'pyton'; did you mean python?"),
        ("time_factors: {java: 0}", "java must be a number from 0.1 to 100"),
        ("start: 09:00", ":1: start cannot be '09:00'"),
        ("start: 2027-02-30 9:00", "start cannot be"),
        ("start: 2027/4/10 9:00 +08:00\nend: 2027-04-10T00:59Z", ":2: the end must come after"),
        ("freeze: 1h", "without `rule: icpc`"),
    ],
)
def test_mistakes_in_contest_yaml(space, contest, complaint):
    space.problem()
    space.write({"problems/contest.yaml": contest})
    done = space.judge("serve", "--port", 0)
    assert done.returncode == 2 and "contest.yaml" in done.stderr and complaint in done.stderr


def test_a_stored_database_opens_and_a_newer_or_damaged_one_is_refused(space):
    space.in_process = False  # or its connections would stay open
    path = space.write({".judge/.gitignore": "*"}) / ".judge/contest.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            (REPOSITORY / "tests/stored/contest-schema-1.sql").read_text("utf-8")
        )
        report = space.data("report")
        assert [(each["contestant"], each["score"]) for each in report["standings"]] == [
            ("张三", 100),
            ("ann", 0),
        ]
        assert report["results"][1]["diagnosis"]["why"] == "It subtracts."
        connection.execute("PRAGMA user_version = 99")
    assert "schema 99 is from a newer judge" in space.judge("report").stderr
    shutil.copy(__file__, path)
    assert "contest.db: the contest's database cannot be used" in space.judge("report").stderr


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:5000],
        lambda data: data[:4096] + bytes(len(data) - 4096),
        lambda data: data[:60] + bytes(4) + data[64:],  # the schema's version
    ],
)
def test_a_damaged_database_is_named_and_left_as_it_is(space, damage):
    space.in_process = False
    space.problem()
    space.output("codes", "--organiser")
    path = space.root / ".judge/contest.db"
    path.write_bytes(damaged := damage(path.read_bytes()))
    for command in (["codes", "--organiser"], ["serve", "--port", 0], ["report", "--of", "serve"]):
        done = space.judge(*command)
        assert done.returncode == 2 and "contest.db: the contest's database" in done.stderr
        assert "restore a backup" in done.stderr and path.read_bytes() == damaged


def test_a_read_only_workspace_needs_a_folder_for_its_contest(as_ordinary_user, request):
    folder = tempfile.TemporaryDirectory()  # pytest's own is closed to other users
    request.addfinalizer(folder.cleanup)
    space = Space(Path(folder.name) / "workspace")
    space.problem()
    space.hand_over_to_nobody(as_ordinary_user)
    space.root.chmod(0o555)
    for command in (["codes", "--organiser"], ["report", "--of", "serve"], ["handins", "../out"]):
        done = space.judge(*command)
        assert done.returncode == 2 and "read-only; set JUDGE_STATE_DIR" in done.stderr
    space.output("codes", "--organiser", env={"JUDGE_STATE_DIR": "../state"})


def test_only_a_command_that_needs_the_database_imports_its_library(space):
    space.in_process = False
    space.problem()
    space.write({"class/ann/p.py": SUM})
    for *command, is_needed in (
        ("grade", "class", False),
        ("report", "--term", False),
        ("codes", "--organiser", True),
    ):
        imports = space.judge(*command, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
        assert "judge.contest" in imports and ("sqlalchemy" in imports) == is_needed

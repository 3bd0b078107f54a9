import errno
import os
from itertools import islice

import pytest
import watchfiles

from judge.storage.changes import WatchedFiles


def changed_by(edit, places, ignored=()):
    watched = WatchedFiles(places, ignored)
    before = watched.snapshot()
    edit()
    return [os.path.basename(each) for each in watched.snapshot().changed_since(before)]


@pytest.mark.parametrize("name", ["a.cpp", ".timelimit", "#1.in"])
def test_a_new_file_is_a_change(tmp_path, name):
    assert changed_by((tmp_path / name).touch, [tmp_path]) == [name]


@pytest.mark.parametrize("name", [".a.cpp.swp", "a.cpp~", "#a.cpp#", ".#a.cpp", "judge.log"])
def test_an_editors_file_or_a_log_is_no_change(tmp_path, name):
    assert changed_by((tmp_path / name).touch, [tmp_path]) == []


def test_the_judges_own_files_are_no_change_even_when_new(tmp_path):
    state, report = tmp_path / "state", tmp_path / "report.html"

    def judge():
        state.mkdir()
        (state / "run.json").touch()
        report.touch()

    assert changed_by(judge, [tmp_path], [state, report]) == []


def test_a_replaced_file_of_the_same_size_and_date_is_a_change(tmp_path):
    old, new = tmp_path / "a.py", tmp_path / ".new"
    for each in (old, new):
        each.write_text("1")
        os.utime(each, (0, 0))
    assert changed_by(lambda: new.replace(old), [old]) == ["a.py"]


def test_a_link_to_a_folder_is_followed_only_if_it_was_named(tmp_path):
    problem, outside = tmp_path / "p", tmp_path / "outside"
    problem.mkdir()
    outside.mkdir()
    (problem / "link").symlink_to(outside)
    assert changed_by((outside / "a").touch, [problem]) == []
    assert changed_by((outside / "b").touch, [problem, problem / "link"]) == ["b"]


def notices_a_save(folder, name="a.py"):
    watched = WatchedFiles([folder], [])
    changes = watched.changes_since(watched.snapshot())
    assert list(islice(changes, 2)) == [[], []]
    (folder / name).touch()
    return next(changes) == [str(folder / name)]


def test_names_need_not_be_in_utf8(tmp_path):
    name = os.fsdecode("数据".encode("gbk"))
    assert notices_a_save(tmp_path, f"{name}.in")
    (tmp_path / name).mkdir()
    assert notices_a_save(tmp_path / name)


def test_saves_are_noticed_beyond_the_kernels_limit_on_watches(tmp_path, monkeypatch):
    def refuse(*folders, **options):
        raise OSError(errno.ENOSPC, "OS file watch limit reached")

    monkeypatch.setattr(watchfiles, "watch", refuse)
    assert notices_a_save(tmp_path)

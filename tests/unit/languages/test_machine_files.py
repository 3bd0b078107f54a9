import os

from judge.languages.machine_files import MachineFiles


def writing(size):
    return lambda folder: bool((folder / "product").write_bytes(b"x" * size))


def test_a_file_is_made_once_it_pays_and_again_once_it_is_damaged(tmp_path):
    files = MachineFiles(tmp_path, 1000)
    assert files.obtain("a", writing(1), pays_from=5, demand=4) is None
    first = files.obtain("a", writing(2), pays_from=5)
    assert files.obtain("a", writing(3), pays_from=5) == first
    assert (first / "product").read_bytes() == b"xx"
    (first / "product").write_bytes(b"x")
    second = files.obtain("a", writing(4), pays_from=5)
    assert (second / "product").read_bytes() == b"xxxx" and not first.exists()


def test_what_cannot_be_made_is_tried_again_the_next_day(tmp_path):
    files = MachineFiles(tmp_path, 1000)
    assert files.obtain("a", lambda _: False, 1) is None
    assert files.obtain("a", writing(1), 1) is None
    os.utime(tmp_path / "a/failed", (0, 0))
    assert files.obtain("a", writing(1), 1)


def test_the_oldest_goes_when_there_is_no_room(tmp_path):
    files, made = MachineFiles(tmp_path, 2500), []
    for age, key in enumerate("abc"):
        made.append(files.obtain(key, writing(1000), 1))
        os.utime(tmp_path / key, (age, age))
    assert [each.exists() for each in made] == [False, True, True]


def test_without_a_folder_nothing_is_made(tmp_path):
    (tmp_path / "file").touch()
    assert MachineFiles(tmp_path / "file", 1000).obtain("a", writing(1), 1) is None

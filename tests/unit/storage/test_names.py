import pytest

from judge.storage.names import portable_name


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("CON", "CON_"),
        ("nul ", "nul_"),
        ("aux.cpp", "aux_.cpp"),
        ("Com1 .tar.gz", "Com1_ .tar.gz"),
        ("LPT²", "LPT²_"),
        ("conout$", "conout$_"),
        ("Jr. ", "Jr．"),
        ("..", "．．"),
        ('a/b\\c:"?', "a／b＼c：＂？"),
        ("a\tb\0", "a b"),
        (" ", "_"),
        ("Thumbs.db", "_Thumbs.db_"),
    ],
)
def test_what_windows_refuses_is_changed(name, expected):
    assert portable_name(name) == expected == portable_name(expected)


@pytest.mark.parametrize("name", ["0101 张三", "Connor", "COM10", "01 CON", "a.con", "Con Lee"])
def test_other_names_stay(name):
    assert portable_name(name) == name

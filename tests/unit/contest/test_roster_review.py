"""What the organiser is shown of how a class list was read."""

from pathlib import Path

from judge.contest.roster import read_sheets, read_text
from judge.contest.roster_review import columns_read, left_out


def test_the_columns_and_the_lines_that_were_left_out():
    text = "名单 13900000000\n邮箱,学号,姓名\na@b.c,01,张三\n\nd@e.f,02,\n教师：王"
    reading = read_text(text, "list")
    assert list(columns_read(reading)) == [("list", "B 学号", "C 姓名", "", ["邮箱"])]
    assert [each[1:] for each in left_out(reading)] == [(1, "名单 …"), (5, "02"), (6, "教师：王")]


def test_a_sheet_that_is_not_read_is_named_and_not_quoted():
    wide = [""] * 26
    sheets = {
        "一班": [(1, [*wide, "姓", "名"]), (2, [*wide, "张", "三"])],
        "家长": [(1, ["姓名"]), (2, ["张大明"])],
        "空": [],
    }
    reading = read_sheets(sheets, Path("a.xlsx"), {})
    assert [each.name for each in columns_read(reading)] == ["AA 姓 + AB 名"]
    assert list(left_out(reading)) == [("a.xlsx[家长]", None, "")]

"""Class lists, as teachers keep them."""

import io

import openpyxl
import pytest

from judge.contest.roster import read_roster, read_text, roster_of
from judge.model import InputError
from judge.model.student import Student
from judge.workspace import Workspace

TWO = [Student("张三", "0101"), Student("李四", "0102")]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "学号,姓 名,性别,手机号\n0101,张三,男,13800000000\n0102,李四,女,1\n0103,,,\n合计,2,,"),
        ("a.csv", "一班名单,,\n教师：王,,\n\n序号,考生姓名,学号\n1,张　三,0101\n2,李四,0102\n3,-,"),
        ("a.csv", "Phone;Student ID;Name;Parent name\n1;0101;张三;a\n2;0102;李四;b\nTotal;;2;"),
        ("a.csv", '学号,姓名（必填）\n="0101",张三\n学号,姓名（必填）\n\'0102,李四\n任课教师,王五\n,日期：1月'),
        ("a.csv", "学号,姓名,,学号,姓名\n0101,张三,,0102,李四"),
        ("a.csv", "身份证号,考号,学号,姓,名,家长姓名\n1,7,0101,张,三,a\n2,8,0102,李,四,b"),
        ("a.csv", "名单\n张三,0101\n李四,0102\n共2人"),
        ("a.csv", "学号,姓名,手机\n0101,张三,1\n二班名单\n序号,学号,姓名,手机\n1,0102,李四,2"),
        ("a.csv", "班级,高一3班,,学生,45人\n學號/工號,姓名 Name,姓名(家长)\n0101,张三,a\n0102,李四,b"),
        ("a.csv", "学号,学生,\n,姓名,性别\n0101,张三,男\n0102,李四,女"),
        ("a.csv", "No.,Student #,Name\n1,0101,张三\n2,0102,李四\n任课教师,,王老师\n,,男生1人\n应到,2,实到"),
        ("a.csv", "学号,姓名,学号,姓名\n0101,张三,,\n合计,,0102,李四"),
        ("a.txt", "0101\t张三\n0102\t李四\t\n"),
        ("a.txt", "学生\n学号，姓名，电话\n0101，张三，1\n0102，李四，2"),
        ("a.txt", "学号 姓名 电话\n0101  张三 1\n0102 李四 2\n合计 2"),
        ("a.xls", "<table><tr><th>学号<b></b></th><th>姓名</th></tr><tr><td>0101</td><td>张三</td></tr><tr><td>0102</td><td>李四</td></tr></table>"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030", "utf-16"])
def test_only_the_number_and_the_name_are_read(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_roster(tmp_path / name) == TWO


def test_a_workbook_gives_every_visible_class(tmp_path):
    heading = ["班级", "学号", "姓名", "手机"]
    data = workbook(
        notes=[["Read me"]],
        one=[["名单"], [], heading, [1, "0101", "张三", 13800000000], [1, 202400000012, "张三"]],
        two=[heading, ["二班", None, "Li Si"], [1, "0101", "张三"], [None, "合计", 3]],
        teams=[["组", "姓名"], [1, "张三"]],
        marks=[["学号", "分数"], ["0101", 5]],
        教师=[["姓名"], ["王老师"]],
        hidden=[heading, [3, "9", "王五"]],
    )
    (tmp_path / "a.xlsx").write_bytes(data)
    assert read_roster(tmp_path / "a.xlsx") == [
        Student("张三", "0101", "1"),
        Student("张三", "202400000012", "1"),
        Student("Li Si", None, "二班"),
    ]
    (tmp_path / "a.xlsx").write_bytes(data[:2000])
    with pytest.raises(InputError, match=r"a\.xlsx: cannot read this workbook"):
        read_roster(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Student Name\nLi, Si\n2024001 张三\n007", ["Li, Si", "2024001 张三", "007"]),
        ("姓 名\n张 三\t\nCount", ["张 三", "Count"]),
        ("一班名单\n姓名\n张三\n合计", ["张三"]),
        ("Name,Number\nAnn,13800000009", ["Ann"]),
        ("学号\t姓名\n待定\t李四", ["李四"]),
        ("Student 1\nStudent 2", ["Student 1", "Student 2"]),
        ("Zoe\nStudent\nSid Lee", ["Zoe", "Student", "Sid Lee"]),
    ],
)
def test_a_plain_list_is_taken_line_by_line(text, names):
    assert read_text(text, "list").students == [Student(name) for name in names]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("张三\t13800000000\n李四\t13800000001", "--columns"),
        ("01\t张三\t男\n02\t李四\t女", "--columns"),
        ("学号\t称呼\n01\t张三", "its headings are 学号, 称呼"),
        ("姓名\tName\n张三\tSan", "--columns"),
        ("学号\t姓名\n01\t张三\n01\t李四", "list:3: the number 01 is on line 2 too"),
        ("学号\t姓名\n2.024E+11\t张三", "list:2: a spreadsheet has rounded"),
        ("07,孙七,男,13800000007", "list:1: cannot tell"),
        ("张三\t95\n李四\t87", "--columns"),
        ("姓名\t性别\t姓名\t电话\n张三\t男\t张父\t1", "--columns"),
        ("学号\t姓名\n01\t张三\n02 李四", "list:3: the columns are unclear"),
        ("学号 姓名 电话\n01 Li Si 1", "list:2: the columns are unclear"),
    ],
)
def test_what_is_unclear_is_said(text, words):
    with pytest.raises(InputError) as caught:
        read_text(text, "list")
    assert words in str(caught.value) and "1380" not in str(caught.value)


@pytest.mark.parametrize("columns", [{"id": "B", "name": "3"}, {"id": "代号", "name": "称 呼"}])
def test_the_columns_can_be_named(columns):
    assert read_text("电话,代号,称呼\n1,0101,张三\n2,0102,李四", "list", columns).students == TWO


@pytest.mark.parametrize("place", ["class.csv", "problems/contests/class.csv"])
def test_a_contest_names_its_list(space, place):
    setting = "roster: {file: class.csv, id: A, name: C}"
    space.write({"problems/contests/w.yaml": setting, place: "0101,男,张三\n0102,女,李四"})
    assert roster_of(Workspace(space.root, "w")) == TWO
    assert roster_of(Workspace(space.root)) is None


def test_a_number_in_full_width_digits_is_the_same_number(tmp_path):
    (path := tmp_path / "class.csv").write_text(
        "学号,姓名\n２０２４００１,张三\n02,李四\n", "utf-8"
    )
    assert [each.id for each in read_roster(path)] == ["2024001", "02"]

"""Hand-ins as they are really collected, matched without judging."""

import io
import tarfile
import zipfile

import pytest

TITLES = {"coal": "煤球数目", "stamp-cutting": "剪邮票", "bottle-swaps": "交换瓶子"}
ROSTER = (
    "学号,姓名,班级\n2024001,张三,计科2401\n2024002,张三丰\n2024003,王伟\n2024004,王伟\n0105,Li Si"
)


@pytest.fixture
def matching(space):
    for id_, title in TITLES.items():
        files = {"problem.yaml": f"title: {title}\nstatement: S", "answer.txt": "1"}
        space.problem("", {}, files, {"a.txt": "1"}, id_)
    space.write({"problems/contest.yaml": f"problems: [{', '.join(TITLES)}]"})

    def match(files, roster=None):
        space.write(files if isinstance(files, dict) else dict.fromkeys(files, "1"), "solutions")
        space.write({"class.csv": roster} if roster else {})
        data = space.data("grade", "--dry-run", *["--roster", "class.csv"] * bool(roster))
        found = {e["file"]: (e["id"], e["contestant"], e["problem"]) for e in data["matches"]}
        return found | {e["file"]: e["message"] for e in data["notices"]}

    return match


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


FLAT = [
    "2024001_张三_交换瓶子.cpp",
    "交换瓶子-张三-2024001.cpp",
    "张三 2024001 Bottle Swaps.java",
    "2024001张三交换瓶子(1).py",
    "2024001+张三+C.cpp",
    "２０２４００１　张三　第３题.cpp",
    "2024001张三T3.cpp",
    "第三题、张三（2024001）.c",
    "2024001.张三.3.py.txt",
    "2026-10-02_C++_B组_2024001_张三_3.cpp",
    "第2周作业_2024001_张三_试题C - 副本.cpp",
]


@pytest.mark.parametrize("roster", [ROSTER, None])
@pytest.mark.parametrize("name", FLAT)
def test_a_flat_file_in_any_order_and_with_any_separator(matching, name, roster):
    assert matching([name], roster) == {name: ("2024001", "张三", "bottle-swaps")}


@pytest.mark.parametrize("roster", ["姓名\n张三", None])
@pytest.mark.parametrize(
    "name",
    [
        *("B.txt", "b.cpp", "2.py", "02.py", "第2题.cpp", "T2.cpp", "B题.c", "Problem B.cpp"),
        *("剪邮票(1).py", "剪邮票.txt.txt", "剪邮票/main.cpp", "B/Main.java", "T2/src/x.cpp"),
        *("剪邮票/a.cpp", "作业/StampCutting.java", "张三_B.cpp", "3/剪邮票.py"),
    ],
)
def test_a_problem_by_id_title_letter_or_number(matching, name, roster):
    found = matching([f"张三/{name}", "李四/coal.txt"], roster)
    assert found[f"张三/{name}"] == (None, "张三", "stamp-cutting")


@pytest.mark.parametrize(
    ("name", "id_"),
    [
        ("张三丰_A.txt", "2024002"),
        ("张三的煤球数目.txt", "2024001"),
        ("计科2401张三A.txt", "2024001"),
        ("王伟/2024004_A.txt", "2024004"),
        ("2024003_王玮_A.txt", "2024003"),
        ("105_A.txt", "0105"),
        ("LiSi-coal.txt", "0105"),
        ("si_li/1.txt", "0105"),
        ("一班/煤球数目/张三.txt", "2024001"),
    ],
)
def test_a_student_by_number_or_name(matching, name, id_):
    assert matching([name], ROSTER)[name][::2] == (id_, "coal")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("王伟_A.txt", "2024003 王伟, 2024004 王伟"),
        ("2024003_张三_A.txt", "may be the work of"),
        ("张三/王伟_A.txt", "may be the work of"),
        ("张三石_A.txt", "if it is the work of 2024001 张三"),
        ("2024099_张三_A.txt", "if it is the work of 2024001 张三"),
        ("赵六_A.txt", "nobody on the class list"),
        ("张三_第1题_剪邮票.txt", "more than one problem (coal, stamp-cutting)"),
        ("张三/剪邮票/C.txt", "more than one problem"),
        ("张三/T4.txt", "no problem of the contest"),
        ("张三_C语言.c", "no problem of the contest"),
        ("张三/test1.py", "no problem of the contest"),
        ("张三/main.cpp", "no problem of the contest"),
        ("张三_剪邮漂.txt", "did you mean stamp-cutting.txt?"),
    ],
)
def test_a_match_is_made_only_when_it_is_the_only_one(matching, name, words):
    assert words in matching([name], ROSTER)[name]


def test_short_numbers_are_told_from_problems(matching):
    found = matching(
        ["2_乙_3.txt", "甲_2.txt", "3/2.txt", "1_3.txt"], "学号,姓名\n1,甲\n2,乙\n3,丙"
    )
    assert "may be the work of" in found.pop("1_3.txt")
    assert found == {
        "2_乙_3.txt": ("2", "乙", "bottle-swaps"),
        "甲_2.txt": ("1", "甲", "stamp-cutting"),
        "3/2.txt": ("3", "丙", "stamp-cutting"),
    }


@pytest.mark.parametrize(
    "name",
    ["第12周/01/A.txt", "Round 12/01_A.txt", "第12周/01_甲_A.txt", "T1/01.txt", "1_A (12).txt"],
)
def test_a_weeks_number_is_no_students(matching, name):
    assert matching([name], "学号,姓名\n01,甲\n02,乙\n12,丙")[name] == ("01", "甲", "coal")


def test_without_a_list_a_class_and_a_remark_are_no_contestants(matching):
    names = ["一班/张三/A.txt", "二班/李四/A.txt", "二班/王五_A.txt", "二班/王五_B_new.txt"]
    found = matching(names)
    assert [found[name][1] for name in names] == ["张三", "李四", "王五", "王五"]


def test_a_copy_beside_its_original_leaves_both_ungraded(matching):
    ((files, message),) = matching(["张三/交换瓶子.py", "张三/交换瓶子(1).py"]).items()
    assert "交换瓶子(1).py" in files and "none is graded" in message


def test_without_a_list_the_spellings_of_one_student_are_joined(matching):
    names = [
        "11_张三_A.txt",
        "张三-B.txt",
        "T3 11.txt",
        "12_王伟_A.txt",
        "13_王伟_A.txt",
        "王伟_B.txt",
    ]
    found = matching([f"收集/{name}" for name in names])
    assert {found[name][:2] for name in names[:3]} == {("11", "张三")}
    assert found[names[4]] == ("13", "王伟", "coal") and "--roster" in found[names[5]]


def test_without_a_list_a_folder_may_be_a_problems(matching):
    assert matching(["剪邮票/张三.txt", "剪邮票/李四.txt", "T1/张三.txt", "a/B.txt"]) == {
        "剪邮票/张三.txt": (None, "张三", "stamp-cutting"),
        "剪邮票/李四.txt": (None, "李四", "stamp-cutting"),
        "T1/张三.txt": (None, "张三", "coal"),
        "a/B.txt": (None, "a", "stamp-cutting"),
    }


@pytest.mark.parametrize("roster", [ROSTER, None])
def test_each_students_own_archive_is_opened_and_a_bad_one_costs_only_itself(matching, roster):
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("main.cpp"))
    nested = {"A.txt": "1"}
    for _ in range(3):
        nested = {"x.zip": zipped(nested)}
    found = matching(
        {
            "2024001_张三.zip": zipped(
                {"2024001_张三/A.txt": "1", "B.zip": zipped({"main.c": ""})}
            ),
            "2024002_张三丰_C.tar.gz": tar.getvalue(),
            "2024003_王伟.zip": b"PK\x03\x04 cut short",
            "2024004_王伟.zip": zipped(nested),
        },
        roster,
    )
    assert "make the archive again" in found.pop("2024003_王伟.zip")
    assert "nested too deep" in found.pop("2024004_王伟.zip/x.zip/x.zip/x.zip")
    assert found == {
        "2024001_张三.zip/2024001_张三/A.txt": ("2024001", "张三", "coal"),
        "2024001_张三.zip/B.zip/main.c": ("2024001", "张三", "stamp-cutting"),
        "2024002_张三丰_C.tar.gz/main.cpp": ("2024002", "张三丰", "bottle-swaps"),
    }


def test_a_link_cannot_hand_in_someone_elses_file(matching, space):
    folder = space.write({"张三_A.txt": "1"}, "solutions")
    (folder / "张三丰_A.txt").symlink_to("张三_A.txt")
    assert "this is a link" in matching([], ROSTER)["张三丰_A.txt"]


def test_a_dry_run_shows_everything_and_stores_nothing(matching, space):
    matching(["张三_A.txt", "赵六_A.txt"], ROSTER)
    said = space.output("grade", "--dry-run", "--roster", "class.csv", status=1)
    lines = [" ".join(line.split()) for line in said.splitlines()]
    assert {"2024001 张三 coal 张三_A.txt", "2024004 王伟 absent"} < set(lines)
    assert lines[-1] == "1 submission, 4 absent, 1 notice. Nothing was judged."
    assert not (space.root / ".judge/results").exists()

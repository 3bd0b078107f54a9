"""The judge under --lang zh, and problems named by their titles."""

import csv
import io
import re

import openpyxl
import pytest

from tests.space import SUM

TITLE = "title: {zh: 求和, en: Two sum}\nstatement: S\n"
CLASS = {
    "张三/求和.py": SUM,
    "李四/p.py": "print('crashed')",
    "王五/p.py": "import os; os._exit(3)",
    "王五/笔记.py": "",
}
ZH = {"JUDGE_LANG": "zh"}


@pytest.fixture
def graded(space):
    space.problem(files={"problem.yaml": TITLE}, solutions={"a.py": SUM})
    space.write(CLASS, "solutions")
    space.output("grade", status=1)
    return space


@pytest.mark.parametrize("format_", ["text", "markdown", "html", "csv"])
@pytest.mark.parametrize("whose", [[], ["--contestant", "王五"]])
def test_what_was_judged_in_english_is_shown_in_chinese(graded, format_, whose):
    def sentences(env):
        shown = graded.output("report", "--format", format_, *whose, env=env)
        shown = re.sub(r"(?s)<(style|pre).*?</\1>|<[^>]*>", "|", shown)
        return set(re.findall(r"[a-z]{2,}[ ,][a-z]{2,}", shown))

    assert sentences({})
    assert sentences(ZH) == set()


def test_a_programs_own_output_is_not_translated(graded):
    for format_ in ("text", "markdown", "junit", "html"):
        command = "submit", "p", "solutions/李四/p.py", "--format", format_
        assert "应当输出 3，实际输出 crashed" in graded.output(*command, status=1, env=ZH)


def test_json_keeps_its_messages_in_english(graded):
    english, chinese = (graded.data("report", "--lang", locale) for locale in ("en", "zh"))
    assert chinese["problems"][0]["title"] == "求和"
    assert chinese | {"problems": english["problems"]} == english
    assert "test 1: expected 3, got crashed" in [each["message"] for each in chinese["results"]]


def test_spreadsheets_have_chinese_headings_and_sheet_names(graded):
    table = graded.output("report", "--format", "csv", env=ZH).removeprefix("\ufeff")
    assert next(csv.reader(io.StringIO(table))) == ["名次", "选手", "p", "总分"]
    assert graded.judge("report", "-o", "out.xlsx", env=ZH).returncode == 0
    book = openpyxl.load_workbook(graded.root / "out.xlsx")
    headings = [cell.value for sheet in book for cell in sheet[1]]
    assert len(book.sheetnames) == 4
    assert [each for each in (*book.sheetnames, *headings) if each.isascii()] == ["p"]


def test_errors_and_warnings_are_in_chinese(space):
    space.problem("time_limit: 快", id_="a")
    space.problem(tests={"1": ("", "张三".encode("gbk"))}, id_="b")
    done = space.judge("run", env=ZH)
    assert "错误：problems/a/problem.yaml:3：time_limit 不能是 '快'" in done.stderr
    assert "警告：problems/b/problem.yaml：测试数据按 GB18030 编码读取" in done.stderr
    space.write({"a.py": "print('张三')"})
    done = space.judge("submit", "b", "a.py", env=ZH)
    assert (done.returncode, done.stderr.count("encoding: gb18030")) == (0, 1)


@pytest.mark.parametrize("title", ["求和", "Two sum", "two-SUM"])
def test_a_title_works_wherever_an_id_does(space, title):
    generator = "def generate(random, size): return f'{size} {random.randrange(9)}'"
    files = {"problem.yaml": TITLE, "generator.py": generator}
    space.problem(files=files, solutions={"a.py": SUM})
    space.write({"problems/contest.yaml": f"problems: {{{title}: 7}}", "b.py": "print(0)"})
    assert space.data("show", title)["max_score"] == 7
    assert space.results("run", title, status=0)["a.py"]["score"] == 7
    assert space.results("submit", title, "b.py", status=1)["b.py"]["problem"] == "p"
    assert space.output("export", title) == "Wrote p\n"
    assert "problems/p/tests" in space.output("generate", title, "--count", 1)


def test_a_title_that_two_problems_share_is_refused(space):
    for id_ in "ab":
        space.problem(files={"problem.yaml": TITLE}, id_=id_)
    done = space.judge("show", "求和")
    assert done.returncode == 2 and "choose from a, b" in done.stderr


@pytest.mark.parametrize("command", ["run", "grade"])
def test_a_name_of_nothing_is_refused_in_chinese(space, command):
    done = space.judge(command, "none", env=ZH)
    assert done.returncode == 2 and "错误" in done.stderr
    assert not re.search(r"[a-z]{2,} [a-z]{2,}", re.sub(r"`[^`]*`", "", done.stderr))

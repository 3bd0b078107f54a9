"""`judge submit` and `judge show`: explanations, and keeping the answer secret."""

import pytest

from tests.space import SUM, column, needs

APPROACHES = """
solutions:
  unsigned.py: {expect: WA, why: {zh: 忽略了负号, en: It drops the sign.}, counterexample: 0 -1}
"""
UNSIGNED = SUM.replace("a + b", "abs(a + b)")


def test_a_typed_answer_is_graded_and_explained(shipped):
    assert shipped.judge("submit", "stamp-cutting", "--answer", " 116 ").returncode == 0
    done = shipped.judge("submit", "stamp-cutting", "--answer", "82")
    assert done.returncode == 1
    assert "a path cannot branch" in done.stdout
    assert "0 1 0 0" in done.stdout
    assert "路径不能分叉" in shipped.judge("report", "--lang", "zh").stdout
    for answer in ("83", "0116", "116.0", ""):
        result = shipped.results("submit", "stamp-cutting", "--answer", answer)["--answer"]
        assert (result["verdict"], result["diagnosis"]) == ("WA", None)


def test_the_answer_is_shown_only_with_reveal(shipped):
    for format_ in ("text", "markdown", "junit"):
        for command, status in ((["submit", "number-grid", "--answer", "424"], 1), (["report"], 0)):
            shown = shipped.output(*command, "--format", format_, status=status)
            assert "424" in shown and "1580" not in shown
    assert "1580" not in shipped.output("report", "--format", "json")
    assert "1580" not in shipped.output("show", "number-grid")
    assert "1580" in shipped.judge("show", "number-grid", "--reveal").stdout
    revealed = shipped.judge("submit", "number-grid", "--answer", "1", "--reveal")
    assert "expected 1580, got 1" in revealed.stdout


def test_text_files_in_any_encoding_hold_an_answer(shipped):
    files = {f"{name}.txt": "116\r\n".encode(name) for name in ("utf-8-sig", "utf-16", "utf-32")}
    files |= {"DOS.TXT": b"116 \r\n\x1a", "wide.txt": "１１６".encode("gb18030")}
    files["unmarked.txt"] = "116".encode("utf-16-le")
    results = shipped.submit(files, problem="stamp-cutting")
    assert column(results) == dict.fromkeys(files, "AC") | {"wide.txt": "WA", "unmarked.txt": "CE"}
    assert "full-width" in results["wide.txt"]["message"]


def test_a_diagnosis_needs_the_same_wrong_outputs_on_the_same_tests(space):
    space.problem(APPROACHES, solutions={"sum.py": SUM, "unsigned.py": UNSIGNED})
    programs = {
        "same.py": "print(abs(eval(input().replace(' ', '+'))), end='  ')",
        "other_output.py": SUM.replace("a + b", "max(a + b, 0)"),
        "more_tests.py": SUM.replace("a + b", "abs(a + b) or 1"),
    }
    results = space.submit(programs)
    assert column(results) == dict.fromkeys(programs, "WA")
    known = {"solution": "unsigned.py", "why": "It drops the sign.", "counterexample": "0 -1"}
    assert column(results, "diagnosis") == dict.fromkeys(programs) | {"same.py": known}


def test_a_wrong_answer_shows_the_first_difference(space):
    space.problem(tests={"1": ("\n", "a b\nc d e\n")})
    outputs = {
        "a b\nc d E": "expected e, got E at line 2, token 3; only the letter case differs",
        "a b c x": "expected d, got x at line 1, token 4",
        "a b\nc": "expected d, got nothing more at line 2, token 2",
        "a b\nc d e\n\nf": "expected nothing more, got f at line 4, token 1",
    }
    results = space.submit({f"{n}.py": f"print({text!r})" for n, text in enumerate(outputs)})
    assert [each["message"] for each in results.values()] == [
        f"test 1: {m}" for m in outputs.values()
    ]


def test_debug_output_before_the_right_answer_is_pointed_out(shipped):
    programs = {"grids.py": "print('0 2 4\\n' * 50000, 1580)", "label.py": "print('count:', 1580)"}
    messages = column(shipped.submit(programs, problem="number-grid"), "message")
    assert "the last line is right, but other text came before it" in messages["grids.py"]
    assert "ends with the right answer" in messages["label.py"]


@needs("g++", "javac")
def test_messages_use_the_users_own_file_name(space):
    space.problem()
    results = space.submit(
        {
            "我的 解法.CPP": "int main() {\n  oops;\n}",
            "作业.java": "public class Demo {\n  int x = ;\n}",
            "crash.py": "def f():\n    return [][1]\nf()",
        }
    )
    assert "我的 解法.CPP:2:3: error" in results["我的 解法.CPP"]["details"]
    assert "作业.java:2: error" in results["作业.java"]["details"]
    assert results["crash.py"]["details"].startswith(
        'Traceback (most recent call last):\n  File "crash.py", line 3, in <module>\n'
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["p"], "give a FILE"),
        (["p", "missing.py"], "missing.py: cannot read it"),
        (["p", "notes.docx"], "notes.docx: its language is unknown"),
        (["p", "huge.py"], "the limit for a source file is 1 MB"),
        (["p", "--answer", "3"], "solved by a program"),
        (["pp", "a.py"], "did you mean p?"),
        (["huge.py", "p"], "huge.py: this is a program, and the problem comes first"),
        (["q", "116"], "put --answer before it"),
    ],
)
def test_bad_usage_exits_with_2(space, arguments, words):
    space.problem()
    space.problem(tests={}, files={"answer.txt": "116"}, id_="q")
    space.write({"notes.docx": "x", "huge.py": "#" * 2**21})
    done = space.judge("submit", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_one_bad_file_does_not_stop_the_others(space):
    space.problem()
    space.write({"a.py": SUM})
    assert column(space.results("submit", "p", "gone.py", "a.py", status=2)) == {"a.py": "AC"}


def test_show_and_list(space):
    space.problem("time_limit: 1500ms", {"sample/1": ("4 5\n", "9\n"), "1": ("77 1\n", "78\n")})
    shown = space.judge("show", "p").stdout
    assert "1.5 s, 256 MB" in shown
    assert "Sample input 1:\n4 5" in shown
    assert "77" not in shown
    (listed,) = space.data("list")["problems"]
    assert (listed["id"], listed["kind"], listed["tests"]) == ("p", "program", 2)


def test_a_report_never_replaces_what_is_judged(space):
    space.problem()
    space.write({"mine.py": SUM, "report.txt": "old"})
    for target in ("mine.py", "problems/p/tests/1.ans"):
        before = (space.root / target).read_text()
        assert space.judge("submit", "p", "mine.py", "-o", target).returncode == 2
        assert (space.root / target).read_text() == before
    assert space.judge("submit", "p", "mine.py", "-o", "report.txt").returncode == 0


def test_gb18030_that_is_also_valid_utf_8(space):
    sizes = {"1": ("9\n", "大\n".encode("gb18030")), "2": ("1\n", "小\n".encode("gb18030"))}
    space.problem(tests=sizes | {"3": ("3\n".encode("utf-16"), "中等大小\r\n".encode("utf-16"))})
    program = "print({'9': '大', '1': '小', '3': '中等大小'}[input()])"
    assert space.verdicts({"a.py": program}) == {"a.py": "AC"}
    space.problem("encoding: gb18030", tests={"2": sizes["2"]}, id_="q")
    assert space.verdicts({"a.py": program}, problem="q") == {"a.py": "AC"}


def test_python_in_no_known_encoding_is_a_compile_error(space):
    space.problem()
    result = space.submit({"a.py": b"# caf\xe9 \nprint(3)"})["a.py"]
    assert result["verdict"] == "CE" and "save it as UTF-8" in result["message"]

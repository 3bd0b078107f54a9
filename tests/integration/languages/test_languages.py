"""Finding languages, and sources as people really save them."""

import os
import sys

import pytest

from tests.space import SUM, column, needs

GREETING = {"1": ("", "你好\n")}
JAVA = """package lanqiao.第七届;
// public class Decoy { public static void main(String[] a) {} }
class 助手 { static String say() { return "你好"; } }
public class 剪邮票 {
    public static void main(String[] args) { System.out.println(助手.say()); }
}
"""
SOURCES = {
    "py": "# 注释\nprint('你好')\n",
    "c": '#include <stdio.h>\n// 注释：誠\nint main(void) { puts("你好"); }\n',
    "java": JAVA,
}


@pytest.mark.parametrize(
    "extension",
    ["py", pytest.param("c", marks=needs("gcc")), pytest.param("java", marks=needs("javac"))],
)
def test_every_encoding_gives_the_same_result(space, extension):
    space.problem(tests=GREETING)
    text = SOURCES[extension].replace("\n", "\r\n")
    encodings = ("utf-8", "utf-8-sig", "gb18030", "utf-16")
    files = {f"答案 {name}.{extension.upper()}": text.encode(name) for name in encodings}
    files[f"big-endian.{extension}"] = f"\ufeff{text}".encode("utf-16-be")
    files[f"-dos.{extension}"] = text.encode() + b"\x1a"
    space.in_process = False
    plain_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert space.verdicts(files, env=plain_locale) == dict.fromkeys(files, "AC")


def test_python_names_and_coding_lines(space):
    space.problem(tests=GREETING)
    program = "import random, heapq\nprint(random.choice(['你好']))\n"
    files = {
        "random.py": program,
        "sitecustomize.py": program,
        "$(touch x); `y`.py": program,
        "declared.py": f"# coding: gbk\n{program}".encode("gbk"),
        "misdeclared.py": f"# coding: utf-8\n{program}".encode("gbk"),
        "resaved.py": f"# coding: gbk\n{program}".encode(),
        "wide.py": f"# coding: gbk\n{program}".encode("utf-16"),
    }
    assert space.verdicts(files) == dict.fromkeys(files, "AC")


@needs("gcc", "g++")
def test_capital_c_is_c_or_cpp(space):
    space.problem(tests={"1": ("", "3")})
    files = {
        "A.C": '#include <stdlib.h>\n#include <stdio.h>\nint main() { int *new = malloc(4); puts("3"); }',
        "B.C": "#include <iostream>\nint main() { std::cout << 3; }",
        "C.C": '#include <stdio.h>\nint main() { int a = 3, &b = a; printf("%d", b); }',
    }
    results = space.submit(files)
    assert column(results) == dict.fromkeys(files, "AC")
    assert column(results, "language") == {"A.C": "c", "B.C": "cpp", "C.C": "cpp"}


@needs("gcc", "javac")
def test_pasted_characters_stay_errors_and_are_named(space):
    space.problem()
    files = {
        "a.py": "# 注释，可以\nprint('，')\nprint（3）",
        "b.c": "// 注释；\nint main() {\n\xa0return 0; }",
        "c.java": 'class A {\n String s = "；";\n int x；\n}',
        "d.java": "class A {}",
    }
    results = space.submit({name: text.encode() for name, text in files.items()})
    assert column(results) == dict.fromkeys(files, "CE")
    messages = column(results, "message")
    assert "line 3 of a.py has （ U+FF08 (full-width left parenthesis)" in messages["a.py"]
    assert "line 3 of b.c has U+00A0 (no-break space)" in messages["b.c"]
    assert "line 3 of c.java has ； U+FF1B" in messages["c.java"]
    assert "no class has `public static void main" in messages["d.java"]


def test_a_workspace_overrides_and_adds_languages(space):
    space.problem(tests={"1": ("", "3")})
    definitions = """
        python:
          run: python3 -O -I {program}/{entry}
        echo:
          extensions: [.echo]
          run: cat {program}/{entry}
        ghost:
          extensions: [.ghost]
          run: no-such-program {entry}
          install: ask a medium
    """
    space.write({"languages.yaml": definitions})
    results = space.submit({"a.py": "assert False\nprint(3)", "b.echo": "3", "c.ghost": "3"})
    assert column(results) == {"a.py": "AC", "b.echo": "AC", "c.ghost": "SKIP"}
    assert "ask a medium" in results["c.ghost"]["message"]
    space.write({"languages.yaml": "python:\n  run: python3 {entri}"})
    assert (
        "languages.yaml:2: unknown placeholder {entri}; did you mean entry?"
        in space.judge("run").stderr
    )


def test_a_shim_is_resolved_once(space, tmp_path):
    real = os.path.realpath(sys.executable)
    shim = space.write(
        {"python3": f'#!/bin/sh\necho >> {tmp_path}/calls\nexec {real} "$@"'}, "shims"
    )
    (shim / "python3").chmod(0o755)
    space.environment["PATH"] = f"{shim}:{os.environ['PATH']}"
    space.problem(solutions={"a.py": SUM})
    for _ in range(2):
        assert column(space.results("run", "--fresh")) == {"a.py": "AC"}
    assert (tmp_path / "calls").read_text() == "\n"
    python = space.data("doctor")["languages"][0]
    assert (python["id"], python["program"]) == ("python", real)


@pytest.mark.more_languages
@pytest.mark.parametrize("level", ["namespaces", "landlock"])
@pytest.mark.parametrize(
    ("name", "right", "crash", "hog"),
    [
        pytest.param("pypy", SUM, "1 / 0", "x = [1.5] * 10**8", marks=needs("pypy3")),
        pytest.param(
            "js",
            "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' '); console.log(+a + +b)",
            "null.x",
            "const x = []; for (let i = 0; i < 2000; i++) x.push(Array(1e5).fill(1.5))",
            marks=needs("node"),
        ),
        pytest.param(
            "rs",
            "fn main() { let s = std::io::stdin().lines().next().unwrap().unwrap();"
            ' println!("{}", s.split(" ").map(|x| x.parse::<i32>().unwrap()).sum::<i32>()); }',
            "fn main() { panic!(); }",
            "fn main() { std::hint::black_box(vec![1u8; 1 << 30]); }",
            marks=needs("rustc"),
        ),
        pytest.param(
            "go",
            'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }',
            "package main\nfunc main() { panic(1) }",
            "package main\nfunc main() { x := make([]int, 1e8); for i := range x { x[i] = i } }",
            marks=needs("go"),
        ),
        pytest.param(
            "kt",
            'package a.b\nfun main() = println(readLine()!!.split(" ").map { it.toInt() }.sum())',
            'fun main() { error("x") }',
            "fun main() = println(ByteArray(1 shl 30).size)",
            marks=needs("kotlinc"),
        ),
    ],
)
def test_the_other_languages(space, level, name, right, crash, hog):
    space.problem("time_limit: 5s")
    programs = {"AC": right, "RE": crash, "MLE": hog, "CE": "} oops ("}
    results = space.submit(
        {f"{v}.{name}": text for v, text in programs.items()}, "--sandbox", level
    )
    assert list(column(results).values()) == list(programs), column(results, "details")


def test_each_run_of_a_warm_python_has_its_own_arguments(space):
    generator = "import os, sys\nprint(sys.argv[1:], [e for e in os.environ if 'JUDGE' in e])"
    plan = "tests: {a: gen.py 1 2, b: gen.py, c: \"gen.py '' 张三\", d: gen.py 3}"
    space.problem(plan, {}, {"gen.py": generator}, {"echo.py": "print(input())"})
    space.output("generate", "p", "--jobs", 1)
    made = [(space.root / f"problems/p/tests/{name}.in").read_text() for name in "abcd"]
    assert made == ["['1', '2'] []\n", "[] []\n", "['', '张三'] []\n", "['3'] []\n"]

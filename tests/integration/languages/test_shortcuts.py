"""What makes builds and runs quicker must change no result."""

import shutil
import sys

import pytest

from judge.languages.javac_server import _Server
from tests.space import column, needs, require_level

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they are for GCC and OpenJDK")

LEVELS = pytest.mark.parametrize("level", ["namespaces", "landlock"])


@pytest.fixture(autouse=True)
def problem(space):
    space.problem(tests={"1": ("", "3")})


@pytest.fixture
def served(monkeypatch):
    """Each compilation that a warm javac was given: its number there, and whether it answered."""
    seen, compile_ = [], _Server.compile

    def noting(server, *arguments):
        outcome = compile_(server, *arguments)
        seen.append((server.compilations, outcome is not None))
        return outcome

    monkeypatch.setattr(_Server, "compile", noting)
    return seen


def java(body, more=""):
    return f"public class Main {{ public static void main(String[] a) {{ {body} }} }} {more}"


def with_and_without(space, shortcuts, sources, *flags):
    found = []
    for on in (True, False):
        shortcuts(on)
        results = space.submit(sources, "--fresh", *flags)
        found.append({k: (e["verdict"], e["message"], e["details"]) for k, e in results.items()})
    assert found[0] == found[1]
    return {name: each[0] for name, each in found[0].items()}


@needs("javac")
@LEVELS
def test_a_warm_javac_shows_nobody_an_earlier_class_or_its_own(space, shortcuts, served, level):
    require_level(level)
    uses = "System.out.println(Secret.VALUE);"
    sources = {
        "a.java": java("System.out.println(3);"),
        "b.java": java(uses, "class Secret { static final int VALUE = 3; }"),
        "c.java": java(f"int 和 = 0; {uses}"),
        "d.java": java("System.out.println(JavacServer.MARK);"),
    }
    verdicts = with_and_without(space, shortcuts, sources, "--jobs", 1, "--sandbox", level)
    assert [*verdicts.values()] == ["AC", "AC", "CE", "CE"]
    assert served == [(1, True), (2, True), (3, True)]


@needs("javac")
def test_a_warm_javac_that_fails_is_replaced_and_decides_nothing(space, served):
    deep = java(f"System.out.println({'~' * 40_000}3);")
    sources = {f"{n}.java": java(f"System.out.println({n});") for n in range(4)} | {"2.java": deep}
    assert [*space.verdicts(sources, "--jobs", 1).values()] == ["WA", "WA", "AC", "AC"]
    assert served == [(1, True), (2, False), (1, True)]


@needs("javac")
def test_a_program_that_could_hold_a_plugin_gets_a_javac_of_its_own(space, served):
    service = "META-INF/services/com.sun.source.util.Plugin"
    space.write({f"{n}/Main.java": java(f"System.out.println({n});") for n in (2, 3)})
    space.write({f"{n}/{service}": "" for n in (2, 3)})
    results = space.results("submit", "p", "--no-explain", "--jobs", 1, "2", "3")
    assert [*column(results).values()] == ["WA", "AC"] and served == []


@pytest.mark.slow
@needs("javac")
def test_a_class_archive_is_used_and_survives_damage(space, shortcuts, tmp_path):
    space.environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    shortcuts(on=True)
    flags = "java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments()"
    is_mapped = 'System.getProperty("java.vm.info").contains("sharing")'
    tells = java(f'if ({is_mapped} && {flags}.toString().contains(".jsa")) System.out.print(3);')
    assert space.verdicts({"a.java": tells}) == {"a.java": "AC"}
    archives = list(tmp_path.glob("cache/**/*.jsa"))
    assert len(archives) == 2
    for each in archives:
        each.write_bytes(b"\xff" * 5000)
    assert space.verdicts({"a.java": tells}, "--fresh") == {"a.java": "AC"}


@needs("g++")
@LEVELS
def test_a_precompiled_header_changes_nothing_that_compiles(space, shortcuts, level):
    require_level(level)
    space.write({"languages.yaml": "cpp: {standards: [gnu++11]}"})
    stream, main = "#include <iostream>\n", "int main() { %s std::cout << 3; }"
    sources = {
        "has.cpp": f"#include <map>\n{stream}" + main % "std::map<int, int> m;",
        "lacks.cpp": stream + main % "std::map<int, int> m;",
        "own.cpp": f"{stream}using namespace std;\nint map;\n" + main % "map++;",
        "late.cpp": f"{stream}#define map 1\n#include <map>\n" + main % "",
        "twice.cpp": stream + "#include <bits/stdc++.h>\n" * 2 + main % "std::set<int> s;",
    }
    verdicts = with_and_without(space, shortcuts, sources, "--sandbox", level)
    assert [*verdicts.values()] == ["AC", "CE", "AC", "CE", "AC"]


@needs("g++")
def test_a_header_is_made_when_it_pays_and_survives_damage(space, tmp_path):
    space.environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    space.write({"languages.yaml": "cpp: {standards: [gnu++98]}"})  # the quickest
    program, made = {"a.cpp": "#include <bits/stdc++.h>\nint main() { std::cout << 3; }"}, []
    for _ in range(2):
        assert space.verdicts(program, "--fresh") == {"a.cpp": "AC"}
        made.append(list(tmp_path.glob("cache/**/*.gch")))
    assert [len(each) for each in made] == [0, 1]
    with made[1][0].open("r+b") as file:
        file.seek(2000)
        file.write(b"\xff" * 10**6)
    assert space.verdicts(program, "--fresh") == {"a.cpp": "AC"}


@needs("gcc")
@LEVELS
def test_a_quicker_link_takes_and_refuses_the_same_programs(space, shortcuts, level):
    require_level(level)
    prints = 'int printf(const char *, ...); int main() { printf("%%d", %s); }'
    sources = {
        "own.c": "int qsort(int a) { return a; } int puts, index;" + prints % "qsort(3)",
        "missing.c": "int f(void);" + prints % "f()",
        "no_main.c": "int mian() {}",
        "maths.c": "double cbrt(double); volatile double x = 27.1;" + prints % "(int) cbrt(x)",
    }
    verdicts = with_and_without(space, shortcuts, sources, "--sandbox", level)
    assert [*verdicts.values()] == ["AC", "CE", "CE", "AC"]


@needs("javac")
def test_another_compiler_is_started_plainly(space, served, tmp_path):
    (other := tmp_path / "jdk/bin/otherc").parent.mkdir(parents=True)
    other.symlink_to(shutil.which("javac"))
    space.write({"languages.yaml": f"java: {{compile: '{other} -proc:none -d . {{sources}}'}}"})
    sources = {f"{n}.java": java(f"System.out.println({n});") for n in (2, 3)}
    assert [*space.verdicts(sources, "--jobs", 1).values()] == ["WA", "AC"] and served == []

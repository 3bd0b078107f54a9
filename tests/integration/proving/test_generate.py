"""`judge generate`: the test plan, missing answers, and generator.py."""

import textwrap

import pytest

from judge.proving import planned_tests
from tests.integration.proving.test_refute import pairs
from tests.space import SUM, needs

GENERATOR = """
import random, sys
random.seed(sys.argv[2])
print(random.randint(0, int(sys.argv[1])), random.randint(0, int(sys.argv[1])))
"""
VALIDATOR = """
import sys
assert all(0 <= int(word) <= int(sys.argv[1]) for word in input().split()), "out of range"
"""
PLAN = """
groups:
  small: {points: 40, validator_arguments: 999}
  large: 60
validator: {program: v.py, arguments: 1000000}
tests:
  small/random:
    run: gen.py 999 {seed}
    count: 3
  large/big: gen.py 1000000 7
  large/zero: {input: 0 0}
"""
PLANNED = ["large/big", "large/zero", "small/random-1", "small/random-2", "small/random-3"]


def planned(space, plan=PLAN, files=None, tests=None, solutions=None):
    files = {"gen.py": GENERATOR, "v.py": VALIDATOR} | (files or {})
    return space.problem(plan, tests or {}, files, {"sum.py": SUM} | (solutions or {}))


def contents(folder):
    return {
        f"{path.relative_to(folder)}": path.read_text()
        for path in folder.rglob("*")
        if path.is_file()
    }


def inputs(folder):
    found = contents(folder / "tests").items()
    return {name.removesuffix(".in"): text for name, text in found if name.endswith(".in")}


def stamps(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {f"{e.relative_to(folder)}": (e.stat().st_ino, e.stat().st_mtime_ns) for e in files}


def assert_answered(folder):
    for name, text in inputs(folder).items():
        assert (folder / f"tests/{name}.ans").read_text() == f"{sum(map(int, text.split()))}\n"


def test_a_plan_and_a_typed_input_are_built_and_answered(space):
    folder = planned(space, tests={"small/typed": ("4 5\n", None)})
    said = space.output("generate", "p")
    assert "Wrote 5 tests and 1 answer" in said and "validated and answered by sum.py" in said
    assert sorted(inputs(folder)) == [*PLANNED, "small/typed"]
    assert len(set(inputs(folder).values())) == 6
    assert_answered(folder)
    assert space.judge("run").returncode == 0


def test_a_plan_gives_the_same_tests_on_any_machine_and_in_any_order(space):
    first = planned(space)
    space.output("generate", "p")
    later = PLAN.replace("tests:\n", "tests:\n  small/new: gen.py 5 {seed}\n")
    files = {"gen.py": GENERATOR, "v.py": VALIDATOR}
    second = space.problem(later, {}, files, {"sum.py": SUM}, id_="q")
    space.output("generate", "q", "--fresh", "--jobs", 1)
    assert inputs(first).items() < inputs(second).items()


def test_only_what_changed_is_written_and_what_the_plan_dropped_goes(space):
    folder = planned(space)
    space.output("generate", "p")
    before = stamps(folder)
    assert "Wrote" not in space.output("generate", "p") and stamps(folder) == before

    before = stamps(folder / "tests")
    plan = folder / "problem.yaml"
    plan.write_text(plan.read_text().replace("count: 3", "count: 2").replace(" 7", " 8"))
    said = space.output("generate", "p")
    after = stamps(folder / "tests")
    assert "Wrote 1 test " in said and "Removed 1 test " in said
    assert before.keys() - after.keys() == {"small/random-3.in", "small/random-3.ans"}
    assert {name for name in after if after[name] != before[name]} == {
        "large/big.in",
        "large/big.ans",
    }


def test_a_changed_reference_answers_again_but_a_persons_answer_stays(space):
    folder = planned(space, tests={"small/own": ("1 1\n", "2 \n"), "small/typed": ("4 5\n", None)})
    space.output("generate", "p")
    space.write({"solutions/sum.py": SUM.replace("a + b", "'', a + b")}, "problems/p")
    space.write({"tests/small/typed.in": "4 6\n"}, "problems/p")
    assert space.judge("run").returncode == 0, "the stale answer is not used"
    space.output("generate", "p")
    found = contents(folder / "tests")
    assert (found["small/own.ans"], found["small/typed.ans"]) == ("2 \n", " 10\n")
    assert found["large/zero.ans"] == " 0\n"


def test_an_edited_test_is_neither_replaced_nor_removed(space):
    folder = planned(space)
    space.output("generate", "p")
    (folder / "tests/large/big.in").write_text("20 22\n")
    assert "by hand" in space.judge("generate", "p").stderr
    plan = folder / "problem.yaml"
    plan.write_text(plan.read_text().replace("  large/big: gen.py 1000000 7\n", ""))
    space.output("generate", "p")
    assert inputs(folder)["large/big"] == "20 22\n"
    assert_answered(folder)


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("problem.yaml", "gen.py 999", "gen.py 99999", "v.py rejects test small/random-1"),
        ("gen.py", "print(", "1 / 0 or print(", "ZeroDivisionError"),
        ("gen.py", "print(", "print((", "gen.py"),
        ("solutions/sum.py", "a + b", "a + b + 0 // a", "large/zero"),
        ("solutions/twin.py", "a + b", "a + b + (a > 999)", "the accepted twin.py gets WA"),
    ],
)
def test_nothing_is_written_if_anything_fails(space, name, old, new, complaint):
    folder = planned(space, solutions={"twin.py": SUM})
    space.output("generate", "p")
    plan = folder / "problem.yaml"
    plan.write_text(plan.read_text().replace("count: 3", "count: 2") + "  large/new: gen.py 9 1\n")
    (folder / name).write_text((folder / name).read_text().replace(old, new))
    before = stamps(folder)
    done = space.judge("generate", "p")
    assert done.returncode == 2 and complaint in done.stderr, done.stderr
    assert stamps(folder) == before


def test_judging_builds_missing_tests_into_the_cache(space):
    folder = planned(space, tests={"small/typed": ("4 5\n", None)})
    before = stamps(folder)
    wrong = SUM.replace("a + b", "a + b or 1")
    results = space.submit({"right.py": SUM, "wrong.py": wrong})
    assert sorted(each["name"] for each in results["right.py"]["tests"]) == [
        *PLANNED,
        "small/typed",
    ]
    assert (results["wrong.py"]["verdict"], results["wrong.py"]["score"]) == ("WA", 40)
    assert stamps(folder) == before


def test_an_input_that_is_saved_while_it_is_answered_leaves_no_wrong_answer(space, monkeypatch):
    folder = planned(space, "tests: {zero: {input: 0 0}}", tests={"typed": ("4 5\n", None)})
    compile_, typed = planned_tests.make_runnable, folder / "tests/typed.in"

    def compile_and_save(*arguments):
        typed.write_text("10 10\n")
        return compile_(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(planned_tests, "make_runnable", compile_and_save)
        assert "edited meanwhile" in space.judge("run", "-j1").stderr
    typed.write_text("4 5\n")
    assert space.judge("run").returncode == 0


def test_a_stale_file_never_stands_in_for_a_test_that_cannot_be_made(space):
    folder = planned(space)
    space.output("generate", "p")
    (folder / "gen.py").write_text("raise SystemExit(3)")
    space.write({"mine.py": SUM})
    done = space.judge("submit", "p", "mine.py")
    assert done.returncode == 2 and "gen.py" in done.stderr and "AC" not in done.stdout


def test_a_generator_that_ignores_its_seed_is_noticed(space):
    planned(space, files={"gen.py": GENERATOR.replace("random.seed(sys.argv[2])", "")})
    assert "gen.py: a second run made" in space.judge("generate", "p").stderr


@needs("g++")
def test_a_generator_is_compiled_with_the_headers_beside_it(space):
    generator = """
        #include <cstdio>
        #include "second.h"
        int main(int, char** argv) { printf("%s %d\\n", argv[1], SECOND); }
    """
    plan = "tests:\n  t:\n    run: gen/gen.cpp {number}\n    count: 2"
    folder = planned(space, plan, {"gen/gen.cpp": generator, "gen/second.h": "#define SECOND 7"})
    space.output("generate", "p")
    assert inputs(folder) == {"t-1": "1 7\n", "t-2": "2 7\n"}
    space.write({"gen/second.h": "#define SECOND 8"}, "problems/p")
    space.output("generate", "p")
    assert inputs(folder) == {"t-1": "1 8\n", "t-2": "2 8\n"}


def test_the_function_takes_the_group_and_named_parameters(space):
    function = """
        def generate(random, size, group, sign=1):
            return f"{sign * size} {len(group)}"
    """
    plan = "tests:\n  ab/x: generator.py 7\n  abc/x: generator.py size=1e3 sign=-1"
    folder = planned(space, plan, {"generator.py": textwrap.dedent(function)})
    space.output("generate", "p")
    assert inputs(folder) == {"ab/x": "7 2\n", "abc/x": "-1000 3\n"}
    space.output("generate", "p", "--count", 1, "--group", "abc")
    assert inputs(folder)["abc/seed0-1"] == "100 3\n"


def test_two_groups_get_different_tests_from_one_function(space):
    folder = pairs(space, "groups: {small: 40, large: 60}", tests={})
    for group in ("small", "large"):
        space.output("generate", "p", "--count", 1, "--group", group)
    assert inputs(folder)["small/seed0-1"] != inputs(folder)["large/seed0-1"]


@needs("gcc", "g++")
def test_the_shipped_numbered_tests_come_from_their_plans(shipped):
    folders = [path.parent for path in shipped.root.glob("problems/*/generated.yaml")]
    assert len(folders) == 6
    for folder in folders:
        committed = contents(folder)
        for path in [folder / "generated.yaml", *folder.glob("tests/[0-9]*")]:
            path.unlink()
        shipped.output("generate", folder.name)
        assert contents(folder) == committed


@needs("g++")
def test_each_mistake_of_the_practice_problem_fails_where_it_should(shipped):
    results = shipped.results("run", "cheapest-route", status=0)
    failed = {
        name: [test["name"] for test in result["tests"] if test["verdict"] != "AC"]
        for name, result in results.items()
    }
    assert (failed["spfa.py"], failed["last_road_wins.py"]) == (["large/hub"], ["small/two-roads"])
    assert {name.partition("/")[0] for name in failed["int32.cpp"]} == {"costly", "large"}


def test_a_test_that_the_plan_dropped_is_not_judged(space):
    plan = planned(space) / "problem.yaml"
    space.output("generate", "p")
    plan.write_text(plan.read_text().replace("  large/zero: {input: 0 0}\n", ""))
    done = space.judge("run", "--format", "json")
    assert "large/zero" in done.stderr and "large/zero" not in done.stdout and done.returncode == 0


def test_a_persons_answer_is_not_used_for_another_input(space):
    plan = planned(space) / "problem.yaml"
    space.output("generate", "p")
    space.write({"problems/p/tests/large/zero.ans": "0 \n", "mine.py": SUM})
    plan.write_text(plan.read_text().replace("input: 0 0", "input: 0 1"))
    done = space.judge("submit", "p", "mine.py")
    assert done.returncode == 2 and "zero.ans: written by hand" in done.stderr
    assert "sum.py gets WA" in space.judge("generate", "p").stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_the_function_is_found_however_it_was_saved(space, encoding):
    function = "def generate(random, size):  # 生成\r\n    return f'{size} 1'\r\n"
    folder = planned(
        space, "tests: {t: generator.py 7}", {"generator.py": function.encode(encoding)}
    )
    space.output("generate", "p")
    assert inputs(folder) == {"t": "7 1\n"}


def test_tests_with_one_input_are_answered_side_by_side(space):
    plan = "tests:\n  a: {input: 1 2}\n  b: {run: 'same.py {number}', count: 4}"
    slow = {"sum.py": "import time\ntime.sleep(0.3)\n" + SUM}
    planned(space, plan, {"same.py": "print(1, 2)"}, solutions=slow)
    space.output("run", "--jobs", 4)


def test_answers_follow_the_code_around_the_reference(space):
    plan = "prepend: {python: pre.py}\ntests: {t: {input: 3 0}}"
    scaled = {"sum.py": SUM.replace("a + b", "factor * (a + b)")}
    folder = planned(space, plan, {"pre.py": "factor = 1\n"}, solutions=scaled)
    space.output("generate", "p")
    (folder / "pre.py").write_text("factor = 2\n")
    space.output("generate", "p")
    assert (folder / "tests/t.ans").read_text() == "6\n"


def test_generated_files_follow_the_encoding_of_a_test_that_is_typed_later(space):
    length = {"sum.py": "print(len(text := input()), text)"}
    folder = planned(space, "tests: {t: {input: 你好世界}}", solutions=length)
    space.output("generate", "p")
    (folder / "tests/typed.in").write_bytes("张三丰\n".encode("gbk"))
    space.output("run")
    space.output("generate", "p")
    assert (folder / "tests/t.ans").read_bytes() == "4 你好世界\n".encode("gbk")


def test_answering_a_typed_input_keeps_the_sampled_tests(space):
    folder = pairs(space, tests={})
    space.output("generate", "p", "--count", 12)
    before = inputs(folder)
    (folder / "tests/typed.in").write_text("4 5\n")
    space.output("generate", "p")
    assert inputs(folder) == before | {"typed": "4 5\n"}
    assert_answered(folder)


def test_nobody_is_judged_on_a_planned_input_that_is_not_valid(space):
    planned(space, PLAN + "  small/big: {input: 1000 1}\n")
    space.write({"mine.py": SUM})
    done = space.judge("submit", "p", "mine.py")
    assert done.returncode == 2 and "v.py rejects test small/big" in done.stderr


def test_a_self_test_that_cannot_be_answered_keeps_nobody_from_being_judged(space):
    planned(space, files={"wrong_outputs/a.in": "x\n", "wrong_outputs/a.out": "1\n"})
    assert space.verdicts({"mine.py": SUM}) == {"mine.py": "AC"}
    assert "wrong_outputs/a cannot be made" in space.judge("run").stderr


def test_two_commands_at_once_lose_no_record(space):
    folder = pairs(space, tests={})
    commands = [space.start("generate", "p", "--seed", seed, "--count", 2) for seed in (7, 8)]
    assert [each.communicate()[1] for each in commands] == ["", ""]
    assert (folder / "generated.yaml").read_text().count("origin: sampled") == 4


def test_the_function_imports_the_modules_beside_it(space):
    function = "import shapes\ndef generate(random, size): return shapes.pair(size)"
    files = {"generator.py": function, "shapes.py": "def pair(n): return f'{n} 1'"}
    folder = planned(space, "tests: {t: generator.py 1e3}", files)
    space.output("generate", "p", "--count", 1)
    assert inputs(folder) == {"t": "1000 1\n", "seed0-1": "100 1\n"}


def test_a_generator_is_confined(space):
    secret = space.write({"secret": "4 2"}) / "secret"
    pairs(
        space,
        files={"generator.py": f"def generate(random, size): return open({str(secret)!r}).read()"},
    )
    assert space.judge("generate", "p", "--count", 1).returncode == 2
    assert space.judge("generate", "p", "--count", 1, "--sandbox", "none").returncode == 0


def test_tests_are_generated_reproducibly_and_never_over_a_persons(space):
    folder = pairs(space, tests={}, solutions={"padded.py": SUM.replace("a + b", "'', a + b")})
    assert "judge generate" in space.judge("run").stderr
    assert (
        "answered by sum.py"
        in space.judge("generate", "p", "--count", 4, "--reference", "sum.py").stdout
    )
    first = contents(folder / "tests")
    assert len(first) == 8 and space.judge("run").returncode == 0
    for name in ("seed0-1", "seed0-4"):
        assert first[f"{name}.ans"] == f"{sum(map(int, first[f'{name}.in'].split()))}\n"
    space.judge("generate", "p", "--count", 4, "--reference", "sum.py", "--jobs", 1)
    assert contents(folder / "tests") == first

    mine = {
        "seed0-2.in": "1 1\n",
        "seed0-2.ans": "2\n",
        "seed1-1.in": "2 2\n",
        "seed1-1.out": "4\n",
    }
    space.write(mine, "problems/p/tests")
    for seed in (0, 1):
        assert "by hand" in space.judge("generate", "p", "--count", 2, "--seed", seed).stderr
    after = contents(folder / "tests")
    assert mine.items() <= after.items()
    assert sorted(name for name in after if name.endswith(".in")) == [
        "seed0-1.in",
        "seed0-2.in",
        "seed1-1.in",
        "seed1-2.in",
    ]

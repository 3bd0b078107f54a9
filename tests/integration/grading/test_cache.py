"""What is reused, what is not, and what is run a second time."""

import os

import pytest

from tests.space import SUM, column, needs, require_level

ACCEPT = "raise SystemExit(42)"


def test_a_result_is_reused_until_something_that_decides_it_changes(space):
    require_level("landlock")
    folder = space.problem(solutions={"a.py": SUM})

    def judged(*flags):
        result = space.results("run", *flags)["a.py"]
        return result["verdict"], result["cached"]

    assert [judged(), judged(), judged("--fresh")] == [("AC", False), ("AC", True), ("AC", False)]
    assert "(cached)" in space.judge("run").stdout
    assert judged("--sandbox", "none") == ("AC", False)

    # The same size and time stamp: only the content tells.
    answer = folder / "tests/2.ans"
    before = answer.stat()
    answer.write_text("-3\n")
    os.utime(answer, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert judged() == ("WA", False)
    for verdict, settings, files in (
        ("WA", "time_limit: 3s", {}),
        ("AC", "time_limit: 3s\ntolerance: 1", {}),
        ("AC", "checker: c.py", {"c.py": ACCEPT}),
        ("WA", "checker: c.py", {"c.py": ACCEPT.replace("42", "43")}),
        ("RE", "checker: c.py", {"solutions/a.py": "1 / 0"}),
    ):
        space.problem(settings, {}, files)
        assert judged() == (verdict, False)
    space.write({"languages.yaml": "python:\n  environment: {A: b}"})
    assert judged() == ("RE", False)


def test_only_a_changed_test_runs_again(space):
    folder = space.problem(solutions={"a.py": SUM})
    first = space.results("run")["a.py"]["tests"]
    (folder / "tests/2.in").write_text("4 -6\n")
    second = space.results("run")["a.py"]["tests"]
    assert [one == other for one, other in zip(first, second, strict=True)] == [True, False, True]


def test_a_judge_error_is_never_cached(space):
    space.problem("checker: c.py", files={"c.py": "1 / 0"}, solutions={"a.py": SUM})
    for _ in range(2):
        result = space.results("run", status=3)["a.py"]
        assert (result["verdict"], result["cached"]) == ("JE", False)


@needs("gcc")
def test_a_damaged_cache_heals(space, tmp_path):
    space.environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    space.problem(
        tests={"1": ("", "3")}, solutions={"a.c": 'int puts(); int main() { puts("3"); }'}
    )
    space.judge("run")
    for damage in (lambda data: data[: len(data) // 2], lambda data: data[:-9] + b"123456789"):
        cached = [*space.root.glob(".judge/cache/*/*"), *tmp_path.glob("cache/judge/**/*")]
        cached = [each for each in cached if each.is_file()]
        assert len(cached) >= 3
        for path in cached:
            path.write_bytes(damage(path.read_bytes()))
        assert column(space.results("run", status=0), "cached") == {"a.c": False}
    assert column(space.results("run", status=0), "cached") == {"a.c": True}


def test_a_large_test_is_run_again_after_an_edit_that_keeps_its_size_and_time(space, monkeypatch):
    monkeypatch.setattr("judge.grading.cache._SETTLED_NANOSECONDS", 0)
    answer = space.problem(tests={"1": ("", "1\n" * 600_000)}) / "tests/1.ans"
    program, before = {"a.py": "print('1\\n' * 600_000)"}, answer.stat()
    assert space.verdicts(program) == {"a.py": "AC"} and space.submit(program)["a.py"]["cached"]
    answer.write_text("2\n" * 600_000)
    os.utime(answer, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert space.verdicts(program) == {"a.py": "WA"}


def test_a_test_that_is_edited_during_its_run_leaves_nothing_cached(space):
    folder = space.problem(tests={"1": ("1\n", "2\n")})
    program = {"a.py": f"print(input())\nopen('{folder}/tests/1.in', 'w').write('2')"}
    assert space.verdicts(program, "--sandbox", "none") == {"a.py": "WA"}
    assert space.verdicts(program, "--sandbox", "none") == {"a.py": "AC"}


@pytest.mark.parametrize("words", ["No space left on device", "fork: Cannot allocate memory"])
def test_a_build_that_the_machine_failed_is_tried_again(space, tmp_path, words):
    build = f"[ -e {tmp_path}/seen ] || {{ touch {tmp_path}/seen; echo {words}; exit 1; }}"
    space.problem("checker: c", {"1": ("", "")}, {"c/build": build, "c/run": "#!/bin/sh\nexit 42"})
    verdicts = space.verdicts({"a.py": "1", "b.py": "2"}, "--sandbox", "none", "--jobs", 1)
    assert verdicts == {"a.py": "JE", "b.py": "AC"}

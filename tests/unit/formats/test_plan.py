"""Reading the test plan and the groups' settings."""

import pytest

from judge.formats.generator_driver import value_of
from judge.model import InputError
from tests.space import SUM, read_problem

FILES = {"gen.py": "print(1, 2)", "generator.py": "def generate(random, size): return '1 2'"}


def read(space, settings):
    return read_problem(space.problem(settings, files=FILES, solutions={"sum.py": SUM}))


def test_a_series_is_numbered_and_seeded(space):
    plan = read(
        space, "tests:\n  t:\n    run: gen.py 'a b' {seed} n={number}\n    count: 2\n    seed: 7"
    ).plan
    assert {name: recipe.command_of(0) for name, recipe in plan.items()} == {
        "t-1": ("gen.py", "a b", "7", "n=1"),
        "t-2": ("gen.py", "a b", "8", "n=2"),
    }


def test_a_seed_follows_from_the_name_and_never_changes(space):
    plan = read(space, "tests:\n  a: gen.py {seed}\n  b: gen.py {seed}").plan
    assert [recipe.seed for recipe in plan.values()] == [406487594, 614041959]


def test_a_tests_own_settings_win_over_its_series(space):
    settings = "tests:\n  t-2: {time_limit: 5}\n  t: {run: generator.py, count: 2, time_limit: 3}"
    seconds = {test.name: test.seconds for test in read(space, settings).tests}
    assert (seconds["t-1"], seconds["t-2"]) == (3, 5)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("tests: {t: gen.pyy}", "did you mean gen.py?"),
        ("tests: {t: ../gen.py}", "outside"),
        ("tests: {../t: gen.py}", "cannot name a test"),
        ("tests: {t.in: gen.py}", "without .in"),
        ("tests: {t: gen.py > t.in}", "no shell runs this"),
        ("tests: {t: gen.py 'a}", "not a command line"),
        ("tests: {t: 'gen.py {sed}'}", "did you mean {seed}?"),
        ("tests: {t: {run: gen.py {seed}}}", "in quotes"),
        ("tests: {t: {run: gen.py, count: 2}}", "would all be the same"),
        ("tests: {t: {run: generator.py, count: 1.5}}", "a whole number"),
        ("tests: {t: {run: gen.py, seed: 1}}", "seed has no effect"),
        ("tests: {t: {count: 2}}", "no effect without `run:`"),
        ("tests: {t: {run: gen.py, input: 1}}", "not both"),
        ("tests: {t: gen.py, T: gen.py}", "makes the test T too"),
        ("tests: {t: generator.py --n 5}", "a size and named values"),
        ("reference: summ.py", "did you mean sum.py?"),
        ("solutions: {sum.py: {expect: {small: WA}, why: x}}", "'small' is not a group"),
    ],
)
def test_a_mistake_in_the_plan(space, settings, words):
    with pytest.raises(InputError) as caught:
        read(space, settings)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("word", "value"),
    [("12", 12), ("-3", -3), ("1e18", 10**18), ("0.5", 0.5), ("True", True), ("0101", "0101")],
)
def test_a_parameter_arrives_as_what_it_looks_like(word, value):
    assert (value_of(word), type(value_of(word))) == (value, type(value))

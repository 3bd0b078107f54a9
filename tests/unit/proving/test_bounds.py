"""Reading validators' logs, and finding the bounds that no test reaches."""

import pytest

from judge.model.problem import Test
from judge.proving.bounds import Bound, Log, read_log, unreached

LOWER, UPPER = Bound("n", False), Bound("n", True)


def test_testlibs_log_gives_hits_and_constant_bounds():
    log = (
        '"n": max-value-hit\n"a b":\nfeature "tree": hit\nconstant-bounds "n": -5 ?\nvariable "n"\n'
    )
    values = {LOWER: "-5", UPPER: "", Bound("a b", False): "", Bound("a b", True): ""}
    assert read_log(log) == Log(values, {UPPER})


def test_a_constraints_file_gives_the_same():
    assert read_log("v.cpp:3 n 1 0 -5 7 -5 9\n") == Log({LOWER: "-5", UPPER: "9"}, {LOWER})


def logs_of(tests):
    """A test's name is its `n`, and its argument is the upper bound."""
    pairs = {e: (int(e.name), int(e.validator_arguments[0][1][0])) for e in tests}
    return {
        test: read_log(f"n n {n == 1:d} {n == high:d} {n} {n} 1 {high}")
        for test, (n, high) in pairs.items()
        if n <= high
    }


@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        ({"": (9, [1, 8])}, [(UPPER, "9", [])]),
        ({"sample": (5, [1]), "a": (9, [9])}, []),
        ({"small": (9, [1, 9]), "large": (99, [98])}, [(UPPER, "99", ["large"])]),
        ({"small": (9, [1, 8]), "large": (99, [99])}, [(UPPER, "9", ["small"])]),
        ({"small": (9, [9]), "large": (99, [99])}, [(LOWER, "1", [])]),
        ({"": (9, [2, 10])}, []),
    ],
)
def test_which_bounds_are_unreached(groups, expected):
    tests = [
        Test(f"{n}", None, None, name, name == "sample", validator_arguments=(("", (f"{high}",)),))
        for name, (high, numbers) in groups.items()
        for n in numbers
    ]
    assert unreached(tests, logs_of) == expected


def test_a_bound_that_differs_between_tests_has_no_value():
    texts = {"1": "u u 1 0 1 2 1 5", "2": "u u 1 0 1 2 1 7"}
    logs = {Test(name, None, None): read_log(text) for name, text in texts.items()}
    found = unreached([*logs], lambda tests: {test: logs[test] for test in tests})
    assert found == [(Bound("u", True), "", [])]

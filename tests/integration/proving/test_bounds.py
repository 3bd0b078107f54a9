"""The audit asks a validator which of its bounds the tests reach."""

import pytest

VALIDATOR = """
import sys
high, (n, _) = int(sys.argv[1]), map(int, input().split())
if "--constraints_file" in sys.argv and {writes}:
    with open(sys.argv[-1], "w") as log:
        print("n n", int(n == 1), int(n == high), n, n, 1, high, file=log)
sys.exit(42 if 1 <= n <= high else 43)
"""
SETTINGS = """
    validator: validator.py
    groups:
      small: {points: 40, validator_arguments: [9]}
      large: {points: 60, validator_arguments: [99]}
"""
TESTS = {"small/1": 1, "small/2": 9, "large/1": 98, "large/invalid": 100}


@pytest.mark.parametrize(
    ("writes", "expected"),
    [
        ("True", ["validator.py: in the group large, no test reaches the upper bound of `n` (99)"]),
        ("n != 9", []),
    ],
)
def test_an_unreached_bound_is_reported_only_if_every_test_has_a_log(space, writes, expected):
    tests = {name: (f"{n} 0\n", f"{n}\n") for name, n in TESTS.items()}
    space.problem(SETTINGS, tests, {"validator.py": VALIDATOR.format(writes=writes)})
    findings = space.data("audit", "p", "--time", "0.1", status=1)["findings"]
    assert [e["message"] for e in findings if e["kind"] == "unreached_bound"] == expected

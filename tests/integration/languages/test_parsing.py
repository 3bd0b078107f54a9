"""Sources that the parser rejects, or that would cost it too much."""

import pytest

from judge.languages.parsing import parse_limited
from tests.space import needs

MAIN = "public static void main(String[] a) { System.out.println(3); }"


@pytest.mark.parametrize(
    ("hostile", "seconds"), [(b"a<" * 10_000, 20), (b"/*a" * 100_000, 0.5)], ids=["memory", "time"]
)
def test_parsing_is_given_up_at_its_limits(hostile, seconds):
    assert parse_limited([b"class A {}", b"class B { int x = " + hostile], "java", seconds) is None


@needs("javac")
def test_java_gets_its_verdict_without_a_tree(space):
    space.problem(tests={"1": ("", "3")})
    rejected = f"public class A€ {{ {MAIN} }}"
    assert parse_limited([rejected.encode()], "java")[0].has_error
    files = {
        "rejected.java": rejected,
        "invisible.java": f"public class Copied\u200b {{ {MAIN} }}",
        "hostile.java": f"public class A {{ {MAIN} int x = " + "a<" * 10_000,
    }
    assert space.verdicts(files) == dict.fromkeys(files, "AC") | {"hostile.java": "CE"}

"""Changing an input's lists while its counts and labels stay right."""

import random

import pytest

from judge.proving.input_layout import layouts_of, text_of_layout, usual_traits
from judge.proving.input_lists import lists_in
from judge.proving.input_numbers import constants_in
from judge.proving.plan_inputs import with_smaller_numbers
from judge.proving.smaller_inputs import SmallerInputs
from judge.proving.varied_inputs import Variation


def keeping(text, size, kept, others=()):
    layout = layouts_of(text, usual_traits(others) if others else {})[0]
    return [each.keeping(kept) for each in lists_in(layout) if each.size == size]


@pytest.mark.parametrize(
    ("text", "size", "kept", "wanted"),
    [
        ("3\n30 -1 40\n", 3, [1], "1\n-1\n"),
        ("3\n30 -1 40\n", 3, [2, 0, 0, 1], "4\n40 30 30 -1\n"),
        ("30 -1 40\n", 3, [1], "-1\n"),
        ("4 70 80 90 60\n", 4, [0, 3], "2 70 60\n"),
        ("4 99\n10 20 30 35\n40 50 60 65\n", 4, [0, 2], "2 99\n10 30\n40 60\n"),
        ("3\n10 11\n20 21\n30 31\n", 3, [2], "1\n30 31\n"),
        ("2\n10 11 20 21\n", 2, [1], "1\n20 21\n"),
        ("5\nabcde\n", 5, [0, 4], "2\nae\n"),
        ("abcde\n", 5, [1], "b\n"),
        ("2 4\n#..#\n.##.\n", 4, [0, 1], "2 2\n#.\n.#\n"),
        ("4\n" + "10 20 30 40\n" * 3 + "50 60 70 80\n", 4, [0, 3], "2\n10 40\n50 80\n"),
        ("2\n3 10 20 30\n1 40\n", 3, [1], "2\n1 20\n1 40\n"),
        ("4\n4 1 3 2\n", 4, [0, 2, 3], "3\n3 2 1\n"),
        ("3\n2\n10 20\n1\n30\n3\n40 50 60\n", 3, [2], "1\n3\n40 50 60\n"),
        ("2\n1\n10 11\n3\n20 21\n30 31\n40 41\n", 2, [0], "1\n1\n10 11\n"),
        ("1\n10 11\n2\n20 21\n30 31\n0\n", 2, [1], "2\n20 21\n30 31\n0\n"),
        ("3 2\nann\nbob\ncy\nann bob\nbob cy\n", 3, [1, 2], "2 1\nbob\ncy\nbob cy\n"),
        # A tree stays a tree, a graph loses the edges of a vertex, and a parent stays earlier.
        ("5\n1 2\n2 3\n3 4\n4 5\n", 5, [0, 2, 4], "3\n1 2\n2 3\n"),
        ("4 3\n0 1 50\n1 3 60\n2 3 70\n", 4, [0, 1, 3], "3 2\n0 1 50\n1 2 60\n"),
        ("6\n1 2 3 4 5\n", 6, [0, 3, 5], "3\n1 2\n"),
    ],
)
def test_items_are_dropped_and_repeated_with_their_counts(text, size, kept, wanted):
    assert wanted in keeping(text, size, kept)


def test_the_other_tests_tell_which_of_two_equal_numbers_is_the_count():
    text, others = "2 2\n10 11\n20 21\n", ["9 3\n10 11\n20 21\n30 31\n", "7 1\n10 11\n"]
    assert "2 1\n20 21\n" in keeping(text, 2, [1], others)
    assert "1 2\n20 21\n" not in keeping(text, 2, [1], others)


def test_constants_are_read_as_programs_write_them():
    source = "x1 <= 10**9 and n < 2e5; m = 1 << 30; k = 100'000LL; eps = 0.001; INT(1, 10^6)"
    assert constants_in(source) == [10**9, 200_000, 2**30, 100_000, 1, 10**6]


def test_a_generators_numbers_get_smaller_and_nothing_else_changes():
    chance, words = random.Random(0), ("--n=1e5", "-m200000", "0.5", "utf8", "{seed}", "1")
    made = [with_smaller_numbers(words, chance) for _ in range(200)]
    assert {each[2:] for each in made} == {words[2:]}
    pairs = [(int(each[0][4:]), int(each[1][2:])) for each in made]
    assert sum(1 <= n <= m <= 10 for n, m in pairs) > 50


def test_decimals_keep_their_places_while_they_shrink():
    steps = SmallerInputs("-12.50\n", {}).simpler_words()
    assert {"0.00\n", "-1.00\n", "12.50\n", "-12\n"} <= {each.text() for each in steps}


def test_any_text_can_be_varied_and_shrunk():
    chance = random.Random(0)
    words = ["0", "1", "1", "2", "2", "3", "4", "-1", "", "a", "ab", "0.5", "007", "²", "٢", "1_0"]
    words += ["9" * 19, "9" * 5000, "-0", "+1", "1\r", "0." + "0" * 17 + "1", "\udcff"]
    for _ in range(80):
        some = words[: chance.choice((5, 7, len(words)))]
        lines = (chance.choices(some, k=chance.randint(1, 3)) for _ in range(chance.randint(1, 6)))
        text = "".join(" ".join(line) + "\n" for line in lines)
        assert {text_of_layout(each) for each in layouts_of(text, {})} == {text}
        smaller = SmallerInputs(text, {})
        steps = [*smaller.slices(), *smaller.without_a_part(2), *smaller.shorter_names()]
        steps += [*smaller.simpler_columns(), *smaller.simpler_words()]
        made = [each.text() for each in steps]
        made += [Variation(chance, {}, [10**18]).of(text) for _ in range(3)]
        assert all(each.endswith("\n") for each in made if each)

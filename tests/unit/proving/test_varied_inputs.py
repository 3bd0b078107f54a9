"""The variations that are tried before any random one."""

import pytest

from judge.proving.varied_inputs import edge_cases


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("3\n3 -1 4\n", {"3\n-3 -1 -4\n", "3\n0 0 0\n", "1\n-1\n"}),
        ("3 -1 4\n", {"-3 -1 -4\n", "1 1 1\n", "-1\n"}),
        ("2\na 1.50\nb 0.00\n", {"2\na -1.50\nb -1.00\n"}),
    ],
)
def test_signs_zeros_and_single_items_keep_the_counts_right(text, wanted):
    assert wanted <= set(edge_cases(text, {}))

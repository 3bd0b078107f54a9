import pytest

from judge.web.pace import pause_for


@pytest.mark.parametrize(("contestants", "seconds"), [(0, 8), (640, 8), (2000, 25), (10**5, 30)])
def test_pages_ask_less_often_in_a_larger_contest(contestants, seconds):
    assert pause_for(contestants) == seconds

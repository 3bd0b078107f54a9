import pytest

from tests.space import slow_except


@pytest.fixture
def space(space):
    space.in_process = False
    return space


@pytest.fixture
def readers(browser, server):
    """Makes readers, and checks that no script of theirs failed and nothing came from elsewhere."""
    from tests.browsing import Reader

    made = []

    def make(locale, browser=browser, **options):
        made.append(Reader(browser, server, locale, **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
        assert each.troubles == []


@pytest.fixture(params=slow_except(["zh", "en"], "zh"))
def reader(readers, request):
    return readers(request.param)


@pytest.fixture
def two_problems(space):
    """`p` wants the sum of two numbers, and `q` the answer 116."""
    space.problem(tests={"sample/1": ("1 2\n", "3\n"), "1": ("2 2\n", "4\n")})
    space.problem(tests={}, files={"answer.txt": "116"}, id_="q")

import gc
import os
import shutil

import pytest

from judge.contest.database import Database
from tests.postgresql import Cluster, programs_folder
from tests.served import Server
from tests.space import Space, ordinary_user_command


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as failed")
    parser.addoption("--postgresql", action="store_true", help="run every server on PostgreSQL")
    plain = "judge the table of verdicts with no warm compiler, archive, precompiled header or gold"
    parser.addoption("--no-shortcuts", action="store_true", help=plain)
    folder = "a folder with other compilers, for the table of verdicts"
    parser.addoption("--toolchains", action="append", default=[], help=folder)


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, as many tests wait for a server or a time limit."""
    return (yield) + 1


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"skips are not allowed here: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """One for all of pytest-xdist's workers."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session", autouse=True)
def private_environment(shared_folder):
    gc.set_threshold(50_000)  # as the command does
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(shared_folder / "cache"))
        patch.setenv("JUDGE_LANG", "en")
        for name in (
            "JUDGE_STATE_DIR",
            "JUDGE_DATABASE",
            "JUDGE_DEBUG",
            "NO_COLOR",
            "PYTHONDONTWRITEBYTECODE",
        ):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def system_python(tmp_path_factory):
    """A folder that holds the system's `python3`, if there is one."""
    folder = tmp_path_factory.mktemp("python")
    if found := shutil.which("python3", path="/usr/bin"):
        (folder / "python3").symlink_to(found)
    return folder


@pytest.fixture(autouse=True)
def quick_python(system_python, monkeypatch):
    """The tests start thousands of interpreters, and a developer's own can be slow to start.

    The sandbox's tests use the one on the PATH.
    """
    monkeypatch.setenv("PATH", f"{system_python}:{os.environ['PATH']}")


@pytest.fixture
def space(tmp_path):
    return Space(tmp_path / "workspace")


@pytest.fixture
def shipped(space, shared_folder):
    """A workspace with the shipped problems. Their solutions are compiled once for all tests."""
    (shared_folder / "builds").mkdir(exist_ok=True)
    (space.root / ".judge/cache").mkdir(parents=True)
    (space.root / ".judge/cache/builds").symlink_to(shared_folder / "builds")
    (space.root / "problems").rmdir()
    assert space.judge("init", ".").returncode == 0
    return space


@pytest.fixture(scope="session")
def as_ordinary_user():
    """A command that starts the judge as `nobody`, from a copy that it can read."""
    if os.geteuid() != 0:
        pytest.skip("only root can become another user")
    with ordinary_user_command() as command:
        yield command


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell"), args=quiet
        )


@pytest.fixture(scope="session")
def postgresql():
    if programs_folder() is None:
        pytest.skip("PostgreSQL is not installed")
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """An empty one of each kind."""
    is_file = request.param == "sqlite"
    made = Database(tmp_path if is_file else request.getfixturevalue("postgresql").new_database())
    yield made
    made.kind.engine.dispose()


@pytest.fixture
def server(space, request):
    """Not yet started."""
    if request.config.getoption("--postgresql"):
        if request.node.get_closest_marker("sqlite_only"):
            pytest.skip("this is about the SQLite file")
        space.environment["JUDGE_DATABASE"] = request.getfixturevalue("postgresql").new_database()
    made = Server(space)
    yield made
    made.kill()

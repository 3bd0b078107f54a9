import os
import shutil

import pytest
from msgspec import structs

from judge.languages import build
from judge.languages.javac_server import can_be_served
from judge.languages.machine_files import MachineFiles
from judge.languages.toolchain import Toolchain, Toolchains


@pytest.fixture(scope="session")
def system_python(tmp_path_factory):
    """A folder that holds the system's `python3`, if there is one."""
    folder = tmp_path_factory.mktemp("python")
    if found := shutil.which("python3", path="/usr/bin"):
        (folder / "python3").symlink_to(found)
    return folder


@pytest.fixture(autouse=True)
def quick_python(system_python, monkeypatch):
    """These tests start thousands of interpreters, and a developer's own can be slow to start.

    The end-to-end tests and those of the sandbox use the one on the PATH.
    """
    monkeypatch.setenv("PATH", f"{system_python}:{os.environ['PATH']}")


@pytest.fixture
def shortcuts(monkeypatch):
    """Turns all that makes builds and runs quicker on from the first use, or off."""
    obtain, find = MachineFiles.obtain, Toolchains.find

    def at_once(files, key, make, pays_from, demand=1):
        return obtain(files, key, make, 1)

    def without_gold(toolchains, language):
        found = find(toolchains, language)
        return structs.replace(found, has_gold=False) if isinstance(found, Toolchain) else found

    def turn(on):
        monkeypatch.setattr(MachineFiles, "obtain", at_once if on else lambda *_, **__: None)
        monkeypatch.setattr(Toolchains, "find", find if on else without_gold)
        monkeypatch.setattr(build, "can_be_served", can_be_served if on else lambda *_: False)

    return turn

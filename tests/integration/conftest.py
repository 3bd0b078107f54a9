import pytest
from msgspec import structs

from judge.languages import build
from judge.languages.javac_server import can_be_served
from judge.languages.machine_files import MachineFiles
from judge.languages.toolchain import Toolchain, Toolchains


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

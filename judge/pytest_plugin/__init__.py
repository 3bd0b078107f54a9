"""`pytest --judge`. Every pytest run loads this file, so it imports the rest only for the flag."""

from __future__ import annotations  # an old pytest lacks these types, and must still start

import pytest

from judge.i18n import preferred_locale
from judge.model import msg, say


def pytest_addoption(parser: pytest.Parser) -> None:
    text = say(msg("Collect each solution of the workspace as a test."), preferred_locale())
    parser.getgroup("judge").addoption("--judge", action="store_true", help=text)


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    if early_config.known_args_namespace.judge:
        if not hasattr(pytest, "Directory"):
            text = msg("--judge needs pytest 8 or later")
            raise pytest.UsageError(say(text, preferred_locale()))
        from judge.pytest_plugin.collection import skip_conftests

        skip_conftests(early_config)


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("judge"):
        from judge.pytest_plugin.collection import register_workspaces

        config.addinivalue_line("markers", "judge: collected by --judge")
        register_workspaces(config)

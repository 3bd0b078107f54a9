"""Choosing the locale, and help and usage errors in it."""

import re

import pytest

from judge.cli.localisation import locale_in
from judge.cli.main import cli


@pytest.mark.parametrize(
    ("arguments", "environment", "locale"),
    [
        ("run", {"LANG": "zh_CN.UTF-8"}, "zh"),
        ("run", {"LANG": "zh_CN.GBK", "LC_ALL": "C"}, "en"),
        ("run", {"LANG": "en_GB.UTF-8", "JUDGE_LANG": "zh"}, "zh"),
        ("run --lang en", {"JUDGE_LANG": "zh"}, "en"),
        ("--lang=zh run", {}, "zh"),
        ("submit p -- --lang zh", {}, "en"),
    ],
)
def test_the_flag_beats_judge_lang_which_beats_the_locale(
    monkeypatch, arguments, environment, locale
):
    for name in ("JUDGE_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert locale_in(arguments.split()) == locale


def english_in(text):
    """Two English words in a row, outside a command."""
    return re.findall(r"\b[A-Za-z][a-z]+ [a-z]{2,}\b", re.sub(r"`[^`]*`|judge \w+", "", text))


@pytest.mark.parametrize("command", ["", *cli.commands])
def test_help_is_in_chinese(space, command):
    english, chinese = (space.judge(*command.split(), "--help", "--lang", e) for e in ("en", "zh"))
    assert english_in(english.stdout)
    assert (chinese.returncode, english_in(chinese.stdout)) == (0, [])
    assert chinese.stdout.startswith("用法")


@pytest.mark.parametrize(
    "arguments",
    [
        *(
            "nothing",
            "rum",
            "run --nothing",
            "run --fresg",
            "run --jobs x",
            "run --jobs 0",
            "run -j",
        ),
        *("run --format doc", "submit", "worker", "init a b", "new a --from none", "run --fresh=1"),
        *("report", "refute p --time soon", "codes"),
    ],
)
def test_usage_errors_are_in_chinese(space, arguments):
    done = space.judge("--lang", "zh", *arguments.split())
    assert (done.returncode, english_in(done.stderr)) == (2, [])
    assert "错误" in done.stderr

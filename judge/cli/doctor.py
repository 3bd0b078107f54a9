"""The command that shows what this machine can do."""

from pathlib import Path
from typing import Any

import click

from judge.cli.terminal import Terminal, emit
from judge.model import N_, InputError, JudgeError, Text, msg, say, text_of
from judge.version import VERSION


@click.command(help=N_("Show the languages and the isolation that this machine has."))
@click.option("--format", "format_", type=click.Choice(("text", "json")), default="text")
@click.pass_obj
def doctor(terminal: Terminal, /, format_: str) -> None:
    from judge.report import json_format, text_format

    locale = "en" if format_ == "json" else terminal.locale
    levels, languages, helpers = _levels(locale), _languages(locale), _for_explaining(locale)
    chosen = next((each["name"] for each in levels if each["available"]), None)
    if format_ == "json":
        data: dict[str, Any] = {
            "format": json_format.JSON_VERSION,
            "version": VERSION,
            "sandbox": chosen,
        }
        data |= {"levels": levels, "languages": languages, "explaining": helpers}
        emit(json_format.dumps(data).encode())
        return
    level_rows = [_status_row(N_("level"), each) for each in levels]
    helper_rows = [_status_row(N_("for explaining"), each) for each in helpers]
    language_rows = [
        {
            "language": each["id"],
            N_("files"): " ".join(each["extensions"]),
            N_("found"): each["version"] if each["available"] else each["reason"],
            N_("path"): each["program"] or "",
        }
        for each in languages
    ]
    terminal.announce(msg("judge {0}. Sandbox: {1}.", VERSION, chosen))
    for rows in filter(None, (level_rows, language_rows, helper_rows)):
        emit(f"\n{text_format.aligned(rows, locale)}\n")


def _status_row(heading: str, part: dict[str, Any]) -> dict[str, Text]:
    status = msg("not available: {0}", part["reason"]) if part["reason"] else msg("available")
    return {heading: part["name"], N_("status"): status}


def _for_explaining(locale: str) -> list[dict[str, Any]]:
    from judge.explain.requirements import requirements
    from judge.languages.registry import LanguageRegistry
    from judge.languages.toolchain import Toolchains
    from judge.storage.cache import machine_cache
    from judge.workspace import Workspace

    languages = LanguageRegistry(Workspace(Path()).languages_file)
    found = requirements(languages, Toolchains(machine_cache())).items()
    return [
        {"name": n, "available": not why, "reason": say(why, locale) or None} for n, why in found
    ]


def _levels(locale: str) -> list[dict[str, Any]]:
    from judge.sandbox.levels import LevelChoice
    from judge.sandbox.types import Level

    rows = []
    for level in Level:
        reason = None
        try:
            LevelChoice(level).choose()
        except (InputError, JudgeError) as error:
            reason = say(text_of(error.__cause__ or error), locale)
        rows.append({"name": level.value, "available": reason is None, "reason": reason})
    return rows


def _languages(locale: str) -> list[dict[str, Any]]:
    from judge.languages.registry import LanguageRegistry
    from judge.languages.toolchain import Toolchains, Unavailable
    from judge.storage.cache import machine_cache
    from judge.workspace import Workspace

    toolchains = Toolchains(machine_cache(), refresh=True)
    rows = []
    for language in LanguageRegistry(Workspace(Path()).languages_file):
        found = toolchains.find(language)
        row: dict[str, Any] = {"id": language.id, "extensions": language.extensions}
        if isinstance(found, Unavailable):
            reason = say(found.message, locale)
            row |= {"available": False, "version": None, "program": None, "reason": reason}
        else:
            program = next(iter(found.programs.values()), None)
            row |= {"available": True, "version": found.version, "program": program, "reason": None}
        rows.append(row)
    return rows

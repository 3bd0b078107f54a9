"""What `judge grade` is given: a contest's problems, and the hand-ins matched to them."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from judge.backends.interface import Invocation
from judge.contest.handins.finder import HandInFinder, HandIns
from judge.contest.handins.tree import TreeReader, is_folder
from judge.contest.roster import roster_of
from judge.formats.place import Found
from judge.formats.scratch import Scratch
from judge.languages.registry import LanguageRegistry
from judge.model import InputError, Text, Translations, joined, msg
from judge.model.problem import Problem
from judge.storage.reading import is_junk


class GradeRequest(NamedTuple):
    folder: Path | None
    roster: Path | None
    columns: Mapping[str, str]


class Collection(NamedTuple):
    title: Translations
    problems: list[Problem]
    errors: list[Text]  # of the problems that could not be read
    hand_ins: HandIns
    place: Path  # as it was given
    top: Path  # the folder that holds the hand-ins


def collect(call: Invocation, request: GradeRequest, stack: ExitStack) -> Collection:
    """Runs nothing. `stack` keeps what was unpacked."""
    workspace = call.workspace
    place = request.folder or workspace.problems_folder.with_name("solutions")
    if not place.exists():
        message = msg("there is no such folder; put each file at CONTESTANT/PROBLEM.EXT in it")
        raise InputError(message, place)
    roster = roster_of(workspace, request.roster, request.columns)
    if request.columns and roster is None:
        raise InputError(msg("--columns needs a class list; add --roster FILE"))
    reader = TreeReader(scratch := stack.enter_context(workspace.scratch()))
    is_archive = not place.is_dir() and place.suffix.lower() != ".cdf"
    top = reader.unpacked(place) if is_archive else place
    if own := _own_problems(call, top, scratch):
        contest = own[0].contest
        assert contest and contest.hand_ins
        problems, errors = workspace.read_all(own, call.observer.warn)
        top, title, ids = contest.hand_ins, contest.title, [each.id for each in own]
    else:
        title, ids = workspace.contest.title, list(workspace.contest.points)
        problems, errors = workspace.open_all(ids, stack, call.observer.warn)
    if not problems:
        raise InputError(joined("\n", errors))
    places = {each.id: each.hand_in for each in own if each.hand_in}
    languages = LanguageRegistry(workspace.languages_file)
    finder = HandInFinder(problems, languages, ids or workspace.problem_ids(), places)
    return Collection(title, problems, errors, finder.find(reader, top, roster), place, top)


def _own_problems(call: Invocation, top: Path, scratch: Scratch) -> list[Found]:
    """A LemonLime contest holds its problems beside its hand-ins."""
    while len(inner := [e for e in top.glob("*") if not is_junk(e.name)]) == 1 and is_folder(
        inner[0]
    ):
        top = inner[0]
    files = [each for each in (top, *inner) if each.suffix.lower() == ".cdf" and each.is_file()]
    if not files or not files[0].with_name("data").is_dir():
        return []
    if len(files) > 1:
        raise InputError(
            msg("it holds several .cdf files; name the one to grade"), scratch.shown(top)
        )
    found = list(call.workspace.find(str(files[0].absolute()), scratch))
    if not found[0].contest:
        found[0].read()  # raises what is wrong with the file
    return found

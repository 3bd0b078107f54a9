"""The workspace's testlib.h, for the programs that include it without bringing it."""

from pathlib import Path

from msgspec import structs

from judge.model.problem import Problem, Tool
from judge.storage.sources import read_source

TESTLIB_PLACES = ("testlib.h", "problems/testlib.h", "include/testlib.h")


def with_testlib(problem: Problem, root: Path) -> Problem:
    places = (root / each for each in TESTLIB_PLACES)
    if (path := next(filter(Path.is_file, places), None)) is None:
        return problem

    def supplied(tool: Tool) -> Tool:
        if not tool.source.lacks_testlib:
            return tool
        files = tool.source.files | read_source(path).files
        return structs.replace(tool, source=structs.replace(tool.source, files=files))

    roles = ("checkers", "validators", "answer_validators", "generators")
    tools = {role: tuple(map(supplied, getattr(problem, role))) for role in roles}
    interactor = supplied(problem.interactor) if problem.interactor else None
    return structs.replace(problem, interactor=interactor, **tools)

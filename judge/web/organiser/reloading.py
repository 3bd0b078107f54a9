"""Reading the contest's files again, once the organiser has seen what that changes."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Annotated

import msgspec
from fastapi import APIRouter, Form
from fastapi.responses import Response

from judge.contest.changes import Changes
from judge.contest.database import DatabaseError
from judge.contest.loaded import Reading
from judge.contest.sent_forms import is_first_sending
from judge.model import msg, text_of
from judge.storage.cache import digest_of
from judge.web.errors import ApiError
from judge.web.live import READING_ERRORS, LiveContest
from judge.web.organiser.layout import page, redirect
from judge.web.site import Field, FormKey, FormSender, Site, TheSite
from judge.web.visitor import Visitor

Fields = Annotated[list[str], Form(default_factory=list)]

router = APIRouter()


@router.post("/rejudge")
def rejudge(site: TheSite, visitor: FormSender, key: FormKey, problem: Field) -> Response:
    """It asks only if the files have changed in more than how that problem is judged."""
    id_, live = visitor.problem(problem)[0].id, visitor.live
    with _reading(site, visitor, live) as (reading, changes, undo):
        if changes.settings or any(each.id != id_ for each in changes.edited):
            return _question(site, visitor, live, reading, changes, rejudge=id_)
        with site.database.transaction() as connection:
            is_first = is_first_sending(connection, key)
        if is_first:  # a second rejudge would forget what the first had changed
            site.contests.apply(live, reading, [id_], {})
            undo.pop_all()
    return redirect(visitor, "/rejudges")


@router.post("/reload")
def reload(
    site: TheSite,
    visitor: FormSender,
    rejudge: Fields,
    successor: Fields,
    seen: Field = "",
    contest: Field = "",
) -> Response:
    """`contest` names a file that is not served yet. `seen` stands for what was agreed to."""
    if contest and contest not in site.contests.names():
        raise ApiError(404, "not_found")
    live = site.contests.contest(contest) if contest else visitor.live
    with _reading(site, visitor, live) as (reading, changes, undo):
        if changes and seen != _digest(reading, changes):
            return _question(site, visitor, live, reading, changes, outdated=bool(seen))
        joining = {each.id for each in changes.joining}
        pairs = zip(changes.leaving, successor, strict=False)
        moves = {each.problem.id: to for each, to in pairs if to in joining}
        # Submissions that move to other tests cannot keep their results.
        kept = {each.problem.id: each.successor for each in changes.leaving if each.is_renamed}
        again = {to for id_, to in moves.items() if kept.get(id_) != to}
        again |= set(rejudge) & reading.digests.keys() if changes else set()
        site.contests.apply(live, reading, again, moves)
        undo.pop_all()
    done = "reloaded" if changes else "unchanged"
    return redirect(visitor, "/rejudges" if again else f"/contest?done={done}")


@contextmanager
def _reading(
    site: Site, visitor: Visitor, live: LiveContest
) -> Iterator[tuple[Reading, Changes, ExitStack]]:
    """The stack closes the files that were read, unless it is emptied."""
    try:
        with ExitStack() as undo:
            undo.enter_context((reading := live.read()).files)
            yield reading, site.contests.changes(live, reading, visitor.locale), undo
    except DatabaseError:
        raise
    except READING_ERRORS as error:
        raise ApiError(422, "unchanged", text_of(error)) from None


def _digest(reading: Reading, changes: Changes) -> str:
    """It differs if the files change again, or their consequences do, before the answer comes."""
    leaving = [each.problem.id for each in changes.leaving]
    warned = [each.template for each in changes.consequences]
    read = reading.workspace.contest, reading.digests, reading.languages_digest
    return digest_of(msgspec.json.encode((read, leaving, warned)))


def _question(
    site: Site,
    visitor: Visitor,
    live: LiveContest,
    reading: Reading,
    changes: Changes,
    rejudge: str = "",
    outdated: bool = False,
) -> Response:
    again = msg("The files or the contest have changed since you were asked. Look again.")
    return page(
        site,
        visitor,
        "contest_changes",
        changes=changes,
        seen=_digest(reading, changes),
        contest="" if live is visitor.live else live.name,
        rejudge=rejudge,
        error=ApiError(409, "unchanged", again) if outdated else None,
    )

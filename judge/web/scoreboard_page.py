"""The scoreboard, a page at a time. A page's rows are rendered once for all who look at it."""

import math
from typing import Any, NamedTuple

from fastapi import APIRouter, Response
from markupsafe import Markup

from judge.web.scoreboards import Scoreboard
from judge.web.site import Site, TheSite, TheVisitor
from judge.web.visitor import Visitor, stamp_of

_ROWS = 100

router = APIRouter(include_in_schema=False)


class BoardPage(NamedTuple):
    board: Scoreboard
    number: int
    last: int
    rows: list[Markup]
    own_elsewhere: Markup | None  # the visitor's row, if it is on another page
    own_page: int | None
    stamps: dict[str, str]


@router.get("/scoreboard")
def scoreboard(site: TheSite, visitor: TheVisitor, page: int = 1) -> Response:
    shown = board_page(site, visitor, page)
    visitor.request.state.stamps |= shown.stamps
    return site.page(visitor, "scoreboard", page=shown, board=shown.board)


def board_page(site: Site, visitor: Visitor, wanted: int) -> BoardPage:
    board, rule, base = visitor.board(), visitor.contest.rule, visitor.base
    last = max(1, math.ceil(len(board.rows) / _ROWS))
    number = min(max(wanted, 1), last)
    first = (number - 1) * _ROWS
    macros: Any = site.templates[visitor.locale].get_template("board.html").module
    key, links = (visitor.locale, number, visitor.is_organiser), "all" * visitor.is_organiser
    with board.rendering:
        if key not in board.rendered:
            part = board.rows[first : first + _ROWS]
            made = [macros.row(each, board.problems, rule, base, links) for each in part]
            board.rendered[key] = made, stamp_of(made)
    shared, stamp = board.rendered[key]
    rows, own, own_page = list(shared), None, None
    id_ = visitor.account.id if visitor.account else None
    if (place := next((n for n, e in enumerate(board.rows) if e.account == id_), None)) is not None:
        own = macros.row(board.rows[place], board.problems, rule, base, "own")
        own_page = place // _ROWS + 1
        if own_page == number:
            rows[place - first] = own
    columns = [(each.id, each.title, each.points) for each in board.problems]
    stamps = {"page": str(number), "board": stamp_of((stamp, own, own_page, last, columns))}
    elsewhere = own if own_page != number else None
    return BoardPage(board, number, last, rows, elsewhere, own_page, stamps)

"""The scoreboard, a page at a time. A page's rows are rendered once for all who look at it."""

import math
from typing import Any, NamedTuple

from fastapi import APIRouter, Response
from markupsafe import Markup

from judge.contest.scoreboard import ScoreboardRow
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
async def scoreboard(site: TheSite, visitor: TheVisitor, page: int = 1) -> Response:
    shown = board_page(site, visitor, page)
    visitor.request.state.stamps |= shown.stamps
    return site.page(visitor, "scoreboard", page=shown, board=shown.board)


def board_page(site: Site, visitor: Visitor, wanted: int) -> BoardPage:
    board = visitor.board()
    last = max(1, math.ceil(len(board.rows) / _ROWS))
    number = min(max(wanted, 1), last)
    first = (number - 1) * _ROWS
    key, links = (visitor.locale, number, visitor.is_organiser), "all" * visitor.is_organiser
    with board.rendering:
        if key not in board.rendered:
            part = board.rows[first : first + _ROWS]
            made = [_row(site, visitor, board, each, links) for each in part]
            board.rendered[key] = made, stamp_of("".join(made))
    shared, stamp = board.rendered[key]
    rows, own, own_page = list(shared), None, None
    if visitor.account and (place := board.places.get(visitor.account.id)) is not None:
        own = _row(site, visitor, board, board.rows[place], "own")
        own_page = place // _ROWS + 1
        if own_page == number:
            rows[place - first] = own
    columns = [(each.id, each.title, each.points) for each in board.problems]
    stamps = {"page": str(number), "board": stamp_of((stamp, own, own_page, last, columns))}
    elsewhere = own if own_page != number else None
    return BoardPage(board, number, last, rows, elsewhere, own_page, stamps)


def _row(site: Site, visitor: Visitor, board: Scoreboard, row: ScoreboardRow, links: str) -> Markup:
    """Rendered without its rank, as one result moves the ranks of hundreds."""
    key = row.account, visitor.locale, visitor.base, links
    cells, text = board.row_texts.get(key, (None, ""))
    if cells is not row.cells:
        macros: Any = site.templates[visitor.locale].get_template("board.html").module
        text = str(macros.row(row, board.problems, visitor.contest.rule, visitor.base, links))
        board.row_texts[key] = row.cells, text
    return Markup(text.replace("<td>", f"<td>{row.standing.rank}", 1))

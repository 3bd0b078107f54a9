"""What every open page asks every few seconds: whether anything on it has changed."""

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from judge.web.scoreboard_page import board_page
from judge.web.site import TheSite, TheVisitor

router = APIRouter(include_in_schema=False)


@router.get("/news")
async def news(site: TheSite, visitor: TheVisitor, page: int = 0) -> Response:
    """Given the page's stamps: 204 if they still hold, or else the page's top with the new ones.

    `page` is that of the scoreboard, if that is what is open.
    """
    seen, stamps = visitor.request.query_params, visitor.request.state.stamps
    if page:
        stamps |= (await run_in_threadpool(board_page, site, visitor, page)).stamps
    if all(seen.get(topic) == stamp for topic, stamp in stamps.items()):
        # The reader's own clock may be wrong, or have been set since the page came.
        return Response(status_code=204, headers={"X-Now": f"{visitor.now:.1f}"})
    return site.page(visitor, "news_alone")

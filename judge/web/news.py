"""What every open page asks every few seconds: whether anything on it has changed."""

from fastapi import APIRouter, Request, Response

from judge.web.scoreboard_page import board_page
from judge.web.site import Site

router = APIRouter(include_in_schema=False)


@router.get("/news")
async def news(request: Request, page: int = 0) -> Response:
    """Given the page's stamps: 204 if they still hold, or else the page's top with the new ones.

    `page` is that of the scoreboard, if that is what is open.
    """
    site: Site = request.app.state.site  # without FastAPI's dependencies, which cost time
    visitor = site.page_visitor(request)
    seen, stamps = request.query_params, request.state.stamps
    if page:
        stamps |= board_page(site, visitor, page).stamps
    if all(seen.get(topic) == stamp for topic, stamp in stamps.items()):
        # The reader's own clock may be wrong, or have been set since the page came.
        return Response(status_code=204, headers={"X-Now": f"{visitor.now:.1f}"})
    return site.page(visitor, "news_alone")

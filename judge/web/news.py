"""What every open page asks every few seconds: whether anything on it has changed."""

from fastapi import APIRouter, Response

from judge.web.site import TheSite, TheVisitor

router = APIRouter(include_in_schema=False)


@router.get("/news")
async def news(site: TheSite, visitor: TheVisitor) -> Response:
    """Given the page's stamps: 204 if they still hold, or else the page's top with the new ones."""
    seen, stamps = visitor.request.query_params, visitor.request.state.stamps
    if all(seen.get(topic) == stamp for topic, stamp in stamps.items()):
        # The reader's own clock may be wrong, or have been set since the page came.
        return Response(status_code=204, headers={"X-Now": f"{visitor.now:.1f}"})
    return site.page(visitor, "news_alone")

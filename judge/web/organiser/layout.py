"""What every page of the organiser's has, whose template extends organiser_base.html."""

from fastapi.responses import RedirectResponse, Response

from judge.web.site import Site
from judge.web.visitor import Visitor


def page(site: Site, visitor: Visitor, name: str, status: int = 200, **context: object) -> Response:
    """From the template organiser_NAME.html."""
    return site.page(visitor, f"organiser_{name}", status, **context)


def redirect(visitor: Visitor, path: str) -> Response:
    """To a path below /organiser."""
    return RedirectResponse(f"{visitor.base}/organiser{path}", 303)

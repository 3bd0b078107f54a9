"""What every page of the organiser's has, whose template extends organiser_base.html."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, NamedTuple

from fastapi import Query
from fastapi.responses import RedirectResponse, Response

from judge.contest.database import DatabaseError
from judge.model import InputError, text_of
from judge.web.errors import ApiError
from judge.web.organiser.alerts import alerts_for
from judge.web.site import Site
from judge.web.visitor import Visitor

PageNumber = Annotated[int, Query(alias="page", ge=1)]

_ROWS_ON_A_PAGE = 50


def page(
    site: Site,
    visitor: Visitor,
    name: str,
    status: int = 200,
    *,
    error: ApiError | None = None,
    **context: object,
) -> Response:
    """From the template organiser_NAME.html, with `error` above its content."""
    context["refusal"] = error and error.message
    context["alerts"] = alerts_for(visitor)
    context["unanswered"] = visitor.question_store.count_unanswered()
    return site.page(visitor, f"organiser_{name}", error.status if error else status, **context)


def redirect(visitor: Visitor, path: str) -> Response:
    """To a path below /organiser."""
    return RedirectResponse(f"{visitor.base}/organiser{path}", 303)


@contextmanager
def refusing() -> Iterator[None]:
    """Makes a mistake in what the organiser gave into a refusal."""
    try:
        yield
    except DatabaseError:
        raise
    except InputError as error:
        raise ApiError(422, "unchanged", text_of(error)) from None


class Paged(NamedTuple):
    rows: Sequence[object]
    number: int
    last: int
    total: int


def paged(total: int, number: int, rows_in: Callable[[slice], Sequence[object]]) -> Paged:
    """A number beyond the last page gives the last."""
    last = max(1, math.ceil(total / _ROWS_ON_A_PAGE))
    end = min(number, last) * _ROWS_ON_A_PAGE
    return Paged(rows_in(slice(end - _ROWS_ON_A_PAGE, end)), min(number, last), last, total)

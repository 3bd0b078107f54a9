"""Files to save, under names that say what they hold."""

import re
import time
from collections.abc import Sequence
from urllib.parse import quote

from fastapi.responses import Response

from judge.model import Text, in_locale, say
from judge.storage.names import portable_name
from judge.web.visitor import Visitor

_LONGEST_PART = 24  # so that a name in Chinese stays within a file system's 255 bytes


def download(visitor: Visitor, content: bytes, what: Sequence[Text], ending: str) -> Response:
    """Named by the contest, `what` and the date."""
    contest = in_locale(visitor.contest.title, visitor.locale) or visitor.live.name
    day = time.strftime("%Y-%m-%d", time.localtime(visitor.now))
    parts = [contest, *(say(each, visitor.locale) for each in what), day]
    english = [visitor.live.name, *(say(each, "en") for each in what), day]
    header = attachment(parts, english, ending)
    return Response(content, 200, {"Content-Disposition": header}, "application/octet-stream")


def attachment(parts: Sequence[str], english: Sequence[str], ending: str) -> str:
    """By RFC 6266: the name in UTF-8, and one in ASCII for a client that cannot read that."""
    name = portable_name("-".join(each[:_LONGEST_PART].strip() for each in parts if each) + ending)
    words = (re.findall("[A-Za-z0-9]+", each) for each in english)
    plain = "-".join(word for each in words for word in each) + re.sub(
        r"[^.\w+]", "", ending, flags=re.A
    )
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"

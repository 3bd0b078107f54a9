"""What the site's templates have beyond those of the reports."""

from collections.abc import Mapping
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from judge.model import msg, say
from judge.report.markup import prose
from judge.report.templating import environment
from judge.web.assets import Assets
from judge.web.guard import POLICY

_TEMPLATES = Path(__file__).with_name("templates")


def site_assets() -> Assets:
    style = environment("en", _TEMPLATES).globals["style"]
    return Assets(str(style))


def site_environment(locale: str, assets: Assets) -> jinja2.Environment:
    @cache
    def label(template: str) -> str:
        return say(msg(template), locale)

    def translated(template: str, *arguments: str) -> str:
        """An argument that is HTML, such as a time or a link, stays HTML."""
        if not arguments:
            return label(template)
        if not any(isinstance(each, Markup) for each in arguments):
            return say(msg(template, *arguments), locale)
        places = (f"{{{n}}}" for n in range(len(arguments)))
        return escape(say(msg(template, *places), locale)).format(*arguments)

    @lru_cache(maxsize=256)  # a statement takes longer to render than the rest of its page
    def kept(text: str, figures: tuple[tuple[str, bytes], ...]) -> Markup:
        return prose(text, dict(figures))

    def kept_prose(text: str, figures: Mapping[str, bytes] | None = None) -> Markup:
        return kept(text, tuple((figures or {}).items()))

    made = environment(locale, _TEMPLATES)
    made.filters |= {"clock": clock, "prose": kept_prose}
    made.globals |= {"policy": POLICY, "_": translated, "assets": assets}
    return made


@lru_cache(maxsize=50_000)  # the same submissions are listed again and again
def clock(moment: float, pattern: str = "%m-%d %H:%M:%S") -> Markup:
    """In the server's zone, which it names. The script writes it again in the reader's.

    The pattern may have %Y, %m, %d, %H, %M and %S, and %z to name the reader's zone too.
    """
    local = datetime.fromtimestamp(moment).astimezone()
    offset = local.strftime("%z")
    zone = f"UTC{offset[0]}{int(offset[1:3])}:{offset[3:5]}".removesuffix(":00").removesuffix("+0")
    text = local.strftime(f"{pattern.removesuffix(' %z')} {zone}")
    element = Markup('<time datetime="{0}" data-pattern="{1}">{2}</time>')
    return element.format(local.isoformat(timespec="seconds"), pattern, text)

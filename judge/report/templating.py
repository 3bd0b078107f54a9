"""The templates' shared filters, labels and style."""

from functools import partial
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from judge.model import N_, Verdict, escape_controls, in_locale, msg, say
from judge.model.message import Message
from judge.model.units import MB, format_bytes, format_seconds
from judge.report import class_failures, explanation, markup
from judge.report.classroom import distribution, tries_count, tries_text
from judge.report.wording import VERDICT_NAMES, headcount, points, split_at_code, texts_of

_TEMPLATES = Path(__file__).with_name("templates")
_NAMES = {
    "answer": N_("Answer puzzle"),
    "completion": N_("Code completion"),
    "program": N_("Programming"),
    "interactive": N_("Interactive"),
    **VERDICT_NAMES,
}
_GLYPHS = {each: each[0] for each in Verdict} | {"AC": "✓", "WA": "✗", "JE": "!", "SKIP": "–"}


def environment(locale: str, *more: Path) -> jinja2.Environment:
    """Each further folder adds its templates and its style.css."""
    folders = [_TEMPLATES, *more]

    def finalize(value: Any) -> object:
        if isinstance(value, Message):
            parts, code = enumerate(split_at_code(value, locale)), Markup("<code>{0}</code>")
            return Markup().join(code.format(part) if n % 2 else part for n, part in parts)
        return escape_controls(value) if type(value) is str else value

    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=finalize,
    )
    made.filters |= {
        "local": partial(in_locale, locale=locale),
        "prose": markup.prose,
        "coloured": markup.coloured,
        "points": points,
        "seconds": format_seconds,
        "size": format_bytes,
        "megabytes": lambda size: f"{size / MB:.0f} MB",
    }
    made.globals |= {
        "locale": locale,
        "_": lambda template, *arguments: say(msg(template, *arguments), locale),
        "names": _NAMES,
        "glyphs": _GLYPHS,
        "verdicts": list(Verdict),
        "distribution": distribution,
        "headcount": headcount,
        "tries_count": tries_count,
        "tries_text": tries_text,
        "layout": explanation,
        "kinds_text": class_failures.kinds_text,
        "texts_of": texts_of,
        "policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'",
        "style": Markup("".join((each / "style.css").read_text("utf-8") for each in folders)),
    }
    return made

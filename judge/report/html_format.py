"""Reports and papers as one HTML file, which needs no network and runs no script."""

import time
from collections.abc import Mapping, Sequence
from functools import cache

from jinja2 import Template

from judge.model import Translations
from judge.model.report import ProblemSummary
from judge.report.templating import environment
from judge.report.view import View


@cache
def _template(name: str, locale: str) -> Template:
    """Compiled once for a whole class's sheets."""
    return environment(locale).get_template(name)


def render(view: View) -> str:
    finished = time.strftime("%Y-%m-%d %H:%M", time.localtime(view.report.finished_at))
    template = _template(view.template, view.locale)
    return template.render(view=view, report=view.report, title={}, finished=finished)


def render_paper(
    title: Translations, problems: Sequence[ProblemSummary], answers: Mapping[str, str], locale: str
) -> str:
    template = _template("paper.html", locale)
    return template.render(title=title, problems=problems, answers=answers)

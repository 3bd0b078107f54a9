"""Reports and papers as one HTML file, which needs no network and runs no script."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import jinja2
from markupsafe import Markup

from judge import document
from judge.report import classroom, evidence, markup, wording
from judge.result import ProblemSummary, Report
from judge.text import Translations, harmless, in_language
from judge.units import MB, format_bytes, format_seconds
from judge.verdict import Verdict

_TEMPLATES = Path(__file__).with_name("templates")
_GLYPHS = {
    "AC": "✓",
    "WA": "✗",
    "TLE": "T",
    "MLE": "M",
    "OLE": "O",
    "RE": "R",
    "CE": "C",
    "JE": "!",
    "SKIP": "–",
}


def render(report: Report, language: str) -> str:
    page = "sheet" if report.sheet_of else "class" if report.command == "grade" else "run"
    return _page(
        "evidence" if evidence.has_evidence(report) else page,
        language,
        report=report,
        title=report.title,
        by_problem=list(wording.by_problem(report)),
        scoreboard=classroom.scoreboard(report),
        mistakes=classroom.mistakes(report) if page == "class" else [],
        summary=wording.summary(report),
        sections=evidence.sections(report, language),
        found={
            (each.problem, each.solution): evidence.blocks_of(each.counterexample)
            for each in report.searches
            if each.counterexample
        },
        finished=time.strftime("%Y-%m-%d %H:%M", time.localtime(report.finished_at)),
    )


def render_paper(
    title: Translations,
    problems: Sequence[ProblemSummary],
    answers: Mapping[str, str],
    language: str,
) -> str:
    return _page("paper", language, title=title, problems=problems, answers=answers)


def _page(name: str, language: str, **context: object) -> str:
    labels = document.load(_TEMPLATES / "labels.yaml").mapping()
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: harmless(value) if type(value) is str else value,
    )
    environment.filters |= {
        "local": partial(in_language, language=language),
        "prose": markup.Prose(),
        "coloured": markup.coloured,
        "points": classroom.points,
        "seconds": format_seconds,
        "size": format_bytes,
        "megabytes": lambda size: f"{size / MB:.0f} MB",
    }
    environment.globals |= {
        "language": language,
        "say": {key: node.mapping()[language].text() for key, node in labels.items()},
        "glyphs": _GLYPHS,
        "verdicts": list(Verdict),
        "distribution": classroom.distribution,
        "style": Markup((_TEMPLATES / "style.css").read_text("utf-8")),
    }
    return environment.get_template(f"{name}.html").render(context)

"""The view of each kind of report, and its rendering. A format is imported when it is used."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from judge.model import report as reports
from judge.model.term import TermReport, TermSheet
from judge.report.classroom import ClassView, FeedbackView
from judge.report.evidence import AuditView, RefuteView
from judge.report.solutions import RunView, SubmitView
from judge.report.term import TermSheetView, TermView
from judge.report.view import View

_VIEWS: dict[type[reports.Report], Callable[[Any, str], View]] = {
    reports.RunReport: RunView,
    reports.SubmitReport: SubmitView,
    reports.ClassReport: ClassView,
    reports.FeedbackSheet: FeedbackView,
    TermReport: TermView,
    TermSheet: TermSheetView,
    reports.RefuteReport: RefuteView,
    reports.AuditReport: AuditView,
}


def render(view: View, format_: str) -> bytes:
    content: str | bytes = import_module(f"judge.report.{format_}_format").render(view)
    return content.encode(errors="replace") if isinstance(content, str) else content


def view_of(report: reports.Report, locale: str) -> View:
    return _VIEWS[type(report)](report, locale)

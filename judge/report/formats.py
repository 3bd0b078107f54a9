"""The view of each kind of report, and its rendering. Each is imported when it is used."""

from importlib import import_module

from judge.model.report import Report
from judge.report.view import View

# By the report's class, the module and the class of its view.
_VIEWS = {
    "RunReport": ("solutions", "RunView"),
    "SubmitReport": ("solutions", "SubmitView"),
    "ClassReport": ("classroom", "ClassView"),
    "FeedbackSheet": ("classroom", "FeedbackView"),
    "TermReport": ("term", "TermView"),
    "TermSheet": ("term", "TermSheetView"),
    "RefuteReport": ("evidence", "RefuteView"),
    "AuditReport": ("evidence", "AuditView"),
}


def render(view: View, format_: str) -> bytes:
    content: str | bytes = import_module(f"judge.report.{format_}_format").render(view)
    return content.encode(errors="replace") if isinstance(content, str) else content


def view_of(report: Report, locale: str) -> View:
    module, name = _VIEWS[type(report).__name__]
    view: View = getattr(import_module(f"judge.report.{module}"), name)(report, locale)
    return view

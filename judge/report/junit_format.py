"""The report for CI servers: a suite per problem, and a case per solution."""

from functools import partial
from xml.etree import ElementTree

from judge.model import Verdict, escape_controls, in_locale, located, msg, say
from judge.model.result import Result
from judge.report.explanation import heading_of
from judge.report.view import View, cell_text

_OUTCOMES = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def render(view: View) -> str:
    report, words = view.report, partial(say, locale=view.locale)
    root = ElementTree.Element("testsuites", name=f"judge {view.name}")
    for problem, results in view.by_problem():
        suite = _add(root, "testsuite", name=problem.id)
        _add(_add(suite, "properties"), "property", name="sandbox", value=report.sandbox)
        for result in results:
            _add_case(suite, view, result)
        for heading, items in view.sections:
            for item in items:
                case = _add(suite, "testcase", classname=words(heading), name=words(item.title))
                if item.failed:
                    texts = (f"{words(msg(label))}:\n{text}" for label, text in item.texts.items())
                    failure = _add(case, "failure", message=words(item.title))
                    failure.text = escape_controls("\n".join([item.diff, *texts]).strip())
    for heading, cases in view.suites():
        suite = _add(root, "testsuite", name=words(heading))
        for name, properties, outcome, message in cases:
            case = _add(suite, "testcase", classname=words(heading), name=words(name))
            listed = _add(case, "properties")
            for key, value in properties.items():
                if value is not None:
                    _add(listed, "property", name=key, value=cell_text(value, view.locale))
            if outcome:
                _add(case, outcome, message=words(message))
    ungraded = (located(each.file, each.message) for each in view.notices if each.ungraded)
    if errors := [*report.errors, *ungraded]:
        suite = _add(root, "testsuite", name=(name := words(msg("bad files"))))
        for error in errors:
            case = _add(suite, "testcase", classname=name, name=say(error, "en").partition(": ")[0])
            _add(case, "error", message=words(error))
    for element in (root, *root):
        element.set("tests", str(len(element.findall(".//testcase"))))
        for attribute, tag in _OUTCOMES.items():
            element.set(attribute, str(len(element.findall(f".//{tag}"))))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _add_case(suite: ElementTree.Element, view: View, result: Result) -> None:
    seconds = f"{sum(test.cpu_seconds for test in result.tests):.3f}"
    case = _add(suite, "testcase", classname=result.problem, name=result.solution, time=seconds)
    if result.verdict is Verdict.SKIP:
        _add(case, "skipped", message=say(result.message, view.locale))
    elif not result.as_expected:
        tag = "error" if result.verdict is Verdict.JE else "failure"
        message = say(view.explanation(result), view.locale)
        outcome = _add(case, tag, type=result.verdict, message=message)
        why = in_locale(result.diagnosis.why, view.locale) if result.diagnosis else ""
        found = (
            say(located(heading_of(e, result), e.message), view.locale) for e in result.findings
        )
        outcome.text = escape_controls("\n".join(filter(None, (result.details, *found, why))))


def _add(parent: ElementTree.Element, tag: str, **attributes: str) -> ElementTree.Element:
    safe = {name: escape_controls(value) for name, value in attributes.items()}
    return ElementTree.SubElement(parent, tag, safe)

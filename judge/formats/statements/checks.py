"""Warnings on the parts of a statement that a page cannot show."""

import re
from collections.abc import Iterator

from judge.model import InputError, Text, located, msg, one_line
from judge.model.problem import Problem


def statement_warnings(problem: Problem) -> list[Text]:
    found = (each for text in problem.statement.values() for each in _warnings(problem, text))
    return [located(problem.archive or problem.folder, each) for each in dict.fromkeys(found)]


def _warnings(problem: Problem, text: str) -> Iterator[Text]:
    if not re.search(r"[$\\<]|!\[|```|~~~", text):
        return  # it has no formula, figure or drawing, and the parser is slow to load
    from judge.formats.statements import markdown, writing
    from judge.formats.statements.elements import Image
    from judge.formats.statements.figures import EMBEDDED, data_address, read_figure
    from judge.formats.statements.formulas import Formula
    from judge.formats.statements.mathml import FormulaError, mathml

    tokens = markdown.parse(text)
    if any(each.info == writing.DRAWING for each in tokens):
        yield msg("a drawing in the statement is shown as source; include it as an image")
    if any(each.info == writing.UNCONVERTED for each in tokens):
        yield msg("the statement is too long or too deeply nested, and is shown as source")
    for element in markdown.elements_in(tokens):
        if isinstance(element, Formula):
            try:
                mathml(element.tex, element.display)
            except FormulaError:
                formula = one_line(element.tex, 60)
                yield msg("the formula {0} cannot be rendered, and is shown as source", formula)
        elif isinstance(element, Image) and not EMBEDDED.fullmatch(name := element.name):
            try:
                data_address(name, read_figure(problem, name))
            except InputError as error:
                reason = error.reason  # without the path, which repeats the name
                yield msg("the figure {0} cannot be shown: {1}", one_line(name, 80), reason)

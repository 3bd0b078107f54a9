"""The report's main table, for Excel or a script."""

import csv
import io

from judge.model import Text
from judge.report.view import Sheet, SheetCell, View, cell_text

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def render(view: View) -> bytes:
    return as_csv(next(iter(view.sheets().values())), view.locale)


def as_csv(table: Sheet, locale: str) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell, locale) for cell in row] for row in table)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Chinese


def _as_text(cell: SheetCell, locale: str) -> str:
    text = cell_text(cell, locale)
    is_formula = text.lstrip().startswith(_FORMULA_STARTS) or text[:1] == "\t"
    return f"'{text}" if is_formula and isinstance(cell, Text) else text

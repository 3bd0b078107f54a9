"""The report as an Excel workbook."""

import io
from functools import partial

from wcwidth import wcswidth
from xlsxwriter import Workbook

from judge.model import Text, escape_controls, msg, say
from judge.report.view import View

_WIDEST_COLUMN = 60


def render(view: View) -> bytes:
    file, words = io.BytesIO(), partial(say, locale=view.locale)
    with Workbook(file, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#EEF1F5"})
        for name, rows in view.sheets().items():
            sheet = book.add_worksheet(words(msg(name)))
            table = [[words(e) if isinstance(e, Text) else e for e in row] for row in rows]
            for row, cells in enumerate(table):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str):
                        sheet.write_string(row, column, _plain(cell), None if row else heading)
                    elif cell is not None:
                        sheet.write_number(row, column, cell)
            for column, values in enumerate(zip(*table, strict=True)):
                width = max(wcswidth(f"{cell}"[:_WIDEST_COLUMN]) for cell in values)
                sheet.set_column(column, column, min(width + 3, _WIDEST_COLUMN))
            sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})  # student numbers
            sheet.freeze_panes(1, 2)
            sheet.autofilter(0, 0, len(table) - 1, len(table[0]) - 1)
    return file.getvalue()


def _plain(text: str) -> str:
    """XlsxWriter copies text of the form <r>…</r> into the file as markup."""
    text = escape_controls(text)
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text

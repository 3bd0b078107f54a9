"""The cells of a workbook, a CSV file or pasted text, as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from judge.model import InputError, external, msg, text_of

Row = tuple[int, list[str]]  # with its line

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_EXACT_DIGITS = 15  # that a spreadsheet keeps of a number


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOK_STARTS)


def sheets_in(data: bytes, path: Path) -> dict[str, list[Row]]:
    """The visible ones, by name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = (e.name for e in book.sheets_metadata if e.visible == SheetVisibleEnum.Visible)
        cells = {e: book.get_sheet_by_name(e).to_python(skip_empty_area=False) for e in shown}
    except (CalamineError, OSError) as error:
        message = msg("cannot read this workbook ({0}); save it again", external(error))
        raise InputError(message, path) from None
    return {name: [*enumerate(map(cleaned, rows), 1)] for name, rows in cells.items()}


def rows_in_html(text: str) -> list[Row]:
    """Many school systems export a web page and name it .xls."""
    from bs4 import BeautifulSoup

    rows = (row.select("td, th") for row in BeautifulSoup(text, "html.parser").select("tr"))
    return [*enumerate((cleaned(cell.get_text() for cell in row) for row in rows), 1)]


def rows_in(text: str, delimiter: str, origin: Path | str) -> list[Row]:
    """With no delimiter, each line is one cell."""
    if not delimiter or delimiter == " ":
        lines = (line.split() if delimiter else [line] for line in text.split("\n"))
        return [*enumerate(map(cleaned, lines), 1)]
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True, skipinitialspace=True)
    try:
        return [(reader.line_num, cleaned(row)) for row in reader]
    except csv.Error as error:
        message = msg("cannot read this line: {0}", text_of(error))
        raise InputError(message, origin, reader.line_num) from None


def cleaned(cells: Iterable[object]) -> list[str]:
    texts = (re.sub("[\u200b\u2060\ufeff]", "", _as_text(cell)) for cell in cells)
    return [unicodedata.normalize("NFC", " ".join(text.split())) for text in texts]


def _as_text(cell: object) -> str:
    return f"{cell:.{_EXACT_DIGITS}g}" if isinstance(cell, float | int) else str(cell)

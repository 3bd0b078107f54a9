"""Reading a class list: paste or upload it, see how it was read, and confirm.

Between these steps the list is kept in the organiser's page, so no other column is ever stored.
"""

import base64
import zlib
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import Response

from judge.contest import roster
from judge.contest.enrolment import plan_for
from judge.contest.roster_review import columns_read, left_out
from judge.contest.roster_rows import UnclearColumnsError
from judge.contest.spreadsheets import Row, is_workbook
from judge.contest.workbook_process import sheets_read_apart
from judge.model import N_, InputError, located, msg, say
from judge.model.student import COLUMN_ROLES, Student
from judge.model.units import MB
from judge.web.errors import ApiError
from judge.web.organiser.codes import Maker
from judge.web.organiser.layout import page, redirect, refusing
from judge.web.site import Field, FormSender, TheSite, TheVisitor

_T = TypeVar("_T")
_MAX_FIELD_BYTES = MB  # that the form's parser takes
_MAX_UNPACKED_BYTES = 32 * MB
_TOO_LONG = N_("this list is too long for the page; read it with `judge codes`")

router = APIRouter()


class _Cells(msgspec.Struct):
    name: str
    content: str | dict[str, list[Row]]  # a text, or a workbook's sheets

    def read(self, columns: dict[str, str]) -> roster.Reading:
        path = Path(self.name)
        try:
            if isinstance(self.content, str):
                return roster.read_text(self.content, path, columns, roster.is_table_file(path))
            return roster.read_sheets(self.content, path, columns)
        except UnclearColumnsError as error:  # its remedy is an option of the command line
            text = msg("cannot tell which columns hold the names and the numbers; name them below")
            if error.headings:
                text = located(msg("its headings are {0}", ", ".join(error.headings)), text)
            raise InputError(text, error.path, error.line) from None


def _packed(value: object) -> str:
    data = msgspec.json.encode(value)
    packed = base64.b64encode(zlib.compress(data)).decode()
    if len(packed) > _MAX_FIELD_BYTES or len(data) > _MAX_UNPACKED_BYTES:
        raise InputError(msg(_TOO_LONG))
    return packed


def _unpacked(packed: str, kind: type[_T]) -> _T:
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(packed), _MAX_UNPACKED_BYTES)
        return msgspec.json.decode(data, type=kind)
    except (ValueError, zlib.error, msgspec.DecodeError):
        raise ApiError(403, "cross_site") from None


def _given(names: str, file: UploadFile | None, locale: str) -> _Cells:
    if not (file and file.filename):
        text = names.replace("\r\n", "\n").encode(errors="replace").decode()
        if not text.strip():
            raise ApiError(422, "no_text")
        return _Cells(say(msg("the list"), locale), text)
    if names.strip():
        raise ApiError(422, "one_or_the_other")
    data, path = file.file.read(), Path(file.filename.encode(errors="replace").decode())
    read = sheets_read_apart if is_workbook(data) else roster.text_in
    return _Cells(path.name, read(data, path))


@router.get("/class-list")
def form(site: TheSite, visitor: TheVisitor) -> Response:
    return page(site, visitor, "students_upload", names="", cells="")


@router.post("/class-list")
def review(
    site: TheSite,
    visitor: FormSender,
    names: Field = "",
    file: UploadFile | None = None,
    cells: Field = "",
    id_column: Field = "",
    name_column: Field = "",
    class_column: Field = "",
) -> Response:
    """Changes nothing."""
    given = map(str.strip, (id_column, name_column, class_column))
    stated = {role: text for role, text in zip(COLUMN_ROLES, given, strict=True) if text}
    try:
        with refusing():
            source = _unpacked(cells, _Cells) if cells else _given(names, file, visitor.locale)
            cells = _packed(source)
            if stated and "name" not in stated:
                raise InputError(msg("say which column holds the names"))
            reading = source.read(stated)
            plan = plan_for(reading.students, site.accounts.contestants(with_withdrawn=True))
            students = _packed(reading.students)
    except ApiError as error:
        name = "students_upload"
        return page(site, visitor, name, error=error, names=names, cells=cells, stated=stated)
    return page(
        site,
        visitor,
        "students_review",
        plan=plan,
        positions={each: at for at, each in enumerate(reading.students)},
        columns=list(columns_read(reading)),
        has_sheets=sum(map(bool, reading.rows.values())) > 1,
        left_out=list(left_out(reading)),
        stated=stated,
        cells=cells,
        students=students,
    )


@router.post("/class-list/confirm")
def confirm(
    site: TheSite,
    visitor: FormSender,
    maker: Maker,
    students: Field,
    skip: Annotated[list[int] | None, Form()] = None,
) -> Response:
    listed = _unpacked(students, list[Student])
    chosen = dict.fromkeys(each for at, each in enumerate(listed) if at not in (skip or ()))
    with refusing():
        for each in chosen:
            roster.check_student(each)
        with site.accounts.enrolling(list(chosen), False, maker=maker):
            pass
    has_slips = site.accounts.codes_by(maker)
    return redirect(visitor, f"/slips?batch={maker.batch}" if has_slips else "/students?done=read")

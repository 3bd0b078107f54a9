"""Personal codes, to be handed out."""

from collections.abc import Mapping

from judge.model import N_, Translations, msg
from judge.model.student import Student
from judge.report import csv_format, json_format, text_format
from judge.report.json_format import JSON_VERSION
from judge.report.view import Row, Sheet


def render_slips(
    title: Translations, codes: Mapping[Student, str], address: str, locale: str
) -> str:
    from judge.report.templating import environment

    template = environment(locale).get_template("slips.html")
    return template.render(title=title, codes=codes, slip_address=address)


def render_list(codes: Mapping[Student, str], format_: str, locale: str) -> bytes:
    if format_ == "json":
        data = [
            {"name": each.name, "code": code, "id": each.id, "class": each.class_name or None}
            for each, code in codes.items()
        ]
        return json_format.dumps({"format": JSON_VERSION, "codes": data}).encode()
    columns = {
        N_("name"): [each.name for each in codes],
        N_("code"): list(codes.values()),
        N_("student number"): [each.id or "" for each in codes],
        N_("class"): [each.class_name for each in codes],
    }
    used = {heading: cells for heading, cells in columns.items() if any(cells)}
    table = list(zip(*used.values(), strict=True))
    if format_ == "csv":
        sheet: Sheet = [[*map(msg, used)], *(list(cells) for cells in table)]
        return csv_format.as_csv(sheet, locale)
    rows: list[Row] = [dict(zip(used, cells, strict=True)) for cells in table]
    return (text_format.aligned(rows, locale) + "\n").encode()

"""A form that is sent twice, as by a double click or a reload, takes effect once."""

from sqlalchemy import Connection, insert, select

from judge.contest.schema import sent_forms


def is_first_sending(connection: Connection, form_id: str) -> bool:
    """Call this in the transaction that makes the form's change. Without an id, it always is."""
    if not form_id:
        return True
    if connection.execute(select(sent_forms).where(sent_forms.c.id == form_id)).first():
        return False
    connection.execute(insert(sent_forms).values(id=form_id))
    return True

"""Programs that were typed but not submitted, kept for their owners when they leave a computer."""

from msgspec import Struct
from sqlalchemy import Connection, bindparam, delete, insert, select

from judge.contest.database import Database
from judge.contest.schema import drafts


class Draft(Struct, frozen=True):
    source: str = ""
    language: str = ""
    saved_at: float = 0


_d = drafts.c
_OWN = [_d[name] == bindparam(name) for name in ("contest", "account", "problem")]
_READ = select(_d.source, _d.language, _d.saved_at).where(*_OWN)
_DELETE = delete(drafts).where(*_OWN)


class DraftStore:
    """One account's draft for one problem."""

    def __init__(self, database: Database, contest: str, account: int, problem: str):
        self._database = database
        self._key = {"contest": contest, "account": account, "problem": problem}

    def read(self) -> Draft:
        for source, language, saved_at in self._database.rows(_READ, **self._key):
            return Draft(bytes(source).decode(), language, saved_at)
        return Draft()

    def save(self, connection: Connection, draft: Draft) -> None:
        connection.execute(_DELETE, self._key)
        if draft.source.strip():
            values = {"language": draft.language, "saved_at": draft.saved_at}
            source = draft.source.encode(errors="replace")
            connection.execute(insert(drafts), self._key | values | {"source": source})

    def forget(self) -> None:
        if self.read().source:
            with self._database.transaction() as connection:
                self.save(connection, Draft())

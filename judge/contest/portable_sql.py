"""Column types and a clock that behave alike on both databases, whatever value they are given."""

import re

import sqlalchemy
from sqlalchemy import Dialect, FunctionElement, TypeDecorator
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

_LARGEST = 2**63 - 1
# PostgreSQL's text holds no NUL, and UTF-8 no surrogate.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Integer(TypeDecorator[int]):
    """Of 64 bits. A larger number, as in a mistyped address, finds no row instead of failing."""

    impl = sqlalchemy.BigInteger().with_variant(sqlalchemy.Integer(), "sqlite")
    cache_ok = True

    def process_bind_param(self, value: int | None, dialect: Dialect) -> int | None:
        return value and max(-_LARGEST, min(value, _LARGEST))


class Text(TypeDecorator[str]):
    impl, cache_ok = sqlalchemy.Text(), True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and _UNSTORABLE.sub("\ufffd", value)


class Now(FunctionElement[float]):
    """The Unix time by the database's clock."""

    type, inherit_cache = sqlalchemy.Double(), True


@compiles(Now)
def _now(_: Now, compiler: SQLCompiler, **__: object) -> str:
    if compiler.dialect.name == "sqlite":
        return "((julianday('now') - 2440587.5) * 86400)"
    return "date_part('epoch', clock_timestamp())"

"""Run the statements that we need most often. On SQLite, SQLAlchemy's own way takes four times as long."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import (
    Connection,
    Delete,
    Insert,
    Select,
    Table,
    Update,
    bindparam,
    delete,
    insert,
    select,
    update,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.compiler import SQLCompiler

T = TypeVar("T")

_Statement = Select[*tuple[Any, ...]] | Insert | Update | Delete
_Convert = Callable[[Any], Any] | None

# Both databases bound the number of parameters in a statement.
_BATCH = 5_000
_SQLITE = sqlite.dialect()


class _Compiled(NamedTuple):
    sql: str
    # Each parameter's name, its value if it is not given, and its way to the driver's type.
    parameters: list[tuple[str, Any, _Convert]]
    columns: list[_Convert]


class Records(Generic[T]):
    """A table's rows by their primary key. `read` makes a record of a row's columns."""

    def __init__(self, table: Table, read: Callable[[dict[str, Any]], T]) -> None:
        (key,) = table.primary_key
        is_this = key == bindparam("this")
        self._names, self._read = table.c.keys(), read
        self.select, self._insert = select(table).order_by(key), insert(table).returning(key)
        self._get, self._update, self._delete = (
            verb(table).where(is_this) for verb in (select, update, delete)
        )

    def find(self, db: Connection, statement: _Statement | None = None, /, **values: Any) -> list[T]:
        """All of them, or those of a statement that narrows `select`."""
        found = rows(db, self.select if statement is None else statement, values)
        return [self._read(dict(zip(self._names, row, strict=True))) for row in found]

    def get(self, db: Connection, key: object) -> T | None:
        return next(iter(self.find(db, self._get, this=key)), None)

    def add(self, db: Connection, values: Mapping[str, Any]) -> Any:
        """Returns the row's key."""
        return rows(db, self._insert, values)[0][0]

    def change(self, db: Connection, key: object, /, **values: Any) -> bool:
        """False, here and from `remove`, when there is no such row."""
        return write(db, self._update, values | {"this": key})

    def remove(self, db: Connection, key: object) -> bool:
        return write(db, self._delete, {"this": key})


def rows(db: Connection, statement: _Statement, values: Mapping[str, Any]) -> Sequence[Sequence[Any]]:
    """`statement` is made once and kept, since each is compiled once."""
    if db.dialect.name != "sqlite":
        return db.execute(statement, values).all()
    columns = _compiled(statement, tuple(values)).columns
    return [
        [convert(value) if convert else value for convert, value in zip(columns, row, strict=True)]
        for row in _cursor(db, statement, values)
    ]


def write(db: Connection, statement: _Statement, values: Mapping[str, Any]) -> bool:
    """Whether it met a row."""
    cursor = _cursor(db, statement, values) if db.dialect.name == "sqlite" else db.execute(statement, values)
    return bool(cursor.rowcount)


def run_sql(db: Connection, sql: str, values: Sequence[object]) -> Any:
    """`sql` has a question mark for each value."""
    if db.dialect.name == "sqlite":
        return db.connection.cursor().execute(sql, values)
    return db.exec_driver_sql(sql.replace("?", "%s"), tuple(values))


def select_among(db: Connection, statement: str, values: Sequence[object]) -> Iterator[Any]:
    """The rows of a statement whose `IN ({})` stands for any number of values."""
    for start in range(0, len(values), _BATCH):
        batch = values[start : start + _BATCH]
        yield from run_sql(db, statement.format(", ".join("?" * len(batch))), batch).fetchall()


def put_pairs(
    db: Connection, table: Table, pairs: Sequence[tuple[object, object]], replace: bool = True
) -> None:
    """Write rows of a key and a value. Without `replace`, a key that is present keeps its value."""
    key, value = table.c.keys()
    conflict = f"UPDATE SET {value} = excluded.{value}" if replace else "NOTHING"
    statement = f"INSERT INTO {table.name} ({key}, {value}) VALUES {{}} ON CONFLICT ({key}) DO {conflict}"
    for start in range(0, len(pairs), _BATCH):
        batch = pairs[start : start + _BATCH]
        run_sql(db, statement.format(", ".join(["(?, ?)"] * len(batch))), tuple(chain(*batch)))


def _cursor(db: Connection, statement: _Statement, values: Mapping[str, Any]) -> Any:
    sql, parameters, _ = _compiled(statement, tuple(values))
    given = ((values.get(name, usual), convert) for name, usual, convert in parameters)
    return run_sql(db, sql, [convert(value) if convert else value for value, convert in given])


@lru_cache(maxsize=256)
def _compiled(statement: _Statement, names: tuple[str, ...]) -> _Compiled:
    compiled = statement.compile(dialect=_SQLITE, column_keys=list(names))
    assert isinstance(compiled, SQLCompiler)
    binds = [(name, compiled.binds[name]) for name in compiled.positiontup or ()]
    return _Compiled(
        compiled.string,
        [(name, bind.value, bind.type.dialect_impl(_SQLITE).bind_processor(_SQLITE)) for name, bind in binds],
        [c.type.dialect_impl(_SQLITE).result_processor(_SQLITE, None) for c in statement.exported_columns],
    )

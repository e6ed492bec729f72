"""The SQLite file, and the shared datasets and classes' trees that it keeps under a hash of their content."""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from ..core.messages import Refusal
from .schema import MIGRATIONS
from .table import Table

FOLDER_VARIABLE = "ENSEMBLE_PLAYGROUND_DATA"
CAPACITY_VARIABLE = "ENSEMBLE_PLAYGROUND_STORE_MB"
USUAL_MEGABYTES = 1000
SCHEMA_VERSION, CLASSES_SINCE = len(MIGRATIONS), 2
WAIT_SECONDS = 20
UNWRITABLE = ("SQLITE_CANTOPEN", "SQLITE_READONLY")


class StoreRefusal(Refusal):
    """The store, not the input, is at fault."""


class StoreLocked(StoreRefusal):
    """Another connection holds the store, for now."""


class Entry(NamedTuple):
    id: str
    shared_at: str
    rows: int | None  # None for a class's trees
    bytes: int


@dataclass(frozen=True)
class Store:
    """Each call is one transaction on its own connection, so workers and kills cannot tear it."""

    path: Path
    capacity: int = USUAL_MEGABYTES << 20
    wait: float = WAIT_SECONDS  # for a lock

    @classmethod
    def configured(cls) -> "Store":
        try:
            folder = os.environ.get(FOLDER_VARIABLE) or user_data_path("ensemble-playground", appauthor=False)
        except RuntimeError:  # a user with no home has an empty store, which refuses to be written
            folder = os.devnull
        try:
            capacity = int(float(os.environ.get(CAPACITY_VARIABLE) or USUAL_MEGABYTES) * 2**20)
        except (ValueError, OverflowError):
            raise StoreRefusal.of("data", "refusal.bad_capacity", variable=CAPACITY_VARIABLE) from None
        return cls(Path(folder) / "datasets.sqlite3", capacity)

    @contextmanager
    def transaction(
        self, *, writing: bool = False, create: bool = False, since: int = 1
    ) -> Iterator[sqlite3.Connection | None]:
        """Gives None for a store from before version `since`. Only `create` makes or migrates one."""
        try:
            if create:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            elif not self.path.exists():
                yield None
                return
            with (
                closing(sqlite3.connect(self.path, timeout=self.wait, isolation_level=None)) as database,
                database,
            ):
                database.execute("PRAGMA secure_delete = ON")
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                version = database.execute("PRAGMA user_version").fetchone()[0]
                if version > SCHEMA_VERSION:
                    raise StoreRefusal.of("data", "refusal.newer_store")
                if version < SCHEMA_VERSION and create:
                    for statement in chain.from_iterable(MIGRATIONS[version:]):
                        database.execute(statement)
                    database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
                yield database if version >= since or create else None
        except (sqlite3.Error, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else str(error)
            code = getattr(error, "sqlite_errorname", "")
            if create and (isinstance(error, OSError) or code.startswith(UNWRITABLE)):
                raise StoreRefusal.of("data", "refusal.unwritable_store", variable=FOLDER_VARIABLE) from error
            kind = StoreLocked if code.startswith("SQLITE_BUSY") else StoreRefusal
            raise kind.of("data", "refusal.broken_store", reason=reason) from error

    def _rows(self, query: str, *values: str, writing: bool = False, since: int = 1) -> list[sqlite3.Row]:
        with self.transaction(writing=writing, since=since) as database:
            return database.execute(query, values).fetchall() if database else []

    def require_room(
        self, database: sqlite3.Connection, size: int, reason: str = "refusal.full_store"
    ) -> None:
        if bytes_used(database) + size > self.capacity:
            raise StoreRefusal.of("data", reason)

    def save(self, table: Table) -> str:
        content = zlib.compress(table.model_dump_json().encode(), 3)
        with self.transaction(writing=True, create=True) as database:
            assert database
            if not database.execute("SELECT 1 FROM datasets WHERE id = ?", (table.id,)).fetchone():
                self.require_room(database, len(content))
                row = table.id, _stamp(), len(table.target), content
                database.execute("INSERT INTO datasets VALUES (?, ?, ?, ?)", row)
        return table.id

    def require(self, dataset_id: str) -> None:
        if not self._rows("SELECT 1 FROM datasets WHERE id = ?", dataset_id):
            raise _missing(dataset_id)

    def load(self, dataset_id: str) -> Table:
        for (content,) in self._rows("SELECT content FROM datasets WHERE id = ?", dataset_id):
            return Table.checked(zlib.decompress(content))
        raise _missing(dataset_id)

    def save_crowd(self, content: bytes) -> str:
        """A class's trees."""
        crowd_id, packed = id_of_crowd(content), zlib.compress(content)
        with self.transaction(writing=True, create=True) as database:
            assert database
            if not database.execute("SELECT 1 FROM crowds WHERE id = ?", (crowd_id,)).fetchone():
                self.require_room(database, len(packed), "crowd.full_store")
                database.execute("INSERT INTO crowds VALUES (?, ?, ?)", (crowd_id, _stamp(), packed))
        return crowd_id

    def load_crowd(self, crowd_id: str) -> bytes | None:
        found = self._rows("SELECT content FROM crowds WHERE id = ?", crowd_id, since=CLASSES_SINCE)
        return zlib.decompress(found[0][0]) if found else None

    def entries(self) -> list[Entry]:
        rows = [
            *self._rows("SELECT id, shared_at, row_count, length(content) FROM datasets"),
            *self._rows("SELECT id, shared_at, NULL, length(content) FROM crowds", since=CLASSES_SINCE),
        ]
        return sorted((Entry(*row) for row in rows), key=lambda entry: (entry.shared_at, entry.id))

    def delete(self, entry_id: str) -> None:
        query = "DELETE FROM crowds WHERE id = ? RETURNING id"
        if not self._rows(query, entry_id, writing=True, since=CLASSES_SINCE):
            self.require(entry_id)
            self._rows("DELETE FROM datasets WHERE id = ?", entry_id, writing=True)


def _stamp() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def id_of_crowd(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def bytes_used(database: sqlite3.Connection) -> int:
    pages, free, size = (
        database.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)


def _missing(dataset_id: str) -> Refusal:
    return Refusal.of(
        "data", "refusal.unshared" if dataset_id.startswith("draft-") else "refusal.unknown_data"
    )

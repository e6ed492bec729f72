"""The store of shared datasets."""

import os
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from ensemble_playground.core.messages import Refusal
from ensemble_playground.data.store import SCHEMA_VERSION, Store, StoreRefusal
from ensemble_playground.data.table import Table

# As version 1 wrote them. Saved links depend on these, so they must never be edited.
VERSION_1_SQL = """
CREATE TABLE datasets (
    id TEXT PRIMARY KEY, shared_at TEXT NOT NULL, row_count INTEGER NOT NULL, content BLOB NOT NULL
);
PRAGMA user_version = 1;
"""
VERSION_1_DATASETS = {
    "1ee09f3ae1bf940c47f4715c7c8711fd": (
        '{"version":1,"feature_names":["长度","width (cm)"],'
        '"features":[[1.5,1e-9,1700000000.0],[-2.0,0.1,1e+22]],'
        '"target_name":"kind","target":[0.0,1.0,0.0],"classes":["a","b"],"drawing":null}'
    ),
    "79b97760f6b317c29c000fb2fab24369": (
        '{"version":1,"feature_names":["x","y"],'
        '"features":[[0.5],[-1.0]],'
        '"target_name":"class","target":[0.0],"classes":["A"],"drawing":{"frame":[-2.0,2.0,-2.0,2.0],"lots":[0.25]}}'
    ),
}

WRITER = """
import sys
from pathlib import Path
from ensemble_playground.data.store import Store
from ensemble_playground.data.table import Table

store = Store(Path(sys.argv[1]))
print("ready", flush=True)
own = int(input())
"""
SAVE_MANY = """
for number in range(10):
    store.save(Table.from_arrays([0, number], [1, own], regression=True))
    store.save(Table.from_arrays([0, number], [1, -1], regression=True))
"""
# Stops just before the commit, with a cache so small that the pages are in the file already.
STALL_IN_A_SAVE = """
import os
import sqlite3
from pathlib import Path
import numpy as np

def connect(*args, connect=sqlite3.connect, **options):
    database = connect(*args, **options)
    database.execute("PRAGMA cache_size = 1")
    database.set_trace_callback(lambda sql: sql == "COMMIT" and (print("stalled", flush=True), input()))
    return database

sqlite3.connect = connect
store.save(Table.from_arrays(*np.random.RandomState(own).normal(size=(2, 20_000))))
"""


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "shared" / "datasets.sqlite3")


def table(seed=0, rows=20):
    return Table.from_arrays(*np.random.RandomState(seed).normal(size=(2, rows)))


def execute(store, script):
    with closing(sqlite3.connect(store.path)) as database:
        database.executescript(script)


def start_writer(store, work):
    command = [sys.executable, "-c", WRITER + work, str(store.path)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)


def test_round_trip(store):
    assert Store(store.path).load(store.save(table())) == table()


def test_nothing_is_on_disk_before_a_share(store):
    assert store.entries() == []
    for attempt in (store.load, store.require, store.delete):
        with pytest.raises(Refusal, match="no dataset with that id"):
            attempt(table().id)
    assert not store.path.parent.exists()


def test_the_same_content_has_the_same_id(store):
    assert store.save(table(0)) == store.save(table(0)) != store.save(table(1))
    assert [entry.rows for entry in store.entries()] == [20, 20]


def test_a_full_store_refuses_and_never_evicts(store):
    store, large = Store(store.path, capacity=100_000), [table(seed, rows=2000) for seed in range(2)]
    store.save(large[0])
    with pytest.raises(StoreRefusal, match="full"):
        store.save(large[1])
    assert store.load(store.save(large[0])) == large[0]
    store.delete(large[0].id)
    assert store.load(store.save(large[1])) == large[1]


def test_several_processes_at_once(store):
    writers = [start_writer(store, SAVE_MANY) for _ in range(3)]
    assert [writer.stdout.readline() for writer in writers] == ["ready\n"] * 3
    for number, writer in enumerate(writers):
        print(number, file=writer.stdin)
    for writer in writers:
        writer.communicate()
    assert [writer.returncode for writer in writers] == [0] * 3
    assert len(store.entries()) == 40
    assert all(store.load(entry.id).id == entry.id for entry in store.entries())


def test_a_process_killed_in_mid_write(store):
    kept = store.save(table())
    size = store.path.stat().st_size
    with start_writer(store, STALL_IN_A_SAVE) as writer:
        print(0, file=writer.stdin)
        assert [writer.stdout.readline() for _ in range(2)] == ["ready\n", "stalled\n"]
        writer.kill()
    assert store.path.stat().st_size > size
    assert [entry.id for entry in store.entries()] == [kept]
    assert store.load(kept) == table()
    assert store.load(store.save(table(1))) == table(1)


def test_a_newer_schema_is_refused_and_left_alone(store):
    saved = store.save(table())
    execute(store, f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    before = store.path.read_bytes()
    for attempt in (lambda: store.load(saved), lambda: store.save(table(1)), store.entries):
        with pytest.raises(StoreRefusal, match="newer release"):
            attempt()
    assert store.path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused(store):
    store.path.parent.mkdir()
    store.path.write_text("not a database" * 20)
    with pytest.raises(StoreRefusal, match="cannot be used"):
        store.save(table())


def test_a_store_with_no_folder_says_what_to_set():
    with pytest.raises(StoreRefusal, match="ENSEMBLE_PLAYGROUND_DATA set to a writable folder"):
        Store(Path(os.devnull) / "datasets.sqlite3").save(table())


@pytest.mark.parametrize("dataset_id", VERSION_1_DATASETS)
def test_a_version_1_store_still_opens(store, dataset_id):
    content = VERSION_1_DATASETS[dataset_id]
    values = f"'{dataset_id}', '2027-01-02T00:00:00+00:00', 1, x'{zlib.compress(content.encode()).hex()}'"
    store.path.parent.mkdir()
    execute(store, f"{VERSION_1_SQL} INSERT INTO datasets VALUES ({values});")
    loaded = store.load(dataset_id)
    assert loaded == Table.checked(content)
    assert store.save(loaded) == dataset_id
    assert len(store.entries()) == 1

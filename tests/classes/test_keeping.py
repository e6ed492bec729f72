"""Classes in the store: its migration, their limits, and their end."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from ensemble_playground.classes import leading, room
from ensemble_playground.classes.leading import LedRoom, start_class
from ensemble_playground.classes.polls import Poll
from ensemble_playground.classes.room import Closed, NoSuchClass, Room
from ensemble_playground.classes.screen import Screen
from ensemble_playground.data import store as store_module
from ensemble_playground.data.store import Store, StoreRefusal
from ensemble_playground.web import class_store
from ensemble_playground.web.class_store import ClassStore
from ensemble_playground.web.worker_pools import Overloaded
from tests.servers import in_own_loop

BLANK = Screen("?v=1", None, 1)
VERSION_1 = Path(__file__).parents[1] / "data/version_1/datasets.sqlite3"


@pytest.fixture
def store(tmp_path):
    return Store(Path(shutil.copy(VERSION_1, tmp_path)), wait=0)


@pytest.fixture
def classes(store):
    with closing(ClassStore(store)) as opened:
        yield opened


def start(classes):
    return in_own_loop(classes.write(lambda database: start_class(database, BLANK)))


def lead(classes, started, act):
    return in_own_loop(classes.write(lambda database: act(LedRoom.opened(database, **started))))


def test_a_version_1_store_is_migrated_by_the_first_class_and_keeps_its_datasets(store, classes):
    tables = {entry: store.load(entry.id) for entry in store.entries()}
    with pytest.raises(NoSuchClass):
        in_own_loop(classes.read(lambda database: Room.find(database, "CCCCCC")))
    assert store.path.read_bytes() == VERSION_1.read_bytes()
    assert lead(classes, start(classes), lambda led: led.join("a"))["seat"] == 1
    assert {entry: store.load(entry.id) for entry in store.entries()} == tables
    assert len(tables) == 2


def test_a_migration_that_fails_leaves_version_1(store, classes, monkeypatch):
    first, second, *_ = store_module.MIGRATIONS
    monkeypatch.setattr(store_module, "MIGRATIONS", [first, [*second, "CREATE NONSENSE"]])
    with pytest.raises(StoreRefusal):
        start(classes)
    assert store.path.read_bytes() == VERSION_1.read_bytes()


def test_a_change_that_fails_takes_no_other_of_its_commit_along(classes):
    started = start(classes)

    def join(token, fails=False):
        def change(database):
            seat = Room.find(database, started["code"]).join(token)["seat"]
            return 1 / 0 if fails else seat

        return classes.write(change)

    async def together():
        return await asyncio.gather(join("a"), join("b", fails=True), join("c"), return_exceptions=True)

    one, failed, two = in_own_loop(together())
    assert (one, type(failed), two) == (1, ZeroDivisionError, 2)


def test_an_expired_class_is_erased(store, classes, monkeypatch):
    started = start(classes)
    lead(classes, started, lambda led: led.ask(Poll(kind="question", text="A telling question")))
    lead(classes, started, lambda led: (led.join("a"), led.answer("a", 1, "A telling answer")))
    assert b"A telling answer" in store.path.read_bytes()
    later = time.time() + leading.LIFETIME + 1
    monkeypatch.setattr(time, "time", lambda: later)
    with pytest.raises(NoSuchClass):
        in_own_loop(classes.read(lambda database: Room.find(database, started["code"])))

    async def swept():
        sweeping = asyncio.create_task(classes.sweep())
        while await classes.read(leading.any_expired):
            pass
        sweeping.cancel()

    in_own_loop(swept())
    assert b"A telling" not in store.path.read_bytes()


def test_seats_and_polls_are_bounded(classes, monkeypatch):
    monkeypatch.setattr(room, "MOST_SEATS", 1)
    monkeypatch.setattr(leading, "MOST_POLLS", 1)
    started = start(classes)
    for act in (
        lambda led, name: led.join(name),
        lambda led, name: led.ask(Poll(kind="question", text=name)),
    ):
        lead(classes, started, lambda led, act=act: act(led, "first"))
        with pytest.raises(Closed):
            lead(classes, started, lambda led, act=act: act(led, "second"))
    assert lead(classes, started, lambda led: led.join("first"))["seat"] == 1


def test_only_an_abandoned_class_gives_way(classes, monkeypatch):
    monkeypatch.setattr(leading, "MOST_CLASSES", 2)
    joined, empty = start(classes), start(classes)
    lead(classes, joined, lambda led: led.join("a"))
    with pytest.raises(Closed, match="already holds 2"):
        start(classes)
    later = time.time() + leading.ABANDONED + 1
    monkeypatch.setattr(time, "time", lambda: later)
    start(classes)
    assert lead(classes, joined, lambda led: led.joined) == 1
    with pytest.raises(NoSuchClass):
        lead(classes, empty, LedRoom.end)


def test_a_store_full_of_datasets_stops_no_class_but_classes_are_bounded_too(store, monkeypatch):
    full = Store(store.path, capacity=0)
    with closing(ClassStore(full)) as classes:
        started = start(classes)
    monkeypatch.setattr(class_store, "HEADROOM", 0)
    with closing(ClassStore(full)) as classes:
        with pytest.raises(StoreRefusal, match="full"):
            lead(classes, started, lambda led: led.ask(Poll(kind="question", text="?" * 9000)))
        lead(classes, started, LedRoom.end)


def test_a_locked_store_asks_the_page_to_try_again(store, classes):
    with closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Overloaded):
            start(classes)
    assert start(classes)["code"]

"""What one running server holds. It is configured by environment, which its workers inherit."""

import asyncio
import os
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from fastapi import Request

from ..core.memo import Memo
from ..data.store import Store
from ..data.table import Table
from ..lessons.lesson import Lesson
from ..lessons.loading import load_lessons
from ..registry import BUILT_IN, Registry
from .batches import Batches
from .bodies import Intake
from .class_feeds import ClassFeeds
from .class_store import ClassStore
from .model_processes import ModelProcesses
from .model_runner import MODELS_VARIABLE, registry_in
from .single_flight import SingleFlight
from .tables import RememberingStore, table_memo
from .worker_pools import WorkerPools

URL_VARIABLE = "ENSEMBLE_PLAYGROUND_URL"
LESSONS_VARIABLE = "ENSEMBLE_PLAYGROUND_LESSONS"
MOST_PUBLISHING = 2  # pages at once, since each is held in memory


@cache
def _hosted(file: str) -> Registry:
    registry = registry_in(file)
    host = ModelProcesses(file)
    for model in registry.own.values():
        model.host = host
    return registry


def configured_registry() -> Registry:
    """A file's models run in other processes. Those that are given to a `Site` stay in this one."""
    return _hosted(file) if (file := os.environ.get(MODELS_VARIABLE)) else BUILT_IN


def configured_lessons(registry: Registry = BUILT_IN) -> dict[str, Lesson]:
    folder = os.environ.get(LESSONS_VARIABLE)
    return load_lessons(Path(folder) if folder else None, registry)


@dataclass
class Site:
    store: Store = field(default_factory=Store.configured)
    lessons: dict[str, Lesson] = field(default_factory=dict)  # the configured ones, unless given
    public_url: str | None = field(default_factory=lambda: os.environ.get(URL_VARIABLE) or None)
    registry: Registry = field(default_factory=configured_registry)
    pools: WorkerPools = field(default_factory=WorkerPools)
    single_flight: SingleFlight = field(default_factory=SingleFlight)
    votes: Batches = field(default_factory=Batches)
    intake: Intake = field(default_factory=Intake)
    publishing: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(MOST_PUBLISHING))
    posted: Memo[Table] = field(default_factory=table_memo)  # by the hash of the body

    def __post_init__(self) -> None:
        self.shared = RememberingStore(self.store.path)
        self.classes = ClassStore(self.store)
        self.class_feeds = ClassFeeds(self.classes)
        self.lessons = self.lessons or configured_lessons(self.registry)
        hosts = (model.host for model in self.registry.own.values())
        self.model_processes = next((host for host in hosts if isinstance(host, ModelProcesses)), None)
        self.own_pools = WorkerPools(behind=self.pools)  # for work that waits on those processes

    def close(self) -> None:
        self.classes.close()
        self.pools.close()
        self.own_pools.close()
        if self.model_processes:
            self.model_processes.close()


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site

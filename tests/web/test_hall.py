"""Many clients at once. Nothing here depends on how fast the machine is."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil

from ensemble_playground import Settings
from ensemble_playground.core.memo import Memo
from ensemble_playground.core.pacing import checkpoint, pacer
from ensemble_playground.experiment import Experiment
from ensemble_playground.web.single_flight import SingleFlight
from ensemble_playground.web.site import Site
from ensemble_playground.web.worker_pools import Abandoned, WorkerPool
from tests.servers import in_own_loop, in_process, running


def test_a_hall_opening_one_link_computes_it_once(server, client):
    async def hall():
        async with httpx.AsyncClient(base_url=server.url, timeout=60, trust_env=False) as phones:
            return await asyncio.gather(*(phones.get("api/compare?seed=31337&n=3000") for _ in range(100)))

    before = client.get("healthz").json()["computed"]
    assert len({(answer.status_code, answer.content) for answer in in_own_loop(hall())}) == 1
    assert client.get("healthz").json()["computed"] == before + 1


def test_overload_answers_503_with_retry_after():
    async def ask():
        site = Site()
        site.pools.quick = WorkerPool(threads=1, most_waiting=0)
        async with in_process(site) as client:
            return await client.get("/api/compare"), await client.get("/healthz")

    busy, health = in_own_loop(ask())
    assert (busy.status_code, busy.headers["retry-after"], health.status_code) == (503, "2", 200)


def test_work_stops_when_its_last_client_leaves():
    started, stopped, waiting_ran = threading.Event(), threading.Event(), threading.Event()

    def endless():
        started.set()
        try:
            while not stopped.wait(0.001):
                checkpoint()
        except Abandoned:
            stopped.set()

    async def scenario():
        pool, single_flight = WorkerPool(threads=1, most_waiting=9), SingleFlight()

        def follow(key, work):
            async def produce():
                yield await pool.run(work)

            return asyncio.ensure_future(anext(single_flight.follow(key, produce)))

        first, second, queued = follow("a", endless), follow("a", endless), follow("b", waiting_ran.set)
        await asyncio.to_thread(started.wait)
        first.cancel()
        queued.cancel()
        assert not await asyncio.to_thread(stopped.wait, 0.1)
        second.cancel()
        assert await asyncio.to_thread(stopped.wait, 30)
        pool.close()

    in_own_loop(scenario())
    assert not waiting_ran.is_set()


def test_a_slow_fit_does_not_hold_up_another():
    slow, quick = (Experiment(Settings(seed=seed)).panel_runs[1] for seed in (801, 802))
    entered, released = threading.Event(), threading.Event()

    def stall():
        pacer.set(lambda: entered.set() or released.wait(60))
        return slow.model

    with ThreadPoolExecutor(2) as pool:
        stalled = pool.submit(stall)
        assert entered.wait(60), stalled.result(timeout=0)
        try:
            assert len(pool.submit(lambda: quick.model).result(timeout=30).members) == 50
        finally:
            released.set()


def test_a_stream_that_its_client_left_is_not_kept(client):
    with client.stream("GET", "api/stability?runs=200&seed=55") as response:
        next(response.iter_lines())
    finished = client.get("api/stability?runs=2&seed=55").text
    before = client.get("healthz").json()["computed"]
    with client.stream("GET", "api/stability?runs=200&seed=55") as response:
        next(response.iter_lines())
    assert client.get("api/stability?runs=2&seed=55").text == finished
    assert client.get("healthz").json()["computed"] == before + 1


def test_a_cache_holds_no_more_than_its_bytes():
    memo = Memo(1, size=len)
    for key in range(50):
        memo.keep(key, bytes(100_000))
    memo.keep("huge", bytes(2 << 20))
    assert [key for key in [*range(50), "huge"] if memo.find(key)] == list(range(40, 50))


def test_large_values_are_kept_beside_the_others_as_far_as_they_fit_together():
    memo = Memo(1, size=len, large_megabytes=5)
    for key, megabytes in {"small": 0, "first": 2, "second": 2}.items():
        memo.keep(key, bytes(1 + (megabytes << 20)))
    assert memo.find("first")
    memo.keep("third", bytes(2 << 20))
    keys = ["small", "first", "second", "third", "huge"]
    assert [key for key in keys if memo.find(key)] == ["small", "first", "third"]
    memo.keep("huge", bytes(6 << 20))
    assert [key for key in keys if memo.find(key)] == ["small", "huge"]


def test_killing_a_worker_loses_no_shared_dataset(tmp_path):
    with running("--workers", "2", folder=tmp_path) as server:
        table = httpx.get(f"{server.url}api/drawing", trust_env=False).json()["table"]

        def share(number):
            if number == 15:
                workers = psutil.Process(server.process.pid).children()
                next(worker for worker in workers if "spawn_main" in " ".join(worker.cmdline())).kill()
            try:
                body = table | {"target_name": str(number)}
                return httpx.post(f"{server.url}api/datasets", json=body, trust_env=False, timeout=60).json()[
                    "id"
                ]
            except httpx.TransportError:
                return None  # it was in the dying worker's hands, and its client knows

        with ThreadPoolExecutor(4) as pool:
            confirmed = list(filter(None, pool.map(share, range(40))))
        assert len(confirmed) >= 36
        with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
            assert {client.get(f"api/compare?panels=tree&data={each}").status_code for each in confirmed} == {
                200
            }

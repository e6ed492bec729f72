"""A lecture hall against the default command, on loopback: `python -m benchmarks.hall [--memory | --drag]`.

The clients run on the same cores as the server. Every loop is bounded in count or in time.
"""

import asyncio
import itertools
import json
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ensemble_playground import Settings

from .phones import dragging_phone
from .servers import connect, fetch, megabytes, our_server, plain_server, unzipped
from .timing import milliseconds, print_table, unseen_seeds

CLIENTS, EVERY, SECONDS = 100, 2.0, 20.0
HEAVIEST = "/api/compare?n=20000&trees=500&noise=1&resolution=400&panels=" + ",".join(["bagging"] * 6)
HEAVIEST += "".join(f"&p{place}.model_seed={place}" for place in range(1, 7))
NEIGHBOURS = {"its heaviest request": HEAVIEST, "stability runs": "/api/stability?runs=200"}


def same_link(port, clients=300):
    path, gate = f"/api/compare?seed={next(unseen_seeds)}", threading.Barrier(clients)

    def student(_):
        with connect(port) as connection:
            gate.wait()
            return fetch(connection, path)

    with connect(port) as connection, ThreadPoolExecutor(clients) as pool:
        before = json.loads(fetch(connection, "/healthz")[1])["computed"]
        statuses, _, times = zip(*pool.map(student, range(clients)), strict=True)
        computed = json.loads(fetch(connection, "/healthz")[1])["computed"] - before
    errors = sum(status != 200 for status in statuses)
    slowest = milliseconds(max(times))
    return f"{clients} clients on one link: computed {computed} time, {errors} errors, slowest {slowest}"


def lecture(port, clients=CLIENTS, every=EVERY):
    """Each client asks for something new at its own moment in every period, once its last answer is in."""
    start = time.perf_counter()

    def student(_):
        answers = []
        with connect(port) as connection:
            for period in range(int(SECONDS / every) if every else 10_000):
                time.sleep(max(0, start + (period + random.random()) * every - time.perf_counter()))
                if time.perf_counter() > start + SECONDS:
                    break
                status, _, seconds = fetch(
                    connection, f"/api/compare?seed={next(unseen_seeds)}&noise={random.randint(10, 60) / 100}"
                )
                answers.append((status, seconds))
        return answers

    with ThreadPoolExecutor(clients) as pool:
        statuses, times = zip(
            *(answer for each in pool.map(student, range(clients)) for answer in each), strict=True
        )
    return figures_of(statuses, times, start)


def figures_of(statuses, times, start):
    rate = statuses.count(200) / (time.perf_counter() - start)
    return rate, *np.percentile(times, [50, 95]), len(statuses) - statuses.count(200)


def lecture_beside(port, path):
    """While one more user asks for `path` again and again."""
    over = threading.Event()

    def greedy():
        with connect(port) as connection:
            while not over.is_set():
                status, body, _ = fetch(connection, f"{path}&seed={next(unseen_seeds)}")
                assert (status, b"unavailable" in unzipped(body)) == (200, False)

    with ThreadPoolExecutor(1) as pool:
        neighbour = pool.submit(greedy)
        figures = lecture(port)
        over.set()
        neighbour.result()
    return figures


async def dragging_hall(port, links, first_places):
    """A phone for each link. All start within a second, and drag the noise to and fro for six seconds."""
    there_and_back = [step / 100 for step in (*range(100), *range(100, 0, -1))]

    async def student(link):
        await asyncio.sleep(random.random())
        first = random.choice(first_places)
        values = [there_and_back[(first + step) % 200] for step in range(180)]
        return await dragging_phone(port, link, "noise", values, step_seconds=1 / 30)

    start = time.perf_counter()
    _, statuses, times = zip(*itertools.chain(*await asyncio.gather(*map(student, links))), strict=True)
    return figures_of(statuses, times, start)


def drags():
    """Each case is on data that no cache has seen."""
    with our_server() as server, connect(server.port) as connection:
        lessons = json.loads(unzipped(fetch(connection, "/api/lessons")[1]))
        link = next(lesson for lesson in lessons if lesson["id"] == "bagging-helps")["steps"][2]
        place = round(100 * Settings.from_link(link).noise)
        links, either_way = (f"{link}&seed={seed}" for seed in unseen_seeds), [place + 1, 201 - place]
        cases = {
            "300 phones, from where the lesson's slider is": ([next(links)] * 300, either_way),
            "300 phones, each first jumping somewhere": ([next(links)] * 300, range(200)),
            "10 phones, each on its own data": (list(itertools.islice(links, 10)), either_way),
        }
        print_table(
            ["Dragging", "Answers a second", "p50", "p95", "Errors"],
            (row(name, asyncio.run(dragging_hall(server.port, *case))) for name, case in cases.items()),
        )


def row(name, figures):
    rate, median, tail, errors = figures
    return [name, f"{rate:.1f}", milliseconds(median), milliseconds(tail), str(errors)]


def hall():
    with plain_server() as port:
        plain = lecture(port)
    with our_server() as server:
        print(same_link(server.port), end="\n\n")
        alone = lecture(server.port)
        beside = {name: lecture_beside(server.port, path) for name, path in NEIGHBOURS.items()}
        flat_out = lecture(server.port, clients=8, every=0)
    rows = [
        row("Plain build", plain),
        row("Ours", alone),
        *(row(f"Ours, beside {name}", each) for name, each in beside.items()),
    ]
    print_table(
        ["100 clients", "Answers a second", "p50", "p95", "Errors"],
        [*rows, row("Ours, 8 clients flat out", flat_out)],
    )
    print(
        f"Throughput: {alone[0] / plain[0]:.1f}x the plain build,",
        f"or {flat_out[0] / plain[0]:.1f}x flat out (target: 12x)",
    )
    for name, each in beside.items():
        print(f"p95 beside {name}: {each[2] / alone[2]:.2f}x (target: at most 2x)")


def memory(requests=20_000, batches=5):
    def ask(count):
        with connect(server.port) as connection:
            for _ in range(count):
                query = (
                    f"dataset={random.choice(['moons', 'xor', 'blobs', 'sine'])}&n={random.randint(20, 1000)}"
                )
                assert (
                    fetch(
                        connection,
                        f"/api/compare?{query}&trees={random.randint(1, 100)}&seed={next(unseen_seeds)}",
                    )[0]
                    == 200
                )

    with our_server() as server, ThreadPoolExecutor(4) as pool:
        for batch in range(1, batches + 1):
            list(pool.map(ask, [requests // batches // 4] * 4))
            print(
                f"After {batch * requests // batches:,} different requests: {megabytes(server):.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    for part in [memory] if "--memory" in sys.argv else [drags] if "--drag" in sys.argv else [hall, drags]:
        part()

"""A live class of 300 phones, on loopback: `python -m benchmarks.live_class [--workers 2]`.

The phones ask for what the page does, and share the server's cores. Their drag is in `benchmarks.hall`.
"""

import asyncio
import json
import random
import secrets
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
from playwright.sync_api import sync_playwright

from ensemble_playground import Settings
from ensemble_playground.lessons.loading import load_lessons
from tests.browser.classes import start_class
from tests.browser.driving import PROJECTOR, launch, press, visit

from .phones import Phone, address
from .servers import our_server, unzipped
from .timing import milliseconds, print_table, unseen_seeds

PHONES, PATIENCE = 300, 60
LESSONS = ["bagging-helps", "forest", "boosting"]
# The time counts once the frame that holds every tree has been painted.
ALL_DRAWN = """(count) => new Promise((resolve) => {
    const look = () => document.querySelectorAll(".class-gallery canvas").length < count
        ? requestAnimationFrame(look) : setTimeout(() => resolve(Date.now() / 1000));
    look();
})"""


@cache
def step_requests(link, build):
    noise = Settings.from_link(link).noise
    return [(route, address(route, link, "noise", noise, build)) for route in ("compare", "lesson")]


class Student(Phone):
    async def post(self, path, **values):
        body = json.dumps(values).encode()
        head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n\r\n"
        return json.loads(unzipped(await self.send("class", head.encode() + body)))

    async def join(self, code):
        self.room, self.token = f"/api/classes/{code}", secrets.token_hex(16)
        self.seat = (await self.post(f"{self.room}/join", token=self.token))["seat"]
        self.events, self.stream = await asyncio.open_connection("127.0.0.1", self.port)
        self.stream.write(f"GET {self.room}/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())

    async def next_state(self):
        await self.events.readuntil(b"\ndata: ")
        return json.loads(await self.events.readuntil(b"\n\n"))

    async def follow(self, build):
        """The next state, when it came, and when its result and its lesson's text had come too."""
        state, told = await self.next_state(), time.perf_counter()
        await asyncio.gather(*(self.get(route, path) for route, path in step_requests(state["link"], build)))
        return state, told, time.perf_counter()

    async def answer(self, poll, answer):
        await self.post(f"{self.room}/answer", token=self.token, poll=poll["number"], answer=answer)

    def close(self):
        super().close()
        self.stream.close()


def dismiss(students):
    """How many of their requests failed."""
    for student in students:
        student.close()
    return sum(status != 200 for student in students for _, status, _ in student.answers)


async def lecture(port):
    """Every lesson is on data that no cache has seen."""
    lessons, seed = load_lessons(), next(unseen_seeds)
    steps = [f"{lessons[name].step_link(stage)}&seed={seed}" for name in LESSONS for stage in (1, 2, 3, 4)]
    teacher, students = Student(port), [Student(port) for _ in range(PHONES)]
    build = json.loads(await teacher.get("healthz", "/healthz"))["build"]
    code, key = (await teacher.post("/api/classes", link=steps[0])).values()

    async def arrive(student):
        await student.join(code)
        poll, option = (await student.follow(build))[0]["poll"], random.randint(1, 2)
        await student.answer(poll, option)
        return option

    start = time.perf_counter()
    options = Counter(await asyncio.gather(*map(arrive, students)))
    rows = [["All join, follow and answer", milliseconds(time.perf_counter() - start)]]
    told, drawn = [], []
    for link in steps[1:]:
        await asyncio.sleep(0.3 + random.random() / 10)
        following, start = asyncio.gather(*(each.follow(build) for each in students)), time.perf_counter()
        state = await teacher.post(f"/api/classes/{code}/show", key=key, link=link)
        _, *times = zip(*await following, strict=True)
        told.append(np.percentile(times[0], 95) - start)
        drawn.append(np.percentile(times[1], 95) - start)
        if link == steps[1]:
            lost = abs(np.subtract(state["poll"]["counts"][:2], [options[1], options[2]])).sum()
    Phone.close(teacher)
    return [
        *rows,
        ["Answers lost, and requests that failed", f"{lost}, {dismiss(students)}"],
        [f"A step reaches 95% of them, worst of {len(told)}", milliseconds(max(told))],
        ["With its result and text, median", milliseconds(np.median(drawn))],
        ["With its result and text, worst", milliseconds(max(drawn))],
    ]


async def hand_in_trees(port, code):
    """All in the same instant, which is returned. Each phone then asks for the class's vote."""
    students = [Student(port) for _ in range(PHONES)]
    await asyncio.gather(*(student.join(code) for student in students))
    poll, *_ = [(await student.next_state())["poll"] for student in students]

    async def hand_in(student):
        spots = [(random.choice("xy"), random.uniform(-1, 2), random.uniform(-1, 1)) for _ in range(6)]
        await student.answer(poll, ",".join("{}:{:.2f}:{:.2f}".format(*spot) for spot in spots))
        await student.get("vote", f"{student.room}/rounds/{poll['number']}/vote?lang=en")

    await asyncio.sleep(1)
    start = time.time()
    await asyncio.gather(*map(hand_in, students))
    assert dismiss(students) == 0
    return start


def trees(server):
    with sync_playwright() as playwright, ThreadPoolExecutor(1) as hall:
        projector = launch(playwright).new_page(**PROJECTOR)
        visit(projector, f"{server.url}?seed={next(unseen_seeds)}")
        code = start_class(projector)
        press(projector, "Carry on")
        press(projector, "Trees")
        projector.wait_for_selector(".class-verdict")
        start = hall.submit(asyncio.run, asyncio.wait_for(hand_in_trees(server.port, code), PATIENCE))
        drawn = projector.evaluate(ALL_DRAWN, PHONES)
        return ["Their trees, sent at once, are on the projector's map", milliseconds(drawn - start.result())]


def main():
    with our_server(*sys.argv[1:]) as server:
        rows = asyncio.run(asyncio.wait_for(lecture(int(server.port)), PATIENCE))
        print_table([f"{PHONES} phones", ""], [*rows, trees(server)])


if __name__ == "__main__":
    main()

"""A phone that drags a slider, asking as the page does, for a fraction of a browser's processor time.

It mirrors `playground/results.js` and `playground/drag/`. A browser test compares their addresses.
"""

import asyncio
import json
import math
import re
import time
import zlib
from dataclasses import dataclass, field
from functools import cache

from ensemble_playground.settings import Settings, ViewSettings

FRAME, AT_REST, STRIPS_AFTER, QUOTE_EVERY = 1 / 60, 0.2, 0.15, 0.3  # seconds
MOST_IN_FLIGHT, UNTIL_KNOWN, SLACK, SMOOTHING, CROWDED = 5, 2, 0.06, 0.3, 0.03
WINDOW = ("zoom", "through", "slice")
READS = {
    "compare": (*WINDOW, "bayes"),
    "drag": (*WINDOW, "bayes", "points"),
    "strips": WINDOW,
    "lesson": ("focus", "versus", "runs", "bayes", "cuts", "view", "sweep", "score_class"),
}
HEAD = b"GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip, deflate\r\nAccept-Language: en\r\n\r\n"
HEADER = re.compile(rb"\n(content-length|drag-took|drag-pause): (\d+)")


@cache
def address(route, link, name, value, build):
    settings = Settings.from_link(f"{link}&{name}={value:g}")
    unread = set(ViewSettings.controls()) - {"v", *READS[route]}
    pairs = [pair for pair in settings.link[1:].split("&") if pair.partition("=")[0] not in unread]
    more = {
        "drag": ["coarse=true", f"moved={name}"],
        "lesson": [f"lesson={settings.lesson}", f"stage={settings.stage}"],
    }
    return f"/api/{route}?" + "&".join([*pairs, *more.get(route, ()), "lang=en", f"build={build}"])


@cache
def follow_ups(link):
    """What the page asks for beside a full result."""
    return ["lesson"] if Settings.from_link(link).lesson else []


@cache
def is_common_stop(value):
    return sum(int(digit) for digit in f"{value:g}" if digit.isdigit()) % 4 == 0


@cache
def is_dear(body):
    answer = zlib.decompress(body, 31)
    return json.loads(answer[4 : 4 + int.from_bytes(answer[:4], "little")])["is_dear"]


@dataclass
class Pace:
    """`drag/pace.js`, in seconds."""

    room: int = UNTIL_KNOWN
    network: float = math.inf
    took: float = 0
    pause: float = 0

    def learn(self, took, headers, body):
        self.network = min(self.network, max(0, took - int(headers[b"drag-took"]) / 1000))
        self.took += (took - self.took) * (SMOOTHING if self.took else 1)
        self.pause = int(headers[b"drag-pause"]) / 1000
        self.room = 1 if is_dear(body) else MOST_IN_FLIGHT

    def gap(self, ages):
        queued = max(self.took, *ages) - self.network - SLACK if ages else 0
        return max(self.pause, self.took / MOST_IN_FLIGHT if ages else 0, queued)


@dataclass
class Phone:
    """Its connections, and each answer's route, status and seconds."""

    port: int
    answers: list = field(default_factory=list)
    idle: list = field(default_factory=list)
    pace: Pace = field(default_factory=Pace)

    async def get(self, route, path):
        return await self.send(route, HEAD % path.encode())

    async def send(self, route, request):
        start = time.perf_counter()
        reader, writer = (
            self.idle.pop() if self.idle else await asyncio.open_connection("127.0.0.1", self.port)
        )
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        headers, status = dict(HEADER.findall(head)), int(head[9:12])
        body = await reader.readexactly(int(headers[b"content-length"]))
        self.idle.append((reader, writer))
        self.answers.append((route, status, time.perf_counter() - start))
        if route == "drag" and status == 200:
            self.pace.learn(self.answers[-1][2], headers, body)
        return body

    def close(self):
        for _, writer in self.idle:
            writer.close()


async def dragging_phone(port, link, name, values, *, step_seconds=FRAME):
    """Drags the slider `name` through `values` on the screen of `link`, which is open already, and lets go.

    Returns each answer's route, status and seconds. The steps must be closer together than `AT_REST`.
    """
    assert step_seconds < AT_REST
    phone, flights, kept = Phone(int(port)), {}, set()
    build = json.loads(await phone.get("healthz", "/healthz"))["build"]
    phone.answers.clear()

    def ask(route, value):
        return asyncio.create_task(phone.get(route, address(route, link, name, value, build)))

    def fly(route, value):
        flight = ask(route, value)
        flights[flight] = time.perf_counter()
        flight.add_done_callback(flights.pop)
        return flight

    async def quoting(flight, value):
        nonlocal quoted
        await flight
        if time.perf_counter() - quoted >= QUOTE_EVERY:
            quoted = time.perf_counter()
            if phone.pace.room == MOST_IN_FLIGHT and not phone.pace.pause:
                await asyncio.gather(*(ask(route, value) for route in follow_ups(link)))

    # The first step is asked for in full. The page then stops the lesson's request; this lets it finish.
    asked = [fly("compare", values[0]), *(ask(route, values[0]) for route in follow_ups(link))]
    start, sent, quoted = time.perf_counter(), -math.inf, -math.inf
    await asyncio.sleep(step_seconds)
    while (step := int(((now := time.perf_counter()) - start) / step_seconds)) < len(values):
        ages = [now - since for since in flights.values()]
        if len(flights) >= phone.pace.room:
            await asyncio.wait(flights, return_when=asyncio.FIRST_COMPLETED)
        elif (delay := sent + phone.pace.gap(ages) - now) > 0:
            await asyncio.sleep(min(delay, 0.05) if flights else delay)
        elif values[step] in kept or (phone.pace.pause >= CROWDED and not is_common_stop(values[step])):
            await asyncio.sleep(start + (step + 1) * step_seconds - now)
        else:
            kept.add(values[step])
            asked.append(asyncio.create_task(quoting(fly("drag", values[step]), values[step])))
            sent = now
    asked += [ask(route, values[-1]) for route in follow_ups(link)]
    while len(flights) >= phone.pace.room or not asked[0].done():
        await asyncio.wait(flights, return_when=asyncio.FIRST_COMPLETED)
    await ask("compare", values[-1])
    await asyncio.sleep(STRIPS_AFTER)
    await asyncio.gather(ask("strips", values[-1]), *asked)
    phone.close()
    return phone.answers

"""Both builds' pages in Chromium, without a GPU: `python -m benchmarks.page [--networks]`."""

import statistics
import sys
from contextlib import closing
from itertools import repeat

from playwright.sync_api import sync_playwright

from tests.browser.driving import PROJECTOR, launch, visit

from .servers import our_server, plain_server
from .timing import milliseconds, print_table, unseen_seeds, verdict

DRAG_SECONDS = 5
NETWORKS = [(80, 10, 30), (150, 1.6, 10)]  # milliseconds, Mbit/s, and the results a second to reach
# A result counts once `data-shown` or, in mid-drag, `data-light` has named it and a frame has followed.
WATCH = """
const slider = document.querySelector(`input[type=range][name=${name}]`);
const move = (value) => {
    slider.value = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
};
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const marks = document.body.dataset;
const shownValue = () => new URLSearchParams(marks.shown ?? marks.light).get(name);
const onShown = (act) => new MutationObserver(() => act(shownValue()))
    .observe(document.body, { attributeFilter: ["data-shown", "data-light"] });
"""
INPUT_TO_PAINT = f"""async ([name, values]) => {{ {WATCH}
    const times = [];
    for (const value of values) {{
        await new Promise((resolve) => setTimeout(resolve, 600 + 17 * Math.random()));
        const drawn = new Promise((resolve) => onShown((shown) => shown === slider.value && resolve()));
        const start = performance.now();
        move(value);
        await drawn;
        await painted();
        times.push((performance.now() - start) / 1000);
    }}
    return times;
}}"""
# The slider moves on every frame. Each pass is on new data, so no value is ever asked for twice.
DRAG = f"""async ([name, values]) => {{ {WATCH}
    const results = new Set();
    let shown = null;
    onShown((value) => {{ shown = value; }});
    const start = performance.now();
    for (let index = 0; index < values.length; index = Math.floor((performance.now() - start) * 0.06)) {{
        move(values[index]);
        await new Promise(requestAnimationFrame);
        if (shown) results.add(shown);
    }}
    move(values.at(-1));
    return [results.size, (performance.now() - start) / 1000];
}}"""
NOISES = [step / 100 for step in range(1, 101) if step != 35]
TREES = list(range(1, 501, 2))


def input_to_paint(page, address, name, values, query="v=1"):
    visit(page, f"{address}?{query}&seed={next(unseen_seeds)}")
    return statistics.median(page.evaluate(INPUT_TO_PAINT, [name, values]))


def results_a_second(pages, address, query, name, values):
    """Whole passes from end to end, at one step a frame, each in the next of `pages`."""
    results = seconds = 0
    while seconds < DRAG_SECONDS:
        page = next(pages)
        visit(page, f"{address}?{query}&seed={next(unseen_seeds)}")
        page.wait_for_timeout(1000)
        count, taken = page.evaluate(DRAG, [name, values])
        # The request that the end of the pass cut short counts as half, which favours the slower build.
        results, seconds = results + count + 0.5, seconds + taken
        page.wait_for_selector(f'body[data-shown*="{name}={values[-1]:g}"]', state="attached")
    return results / seconds


def cold_pages(browser, delay, megabits):
    """Each has an empty cache, on a network with this round trip in milliseconds and this speed."""
    speed = megabits * 1e6 / 8
    conditions = {"latency": delay, "downloadThroughput": speed, "uploadThroughput": speed}
    while True:
        with closing(browser.new_page(**PROJECTOR)) as page:
            session = page.context.new_cdp_session(page)
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", {"offline": False, **conditions})
            yield page


def network_rows(browser, address):
    for delay, megabits, target in NETWORKS:
        for name, values in [("noise", NOISES), ("trees", TREES)]:
            with closing(cold_pages(browser, delay, megabits)) as pages:
                rate = results_a_second(pages, address, "n=600", name, values)
            yield [f"Dragging {name}, {delay} ms and {megabits} Mbit/s", *against(rate, target)]
    with closing(browser.new_page(**PROJECTOR)) as page:
        for name, values, target in [("noise", NOISES, 50), ("trees", TREES, 55)]:
            rate = results_a_second(repeat(page), address, "n=600", name, values)
            yield [f"Dragging {name}, on loopback", *against(rate, target)]


def against(rate, target):
    return [f"{rate:.1f}", str(target), "met" if rate >= target else "**missed**"]


def rows(page, addresses):
    for name, values, target in [("noise", NOISES[29:44], 5), ("trees", list(range(51, 66)), 10)]:
        ours, plain = (input_to_paint(page, address, name, values) for address in addresses)
        yield [
            f"Input to paint, {name}",
            milliseconds(ours),
            milliseconds(plain),
            *verdict(plain / ours, target),
        ]
    for name, values, query, target in [
        ("noise", NOISES, "n=600", 10), ("trees", TREES, "n=600", 15),
        ("noise", NOISES, "n=5000", 5), ("trees", TREES, "n=5000", 5),
    ]:  # fmt: skip
        ours, plain = (results_a_second(repeat(page), address, query, name, values) for address in addresses)
        yield [
            f"Dragging {name}, {query}",
            f"{ours:.1f} a second",
            f"{plain:.1f} a second",
            *verdict(ours / plain, target),
        ]


def main():
    with our_server() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        print_table(["", "Results a second", "Target", ""], network_rows(browser, server.url))
        if "--networks" in sys.argv:
            return
        page = browser.new_page(**PROJECTOR)
        page.set_default_timeout(120_000)
        with plain_server() as port:
            print_table(
                ["", "Ours", "Plain", "Ratio", "Target", ""],
                rows(page, [server.url, f"http://127.0.0.1:{port}/"]),
            )


if __name__ == "__main__":
    main()

"""A first visit with an empty cache, over emulated networks: `python -m benchmarks.first_visit`."""

import statistics

from playwright.sync_api import sync_playwright

from tests.browser.driving import PROJECTOR, launch

from .servers import our_server
from .timing import print_table, unseen_seeds

NETWORKS = {"80 ms, 10 Mbit/s": (80, 10e6), "150 ms, 1.6 Mbit/s": (150, 1.6e6)}
ERRORS = ".card .figure b"
# Each page's link, and what it has to show. A seed that the server has not seen makes it compute.
PAGES = {
    "First maps and errors": ("?v=1&seed={seed}", ERRORS),
    "A lesson's question": ("?lesson=bagging-helps", ".lesson h2"),
    "Theory's first numbers": ("theory", ".result .figure b"),
}
VISITS = 3
# The time counts once the frame that holds the element has been painted.
WATCH = """(selector) => {
    window.seen = new Promise((resolve) => new MutationObserver(() => {
        if (document.querySelector(selector))
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, { childList: true, subtree: true }));
}"""
FETCHED = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .map(({ responseEnd, transferSize }) => [responseEnd, transferSize])"""


def open_page(browser, address, selector, latency=0, bits=0):
    page = browser.new_page(**PROJECTOR)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    speed = bits / 8 or -1
    devtools.send(
        "Network.emulateNetworkConditions",
        {"offline": False, "latency": latency, "downloadThroughput": speed, "uploadThroughput": speed},
    )
    page.add_init_script(f"({WATCH})({selector!r})")
    page.goto(address.format(seed=next(unseen_seeds)), wait_until="commit")
    return page


def until_seen(browser, address, selector, network):
    """The seconds, and the kilobytes that had arrived by then."""
    with open_page(browser, address, selector, *network) as page:
        seen = page.evaluate("window.seen")
        return seen / 1000, sum(size for end, size in page.evaluate(FETCHED) if end <= seen) / 1000


def whole_visit(browser, address, selector):
    with open_page(browser, address, selector) as page:
        page.wait_for_selector("body[data-shown]", state="attached")
        page.wait_for_load_state("networkidle")
        sizes = [size for _, size in page.evaluate(FETCHED)]
    return [str(len(sizes)), f"{sum(sizes) / 1000:,.0f} KB"]


def rows(browser, server):
    for name, (link, selector) in PAGES.items():
        address = f"{server.url.rstrip('/')}/{link}"
        whole, cells = whole_visit(browser, address, selector), []
        for network in NETWORKS.values():
            seconds, sizes = zip(
                *(until_seen(browser, address, selector, network) for _ in range(VISITS)), strict=True
            )
            cells.append(f"{statistics.median(seconds):.2f} s")
        yield [name, *cells, f"{statistics.median(sizes):,.0f} KB", *whole]


def main():
    with our_server() as server, sync_playwright() as playwright:
        print_table(
            ["On screen", *NETWORKS, "Fetched by then", "Requests in all", "Fetched in all"],
            rows(launch(playwright), server),
        )


if __name__ == "__main__":
    main()

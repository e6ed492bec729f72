"""Every method and view through HTTP, the page and the command line: `python -m benchmarks.interfaces`.

Each figure rests on one to three measurements. `methods --all` covers many more sizes, through Python.
"""

import time

from playwright.sync_api import sync_playwright

from ensemble_playground.ensembles import METHODS
from ensemble_playground.settings import VIEWS
from tests.browser.driving import PROJECTOR, launch, open_view, settled_view, visit

from .api import SCIKIT_LEARN, command_seconds
from .page import input_to_paint
from .servers import connect, fetch, our_server, plain_server
from .timing import milliseconds, print_table, unseen_seeds

CASES = {
    "XOR, n=100, 1 member": "dataset=xor&n=100&trees=1",
    "Circles, n=600, 500 members": "dataset=circles&trees=500",
    "6 blobs, n=5,000, 50 members": "dataset=blobs&classes=6&n=5000",
}


def http_seconds(port, query):
    with connect(port) as connection:
        status, _, seconds = fetch(connection, f"/api/compare?{query}&seed={next(unseen_seeds)}")
    assert status == 200
    return seconds


def method_rows(page, ports):
    for method in METHODS:
        cells = [method]
        for case in CASES.values():
            query = f"{case}&panels={method}&learner={'svm' if method == 'single' else 'tree'}"
            ours, plain = (http_seconds(port, query) for port in ports)
            painted = [
                input_to_paint(page, f"http://127.0.0.1:{port}/", "noise", [0.3, 0.31, 0.32], query)
                for port in ports
            ]
            command = command_seconds(
                "-m", "ensemble_playground", "compare", f"{query}&seed={next(unseen_seeds)}"
            )
            script = command_seconds("-c", SCIKIT_LEARN) + plain
            cells.append(f"{plain / ours:.1f} / {painted[1] / painted[0]:.1f} / {script / command:.1f}")
        yield cells


def view_rows(page, address):
    times = {view: [] for view in VIEWS[1:]}
    for case in CASES.values():
        visit(page, f"{address}?{case}&seed={next(unseen_seeds)}")
        for view, each in times.items():
            start = time.perf_counter()
            open_view(page, view)
            settled_view(page, view)
            each.append(time.perf_counter() - start)
    return [[view, *map(milliseconds, each)] for view, each in times.items()]


def main():
    with our_server() as server, plain_server() as port, sync_playwright() as playwright:
        page = launch(playwright).new_page(**PROJECTOR)
        page.set_default_timeout(120_000)
        print_table(["Speed-up: HTTP / page / command line", *CASES], method_rows(page, [server.port, port]))
        print_table(["A view, from opening to done", *CASES], view_rows(page, server.url))


if __name__ == "__main__":
    main()

"""Every feature through Python, HTTP, the page and the command line: `python -m benchmarks.interfaces`.

Each figure is one measurement on the clock. To run less, name rows such as `forest`, or parts: `methods`,
`options`, `views` and `exports`.
"""

import json
import sys
import tempfile
import warnings
from pathlib import Path

from playwright.sync_api import sync_playwright
from sklearn.exceptions import ConvergenceWarning

from ensemble_playground.analysis.view_table import VIEW_TABLE
from ensemble_playground.data.reading import Choice, read_table
from ensemble_playground.ensembles import METHODS
from ensemble_playground.settings import VIEWS
from ensemble_playground.warmup import warm_up
from tests.browser.driving import PROJECTOR, launch

from .callers import DOWNLOADS, Case, CommandLine, Http, Page, Python
from .plain_table import write_table
from .servers import connect, fetch, our_server, plain_server
from .timing import print_table

SMALL, LARGE, ON_TABLE = "dataset=xor&n=200&trees=15", "dataset=circles&n=3000&trees=60", "trees=20"
METHOD_ROWS = {
    method: f"panels={method}&learner={'svm' if method == 'single' else 'tree'}" for method in METHODS
}
OPTION_ROWS = {
    "useless": "panels=forest&useless=30",
    "spheres": "panels=adaboost&dataset=spheres",
    "friedman": "panels=extra_trees&dataset=friedman",
    "pruning": "panels=bagging&pruning=0.003&label_noise=0.1&rotation=30",
    "huber": "panels=gradient_boosting&dataset=ripple&loss=huber&outliers=0.1",
    "early_stopping": "panels=gradient_boosting&early_stopping=true&sample_share=0.6",
    "mlp": "panels=bagging&learner=mlp&p1.trees=3",
    "nested": "panels=blending&members=forest,linear,neighbours&p1.trees=10",
}
VIEWED = "panels=forest,gradient_boosting,blending&members=tree,linear,bayes&runs=5&sweep=learning_rate"


def cases(query, file):
    """Small, large, and the table unless the query chooses its own data."""
    on_table = None if "dataset" in query else Case(f"{ON_TABLE}&{query}", file)
    return Case(f"{SMALL}&{query}"), Case(f"{LARGE}&{query}"), on_table


def written(seconds, plain=None):
    if seconds is None:
        return "–"
    return f"{seconds * 1000:,.0f}" + (
        f" ({plain / seconds:.{0 if plain > 10 * seconds else 1}f}x)" if plain else ""
    )


def row(name, cells):
    return [name, *(" / ".join(each) if set(each) != {"–"} else "" for each in cells)]


def panel_rows(links, callers, file):
    for name, query in links.items():
        inputs = cases(query, file)
        yield row(
            name, ([written(*each.panels(case)) if case else "–" for case in inputs] for each in callers)
        )


def later_rows(kind, names, callers, file):
    """Views or exports, once the panels are drawn. One input at a time, so that the page opens each once."""
    inputs = cases(VIEWED, file)
    times = {
        (name, each, case): written(getattr(each, kind)(case, name))
        for case in inputs for name in names for each in callers
    }  # fmt: skip
    for name in names:
        yield row(f"{kind} {name}", ([times[name, each, case] for case in inputs] for each in callers))


def rows(wanted, callers, file):
    def chosen(part, names):
        return [name for name in names if not wanted or {part, name} & wanted]

    for part, links in {"methods": METHOD_ROWS, "options": OPTION_ROWS}.items():
        yield from panel_rows({name: links[name] for name in chosen(part, links)}, callers, file)
    yield from later_rows("view", chosen("views", dict.fromkeys([*VIEWS, *VIEW_TABLE])), callers, file)
    yield from later_rows("export", chosen("exports", DOWNLOADS), callers, file)


def shared(port, file):
    table = read_table(file.read_bytes(), Choice()).table
    with connect(port) as connection:
        return json.loads(fetch(connection, "/api/datasets", table.model_dump_json().encode())[1])["id"]


def main(wanted):
    warnings.simplefilter("ignore", ConvergenceWarning)  # the plain build's networks stop early too
    warm_up()
    with (
        tempfile.TemporaryDirectory() as folder,
        our_server() as server,
        plain_server() as plain_port,
        sync_playwright() as playwright,
    ):
        write_table(file := Path(folder) / "table.csv")
        page = launch(playwright).new_page(**PROJECTOR)
        page.set_default_timeout(120_000)
        python, http = Python(file), Http(server.port, plain_port, shared(server.port, file))
        for case in cases("panels=bagging&learner=mlp&trees=1", file)[::2]:  # for the imports that come late
            python.panels(case), http.panels(case)
        callers = python, http, Page(page, http), CommandLine(python)
        print(
            "Milliseconds on small / large / table data, and the speed-up over the plain build.", end="\n\n"
        )
        print_table(["", "Python", "HTTP", "Page", "Command line"], rows(wanted, callers, file))


if __name__ == "__main__":
    main(set(sys.argv[1:]))

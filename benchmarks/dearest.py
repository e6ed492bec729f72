"""The dearest requests that the cost check admits, under a 2 GB cap: `python -m benchmarks.dearest`.

For each kind of panel, one setting is raised until the next step would be turned down. Linux only.
"""

import bisect
import resource

import psutil

from ensemble_playground import Settings
from ensemble_playground.experiment import PANEL_SECONDS, Experiment

from .servers import connect, fetch, our_server, peak_megabytes, unzipped
from .timing import print_table, unseen_seeds

CAP = 2 << 30
BIG = "n=20000&noise=1&test_size=0.05&resolution=400"
KINDS = {
    "Bagged trees, 6 classes": (f"{BIG}&dataset=blobs&classes=6&panels=bagging", "trees"),
    "Bagged regression trees": (f"{BIG}&dataset=ripple&panels=bagging", "trees"),
    "Kernel ridge": (f"{BIG}&panels=single&learner=kernel_ridge", "n"),
    "SVM, C=100, γ=10": (f"{BIG}&panels=single&learner=svm&c=100&gamma=10", "n"),
    "SVM, C=100, γ=1": (f"{BIG}&panels=single&learner=svm&c=100&gamma=1", "n"),
    "SVM, C=10, γ=1": (f"{BIG}&panels=single&learner=svm&c=10&gamma=1", "n"),
    "SVM, C=1, γ=10": (f"{BIG}&panels=single&learner=svm&c=1&gamma=10", "n"),
    "SVM regression, C=100, γ=3": (f"{BIG}&dataset=ripple&panels=single&learner=svm&c=100&gamma=3", "n"),
    "Bagged SVMs, C=100, γ=1": (f"{BIG}&panels=bagging&trees=20&learner=svm&c=100&gamma=1", "n"),
    "Bagged kernel ridge": (f"{BIG}&panels=bagging&trees=20&learner=kernel_ridge", "n"),
    "Bagged logistic regression": (f"{BIG}&dataset=blobs&classes=6&panels=bagging&learner=linear", "trees"),
    "Bagged naive Bayes": (f"{BIG}&dataset=blobs&classes=6&panels=bagging&learner=bayes", "trees"),
    "Neighbours stacked on bagged trees": (
        f"{BIG}&panels=stacking&member_source=bagging&combiner=neighbours",
        "trees",
    ),
    "Bagged neighbours": (f"{BIG}&panels=bagging&learner=neighbours&neighbours=100", "trees"),
    "Deep AdaBoost.R2": (f"{BIG}&dataset=ripple&panels=adaboost&depth=12", "trees"),
    "Gradient boosting, 6 classes": (f"{BIG}&dataset=blobs&classes=6&panels=gradient_boosting", "trees"),
    "An SVM stacked on bagged trees": ("n=3000&panels=stacking&member_source=bagging&combiner=svm", "trees"),
}
VIEWS = ("members", "playback", "ambiguity", "combiner", "export/data.csv")


def dearest(query, setting):
    control = Settings.controls()[setting]
    values = range(control["low"], control["high"] + 1)

    def cost(value):
        return Experiment(Settings.from_link(f"{query}&{setting}={value}")).panel_runs[0].cost

    return f"{setting}={values[bisect.bisect(values, PANEL_SECONDS, key=cost) - 1]}"


def timed(server, connection, path):
    """The status, the body, and the server's processor time."""
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    status, body, _ = fetch(connection, path)
    return status, unzipped(body), sum(process.cpu_times()[:2]) - before


def rows():
    for name, (query, setting) in KINDS.items():
        limit = dearest(query, setting)
        link = f"{query}&{limit}&seed={next(unseen_seeds)}"
        with our_server() as server, connect(server.port) as connection:
            resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
            status, body, seconds = timed(server, connection, f"/api/compare?{link}")
            assert (status, b"unavailable" in body) == (200, False)
            views = {view: timed(server, connection, f"/api/{view}?{link}") for view in VIEWS}
            assert {status for status, _, _ in views.values()} <= {200, 422}
            slowest = max(views, key=lambda view: views[view][2])
            view = f"{slowest}, {views[slowest][2]:.1f} s"
            yield [name, limit, f"{seconds:.1f} s", view, f"{peak_megabytes(server):.0f} MB"]


if __name__ == "__main__":
    print_table(["One panel", "At its limit", "Time", "Its slowest view", "Peak memory"], rows())

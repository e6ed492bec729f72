"""Exported scripts are run, and what they print is compared with the screen."""

import ast
import os
import re
import runpy
import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest

from ensemble_playground import Settings, compare
from ensemble_playground.core.messages import Refusal
from ensemble_playground.data.bundled import BUNDLED
from ensemble_playground.data.generators import GENERATORS
from ensemble_playground.data.table import Drawing, Table
from ensemble_playground.ensembles import METHODS
from ensemble_playground.experiment import Experiment
from ensemble_playground.export import python_script
from ensemble_playground.learners import LEARNERS

SMALL = "?n=160&trees=6&resolution=20&"
EXACT_MEMBERS = "members=tree,linear,kernel_ridge:gamma=3,bayes,neighbours:neighbours=5"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """Runs a script, and gives the errors that it printed and its variables."""
    plt.switch_backend("Agg")
    monkeypatch.setattr(plt, "show", lambda: None)

    def run(script):
        path = tmp_path / "experiment.py"
        path.write_text(script, "utf-8")
        variables = runpy.run_path(str(path))
        return printed_errors(capsys.readouterr().out), variables

    yield run
    plt.close("all")


def printed_errors(output):
    return re.findall(r"test error (\d+\.\d{4})$", output, re.MULTILINE)


def screen_errors(settings, table=None):
    errors = (panel["error"]["test"] for panel in compare(settings, table, grids=False)["panels"])
    return [f"{error:.4f}" for error in errors if error is not None]


def assert_matches(run, query, table=None):
    settings = Settings.from_link(SMALL + query)
    printed, variables = run(python_script(Experiment(settings, table)))
    assert printed == screen_errors(settings, table)
    return variables


def cloud(rows=80):
    random = np.random.RandomState(0)
    x = random.normal(size=(rows, 2))
    return x, (x.sum(axis=1) + random.normal(size=rows) > 0).astype(int)


def test_the_default_link_runs_on_its_own(tmp_path):
    script = python_script(Experiment(Settings()))
    (tmp_path / "experiment.py").write_text(script, "utf-8")
    done = subprocess.run(
        [sys.executable, "-W", "ignore:FigureCanvasAgg", "experiment.py"], cwd=tmp_path, encoding="utf-8",
        env=os.environ | {"MPLBACKEND": "Agg", "PYTHONUTF8": "1"}, capture_output=True, check=True,
    )  # fmt: skip
    assert printed_errors(done.stdout) == screen_errors(Settings())
    assert printed_errors(done.stdout)[:2] == [f"{30 / 180:.4f}", f"{25 / 180:.4f}"]
    imported = set(re.findall(r"^(?:from|import) (\w+)", script, re.MULTILINE))
    assert imported == {"matplotlib", "numpy", "sklearn"}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("dataset", ["moons", "blobs", "sine"])
def test_every_method(run, method, dataset):
    assert_matches(run, f"dataset={dataset}&panels={method}&depth=2&{EXACT_MEMBERS}")


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("dataset", ["circles", "blobs"])
def test_every_learner_alone_bagged_and_as_a_combiner(run, learner, dataset):
    query = f"dataset={dataset}&learner={learner}&combiner={learner}&members=linear,bayes&depth=3&c=3"
    assert_matches(run, query + "&panels=single,bagging,stacking")


def test_regression_with_an_svm_agrees_within_the_solvers_tolerance(run):
    settings = Settings.from_link(SMALL + "dataset=sine&learner=svm&panels=single,bagging,blending")
    script = python_script(Experiment(settings))
    assert np.allclose(np.array(run(script)[0], float), np.array(screen_errors(settings), float), atol=1e-3)
    assert "solvers stop at different points" in script


@pytest.mark.parametrize(
    "options",
    [
        "sampling=subsample", "sampling=subsample&sample_share=0.3", "sampling=disjoint", "sampling=none",
        "sample_share=0.4&model_seed=5", "vote=hard&depth=3", "features=2&leaf_size=4",
        "criterion=entropy&depth=2", "sampling=disjoint&trees=30&n=20",
    ],
)  # fmt: skip
def test_sampling_and_voting(run, options):
    assert_matches(run, f"panels=bagging,forest&{options}")


@pytest.mark.parametrize(
    "options",
    [
        "blend=uniform", "blend=uniform&vote=hard&keep=3", "weights_from=holdout&keep=2",
        "weights_from=holdout_refit&l2=30", "weights_from=training", "intercept=false&l2=0",
        "non_negative=true&dataset=blobs", "member_source=bagging&weights_from=holdout",
        "member_source=bagging&learner=linear&sampling=disjoint&keep=3", "dataset=sine&keep=2",
        "dataset=imbalanced&n=30",
    ],
)  # fmt: skip
def test_blends_and_stacks(run, options):
    assert_matches(run, f"panels=blending,stacking&{EXACT_MEMBERS}&{options}")


def test_overrides_and_learning_rates(run):
    assert_matches(run, "panels=adaboost,adaboost,gradient_boosting&p2.trees=2&learning_rate=0.5&p3.depth=1")


@pytest.mark.parametrize("dataset", [*GENERATORS, *BUNDLED])
def test_every_dataset_is_rebuilt_with_a_students_seeds(run, dataset):
    query = f"dataset={dataset}&panels=single&learner=linear&student=李华&test_size=0.25&classes=4&n=61"
    variables = assert_matches(run, query)
    train = Experiment(Settings.from_link(SMALL + query)).dataset.train
    scaled = variables.get("scaled", lambda points: points)
    assert np.allclose(scaled(variables["X_train"]), train.points.coordinates.T, rtol=0, atol=1e-12)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (1, 1.7e9), (1e-200, 0), (0, 5)])
def test_users_tables_are_embedded_and_standardised(run, scale, shift):
    x, y = cloud()
    x[:, 0] = x[:, 0] * scale + shift
    assert_matches(run, "panels=tree,bagging,single&learner=linear", Table.from_arrays(x, y))


def test_a_users_regression_is_in_its_own_units(run):
    x, _ = cloud()
    table = Table.from_arrays(x[:, 0], 300 + 40 * x.sum(axis=1))
    assert_matches(run, "panels=tree,single&learner=linear", table)


def drawing(x, y, lots, classes=("A", "B")):
    return Table(
        feature_names=["x", "y"], features=x.T.tolist(), target_name="class", target=y.tolist(),
        classes=list(classes), drawing=Drawing(frame=(-3, 3, -3, 3), lots=list(lots)),
    )  # fmt: skip


def test_drawings_keep_their_own_split_and_scale(run):
    lots = np.random.RandomState(1).uniform(size=80)
    assert_matches(run, f"{EXACT_MEMBERS}", drawing(*cloud(), lots))


@pytest.mark.parametrize("rows", [0, 1, 3])
def test_a_drawing_of_a_few_points_of_one_class_still_runs(run, rows):
    table = drawing(cloud()[0][:rows], np.zeros(rows), [0.9] * rows, classes=["A"])
    assert_matches(run, "panels=tree,bagging,blending,adaboost,gradient_boosting", table)


def test_boosting_that_cannot_start(run):
    corners = np.array([[0, 0], [1, 1], [0, 1], [1, 0], [0, 0]])
    assert_matches(run, "panels=adaboost", drawing(corners, np.array([0, 0, 1, 1, 0]), [0.9] * 4 + [0.1]))


def test_an_unavailable_panel_becomes_a_comment(run):
    query = "dataset=sine&panels=single,tree&learner=bayes"
    assert len(assert_matches(run, query)["PANELS"]) == 1
    assert "# Naive Bayes needs classes" in python_script(Experiment(Settings.from_link(SMALL + query)))


def test_names_stay_text(run):
    names = ['"""\nraise SystemExit #', r"$\frac{ {{ 1 }}$"]
    table = Table.from_arrays(*cloud()).model_copy(update={"feature_names": names, "classes": ["_a'", "$^$"]})
    variables = assert_matches(run, 'panels=tree&title="""\\N&student="""', table)
    variables["figure"].canvas.draw()
    plot = variables["plot"]
    assert [plot.get_xlabel(), plot.get_ylabel()] == names
    assert [text.get_text() for text in variables["figure"].legends[0].get_texts()] == table.classes


def test_only_the_code_that_is_needed_is_included():
    script = python_script(Experiment(Settings(panels=("tree",))))
    defined = {node.name for node in ast.parse(script).body if isinstance(node, ast.FunctionDef)}
    assert defined == {"fit", "answers", "panel_1"}
    assert "can differ" not in script


def test_a_script_says_where_it_can_differ():
    assert "equally good" in python_script(Experiment(Settings(dataset="ripple", panels=("tree",))))


def test_a_learner_without_a_snippet_is_refused(monkeypatch):
    monkeypatch.setitem(LEARNERS, "novel", LEARNERS["linear"])
    settings = Settings(panels=("single",)).model_copy(update={"learner": "novel"})
    monkeypatch.setattr(METHODS["single"], "title", lambda *_: METHODS["tree"].title(None, 2))
    with pytest.raises(Refusal, match="“novel” cannot be exported"):
        python_script(Experiment(settings))

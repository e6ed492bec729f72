"""Each learner, alone and bagged, against scikit-learn."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from benchmarks.plain import plain_learner, plain_scores
from ensemble_playground.core.points import Frame, Grid, Points
from ensemble_playground.learners import LEARNERS
from tests.maths.cases import (
    FOUR_CLASSES,
    assert_matches_oracle,
    both_scores,
    every_task,
    every_task_and_learner,
    panel_run_for,
    plane_of,
    rows_of,
    sample_of,
)

# scikit-learn's iterative solvers stop at a tolerance, and kernels are summed in float32.
TOLERANCE = {"linear": 3e-3, "svm": 1e-2, "kernel_ridge": 1e-4}
# Large leaves keep trees away from the ties that test_trees.py deals with.
OPTIONS = {
    "tree": ["depth=3&leaf_size=20", "depth=2&criterion=entropy"],
    "stump": ["leaf_size=1", "leaf_size=100"],
    "linear": ["c=1", "c=0.01"],
    "neighbours": ["neighbours=15", "neighbours=1", "neighbours=100"],
    "svm": ["c=1", "c=10&gamma=3", "c=0.1&gamma=0.3"],
    "kernel_ridge": ["alpha=1", "alpha=0.1&gamma=10"],
    "bayes": [""],
}


def assert_close(link, task, learner):
    if (task, learner) == (FOUR_CLASSES, "svm"):
        # A score jumps where a duel changes hands, and the solvers put that line a hair apart.
        ours, theirs = both_scores(link)
        assert np.mean(np.abs(ours - theirs).max(axis=0) > TOLERANCE["svm"]) < 0.03
    elif learner == "mlp" and "bagging" in link:
        # scikit-learn also sums over the undrawn rows, and training magnifies that rounding.
        assert np.abs(np.subtract(*both_scores(link))).mean() < 0.03
    else:
        assert_matches_oracle(link, TOLERANCE.get(learner, 1e-9))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@every_task_and_learner
def test_a_learner_alone(task, learner):
    for options in OPTIONS.get(learner, [""]):
        assert_close(f"{task}&panels=single&learner={learner}&{options}", task, learner)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@every_task_and_learner
def test_a_learner_bagged(task, learner):
    options = OPTIONS.get(learner, [""])[0]
    assert_close(f"{task}&n=300&panels=bagging&trees=3&learner={learner}&{options}", task, learner)


@pytest.mark.parametrize("learner", ["tree", "linear", "neighbours", "bayes"])
def test_a_missing_class_scores_zero_in_its_own_column(learner):
    panel_run = panel_run_for(f"{FOUR_CLASSES}&panels=single&learner={learner}&depth=2")
    train, test = panel_run.dataset.train, panel_run.dataset.test
    without = train.take(train.y != 1)
    oracle = plain_learner(panel_run.panel, 4).fit(*rows_of(without))
    ours = panel_run.fit(without).score(test.points)
    np.testing.assert_allclose(ours.T, plain_scores(oracle, rows_of(test)[0], 4), atol=3e-3)
    assert not ours[1].any()


def brute_force(sample, points, k):
    """Of two equally distant rows, the earlier is the nearer."""
    distances = cdist(points.coordinates.T, sample.points.coordinates.T, "sqeuclidean")
    return sample.targets[:, distances.argsort(axis=1, kind="stable")[:, :k]].mean(axis=2)


def neighbours_model(sample, k):
    return LEARNERS["neighbours"](neighbours=k).fit(sample, np.ones(len(sample)))


@every_task
@pytest.mark.parametrize("k", [1, 2, 15, 100])
@pytest.mark.parametrize("size", ["n=20", "n=600&noise=0", "n=1500&noise=1"])
def test_neighbours_are_exact(task, k, size):
    dataset = panel_run_for(f"{task}&{size}").dataset
    train = dataset.train
    for points in (plane_of(dataset).cells(23), dataset.evaluation.take(slice(300)).points):
        expected = brute_force(train, points, min(k, len(train)))
        np.testing.assert_allclose(neighbours_model(train, k).score(points), expected, atol=1e-9)


@pytest.mark.parametrize("values", [1, 2, 6, 20])
def test_on_a_plane_equally_near_neighbours_are_taken_in_row_order(values):
    random = np.random.RandomState(0)
    sample = sample_of(random.randint(values, size=(700, 2)), random.randint(3, size=700), 3)
    between = Points(random.randint(-4, 16, size=(2, 300)) / 2)
    for points in (sample.points, between, Grid(*Frame(-2, 8, -2, 8).centres(20))):
        expected = brute_force(sample, points, 15)
        np.testing.assert_allclose(neighbours_model(sample, 15).score(points), expected, atol=1e-9)


@pytest.mark.parametrize("features", [1, 2, 5])
def test_neighbours_are_exact_beside_a_far_outlier(features):
    random = np.random.RandomState(0)
    sample = sample_of(random.normal(size=(1500, features)), random.randint(3, size=1500), 3)
    points = Points(random.normal(size=(features, 200)) * ([1] * 199 + [1e5]))
    np.testing.assert_allclose(neighbours_model(sample, 15).score(points), brute_force(sample, points, 15))

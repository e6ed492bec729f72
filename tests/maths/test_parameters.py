"""A panel depends on the settings that it says it uses, and on no others."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ensemble_playground import Refusal, Settings
from ensemble_playground.ensembles import METHODS
from ensemble_playground.model_settings import ModelSettings
from ensemble_playground.registry import BUILT_IN
from tests.maths.cases import panel_run_for

OTHER_VALUES = {
    "learner": ["stump", "linear", "svm"], "depth": [2], "leaf_size": [9], "criterion": ["entropy"],
    "neighbours": [3], "c": [20], "gamma": [5], "alpha": [0.1], "hidden_units": [2], "trees": [4],
    "model_seed": [1], "sampling": ["subsample", "disjoint", "none"], "sample_share": [0.4], "vote": ["hard"],
    "features": [2], "learning_rate": [0.5], "member_source": ["bagging"], "blend": ["uniform"], "l2": [30],
    "members": ["svm:c=3,kernel_ridge", "forest:trees=2,bagging,adaboost"], "weights_from": ["holdout"],
    "intercept": [False], "non_negative": [True], "keep": [2], "combiner": ["tree", "svm:c=2"],
    "pruning": [0.02], "crowd": ["0" * 32],
    "loss": ["exponential", "huber"], "early_stopping": [True],
}  # fmt: skip
SOME_VALUES = st.fixed_dictionaries(
    {}, optional={name: st.sampled_from(each) for name, each in OTHER_VALUES.items()}
)


def method_for(name, values):
    return BUILT_IN.method(Settings(**{"panels": (name,), "trees": 3} | values).panel(1))


def test_every_setting_is_tried():
    assert OTHER_VALUES.keys() == ModelSettings.controls().keys()


@pytest.mark.parametrize("name", METHODS)
@given(SOME_VALUES, SOME_VALUES)
def test_no_other_setting_changes_the_scores_or_the_key(name, values, others):
    first = method_for(name, values)
    unused = {setting: value for setting, value in others.items() if setting not in first.uses()}
    assume(unused)
    second, dataset = method_for(name, values | unused), panel_run_for("n=60").dataset
    assert first.key() == second.key()
    np.testing.assert_array_equal(
        *(each.fit(dataset.train).score(dataset.test.points) for each in (first, second))
    )


@pytest.mark.parametrize("name", METHODS)
def test_every_setting_that_is_used_changes_the_key(name):
    usual = method_for(name, {})
    assert all(method_for(name, {each: OTHER_VALUES[each][0]}).key() != usual.key() for each in usual.uses())


def test_a_setting_that_a_member_sets_for_itself_is_not_the_panels():
    assert {"c", "gamma"} & set(method_for("blending", {"members": "svm:c=3"}).uses()) == {"gamma"}


@pytest.mark.parametrize("query", ["members=blending", "members=bagging:learner=bagging", "combiner=forest"])
def test_an_ensemble_cannot_contain_itself(query):
    with pytest.raises(Refusal):
        Settings.from_link(query)

"""The same link gives the same numbers, on any machine and in any release.

A failure here means that saved links would change: that needs a new link version, not new numbers.
"""

import pytest

from ensemble_playground import Settings, compare

# Mistakes on the training, test and fresh points, and out of the bag.
MISTAKES = {
    "panels=tree": (0, 30, 1668, None),
    "panels=bagging": (0, 25, 1421, 48),
    "panels=blending": (43, 23, 1240, None),
    "panels=forest": (0, 22, 1356, 48),
    "panels=stacking": (43, 23, 1243, None),
    "panels=adaboost": (45, 27, 1357, None),
    "panels=gradient_boosting": (23, 22, 1297, None),
    "dataset=circles&noise=0.15&panels=bagging&learner=stump&vote=hard": (153, 75, 3848, 177),
    "dataset=spirals&n=1000&noise=0.15&panels=stacking&combiner=svm:c=10:gamma=1": (13, 16, 367, None),
    "dataset=xor&panels=adaboost&depth=3&learning_rate=0.5": (31, 26, 1605, None),
    "dataset=checkerboard&noise=0.05&panels=forest&criterion=entropy": (0, 18, 1047, 54),
    "dataset=diagonal&panels=bagging&learner=linear&sampling=disjoint&trees=11": (51, 25, 1296, 52),
    "dataset=imbalanced&panels=bagging&learner=neighbours&sampling=subsample&trees=5": (26, 14, 558, 27),
    "dataset=blobs&classes=6&panels=forest": (0, 24, 1588, 67),
    "dataset=blobs&classes=6&panels=gradient_boosting": (0, 25, 1617, None),
    "dataset=blobs&classes=4&panels=adaboost&depth=2": (16, 21, 1245, None),
    "dataset=blobs&panels=blending&non_negative=true&weights_from=holdout": (22, 11, 812, None),
    "dataset=blobs&panels=stacking&combiner=neighbours": (22, 12, 848, None),
    "panels=blending&member_source=bagging&l2=100": (1, 28, 1413, None),
    "panels=single&learner=kernel_ridge&student=Ada": (37, 25, 1190, None),
    "n=5000&seed=1&split_seed=2&model_seed=3&panels=bagging": (5, 194, 1249, 496),
}
# Mean squared errors, in the same order.
SQUARED_ERRORS = {
    "dataset=sine&panels=bagging": (0.02432183, 0.17203837, 0.17042708, 0.16843365),
    "dataset=sine&panels=blending": (0.11686587, 0.11600561, 0.12211266, None),
    "dataset=steps&panels=adaboost": (0.10418511, 0.12407406, 0.12828736, None),
    "dataset=steps&noise=0&panels=gradient_boosting": (1.543e-05, 1.627e-05, 0.00392422, None),
    "dataset=ripple&panels=tree": (0.0, 0.28427655, 0.29129605, None),
    "dataset=ripple&panels=forest": (0.02657117, 0.14866055, 0.17690218, 0.1981372),
    "dataset=ripple&panels=gradient_boosting&depth=6": (0.03362736, 0.15898927, 0.18534821, None),
    "dataset=ripple&panels=adaboost&depth=6": (0.07277563, 0.14944631, 0.17701809, None),
    "dataset=saddle&panels=stacking": (0.10693669, 0.11584817, 0.13049052, None),
    "dataset=saddle&panels=single&learner=svm": (0.12213815, 0.11669382, 0.13101367, None),
}


def first_panel(query):
    return compare(Settings.from_link(f"?v=1&{query}"), grids=False)["panels"][0]


@pytest.mark.parametrize("query", MISTAKES)
def test_classification_links(query):
    assert tuple(first_panel(query)["wrong"].values()) == MISTAKES[query]


@pytest.mark.parametrize("query", SQUARED_ERRORS)
def test_regression_links(query):
    assert tuple(first_panel(query)["error"].values()) == pytest.approx(SQUARED_ERRORS[query], abs=1e-6)

"""Text and gaps become what a scikit-learn pipeline, fitted on the training rows, makes of them."""

import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from ensemble_playground import Refusal, Table, compare
from ensemble_playground.core.packing import unpack
from ensemble_playground.data.encoding import filled
from tests.maths.cases import experiment_for

NAMES, WORDS = ["age", "sex", "port", "fare"], [None, ["f", "m"], ["C", "Q", "S", "rare"], None]


def columns(seed=0, rows=200):
    random = np.random.RandomState(seed)
    x = np.array(
        [
            random.normal(30, 9, rows),
            random.randint(2, size=rows),
            random.randint(3, size=rows),
            random.gamma(2, 9, rows),
        ]
    )
    y = (x[2] == 1).astype(float)
    x[random.uniform(size=x.shape) < [[0.2], [0.05], [0.05], [0]]] = np.nan
    return x, y


def table_of(x, y):
    return Table.of(NAMES, x, WORDS, "saved", y.tolist(), ["no", "yes"])


@pytest.mark.filterwarnings("ignore:Found unknown categories")
@pytest.mark.parametrize("seed", range(3))
def test_features_are_those_of_the_usual_pipeline(seed):
    x, y = columns(seed)
    rows = experiment_for("columns=all", table_of(x, y)).dataset.rows
    x[2, rows[-1]] = 3  # a category that only a test row has
    dataset = experiment_for("columns=all", table_of(x, y)).dataset
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    one_hot = OneHotEncoder(drop="if_binary", handle_unknown="ignore", sparse_output=False)
    text = make_pipeline(SimpleImputer(strategy="most_frequent"), one_hot)
    pipeline = make_column_transformer((numbers, [0]), (text, [1, 2]), (numbers, [3]))
    pipeline.fit(x.T[rows[: len(dataset.train)]])
    np.testing.assert_allclose(
        dataset.everything.points.coordinates.T, pipeline.transform(x.T[rows]), atol=1e-12
    )
    assert [axis.name for axis in dataset.axes] == [
        "age",
        "sex = m",
        "port = C",
        "port = Q",
        "port = S",
        "fare",
    ]


@pytest.mark.parametrize("known", [[2, 1, 2, 1, 0, 3], [0.1, 0.7], []], ids=["tied", "even", "none"])
@pytest.mark.parametrize("strategy", ["median", "most_frequent"])
def test_gaps_are_filled_as_by_the_imputer(known, strategy):
    text = strategy == "most_frequent"
    values = np.array([*(np.round(known) if text else known), np.nan, 3, np.nan])
    train = np.arange(len(known) + 1)
    imputer = SimpleImputer(strategy=strategy, keep_empty_features=True).fit(values[train, None])
    np.testing.assert_array_equal(filled(values, train, text), imputer.transform(values[:, None])[:, 0])


def test_test_rows_take_no_part_in_filling_or_encoding():
    x, y = columns()
    before = experiment_for("columns=all", table_of(x, y)).dataset
    x[:, before.rows[len(before.train) :]] = [[90], [1], [3], [np.nan]]
    after = experiment_for("columns=all", table_of(x, y)).dataset
    np.testing.assert_array_equal(after.train.points.coordinates, before.train.points.coordinates)


def test_a_text_column_on_an_axis_is_drawn_in_bands():
    result = compare("?columns=all&panels=stump&x=2&y=0&resolution=40", table_of(*columns()))
    assert result["data"]["features"][0]["categories"] == WORDS[2]
    assert result["data"]["frame"][:2] == [-0.5, 3.5]
    says_yes = unpack(result["panels"][0]["grid"])[0] > 127
    assert (says_yes == np.repeat([False, True, False, False], 10)).all()
    across, answers = (
        unpack(result["data"]["train"]["coordinates"])[0],
        unpack(result["data"]["train"]["answers"]),
    )
    assert np.mean((across.round() == 1) == answers) > 0.9
    assert len(set(across)) == len(across)


def test_notes_name_the_columns():
    notes = " ".join(compare("?columns=all&panels=stump", table_of(*columns()))["data"]["notes"])
    assert "Gaps in “age”, “sex”, “port”" in notes
    assert "Text in “sex”, “port” is one-hot encoded" in notes


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("columns=0,9", "from 0 to 3"),
        ("columns=2", "at least two"),
        ("columns=age", "column numbers"),
        ("slice=1", "pairs"),
    ],
)
def test_a_bad_choice_says_why(link, words):
    with pytest.raises(Refusal, match=words):
        compare("?" + link, table_of(*columns()))

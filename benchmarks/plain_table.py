"""A table as a user might bring it, with text and gaps, and the plain build's way to compare on it."""

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from .plain import plain_result

ROWS, CLASSES = 8000, ["low", "middle", "high"]
NUMBERS, WORDS = [f"measure {place}" for place in range(8)], {"region": 9, "plan": 3}


def write_table(path):
    random = np.random.RandomState(0)
    x = random.normal(size=(ROWS, len(NUMBERS)))
    frame = pd.DataFrame(np.where(random.uniform(size=x.shape) < 0.02, np.nan, x).round(4), columns=NUMBERS)
    score = x[:, 0] * x[:, 1] + x[:, 2] + random.normal(0, 0.5, ROWS)
    for name, count in WORDS.items():
        places = random.randint(count, size=ROWS)
        frame[name], score = [f"{name} {place}" for place in places], score + places % 2
    frame.assign(label=pd.qcut(score, len(CLASSES), labels=CLASSES)).to_csv(path, index=False)


def plain_table_compare(settings, frame):
    """The map is a slice along the first two columns."""
    encoder = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), NUMBERS),
        (OneHotEncoder(sparse_output=False), list(WORDS)),
    )
    train, test = train_test_split(frame, test_size=settings.test_size, random_state=settings.split_seed)
    encoder.fit(train)
    parts = {
        part: (encoder.transform(rows), rows["label"].map(CLASSES.index).to_numpy())
        for part, rows in {"train": train, "test": test}.items()
    }
    x = parts["train"][0]
    axes = [np.linspace(values.min(), values.max(), settings.resolution) for values in x.T[:2]]
    cells = np.tile(np.median(x, axis=0), (settings.resolution**2, 1))
    cells[:, :2] = np.column_stack([values.ravel() for values in np.meshgrid(*axes)])
    return plain_result(settings, len(CLASSES), parts, axes, cells)

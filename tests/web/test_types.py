"""The typed results are what the server really sends, and what the page is checked against."""

import json

import pytest
from jsonschema import Draft202012Validator

from ensemble_playground.analysis.view_table import VIEW_TABLE
from scripts.page_types import FILE, answers, page_types

LINKS = [
    "dataset=blobs&panels=bagging,blending,forest,gradient_boosting,adaboost&bayes=true",
    "dataset=diabetes&panels=adaboost,single,bagging,stacking&p2.learner=bayes&sweep=depth",
    "dataset=sine&panels=gradient_boosting,bagging,stacking&combiner=tree",
]


def test_the_pages_types_are_up_to_date():
    assert FILE.read_text("utf-8") == page_types(), "run scripts/page_types.py"


@pytest.mark.parametrize("link", LINKS)
def test_every_answer_fits_its_description(client, link):
    description = client.get("openapi.json").json()
    schemas = answers(description)["properties"]
    assert schemas.keys() > VIEW_TABLE.keys()
    for route, schema in schemas.items():
        tasks = "&tasks=jury" if route.startswith("task") else ""
        response = client.get(f"api/{route}?{link}&n=60&trees=3&runs=3&resolution=20&lesson=textbook{tasks}")
        if route in ("drawing", "calibration", "margins") and "blobs" not in link:
            continue
        for line in response.raise_for_status().iter_lines():
            Draft202012Validator(schema | {"components": description["components"]}).validate(
                json.loads(line)
            )

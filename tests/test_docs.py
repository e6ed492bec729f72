"""The docs' links lead somewhere, and their examples work."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.servers import running

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_resolve(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (name or page.name)
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in blocks(page, "python"):
        exec(example, names)
    assert "compare" in names


def test_the_example_table_is_accepted(client):
    table = next(block for block in blocks("docs/api.md", "json") if "feature_names" in block)
    assert client.post("api/compare", content=table).json()["data"]["classes"] == ["no", "yes"]


def test_a_learner_takes_one_file_and_one_registry_line(tmp_path):
    # With its compiled kernels and the files' times, so that nothing compiles again.
    package = shutil.copytree(ROOT / "app/ensemble_playground", tmp_path / "ensemble_playground")
    (package / "learners/centroid.py").write_text(blocks("docs/contributing.md", "python")[0])
    with (package / "learners/__init__.py").open("a") as registry:
        registry.write('from .centroid import Centroid\nLEARNERS["centroid"] = Centroid\n')
    texts = package / "locales/en/results.toml"
    texts.write_text(
        texts.read_text("utf-8").replace("[learner]\n", '[learner]\ncentroid = "Mean"\n'), "utf-8"
    )

    link = "dataset=blobs&learner=centroid&members=centroid,tree&combiner=centroid"
    link += "&panels=single,bagging,stacking"
    command = [sys.executable, "-m", "ensemble_playground", "compare", link, "--json"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    panels = json.loads(printed)["panels"]
    assert [panel["title"] for panel in panels] == ["Mean", "Bagging · 50 × Mean", "Stacking · Mean"]
    assert all(panel["error"]["fresh"] < 0.15 for panel in panels)


METHOD = """
from ..core.fields import whole
from ..core.messages import Message
from .single import Single


class FirstRows(Single):
    rows: int = whole(30, 5, 100)

    def fit(self, sample):
        return super().fit(sample.take(slice(self.rows)))

    def title(self, classes):
        return Message("method.first_rows")
"""
VIEW = """
from typing_extensions import TypedDict


class Size(TypedDict):
    members: int


def size(experiment) -> Size:
    return {"members": len(experiment.focus.model.members)}
"""


def test_a_method_and_a_view_each_take_one_file_and_one_registry_line(tmp_path):
    package = shutil.copytree(ROOT / "app/ensemble_playground", tmp_path / "ensemble_playground")
    for folder in ("static", "templates"):
        shutil.copytree(ROOT / folder, package / folder)
    additions = {
        "ensembles/first_rows.py": METHOD,
        "ensembles/__init__.py": 'from .first_rows import FirstRows\nMETHODS["first_rows"] = FirstRows\n',
        "analysis/views/size.py": VIEW,
        "analysis/view_table.py": 'from .views.size import size\nVIEW_TABLE["size"] = View(size, "Size")\n',
        "locales/en/new.toml": 'method.first_rows = "First rows"\n',
    }
    for name, text in additions.items():
        with (package / name).open("a") as file:
            file.write(text)
    with running(folder=tmp_path, PYTHONPATH=str(tmp_path)) as server:
        link = "?panels=first_rows,bagging&rows=10&trees=7"
        result, size, described = (
            httpx.get(server.url + path, trust_env=False).json()
            for path in (f"api/compare{link}", f"api/size{link}", "openapi.json")
        )
    assert (result["panels"][0]["title"], "rows" in result["panels"][0]["uses"]) == ("First rows", True)
    assert result["panels"][0]["error"]["train"] > 0.1
    assert (size["members"], "Size" in described["components"]["schemas"]) == (7, True)

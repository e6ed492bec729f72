"""The lecture plans name real lessons, and the links to the textbooks' figures open."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest

from ensemble_playground.analysis.view_table import VIEW_TABLE
from ensemble_playground.lessons.loading import load_lessons

DOCS = Path(__file__).parents[2] / "docs"
PLANS = (DOCS / "lecture-plans.md").read_text("utf-8")
BOOKS = (DOCS / "textbook-figures.md").read_text("utf-8")
LESSONS = load_lessons()
FIGURES = dict(re.findall(r"^\| ([IE]SL .*?) \|.*\]\(http://localhost:8000(/.*)\) \|$", BOOKS, re.MULTILINE))


def test_each_session_is_90_minutes_of_real_lessons() -> None:
    sessions = [re.findall(r"^\| (\d+) \| (.*?) \|", part, re.MULTILINE) for part in PLANS.split("\n## ")[1:]]
    assert [sum(int(minutes) for minutes, _ in rows) for rows in sessions] == [90, 90, 90]
    named = [name.strip("`") for rows in sessions for _, name in rows if not name.startswith("(")]
    assert len(set(named)) == len(named)
    assert set(named) - LESSONS.keys() == set()


def test_no_row_of_figures_is_missed() -> None:
    assert len(FIGURES) == len(re.findall(r"^\| [IE]SL", BOOKS, re.MULTILINE)) > 20


@pytest.mark.parametrize("link", FIGURES.values(), ids=list(FIGURES))
def test_a_figures_link_opens_with_its_view(client: httpx.Client, link: str) -> None:
    address, page = urlsplit(link), client.get(link).text
    assert '"problems":[],"ignored":[]' in page
    if address.fragment:
        assert f'id="{address.fragment}"' in page
        return
    assert client.get(f"api/compare?{address.query}&resolution=20").status_code == 200
    if (view := dict(parse_qsl(address.query)).get("view")) in VIEW_TABLE:
        # A long measurement has shown that it runs once its first frame has come.
        with client.stream("GET", f"api/{view}?{address.query}&resolution=20") as response:
            assert response.status_code == 200
            assert not next(response.iter_lines()).startswith('{"detail"')

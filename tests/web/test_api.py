import json
import re

import pytest

from ensemble_playground import Settings, unpack
from ensemble_playground.ensembles import METHODS

VIEWS = [
    "compare",
    "calibration",
    "members",
    "member",
    "playback",
    "votes",
    "tree",
    "grow",
    "crowd",
    "combiner",
    "disagreement",
    "ambiguity",
    "strips",
]
STREAMS = ["stability", "variance", "sweep"]


def strict_json(text):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(text, parse_constant=refuse)


def test_the_default_result_is_small_and_whole(client):
    response = client.get("api/compare")
    result = response.json()
    assert response.num_bytes_downloaded < 60_000
    assert [panel["method"] for panel in result["panels"]] == ["tree", "bagging", "blending"]
    assert [list(panel["error"]) for panel in result["panels"]] == [["train", "test", "fresh", "oob"]] * 3
    assert unpack(result["panels"][1]["grid"]).shape == (1, 200, 200)


def test_a_refusal_names_every_bad_setting(client):
    response = client.get("api/compare?noise=2&p2.trees=0")
    assert response.status_code == 422
    assert response.json()["detail"] == [
        {"setting": "noise", "message": "noise cannot be “2”: it must be a number from 0 to 1."},
        {
            "setting": "p2.trees",
            "message": "p2.trees cannot be “0”: it must be a whole number from 1 to 500.",
        },
    ]


def test_unknown_keys_are_named(client):
    assert client.get("api/compare?utm_source=x").json()["ignored"] == ["utm_source"]


def test_the_language_follows_the_link_then_the_browser(client):
    chinese = {"Accept-Language": "fr-FR,zh-CN;q=0.8,en;q=0.5"}
    assert re.search(
        "[一-龥]", client.get("api/compare?noise=2", headers=chinese).json()["detail"][0]["message"]
    )
    assert re.search("[一-龥]", client.get("api/compare", headers=chinese).json()["summary"])
    assert client.get("api/compare?lang=en", headers=chinese).json()["panels"][0]["title"] == "Single tree"


@pytest.mark.parametrize("dataset", ["moons", "blobs", "sine", "ripple", "iris", "diabetes"])
@pytest.mark.parametrize("method", METHODS)
def test_every_view_answers_or_explains(client, dataset, method):
    query = f"dataset={dataset}&n=40&trees=4&runs=2&resolution=20&sweep=depth&bayes=true&panels=tree,{method}"
    answered = set()
    for route in VIEWS + STREAMS:
        response = client.get(f"api/{route}?{query}")
        assert response.status_code in (200, 422), route
        if all("detail" not in strict_json(line) for line in response.text.splitlines()):
            answered.add(route)
    assert answered >= {
        "compare",
        "members",
        "member",
        "playback",
        "strips",
        "votes",
        "disagreement",
        "stability",
        "sweep",
    }
    assert ("combiner" in answered) == (method in ("blending", "stacking"))
    assert ("variance" in answered) == (method in ("bagging", "forest", "extra_trees"))


def test_a_dear_panel_says_so_and_the_others_draw(client):
    result = client.get("api/compare?n=20000&panels=tree,single&p2.learner=kernel_ridge").json()
    assert result["panels"][0]["error"]["fresh"] < 0.2
    assert "too long" in result["panels"][1]["unavailable"]


def test_long_work_past_the_budget_is_refused_with_what_to_lower(client):
    response = client.get("api/stability?n=20000&trees=300&runs=200")
    assert response.status_code == 422
    assert "Lower runs" in response.json()["detail"][0]["message"]


def test_a_stream_starts_with_its_first_run(client):
    frames = [json.loads(line) for line in client.get("api/stability?runs=5&seed=91").iter_lines()]
    assert (frames[0]["done"], frames[-1]["done"], frames[-1]["total"]) == (1, 5, 5)
    assert sum(len(frame["panels"][0]["new_grids"]) for frame in frames) == 5


def test_answers_can_be_cached_until_an_upgrade(client):
    first = client.get("api/compare?noise=0.5")
    assert first.headers["cache-control"] == "public, no-cache"
    again = client.get("api/compare?noise=.50&trees=50", headers={"If-None-Match": first.headers["etag"]})
    assert again.status_code == 304
    assert client.get("api/compare?noise=0.5&lang=zh").headers["etag"] != first.headers["etag"]
    build = client.get("healthz").json()["build"]
    assert "immutable" in client.get(f"api/compare?build={build}").headers["cache-control"]
    assert "no-cache" in client.get("api/compare?build=older").headers["cache-control"]


def test_static_files_are_compressed_and_cached(client):
    address = re.search(r'src="(static/\w+)/bundles/playground.js"', client.get("/").text)[1]
    plotly = client.get(f"{address}/plotly.min.js")
    assert (plotly.headers["content-encoding"], "immutable" in plotly.headers["cache-control"]) == (
        "gzip",
        True,
    )
    assert (
        client.get(f"{address}/plotly.min.js", headers={"Accept-Encoding": "identity"}).content
        == plotly.content
    )
    assert client.get(f"{address}/..%2Fpyproject.toml").status_code == 404


@pytest.mark.parametrize("path", ["/", "/theory", "/docs", "/api/jury", "/api/compare?n=1", "/nowhere"])
def test_security_headers_leave_embedding_possible(client, path):
    headers = client.get(path).headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "frame-ancestors" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"
    assert not {"x-frame-options", "set-cookie"} & set(headers)


def test_the_reference_covers_every_setting_and_route(client):
    page, schema = client.get("docs").text, client.get("openapi.json").json()
    assert all(f"<code>{name}</code>" in page for name in Settings.controls())
    assert all(f"<code>{path}</code>" in page for path in schema["paths"])
    assert {"Table", "Drawing"} <= set(schema["components"]["schemas"])


def test_the_lessons_are_listed_with_links_that_open(client):
    lessons = client.get("api/lessons").json()
    assert len(lessons) >= 18
    for lesson in lessons:
        assert (lesson["link"], len(lesson["steps"])) == (lesson["steps"][0], 4)
        assert '"problems":[],"ignored":[]' in client.get(lesson["link"]).text
        assert client.get(f"api/lesson?{lesson['link'].partition('?')[2]}").json()["title"] == lesson["title"]
    assert client.get("api/lesson?lesson=none").status_code == 422
